/* The hub's life, and its turn of the loop. */
#include "base/alloc.h"
#include "rooms/common/storage.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/delivery.h"
#include "rooms/hub/dispatch.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/lobby.h"
#include "rooms/hub/rooms.h"
#include "rooms/hub/waking.h"

#include <stdlib.h>

struct hub *hub_create(const struct hub_settings *settings, const struct hub_ports *ports,
                       const uint8_t seed[RNG_SEED_SIZE]) {
    struct hub *hub = alloc_zeroed(1, sizeof *hub);
    hub->settings = *settings;
    hub->ports = *ports;
    rng_seed(&hub->rng, seed);
    hub->scheduler.clock = ports->clock;
    hub->serving_since = hub_unix_ms(hub);
    hub->rates = rate_table_create();
    hub->step.events.unheard = AUDIENCE_OF(VIEWER_REPLAY);
    hub->refusals = json_object();
    hub->void_matches = json_object();
    hub->lobby = alloc_zeroed(1, sizeof *hub->lobby);
    return hub;
}

bool hub_restore_room(struct hub *hub, const json_t *stored) {
    hub_read_clock(hub);
    bool sound = waking_restore_now(hub, stored);
    flush(hub);
    return sound;
}

bool hub_wake_room(struct hub *hub, const char *code, const char *state,
                   const struct buffer *journal, struct payer payer) {
    hub_read_clock(hub);
    json_t *stored =
        json_pack("{ss ss so?}", "code", code, "state", state, "journal",
                  journal->length ? json_stringn_nocheck(journal->data, journal->length) : NULL);
    bool sound = waking_begin(hub, stored, payer);
    json_decref(stored);
    return sound;
}

static void suspend_room(void *room, void *context) {
    (void)context;
    play_suspend(&((struct room *)room)->play);
}

void hub_stop(struct hub *hub) {
    hub_read_clock(hub);
    map_each(&hub->rooms, suspend_room, NULL);
    hub->stopping = true;
}

static void destroy_client(void *client, void *context) {
    (void)context;
    connections_destroy(client);
}

static void destroy_room(void *room, void *context) {
    (void)context;
    rooms_forget(room);
}

static void withdraw_client(void *client, void *context) {
    (void)context;
    connections_withdraw(client);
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
    map_free(&hub->watched_events, NULL);
    map_free(&hub->store_waiters, NULL);
    buffer_free(&hub->resumed_sockets);
    rate_table_destroy(hub->rates);
    holdings_free(&hub->inbox_bytes);
    holdings_free(&hub->room_counts);
    holdings_free(&hub->table_counts);
    json_decref(hub->table_reports);
    holdings_free(&hub->watched_counts);
    fair_queue_free(&hub->empty_rooms);
    scheduler_free(&hub->scheduler);
    match_step_free(&hub->step);
    timers_free(&hub->timers);
    json_decref(hub->refusals);
    json_decref(hub->void_matches);
    lobby_free(hub->lobby);
    game_choice_forget_options(&hub->recent_options);
    free(hub);
}

static void send_storage_notice(void *value, void *context) {
    (void)context;
    static const char failing[] =
        "{\"type\":\"notice\",\"code\":\"storage_failing\",\"message\":"
        "\"the server cannot store anything just now, so play is paused\"}";
    static const char working[] =
        "{\"type\":\"notice\",\"code\":\"storage_ok\",\"message\":\"the server stores again\"}";
    const struct client *client = value;
    const char *text = client->hub->storage_failing ? failing : working;
    struct outbox_message notice = {
        .content = {MESSAGE_BESIDE_ROOM, false, NO_MESSAGE_ID, text, strlen(text)}};
    if (client->player->id[0] && !client->closing)
        outbox_send(&notice, &client->hub->ports, client->socket);
}

static void resume_room(void *value, void *context) {
    (void)context;
    struct room *room = value;
    if (room_is_attended(room))
        play_resume(&room->play);
}

/* Nobody can move while the disk fails, so no clock may run against them. */
static void follow_storage(struct hub *hub) {
    bool failing = hub->ports.store.failing(hub->ports.store.self);
    if (failing == hub->storage_failing)
        return;
    hub->storage_failing = failing;
    hub->serving_since = hub_unix_ms(hub);
    map_each(&hub->clients, send_storage_notice, NULL);
    if (!hub->stopping)
        map_each(&hub->rooms, failing ? suspend_room : resume_room, NULL);
}

static void follow_up(struct hub *hub) {
    flush(hub);
    dispatch_resume(hub);
}

static bool runs_timers(const struct hub *hub) {
    return !hub->stopping && !storage_is_backed_up(hub);
}

static void run_timers(struct hub *hub) {
    for (bool fired = true; fired && runs_timers(hub) && scheduler_has_time(&hub->scheduler);) {
        int64_t began_ns = scheduler_now_ns(&hub->scheduler);
        fired = timers_fire_next(&hub->timers, hub->now_ms);
        follow_up(hub);
        scheduler_spend(&hub->scheduler, began_ns);
    }
}

static int64_t time_follow_up(struct hub *hub) {
    if (!hub->changed && hub->resumed_sockets.length == 0)
        return 0;
    int64_t began_ns = scheduler_now_ns(&hub->scheduler);
    follow_up(hub);
    return scheduler_spend(&hub->scheduler, began_ns);
}

/* A task costs its own time, and the weight of what it leaves to be stored and sent. */
static void run_tasks(struct hub *hub) {
    struct task *task;
    while (runs_timers(hub) && hub_has_time(hub) &&
           (task = scheduler_take(&hub->scheduler, hub->now_ms))) {
        struct payer payer = hub->payer = *task->payer;
        int64_t weight_before = hub->outbox.weight_in;
        struct fair_queue *lane = scheduler_lane(&hub->scheduler, task);
        scheduler_run(&hub->scheduler, task);
        int64_t follow_up_ns = time_follow_up(hub);
        fair_queue_charge(lane, payer, follow_up_ns + hub->outbox.weight_in - weight_before);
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
    follow_up(hub);
    delivery_begin_turn(hub);
    /* First, so that the room that this makes goes to those who have waited. */
    delivery_release(hub);

    scheduler_begin_slice(&hub->scheduler);
    run_timers(hub);
    scheduler_begin_slice(&hub->scheduler);
    run_tasks(hub);
    scheduler_begin_slice(&hub->scheduler);

    rooms_save_all(hub);
    outbox_seal(&hub->outbox, store->written(store->self));
    delivery_release(hub);
    return next_due_ms(hub);
}

json_t *hub_list_games(const struct hub *hub) {
    return registry_list_ids(hub->settings.games);
}

struct hub_stats hub_stats(const struct hub *hub) {
    return (struct hub_stats){.clients = hub->clients.count,
                              .rooms = hub->rooms.count,
                              .moves = hub->moves,
                              .matches_finished = hub->matches_finished,
                              .refusals = hub->refusals,
                              .void_matches = hub->void_matches};
}
