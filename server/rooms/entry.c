/* The ways into a room: `create`, `join` and `quick_play`. */
#include "base/json_read.h"
#include "rooms/access.h"
#include "rooms/commands.h"
#include "rooms/members.h"
#include "rooms/presence.h"
#include "rooms/recovery.h"
#include "rooms/seats.h"

enum { MAX_ROOMS_A_PLAYER = 30 };

static const struct rate_rule new_room_rate = {.burst = 120, .interval_ms = 2000};
static const struct rate_rule failed_join_rate = {.burst = 60, .interval_ms = 2000};

static bool check_player_has_space(const struct client *client, struct refusal *why) {
    const struct hub *hub = client->hub;
    int others = members_count_rooms(hub, client->player->id) - (client->member != NULL);
    return !hub->settings.rate_limits || others < MAX_ROOMS_A_PLAYER ||
           refuse_past(why, MAX_ROOMS_A_PLAYER, "too_many_rooms", NULL,
                       "a player may be in at most %d rooms at once", MAX_ROOMS_A_PLAYER);
}

static bool check_server_has_space(const struct hub *hub, struct refusal *why) {
    return hub->rooms.count + hub->new_rooms.count < (size_t)hub->settings.max_rooms ||
           refuse_past(why, hub->settings.max_rooms, "server_full", NULL,
                       "this server holds at most %d rooms", hub->settings.max_rooms);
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
    struct room *room = room_create(hub, plan);
    room->quick = quick;
    if (!access_edit(room, details, client->player, why) || !check_server_has_space(hub, why) ||
        !hub_check_rate(hub, rate_table_bucket(hub->new_rooms_by_address, client->address),
                        new_room_rate, "new rooms from this address", why)) {
        room_destroy(room);
        return OUTCOME_REFUSED;
    }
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

static struct rate_bucket *failed_joins(const struct client *client) {
    return rate_table_bucket(client->hub->failed_joins, client->address);
}

static void count_failed_join(const struct client *client) {
    rate_take(failed_joins(client), failed_join_rate, 1, client->hub->now_ms);
}

/* Keeps codes and passwords from being guessed; only a failure costs a token. */
static bool check_not_guessing(const struct client *client, struct refusal *why) {
    struct rate_bucket trial = *failed_joins(client);
    return hub_check_rate(client->hub, &trial, failed_join_rate, "wrong codes or passwords", why);
}

static void room_loaded(void *owner, uint64_t socket, const json_t *answer) {
    struct hub *hub = owner;
    struct client *client = client_find(hub, socket);
    if (!client)
        return;
    hub_read_clock(hub);
    struct refusal why;
    if (!hub_check_answer(answer, &why) || !recovery_restore(hub, answer)) {
        count_failed_join(client);
        refuse(&why, "no_such_room", "room", "no \"room\" has that code");
        client_finish(client, &why);
        return;
    }
    /* It rests no longer, so the store must not expire it. */
    room_mark_unsaved(room_find(hub, json_text_at(answer, "code")));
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
    if (!returning && (!check_not_guessing(client, why) || !check_player_has_space(client, why)))
        return OUTCOME_REFUSED;
    if (!room) {
        if (!check_server_has_space(hub, why))
            return OUTCOME_REFUSED;
        hub_write(hub, "load_room", json_pack("{ss}", "code", code), room_loaded, client->socket);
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
