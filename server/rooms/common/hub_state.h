/* What every floor of rooms/ shares: time, the ports and the queues. Nothing outside includes it.
 */
#ifndef ROOMS_HUB_STATE_H
#define ROOMS_HUB_STATE_H

#include "base/alloc.h"
#include "base/holdings.h"
#include "base/map.h"
#include "base/rate.h"
#include "base/scheduler.h"
#include "base/timers.h"
#include "match/match.h"

#include "rooms/common/game_choice.h"
#include "rooms/common/outbox.h"

/* What became of a client's message. */
enum outcome {
    OUTCOME_REFUSED,
    OUTCOME_DONE,
    OUTCOME_PENDING, /* It is answered, or handled afresh, later; the next messages wait. */
    OUTCOME_BLOCKED  /* The room waits for a deal, and the message is handled afresh after it. */
};

static inline enum outcome outcome_of(bool accepted) {
    return accepted ? OUTCOME_DONE : OUTCOME_REFUSED;
}

struct hub {
    struct hub_settings settings;
    struct hub_ports ports;
    struct rng rng;
    int64_t now_ms;             /* Steady time, read once at each way in. */
    struct timers timers;       /* For what is cheap, or happens once. */
    struct scheduler scheduler; /* For what a player can make happen again and again. */
    struct payer payer;         /* Whose work is being done. */
    struct outbox outbox;
    size_t delivered_bytes, backlog_count; /* In this turn; and clients that have one. */
    struct lobby *lobby;
    struct recent_options recent_options;

    struct map clients;        /* By socket. */
    struct map rooms;          /* By code. */
    struct map new_rooms;      /* Waiting for their code, by their creator's socket or that code. */
    struct map waking_rooms;   /* By code. */
    struct map players;        /* Each one's sockets and rooms, by id. */
    struct map watched_events; /* By code. */
    struct map store_waiters;  /* Deals, waking rooms and watched events, by serial. */
    struct channel *changed;   /* A list, for the next flush. */
    struct room *unsaved;      /* A list, stored at the end of the turn. */
    struct buffer resumed_sockets; /* Whose waiting message has been answered, or is due again. */

    struct holdings table_counts; /* An event's tables, which `room_counts` leaves out. */
    json_t *table_reports;        /* NULL, or those that `table_report_timer` will write. */
    struct timer table_report_timer;
    int64_t serving_since; /* The Unix time of the start, or of the last failure of storage. */

    struct rate_table *rates;
    struct holdings inbox_bytes, room_counts, watched_counts;
    struct fair_queue empty_rooms; /* By whoever was in them last. */
    int64_t stored_bytes;
    int64_t storage_debts_until_ms; /* The latest of anyone's, so that a move need look up none. */
    struct match_step step;         /* Scratch space. */
    int64_t slow_until_ms;          /* The latest of any game's; see pacing.h. */
    int64_t restoring_units;        /* What the start has spent on rebuilding matches. */

    uint64_t last_serial; /* Tells an answer from one that is no longer wanted. */
    /* How many there have been, and which was the last among the players of each slot. */
    uint64_t revocations, last_revocations[1024];
    bool storage_failing, stopping;
    struct rate_bucket log_budget;

    uint64_t moves, matches_finished;
    json_t *refusals, *void_matches;
};

static inline void hub_read_clock(struct hub *hub) {
    hub->now_ms = hub->ports.clock.steady_ms(hub->ports.clock.self);
    hub->payer = (struct payer){0};
}

static inline int64_t hub_unix_ms(const struct hub *hub) {
    return hub->ports.clock.unix_ms(hub->ports.clock.self);
}

static inline void hub_set_timer(struct hub *hub, struct timer *timer, int64_t delay_ms,
                                 void (*fire)(struct timer *timer)) {
    timers_set(&hub->timers, timer, hub->now_ms + delay_ms, fire);
}

static inline void hub_set_task(struct hub *hub, struct task *task, const struct payer *payer,
                                int64_t delay_ms, void (*run)(struct task *task)) {
    scheduler_set(&hub->scheduler, task, payer, hub->now_ms + delay_ms, run);
}

static inline uint64_t *hub_last_revocation(struct hub *hub, const char *player_id) {
    return &hub->last_revocations[payer_key(player_id) % COUNT_OF(hub->last_revocations)];
}

/* Whether work may begin now; if not, it becomes a task. Everyone's output waits for the same
 * commits, so only a few milliseconds of work are let in ahead of them. */
static inline bool hub_has_time(const struct hub *hub) {
    enum { MAX_WAITING_WEIGHT = 4000000 };
    return scheduler_has_time(&hub->scheduler) && outbox_weight(&hub->outbox) < MAX_WAITING_WEIGHT;
}

#endif
