/* The hub's life, and its turn of the loop. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/play.h"
#include "rooms/recovery.h"

#include <stdlib.h>

enum { OUTBOX_MAX_BYTES = 64 << 20, MAX_TIMERS_A_TURN = 512 };

struct hub *hub_create(const struct hub_settings *settings, const struct hub_ports *ports,
                       const uint8_t seed[RNG_SEED_SIZE]) {
    struct hub *hub = alloc_zeroed(1, sizeof *hub);
    hub->settings = *settings;
    hub->ports = *ports;
    rng_seed(&hub->rng, seed);
    hub->new_guests = rate_table_create();
    hub->new_rooms_by_address = rate_table_create();
    hub->failed_joins = rate_table_create();
    hub->refusals = json_object();
    return hub;
}

bool hub_restore_room(struct hub *hub, const json_t *stored) {
    hub_read_clock(hub);
    return recovery_restore(hub, stored);
}

static void suspend_room(void *room, void *context) {
    (void)context;
    play_suspend(room);
}

void hub_stop(struct hub *hub) {
    hub_read_clock(hub);
    map_each(&hub->rooms, suspend_room, NULL);
    hub->stopping = true;
}

static void destroy_client(void *client, void *context) {
    (void)context;
    client_destroy(client);
}

static void destroy_room(void *room, void *context) {
    (void)context;
    room_destroy(room);
}

static void withdraw_client(void *client, void *context) {
    (void)context;
    client_withdraw(client);
}

void hub_abandon_rooms(struct hub *hub) {
    map_each(&hub->rooms, destroy_room, NULL);
    map_each(&hub->new_rooms, destroy_room, NULL);
    map_free(&hub->new_rooms, NULL);
    map_each(&hub->clients, withdraw_client, NULL);
    outbox_free(&hub->outbox);
}

void hub_destroy(struct hub *hub) {
    hub->stopping = true;
    hub->ports.lobby.show = NULL;
    hub_abandon_rooms(hub);
    map_each(&hub->clients, destroy_client, NULL);
    map_free(&hub->clients, NULL);
    map_free(&hub->rooms, NULL);
    map_free(&hub->memberships, NULL);
    rate_table_destroy(hub->new_guests);
    rate_table_destroy(hub->new_rooms_by_address);
    rate_table_destroy(hub->failed_joins);
    match_step_free(&hub->step);
    timers_free(&hub->timers);
    json_decref(hub->refusals);
    lobby_free(&hub->lobby);
    plan_forget_options(&hub->recent_options);
    free(hub);
}

struct client *hub_connect(struct hub *hub, socket_id socket, const char *address,
                           const char *cookie_token) {
    hub_read_clock(hub);
    return client_create(hub, socket, address, cookie_token);
}

void hub_receive(struct client *client, const char *message, size_t length) {
    hub_read_clock(client->hub);
    client_receive(client, message, length);
}

void hub_disconnect(struct client *client) {
    hub_read_clock(client->hub);
    client_destroy(client);
}

static void *connect_socket(void *hub, socket_id socket, const char *address,
                            const char *cookie_token) {
    return hub_connect(hub, socket, address, cookie_token);
}

static void receive_message(void *client, const char *message, size_t length) {
    hub_receive(client, message, length);
}

static void disconnect_socket(void *client) {
    hub_disconnect(client);
}

struct socket_handlers hub_socket_handlers(struct hub *hub) {
    return (struct socket_handlers){hub, connect_socket, receive_message, disconnect_socket};
}

void hub_write(struct hub *hub, const char *operation, json_t *arguments,
               void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id) {
    hub->ports.store.write(hub->ports.store.self, operation, arguments,
                           (struct store_reply){call, hub, id});
}

bool hub_check_answer(const json_t *answer, struct refusal *why) {
    const json_t *error = json_object_get(answer, "error");
    return !error || refuse(why, json_text_at(error, "code"), json_text_at(error, "field"), "%s",
                            json_text_at(error, "message"));
}

bool hub_check_rate(struct hub *hub, struct rate_bucket *bucket, struct rate_rule rule,
                    const char *what, struct refusal *why) {
    return !hub->settings.rate_limits || rate_take(bucket, rule, 1, hub->now_ms) ||
           refuse(why, "rate_limited", NULL, "too many %s; wait a moment", what);
}

bool hub_is_backed_up(const struct hub *hub) {
    return hub->storage_failing || outbox_bytes(&hub->outbox) > OUTBOX_MAX_BYTES;
}

static void send_storage_notice(void *value, void *context) {
    (void)context;
    static const char failing[] =
        "{\"type\":\"notice\",\"code\":\"storage_failing\",\"message\":"
        "\"the server cannot store anything just now, so play is paused\"}";
    static const char working[] =
        "{\"type\":\"notice\",\"code\":\"storage_ok\",\"message\":\"the server stores again\"}";
    const struct client *client = value;
    const struct socket_port *sockets = &client->hub->ports.sockets;
    const char *notice = client->hub->storage_failing ? failing : working;
    if (client->player->id[0] && !client->closing)
        sockets->send(sockets->self, client->socket, notice, strlen(notice));
}

static void resume_room(void *value, void *context) {
    (void)context;
    struct room *room = value;
    if (room->online_count > 0)
        play_resume(room);
}

/* Nobody can move while the disk fails, so no clock may run against them. */
static void follow_storage(struct hub *hub) {
    bool failing = hub->ports.store.failing(hub->ports.store.self);
    if (failing == hub->storage_failing)
        return;
    hub->storage_failing = failing;
    map_each(&hub->clients, send_storage_notice, NULL);
    if (!hub->stopping)
        map_each(&hub->rooms, failing ? suspend_room : resume_room, NULL);
}

static void save_rooms(struct hub *hub) {
    while (hub->unsaved) {
        struct room *room = hub->unsaved;
        hub->unsaved = room->next_unsaved;
        room->unsaved = false;
        recovery_save(room, false);
    }
}

static bool runs_timers(const struct hub *hub) {
    return !hub->stopping && !hub_is_backed_up(hub);
}

int64_t hub_turn(struct hub *hub) {
    const struct store_port *store = &hub->ports.store;
    hub_read_clock(hub);
    follow_storage(hub);
    for (int fired = 0; fired < MAX_TIMERS_A_TURN && runs_timers(hub); fired++)
        if (!timers_fire_next(&hub->timers, hub->now_ms))
            break;
    save_rooms(hub);
    outbox_seal(&hub->outbox, store->written(store->self));
    outbox_release(&hub->outbox, store->committed(store->self), &hub->ports.sockets);
    return runs_timers(hub) ? timers_next_due_ms(&hub->timers) : TIMERS_NEVER;
}

struct hub_stats hub_stats(const struct hub *hub) {
    return (struct hub_stats){.clients = hub->clients.count,
                              .rooms = hub->rooms.count,
                              .moves = hub->moves,
                              .matches_finished = hub->matches_finished,
                              .refusals = hub->refusals};
}
