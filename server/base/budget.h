/* A bound on slow work. It counts work, not time, so a result does not depend on the machine. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* A unit is about ten nanoseconds of work. */
#define BUDGET_UNITS_A_MS INT64_C(100000)

struct budget {
    int64_t units_left;
    const atomic_bool *cancelled; /* May be NULL. */
};

/* False once the budget has run out, or the server is stopping. */
static inline bool budget_spend(struct budget *budget, int64_t units) {
    budget->units_left -= units;
    return budget->units_left >= 0 &&
           !(budget->cancelled && atomic_load_explicit(budget->cancelled, memory_order_relaxed));
}

/* Sets aside at most `units` for one part of the work. Hand it to budget_return() afterwards. */
static inline struct budget budget_share(struct budget *budget, int64_t units) {
    struct budget share = *budget;
    if (share.units_left > units)
        share.units_left = units;
    budget->units_left -= share.units_left;
    return share;
}

static inline void budget_return(struct budget *budget, const struct budget *share) {
    budget->units_left += share->units_left;
}

#endif
