#include "events/conductor.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <stdlib.h>

/* The time between polls. With no commit, only the clock or `nolpan admin` can have changed
 * anything. */
enum { WATCHED_GAP_MS = 50, UNWATCHED_GAP_MS = 500, QUIET_GAP_MS = 2000 };
enum { START_AGAIN_MS = 1000, TEND_AGAIN_MS = 1000, TABLES_A_TURN = 16 };

struct conductor {
    struct conductor_ports ports;
    struct hub *hub;
    json_t *asked; /* The watched codes of the poll that is under way; else NULL. */
    int64_t polled_ms;
    uint64_t polled_commits;
    int64_t next_due_ms; /* When a round or a table is next to start, in steady time. */
    int starting;        /* Writes that are not yet answered. */
    int64_t may_start_ms, may_tend_ms;
    json_t *overdue_tables; /* Yet to be tended. */
};

static int64_t steady_ms(const struct conductor *conductor) {
    return conductor->ports.clock.steady_ms(conductor->ports.clock.self);
}

static json_int_t unix_ms(const struct conductor *conductor) {
    return conductor->ports.clock.unix_ms(conductor->ports.clock.self);
}

static uint64_t commits(const struct conductor *conductor) {
    return conductor->ports.local_store.committed(conductor->ports.local_store.self);
}

struct conductor *conductor_create(const struct conductor_ports *ports, struct hub *hub) {
    struct conductor *conductor = alloc_zeroed(1, sizeof *conductor);
    *conductor = (struct conductor){
        .ports = *ports, .hub = hub, .next_due_ms = INT64_MAX, .overdue_tables = json_array()};
    conductor->polled_ms = steady_ms(conductor) - QUIET_GAP_MS;
    return conductor;
}

void conductor_destroy(struct conductor *conductor) {
    json_decref(conductor->asked);
    json_decref(conductor->overdue_tables);
    free(conductor);
}

/* A refusal is a commit too, and must not bring on the next attempt at once. */
static void round_started(void *owner, uint64_t id, const json_t *answer) {
    (void)id;
    struct conductor *conductor = owner;
    conductor->starting--;
    if (json_object_get(answer, "error"))
        conductor->may_start_ms = steady_ms(conductor) + START_AGAIN_MS;
}

static void start_rounds(struct conductor *conductor, const json_t *due) {
    const struct store_port *store = &conductor->ports.store;
    if (conductor->starting > 0 || steady_ms(conductor) < conductor->may_start_ms ||
        store->failing(store->self))
        return;
    for (size_t i = 0; i < json_array_size(due); i++) {
        const json_t *event = json_array_get(due, i);
        conductor->starting++;
        store->write(store->self, "start_round",
                     json_pack("{ss sI so sI}", "code", json_text_at(event, "code"), "round",
                               (json_int_t)json_int_at(event, "round"), "games",
                               hub_list_games(conductor->hub), "at", unix_ms(conductor)),
                     (struct store_reply){round_started, conductor, 0});
    }
}

static void note_overdue(struct conductor *conductor, json_t *codes) {
    if (json_array_size(codes) == 0 || json_array_size(conductor->overdue_tables) > 0 ||
        steady_ms(conductor) < conductor->may_tend_ms)
        return;
    json_array_extend(conductor->overdue_tables, codes);
    conductor->may_tend_ms = steady_ms(conductor) + TEND_AGAIN_MS;
}

static void follow_poll(struct conductor *conductor, const json_t *answer) {
    const json_t *versions = json_object_get(answer, "versions");
    for (size_t i = 0; i < json_array_size(conductor->asked); i++) {
        const char *code = json_string_value(json_array_get(conductor->asked, i));
        hub_note_event(conductor->hub, code, json_object_get(versions, code));
    }
    start_rounds(conductor, json_object_get(answer, "due"));
    note_overdue(conductor, json_object_get(answer, "overdue_tables"));
    int64_t due_at = json_int_at(answer, "next_due_at");
    if (due_at)
        conductor->next_due_ms = steady_ms(conductor) + due_at - unix_ms(conductor);
}

static void polled(void *owner, uint64_t id, const json_t *answer) {
    (void)id;
    struct conductor *conductor = owner;
    if (!json_object_get(answer, "error"))
        follow_poll(conductor, answer);
    json_decref(conductor->asked);
    conductor->asked = NULL;
}

static void poll_events(struct conductor *conductor) {
    const struct store_port *store = &conductor->ports.store;
    json_t *watched = hub_list_watched_events(conductor->hub);
    conductor->polled_ms = steady_ms(conductor);
    conductor->polled_commits = commits(conductor);
    conductor->next_due_ms = INT64_MAX;
    json_t *arguments =
        json_pack("{so sI}", "watched", json_deep_copy(watched), "at", unix_ms(conductor));
    if (store->query(store->self, "poll_events", arguments,
                     (struct store_reply){polled, conductor, 0}))
        conductor->asked = watched;
    else
        json_decref(watched);
}

/* An answer wakes the loop, so nothing is due while a poll is under way. */
static int64_t poll_due_ms(const struct conductor *conductor) {
    if (conductor->asked)
        return INT64_MAX;
    int64_t gap_ms = QUIET_GAP_MS;
    if (commits(conductor) != conductor->polled_commits)
        gap_ms = hub_watches_events(conductor->hub) ? WATCHED_GAP_MS : UNWATCHED_GAP_MS;
    int64_t soonest_ms = conductor->polled_ms + WATCHED_GAP_MS;
    int64_t latest_ms = conductor->polled_ms + gap_ms;
    int64_t wanted_ms = conductor->next_due_ms;
    return wanted_ms < soonest_ms ? soonest_ms : wanted_ms < latest_ms ? wanted_ms : latest_ms;
}

static void tend_tables(struct conductor *conductor) {
    json_t *codes = conductor->overdue_tables;
    for (int i = 0; i < TABLES_A_TURN && json_array_size(codes) > 0; i++) {
        size_t last = json_array_size(codes) - 1;
        hub_tend_table(conductor->hub, json_string_value(json_array_get(codes, last)));
        json_array_remove(codes, last);
    }
}

int64_t conductor_turn(struct conductor *conductor) {
    int64_t now_ms = steady_ms(conductor);
    tend_tables(conductor);
    if (now_ms >= poll_due_ms(conductor))
        poll_events(conductor);
    return json_array_size(conductor->overdue_tables) > 0 ? now_ms + 1 : poll_due_ms(conductor);
}
