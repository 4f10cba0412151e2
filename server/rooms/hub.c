/* The hub's life, and its turn of the loop. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/delivery.h"
#include "rooms/play.h"
#include "rooms/recovery.h"
#include "rooms/waking.h"

#include <stdlib.h>

enum { OUTBOX_MAX_BYTES = 64 << 20 };

struct hub *hub_create(const struct hub_settings *settings, const struct hub_ports *ports,
                       const uint8_t seed[RNG_SEED_SIZE]) {
    struct hub *hub = alloc_zeroed(1, sizeof *hub);
    hub->settings = *settings;
    hub->ports = *ports;
    rng_seed(&hub->rng, seed);
    hub->scheduler.clock = ports->clock;
    hub->rates = rate_table_create();
    hub->step.events.unheard = AUDIENCE_OF(VIEWER_REPLAY);
    hub->refusals = json_object();
    return hub;
}

bool hub_restore_room(struct hub *hub, const json_t *stored) {
    hub_read_clock(hub);
    return waking_restore_now(hub, stored);
}

bool hub_wake_room(struct hub *hub, const json_t *stored, struct payer payer) {
    hub_read_clock(hub);
    return waking_begin(hub, stored, payer);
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
    delivery_cancel(client);
}

void hub_abandon_rooms(struct hub *hub) {
    map_each(&hub->rooms, destroy_room, NULL);
    map_each(&hub->new_rooms, destroy_room, NULL);
    map_free(&hub->new_rooms, NULL);
    waking_abandon_all(hub);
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
    map_free(&hub->players, NULL);
    rate_table_destroy(hub->rates);
    holdings_free(&hub->inbox_bytes);
    holdings_free(&hub->room_counts);
    fair_queue_free(&hub->empty_rooms);
    scheduler_free(&hub->scheduler);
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
    client_disconnect(client);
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
    outbox_weigh(&hub->outbox, WRITE_WEIGHT);
    hub->ports.store.write(hub->ports.store.self, operation, arguments,
                           (struct store_reply){call, hub, id});
}

bool hub_check_answer(const json_t *answer, struct refusal *why) {
    const json_t *error = json_object_get(answer, "error");
    return !error || refuse(why, json_text_at(error, "code"), json_text_at(error, "field"), "%s",
                            json_text_at(error, "message"));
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

static void run_timers(struct hub *hub) {
    for (bool fired = true; fired && runs_timers(hub) && scheduler_has_time(&hub->scheduler);) {
        int64_t began_ns = scheduler_now_ns(&hub->scheduler);
        fired = timers_fire_next(&hub->timers, hub->now_ms);
        scheduler_spend(&hub->scheduler, began_ns);
    }
}

/* A task costs its own time, and the weight of what it leaves to be stored and sent. */
static void run_tasks(struct hub *hub) {
    struct task *task;
    while (runs_timers(hub) && hub_has_time(hub) &&
           (task = scheduler_take(&hub->scheduler, hub->now_ms))) {
        struct payer payer = hub->payer = *task->payer;
        int64_t weight_before = hub->outbox.weight_in;
        scheduler_run(&hub->scheduler, task);
        fair_queue_charge(&hub->scheduler.ready, payer, hub->outbox.weight_in - weight_before);
    }
}

static int64_t next_due_ms(const struct hub *hub) {
    if (!runs_timers(hub))
        return TIMERS_NEVER;
    int64_t timer_ms = timers_next_due_ms(&hub->timers);
    /* With no time now, it is a commit that tasks wait for, and that wakes the loop. */
    int64_t task_ms =
        hub_has_time(hub) ? scheduler_due_ms(&hub->scheduler, hub->now_ms) : TIMERS_NEVER;
    return timer_ms < task_ms ? timer_ms : task_ms;
}

int64_t hub_turn(struct hub *hub) {
    const struct store_port *store = &hub->ports.store;

    hub_read_clock(hub);
    follow_storage(hub);
    delivery_begin_turn(hub);
    /* First, so that the room that this makes goes to those who have waited. */
    delivery_release(hub);

    scheduler_begin_slice(&hub->scheduler);
    run_timers(hub);
    scheduler_begin_slice(&hub->scheduler);
    run_tasks(hub);
    scheduler_begin_slice(&hub->scheduler);

    save_rooms(hub);
    outbox_seal(&hub->outbox, store->written(store->self));
    delivery_release(hub);
    return next_due_ms(hub);
}

struct hub_stats hub_stats(const struct hub *hub) {
    return (struct hub_stats){.clients = hub->clients.count,
                              .rooms = hub->rooms.count,
                              .moves = hub->moves,
                              .matches_finished = hub->matches_finished,
                              .refusals = hub->refusals};
}
