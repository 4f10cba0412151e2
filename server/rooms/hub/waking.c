#include "rooms/hub/waking.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "match/playback.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/kept.h"
#include "rooms/room/expulsion.h"
#include "rooms/room/keeping.h"
#include "rooms/room/recovery.h"
#include "rooms/room/renaming.h"

#include <stdlib.h>

enum { BUSY_RETRY_MS = 250 };
/* Of rebuilding, in the milliseconds of a budget: on the loop at a start, for one room and for all;
 * and in one job, after which other rooms have their turn. */
enum { AT_START_MS = 10, ALL_AT_START_MS = 500, A_JOB_MS = 50 };

struct waking {
    struct job job;
    struct hub *hub;
    struct registry *games; /* The hub's, which a worker may not read. */
    struct payer payer;
    struct holdings *holdings; /* Where it is counted until it is open. */
    char code[ROOM_CODE_SIZE];
    json_t *saved, *journal;
    struct playback *playback; /* While the match is half rebuilt. */
    int64_t units_spent;
    struct match *match;
    struct buffer waiting_sockets;
    struct task retry;
    enum { STAGE_QUEUED, STAGE_WITH_WORKER, STAGE_OPEN } stage;
    uint64_t serial;     /* Of its questions to the store. */
    int editions_sought; /* Of the room's and its match's, in that order. */
    bool abandoned;
};

static void end_playback(struct waking *waking) {
    waking->match = playback_finish(waking->playback);
    free(waking->playback);
    waking->playback = NULL;
}

static void rebuild_for(struct waking *waking, int ms, const atomic_bool *stopping) {
    if (!json_is_string(waking->journal))
        return;
    if (!waking->playback) {
        waking->playback = alloc_zeroed(1, sizeof *waking->playback);
        playback_open(waking->games, waking->playback, json_string_value(waking->journal),
                      json_string_length(waking->journal));
    }
    struct budget budget = {PLAYBACK_WHOLE_BUDGET_MS * BUDGET_UNITS_A_MS - waking->units_spent,
                            stopping};
    waking->units_spent += playback_run(waking->playback, ms * BUDGET_UNITS_A_MS, &budget);
    if (waking->playback->status != PLAYBACK_RUNNING)
        end_playback(waking);
}

static void rebuild_match(struct job *job, const atomic_bool *stopping) {
    rebuild_for(CONTAINER_OF(job, struct waking, job), A_JOB_MS, stopping);
}

static void free_waking(struct waking *waking) {
    map_remove(&waking->hub->store_waiters, &waking->serial, sizeof waking->serial);
    scheduler_cancel(&waking->hub->scheduler, &waking->retry);
    if (waking->playback)
        end_playback(waking);
    json_decref(waking->saved);
    json_decref(waking->journal);
    match_destroy(waking->match);
    buffer_free(&waking->waiting_sockets);
    free(waking);
}

static void finish(struct waking *waking) {
    map_remove_text(&waking->hub->waking_rooms, waking->code);
    client_retry_all(waking->hub, &waking->waiting_sockets);
    free_waking(waking);
}

/* Takes `arguments`. While the store is busy, `again` asks anew. */
static void ask_store(struct waking *waking, const char *operation, json_t *arguments,
                      void (*take)(void *hub, uint64_t serial, const json_t *answer),
                      void (*again)(struct task *task)) {
    struct hub *hub = waking->hub;
    payer_write(waking->payer, arguments);
    if (!hub->ports.store.query(hub->ports.store.self, operation, arguments,
                                (struct store_reply){take, hub, waking->serial}))
        hub_set_task(hub, &waking->retry, &waking->payer, BUSY_RETRY_MS, again);
}

/* Whom the answer is for; NULL if nobody, or if it is a refusal and `again` asks anew. */
static struct waking *find_asker(struct hub *hub, uint64_t serial, const json_t *answer,
                                 void (*again)(struct task *task)) {
    struct waking *waking = map_get(&hub->store_waiters, &serial, sizeof serial);
    if (!waking || hub->stopping)
        return NULL;
    hub_read_clock(hub);
    if (!json_object_get(answer, "error"))
        return waking;
    hub_set_task(hub, &waking->retry, &waking->payer, BUSY_RETRY_MS, again);
    return NULL;
}

static void check_keeper(struct task *task);

static void take_keeper(void *hub, uint64_t serial, const json_t *answer) {
    struct waking *waking = find_asker(hub, serial, answer, check_keeper);
    if (!waking)
        return;
    struct room *room = room_find(hub, waking->code);
    /* An unfinished board waits no longer in a kept room than in any other. */
    if (room && json_bool_at(answer, "stale"))
        keeping_clear_seats(room);
    if (room && json_bool_at(answer, "evening_over"))
        keeping_end_evening(room);
    kept_follow(hub, answer);
    finish(waking);
    flush(hub);
}

static void check_keeper(struct task *task) {
    struct waking *waking = CONTAINER_OF(task, struct waking, retry);
    ask_store(
        waking, "find_kept_room",
        json_pack("{ss sI}", "code", waking->code, "at", (json_int_t)hub_unix_ms(waking->hub)),
        take_keeper, check_keeper);
}

static void check_people(struct task *task);

static void take_people(void *hub, uint64_t serial, const json_t *answer) {
    struct waking *waking = find_asker(hub, serial, answer, check_people);
    if (!waking)
        return;
    struct room *room = room_find(hub, waking->code);
    if (room) {
        renaming_check(room, json_object_get(answer, "players"));
        expulsion_check(room, json_object_get(answer, "players"));
    }
    if (room && room->table)
        finish(waking);
    else
        check_keeper(&waking->retry);
    flush(hub);
}

static void check_people(struct task *task) {
    struct waking *waking = CONTAINER_OF(task, struct waking, retry);
    const struct room *room = room_find(waking->hub, waking->code);
    if (room)
        ask_store(waking, "find_players", json_pack("{so}", "ids", expulsion_list_ids(room)),
                  take_people, check_people);
    else
        finish(waking);
}

static struct room *open_room(struct waking *waking) {
    struct room *room =
        recovery_open(waking->hub, waking->code, waking->saved, waking->match, waking->payer);
    json_decref(waking->saved);
    json_decref(waking->journal);
    waking->saved = waking->journal = NULL;
    waking->match = NULL;
    waking->stage = STAGE_OPEN;
    hub_set_task(waking->hub, &waking->retry, &waking->payer, 0, check_people);
    return room;
}

static void open_in_turn(struct task *task) {
    struct waking *waking = CONTAINER_OF(task, struct waking, retry);
    holdings_change(waking->holdings, waking->payer.address, -1);
    /* It rests no longer, so the store must not expire it. */
    room_mark(open_room(waking), CHANGE_UNSAVED);
}

static void submit(struct task *task) {
    struct waking *waking = CONTAINER_OF(task, struct waking, retry);
    const struct job_port *jobs = &waking->hub->ports.jobs;
    if (jobs->submit(jobs->self, JOB_WAKE, waking->payer, &waking->job))
        waking->stage = STAGE_WITH_WORKER;
    else
        hub_set_task(waking->hub, task, &waking->payer, BUSY_RETRY_MS, submit);
}

static void take_match(struct job *job, bool ran) {
    struct waking *waking = CONTAINER_OF(job, struct waking, job);
    if (waking->abandoned) {
        free_waking(waking);
        return;
    }
    waking->stage = STAGE_QUEUED;
    hub_read_clock(waking->hub);
    hub_set_task(waking->hub, &waking->retry, &waking->payer, ran ? 0 : BUSY_RETRY_MS,
                 ran && !waking->playback ? open_in_turn : submit);
}

/* The part of the document that names the next edition which the registry lacks, or NULL. */
static const json_t *find_lacking_edition(struct waking *waking) {
    const struct hub *hub = waking->hub;
    const json_t *parts[] = {waking->saved, json_object_get(waking->saved, "match")};
    for (; waking->editions_sought < (int)COUNT_OF(parts); waking->editions_sought++) {
        const json_t *part = parts[waking->editions_sought];
        const char *edition = json_text_at(part, "edition");
        if (edition[0] && hub->ports.editions.fetch &&
            !registry_find_edition(hub->settings.games, json_text_at(part, "game"), edition))
            return part;
    }
    return NULL;
}

static void fetch_editions(struct task *task);

static void take_edition(void *owner, uint64_t serial, const json_t *answer) {
    struct hub *hub = owner;
    struct waking *waking = map_get(&hub->store_waiters, &serial, sizeof serial);
    if (!waking || hub->stopping)
        return;
    hub_read_clock(hub);
    const json_t *error = json_object_get(answer, "error");
    bool is_settled = !error || strcmp(json_text_at(error, "code"), "not_found") == 0;
    waking->editions_sought += is_settled;
    hub_set_task(hub, &waking->retry, &waking->payer, is_settled ? 0 : BUSY_RETRY_MS,
                 fetch_editions);
}

static void fetch_editions(struct task *task) {
    struct waking *waking = CONTAINER_OF(task, struct waking, retry);
    struct hub *hub = waking->hub;
    const struct edition_port *editions = &hub->ports.editions;
    const json_t *part = find_lacking_edition(waking);
    if (!part)
        submit(task);
    else if (!editions->fetch(editions->self, json_text_at(part, "game"),
                              json_text_at(part, "edition"), waking->payer,
                              (struct store_reply){take_edition, hub, waking->serial}))
        hub_set_task(hub, task, &waking->payer, BUSY_RETRY_MS, fetch_editions);
}

/* NULL if there is nothing to do; `*sound` then says whether the room is here. */
static struct waking *read_waking(struct hub *hub, const json_t *stored, bool *sound) {
    char code[ROOM_CODE_SIZE];
    *sound = hub_parse_code(json_text_at(stored, "code"), code);
    if (!*sound || room_find(hub, code) || map_get_text(&hub->waking_rooms, code))
        return NULL;
    json_t *saved = recovery_read(hub, code, json_text_at(stored, "state"));
    *sound = saved != NULL;
    if (!saved)
        return NULL;
    struct waking *waking = alloc_zeroed(1, sizeof *waking);
    *waking = (struct waking){.job = {rebuild_match, take_match},
                              .hub = hub,
                              .games = hub->settings.games,
                              .serial = ++hub->last_serial,
                              .saved = saved,
                              .journal = json_incref(json_object_get(stored, "journal"))};
    memcpy(waking->code, code, sizeof code);
    map_add_text(&hub->waking_rooms, waking->code, waking);
    map_add(&hub->store_waiters, &waking->serial, sizeof waking->serial, waking);
    return waking;
}

static void begin(struct waking *waking, struct payer payer) {
    struct hub *hub = waking->hub;
    waking->payer = payer;
    bool is_new_table = recovery_new_table(waking->saved);
    waking->holdings = is_new_table ? &hub->table_counts : &hub->room_counts;
    holdings_change(waking->holdings, payer.address, 1);
    /* Hundreds wake in one moment, and have no match to rebuild. */
    if (is_new_table)
        hub_set_task(hub, &waking->retry, &waking->payer, 0, open_in_turn);
    else
        fetch_editions(&waking->retry);
}

/* False if it is left to a worker, which goes on from where this got to. */
static bool rebuild_at_start(struct waking *waking) {
    struct hub *hub = waking->hub;
    bool is_late = hub->restoring_units >= ALL_AT_START_MS * BUDGET_UNITS_A_MS;
    if (find_lacking_edition(waking) || (is_late && json_is_string(waking->journal)))
        return false;
    rebuild_for(waking, AT_START_MS, NULL);
    hub->restoring_units += waking->units_spent;
    return !waking->playback;
}

bool waking_restore_now(struct hub *hub, const json_t *stored) {
    bool sound;
    struct waking *waking = read_waking(hub, stored, &sound);
    if (waking && rebuild_at_start(waking))
        open_room(waking);
    else if (waking)
        begin(waking, (struct payer){0});
    return sound;
}

bool waking_begin(struct hub *hub, const json_t *stored, struct payer payer) {
    bool sound;
    struct waking *waking = read_waking(hub, stored, &sound);
    if (waking)
        begin(waking, payer);
    return sound;
}

bool waking_wait_for(struct client *client, const char *code) {
    struct waking *waking = map_get_text(&client->hub->waking_rooms, code);
    if (waking)
        buffer_append(&waking->waiting_sockets, &client->socket, sizeof client->socket);
    return waking;
}

static void abandon(void *value) {
    struct waking *waking = value;
    if (waking->stage != STAGE_OPEN)
        holdings_change(waking->holdings, waking->payer.address, -1);
    waking->abandoned = true;
    if (waking->stage != STAGE_WITH_WORKER)
        free_waking(waking);
}

void waking_abandon_all(struct hub *hub) {
    map_free(&hub->waking_rooms, abandon);
}
