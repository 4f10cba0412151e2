/* The ways into a room: `create`, `join` and `quick_play`; and `knock`, which only asks. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/table_code.h"
#include "rooms/common/room_code.h"
#include "rooms/common/storage.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/kept.h"
#include "rooms/hub/linger.h"
#include "rooms/hub/lobby.h"
#include "rooms/hub/lobby_watch.h"
#include "rooms/hub/rooms.h"
#include "rooms/hub/waking.h"
#include "rooms/room/access.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/presence.h"
#include "rooms/room/programs.h"
#include "rooms/room/recovery.h"
#include "rooms/room/seats.h"

/* A room's row in the database; and reading a journal costs the writer less than storing it did. */
enum { STORED_BYTES_A_ROOM = 1024, LOADED_BYTES_A_STORED_BYTE = 16 };

static bool check_player_has_space(const struct client *client, struct refusal *why) {
    const struct hub *hub = client->hub;
    int others = 0;
    FOR_EACH_LINK(link, hub, client->player->id, PLAYER_ROOMS) {
        const struct member *member = CONTAINER_OF(link, struct person, of_player)->member;
        others += member && member != client->listener.member;
    }
    return !hub->settings.rate_limits || others < MAX_ROOMS_A_PLAYER ||
           refuse_past(why, MAX_ROOMS_A_PLAYER, "too_many_rooms", NULL,
                       "a player may be in at most %d rooms at once", MAX_ROOMS_A_PLAYER);
}

static void enter(struct room *room, struct client *client, bool spectate) {
    if (client_room(client) && client_room(client) != room)
        presence_leave(client->listener.member);
    lobby_watch_stop(client);
    const struct member *member = members_find(room, client->player->id);
    if (member && member->listener && member->listener != &client->listener)
        connections_close(CONTAINER_OF(member->listener, struct client, listener), CLOSE_REPLACED,
                          "a newer socket took this seat");
    presence_enter(room, &client->listener, client->player, spectate);
}

/* The one that has waited longest. */
static struct room *find_quick_room(const struct client *client, const struct game_choice *choice) {
    const struct lobby *lobby = client->hub->lobby;
    struct refusal why;
    for (size_t i = 0; i < lobby->count; i++) {
        struct room *room = lobby->entries[i].room;
        if (room && room->quick && room_is_attended(room) &&
            game_choice_is(&room->next, choice->game, choice->options) && seats_are_open(room) &&
            programs_suit(room, client->player) && access_check(room, client->player, NULL, &why))
            return room;
    }
    return NULL;
}

/* Without a client, the room is not to be. */
static void finish_creating(struct room *room, struct client *client) {
    if (!client) {
        rooms_close(room);
        return;
    }
    /* Two people who asked for quick play at one moment must still meet. */
    struct room *waiting = room->quick ? find_quick_room(client, &room->next) : NULL;
    if (waiting)
        rooms_close(room);
    else
        room_open(room);
    enter(waiting ? waiting : room, client, false);
    client->listener.member->sought_match = client_room(client)->quick;
}

static void keeping_answered(void *owner, uint64_t creator, const json_t *answer) {
    struct hub *hub = owner;
    hub_read_clock(hub);
    struct room *room = map_remove(&hub->new_rooms, &creator, sizeof creator);
    struct client *client = client_find(hub, creator);
    struct refusal why;
    bool kept = storage_check_answer(answer, &why);
    if (!room)
        return;
    finish_creating(room, kept ? client : NULL);
    if (kept)
        kept_follow(hub, answer);
    if (client)
        flush_and_finish(client, kept ? NULL : &why);
}

static void claim_code(struct room *room, const struct client *client);

static void code_claimed(void *owner, uint64_t creator, const json_t *answer) {
    struct hub *hub = owner;
    hub_read_clock(hub);
    struct room *room = map_remove(&hub->new_rooms, &creator, sizeof creator);
    struct client *client = client_find(hub, creator);
    struct refusal why;
    bool claimed = storage_check_answer(answer, &why);
    if (!claimed && client && strcmp(why.code, "code_taken") == 0) {
        claim_code(room, client);
        return;
    }
    if (claimed && client && room->to_be_kept) {
        /* Saved as well, so that a crash leaves no row without a room. */
        recovery_save(room, false);
        map_add(&hub->new_rooms, &creator, sizeof creator, room);
        kept_ask(room, client->player, keeping_answered, creator);
        return;
    }
    if (claimed)
        finish_creating(room, client);
    else
        rooms_forget(room);
    if (client)
        flush_and_finish(client, claimed ? NULL : &why);
}

/* Only the store knows the codes of resting rooms. */
static void claim_code(struct room *room, const struct client *client) {
    struct hub *hub = room->hub;
    socket_id creator = client->socket;
    room_code_generate(&hub->rng, client->near, room->code);
    map_add(&hub->new_rooms, &creator, sizeof creator, room);
    storage_claim_room(hub, room->code, room->created_at, code_claimed, creator);
}

/* Takes the choice. */
static enum outcome open_room(struct client *client, struct game_choice choice,
                              const json_t *details, bool quick, struct refusal *why) {
    struct hub *hub = client->hub;
    if (!allowances_check_address(hub, client->payer, RATE_NEW_ROOMS, why) ||
        !linger_make_space(hub, client->payer, why)) {
        game_choice_free(&choice);
        return OUTCOME_REFUSED;
    }
    struct room *room = room_create(hub, choice, client->payer);
    room->quick = quick;
    struct room_edit edit;
    if (!access_read_edit(room, details, client->player, &edit, why)) {
        rooms_forget(room);
        return OUTCOME_REFUSED;
    }
    access_apply_edit(room, &edit);
    room->to_be_kept = edit.keep;
    allowances_take_of_address(hub, client->payer, RATE_NEW_ROOMS, why);
    allowances_charge_stored(hub, STORED_BYTES_A_ROOM);
    claim_code(room, client);
    return OUTCOME_PENDING;
}

enum outcome command_create(struct client *client, const json_t *message, struct refusal *why) {
    struct game_choice choice;
    if (!check_player_has_space(client, why) ||
        !game_choice_read(client->hub->settings.games, message, NULL, &choice, why))
        return OUTCOME_REFUSED;
    return open_room(client, choice, message, false, why);
}

enum outcome command_quick_play(struct client *client, const json_t *message, struct refusal *why) {
    struct game_choice choice;
    if (!check_player_has_space(client, why) ||
        !game_choice_read(client->hub->settings.games, message, NULL, &choice, why))
        return OUTCOME_REFUSED;
    if (choice.terms.max_seats < 2) {
        struct game_choice alone = choice;
        bool shared = game_choice_with_friends(alone.game, alone.options, &choice, why);
        game_choice_free(&alone);
        if (!shared)
            return OUTCOME_REFUSED;
    }
    /* Else a stranger could keep a match from ever ending. */
    game_choice_add_timers(&choice, json_object_get(message, "options"));
    struct room *room = find_quick_room(client, &choice);
    if (!room)
        return open_room(client, choice, NULL, true, why);
    game_choice_free(&choice);
    enter(room, client, false);
    client->listener.member->sought_match = true;
    return OUTCOME_DONE;
}

/* Keeps codes and passwords from being guessed; only a failure costs a token. */
static void count_failed_join(const struct client *client) {
    struct refusal why;
    allowances_take_of_address(client->hub, client->payer, RATE_WRONG_CODES, &why);
}

static void room_loaded(void *owner, uint64_t socket, const json_t *answer) {
    struct hub *hub = owner;
    struct client *client = client_find(hub, socket);
    if (!client)
        return;
    hub_read_clock(hub);
    struct refusal why;
    if (!storage_check_answer(answer, &why) || !waking_begin(hub, answer, client->payer)) {
        if (allowances_take_of_address(hub, client->payer, RATE_WRONG_CODES, &why))
            refuse(&why, "no_such_room", "room", "no \"room\" has that code");
        client_finish(client, &why);
        return;
    }
    hub->payer = client->payer;
    allowances_charge_stored(hub, json_string_length(json_object_get(answer, "journal")) /
                                      LOADED_BYTES_A_STORED_BYTE);
    if (!waking_wait_for(client, json_text_at(answer, "code")))
        client_retry(client);
}

static bool check_may_join(const struct client *client, const struct person *known,
                           struct refusal *why) {
    return (known || allowances_check_address(client->hub, client->payer, RATE_WRONG_CODES, why)) &&
           ((known && known->member) || check_player_has_space(client, why));
}

enum outcome command_join(struct client *client, const json_t *message, struct refusal *why) {
    struct hub *hub = client->hub;
    char code[ROOM_CODE_SIZE];
    const char *password = NULL;
    bool spectate = false, resume = false;
    if (!room_code_read(message, code, why) ||
        !json_read_text(message, "password", OPTIONAL, &password, why) ||
        !json_read_bool(message, "spectate", OPTIONAL, &spectate, why) ||
        !json_read_bool(message, "resume", OPTIONAL, &resume, why))
        return OUTCOME_REFUSED;
    struct room *room = room_find(hub, code);
    const struct person *known = room ? people_find(room, client->player->id) : NULL;
    /* No allowance keeps a player from their table or their room, and whose it is shows once it is
     * awake. */
    bool is_table_asleep = !room && code[0] == TABLE_CODE_INITIAL;
    if (waking_wait_for(client, code))
        return OUTCOME_PENDING;
    if (!is_table_asleep && !check_may_join(client, known, why))
        return OUTCOME_REFUSED;
    if (!room) {
        if (is_table_asleep ? !linger_check_table_space(hub, client->payer, why)
                            : !linger_make_space(hub, client->payer, why))
            return OUTCOME_REFUSED;
        storage_load_room(hub, code, client->payer, room_loaded, client->socket);
        return OUTCOME_PENDING;
    }
    if (!access_check(room, client->player, password, why)) {
        if (strcmp(why->code, "wrong_password") == 0)
            count_failed_join(client);
        return OUTCOME_REFUSED;
    }
    enter(room, client, resume && known && !known->has_left ? !person_wants_seat(known) : spectate);
    return OUTCOME_DONE;
}

static void stored_room_answered(void *owner, uint64_t socket, const json_t *answer) {
    struct client *client = client_find(owner, socket);
    if (!client)
        return;
    hub_read_clock(client->hub);
    struct refusal why;
    client_finish(client, storage_check_answer(answer, &why) ? NULL : &why);
}

/* Wakes no room. A stranger is not told whether one exists, so a miss is no guess at a code. */
enum outcome command_knock(struct client *client, const json_t *message, struct refusal *why) {
    struct hub *hub = client->hub;
    char code[ROOM_CODE_SIZE];
    if (!room_code_read(message, code, why))
        return OUTCOME_REFUSED;
    const struct room *room = room_find(hub, code);
    if (room && people_find(room, client->player->id))
        return outcome_of(access_check(room, client->player, NULL, why));
    json_t *arguments = json_pack("{ss ss sI}", "code", code, "player", client->player->id, "at",
                                  (json_int_t)hub_unix_ms(hub));
    payer_write(client->payer, arguments);
    if (!client_query(client, "knock_at_room", arguments, stored_room_answered, why))
        return OUTCOME_REFUSED;
    return OUTCOME_PENDING;
}
