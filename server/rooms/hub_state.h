/* What the files of this folder share. Nothing outside it includes this. */
#ifndef ROOMS_HUB_STATE_H
#define ROOMS_HUB_STATE_H

#include "base/map.h"
#include "base/rate.h"
#include "base/timers.h"
#include "match/match.h"
#include "rooms/lobby.h"
#include "rooms/outbox.h"
#include "rooms/plan.h"

struct hub {
    struct hub_settings settings;
    struct hub_ports ports;
    struct rng rng;
    int64_t now_ms; /* Steady time, read once at each way in. */
    struct timers timers;
    struct outbox outbox;
    struct lobby lobby;
    struct recent_options recent_options;

    struct map clients;     /* By socket. */
    struct map rooms;       /* By code. */
    struct map new_rooms;   /* Waiting for their code, by their creator's socket. */
    struct map memberships; /* How many rooms each player is in, by id. */
    struct room *unsaved;   /* A list, stored at the end of the turn. */

    struct rate_table *new_guests, *new_rooms_by_address, *failed_joins;
    struct match_step step; /* Scratch space. */

    uint64_t last_serial; /* Tells a job's answer from one that is no longer wanted. */
    uint64_t revocations;
    bool storage_failing, stopping;

    uint64_t moves, matches_finished;
    json_t *refusals;
};

static inline void hub_read_clock(struct hub *hub) {
    hub->now_ms = hub->ports.clock.steady_ms(hub->ports.clock.self);
}

static inline int64_t hub_unix_ms(const struct hub *hub) {
    return hub->ports.clock.unix_ms(hub->ports.clock.self);
}

static inline void hub_set_timer(struct hub *hub, struct timer *timer, int64_t delay_ms,
                                 void (*fire)(struct timer *timer)) {
    timers_set(&hub->timers, timer, hub->now_ms + delay_ms, fire);
}

/* Takes `arguments`. `call`, if any, gets the hub as its owner. */
void hub_write(struct hub *hub, const char *operation, json_t *arguments,
               void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id);
/* False, with the store's own refusal, if `answer` is one. */
bool hub_check_answer(const json_t *answer, struct refusal *why);
/* Takes a token unless limits are off. `what` ends the sentence "too many ...". */
bool hub_check_rate(struct hub *hub, struct rate_bucket *bucket, struct rate_rule rule,
                    const char *what, struct refusal *why);
/* Whether so much waits for the disk that no more work is taken on. */
bool hub_is_backed_up(const struct hub *hub);

#endif
