/* The ways into a room: `create`, `join` and `quick_play`. */
#include "base/json_read.h"
#include "rooms/access.h"
#include "rooms/commands.h"
#include "rooms/linger.h"
#include "rooms/members.h"
#include "rooms/player_index.h"
#include "rooms/presence.h"
#include "rooms/seats.h"
#include "rooms/waking.h"

/* A room's row in the database; and reading a journal costs the writer less than storing it did. */
enum { STORED_BYTES_A_ROOM = 1024, LOADED_BYTES_A_STORED_BYTE = 16 };

static bool check_player_has_space(const struct client *client, struct refusal *why) {
    const struct hub *hub = client->hub;
    int others = player_index_find(hub, client->player->id).member_count - (client->member != NULL);
    return !hub->settings.rate_limits || others < MAX_ROOMS_A_PLAYER ||
           refuse_past(why, MAX_ROOMS_A_PLAYER, "too_many_rooms", NULL,
                       "a player may be in at most %d rooms at once", MAX_ROOMS_A_PLAYER);
}

/* The one that has waited longest. */
static struct room *find_quick_room(const struct client *client, const struct plan *plan) {
    const struct lobby *lobby = &client->hub->lobby;
    struct refusal why;
    for (size_t i = 0; i < lobby->count; i++) {
        struct room *room = lobby->entries[i].room;
        if (room && room->quick && room->online_count > 0 &&
            plan_is(&room->plan, plan->game, plan->options) && seats_are_open(room) &&
            access_check(room, client->player, NULL, &why))
            return room;
    }
    return NULL;
}

static void claim_code(struct room *room, socket_id creator);

static void code_claimed(void *owner, uint64_t creator, const json_t *answer) {
    struct hub *hub = owner;
    hub_read_clock(hub);
    struct room *room = map_remove(&hub->new_rooms, &creator, sizeof creator);
    struct client *client = client_find(hub, creator);
    struct refusal why;
    bool claimed = hub_check_answer(answer, &why);
    if (!claimed && client && strcmp(why.code, "code_taken") == 0) {
        claim_code(room, creator);
        return;
    }
    if (!claimed) {
        room_destroy(room);
    } else if (!client) {
        room_close(room);
    } else {
        /* Two people who asked for quick play at one moment must still meet. */
        struct room *waiting = room->quick ? find_quick_room(client, &room->plan) : NULL;
        if (waiting)
            room_close(room);
        else
            room_open(room);
        presence_enter(waiting ? waiting : room, client, false);
    }
    if (client)
        client_finish(client, claimed ? NULL : &why);
}

/* Only the store knows the codes of resting rooms. */
static void claim_code(struct room *room, socket_id creator) {
    struct hub *hub = room->hub;
    access_generate_code(&hub->rng, room->code);
    map_add(&hub->new_rooms, &creator, sizeof creator, room);
    hub_write(hub, "claim_room",
              json_pack("{ss sI}", "code", room->code, "at", (json_int_t)room->created_at),
              code_claimed, creator);
}

/* Takes the plan. */
static enum outcome open_room(struct client *client, struct plan plan, const json_t *details,
                              bool quick, struct refusal *why) {
    struct hub *hub = client->hub;
    if (!allowances_check_address(hub, client->payer, RATE_NEW_ROOMS, why) ||
        !linger_make_space(hub, client->payer, why)) {
        plan_free(&plan);
        return OUTCOME_REFUSED;
    }
    struct room *room = room_create(hub, plan, client->payer);
    room->quick = quick;
    if (!access_edit(room, details, client->player, why)) {
        room_destroy(room);
        return OUTCOME_REFUSED;
    }
    allowances_take_of_address(hub, client->payer, RATE_NEW_ROOMS, why);
    allowances_charge_stored(hub, STORED_BYTES_A_ROOM);
    claim_code(room, client->socket);
    return OUTCOME_PENDING;
}

enum outcome command_create(struct client *client, const json_t *message, struct refusal *why) {
    struct plan plan;
    if (!check_player_has_space(client, why) || !plan_read(message, NULL, &plan, why))
        return OUTCOME_REFUSED;
    return open_room(client, plan, message, false, why);
}

enum outcome command_quick_play(struct client *client, const json_t *message, struct refusal *why) {
    struct plan plan;
    if (!check_player_has_space(client, why) || !plan_read(message, NULL, &plan, why))
        return OUTCOME_REFUSED;
    if (plan.terms.max_seats < 2) {
        struct plan alone = plan;
        bool shared = plan_with_friends(alone.game, alone.options, &plan, why);
        plan_free(&alone);
        if (!shared)
            return OUTCOME_REFUSED;
    }
    struct room *room = find_quick_room(client, &plan);
    if (!room)
        return open_room(client, plan, NULL, true, why);
    plan_free(&plan);
    presence_enter(room, client, false);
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
    if (!hub_check_answer(answer, &why) || !waking_begin(hub, answer, client->payer)) {
        count_failed_join(client);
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

enum outcome command_join(struct client *client, const json_t *message, struct refusal *why) {
    struct hub *hub = client->hub;
    char code[ROOM_CODE_SIZE];
    const char *password = NULL;
    bool spectate = false;
    if (!access_read_code(message, code, why) ||
        !json_read_text(message, "password", OPTIONAL, &password, why) ||
        !json_read_bool(message, "spectate", OPTIONAL, &spectate, why))
        return OUTCOME_REFUSED;
    struct room *room = room_find(hub, code);
    bool returning = room && members_find(room, client->player->id);
    if (!returning && (!allowances_check_address(hub, client->payer, RATE_WRONG_CODES, why) ||
                       !check_player_has_space(client, why)))
        return OUTCOME_REFUSED;
    if (!room) {
        if (waking_wait_for(client, code))
            return OUTCOME_PENDING;
        if (!linger_make_space(hub, client->payer, why))
            return OUTCOME_REFUSED;
        json_t *arguments = json_pack("{ss}", "code", code);
        payer_write(client->payer, arguments);
        hub_write(hub, "load_room", arguments, room_loaded, client->socket);
        return OUTCOME_PENDING;
    }
    if (!access_check(room, client->player, password, why)) {
        if (strcmp(why->code, "wrong_password") == 0)
            count_failed_join(client);
        return OUTCOME_REFUSED;
    }
    presence_enter(room, client, spectate);
    return OUTCOME_DONE;
}
