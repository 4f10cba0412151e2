#include "store/trusted_time.h"

#include "base/calendar.h"
#include "base/json_read.h"

#define PROBATION_MS DAY_MS
/* A restart, or the skew between nodes, is no jump. */
enum { TOLERANCE_MS = 2 * 60 * 1000 };

/* The one row of `clock`. */
struct clock {
    int64_t reading, trusted, latest_trusted, claimed, claim_age_ms, forward_ms;
};

static int64_t least(int64_t one, int64_t other) {
    return one < other ? one : other;
}

static int64_t most(int64_t one, int64_t other) {
    return one > other ? one : other;
}

/* A new database has nothing to lose, and takes its first reading on trust. */
static struct clock read_clock(struct db *db, int64_t reading) {
    json_t *row = db_row(db, "SELECT * FROM clock", NO_VALUES);
    if (!row)
        return (struct clock){.reading = reading, .trusted = reading};
    struct clock clock = {json_int_at(row, "reading"),        json_int_at(row, "trusted"),
                          json_int_at(row, "latest_trusted"), json_int_at(row, "claimed"),
                          json_int_at(row, "claim_age_ms"),   json_int_at(row, "forward_ms")};
    json_decref(row);
    return clock;
}

static void advance(struct clock *clock, int64_t reading, int64_t ran_ms) {
    /* No more than the clock has moved, so that several nodes do not count the same time twice. */
    int64_t passed_ms = most(0, least(ran_ms, reading - clock->reading));
    bool had_claim = clock->trusted < clock->reading;
    clock->forward_ms = reading < clock->reading - TOLERANCE_MS ? 0 : clock->forward_ms + passed_ms;
    clock->reading = reading;
    clock->trusted += passed_ms;
    clock->claimed = had_claim ? least(reading, clock->claimed + passed_ms) : reading;
    clock->claim_age_ms = had_claim ? clock->claim_age_ms + passed_ms : 0;
    if (clock->claim_age_ms >= PROBATION_MS) {
        clock->trusted = clock->claimed;
        clock->claimed = reading;
        clock->claim_age_ms = 0;
    }
    if (reading <= clock->trusted + TOLERANCE_MS)
        clock->trusted = reading;
    clock->latest_trusted = most(clock->latest_trusted, clock->trusted);
}

struct trusted_time trusted_time_advance(struct db *db, int64_t reading, int64_t ran_ms) {
    struct clock clock = read_clock(db, reading);
    advance(&clock, reading, ran_ms);
    db_run(db, "REPLACE INTO clock VALUES (1, ?, ?, ?, ?, ?, ?)", AS_INT(clock.reading),
           AS_INT(clock.trusted), AS_INT(clock.latest_trusted), AS_INT(clock.claimed),
           AS_INT(clock.claim_age_ms), AS_INT(clock.forward_ms));
    return (struct trusted_time){.now = clock.trusted,
                                 .is_steady = clock.forward_ms >= PROBATION_MS &&
                                              reading + TOLERANCE_MS >= clock.latest_trusted};
}

int64_t trusted_time_at(struct db *db, int64_t reading) {
    return db_number(db, "SELECT min(?1, ifnull((SELECT trusted FROM clock), ?1))",
                     AS_INT(reading));
}
