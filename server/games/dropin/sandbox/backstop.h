/* A bound on the CPU time of one step, for work that fuel cannot count. A short step never asks the
 * kernel for the time. */
#ifndef GAMES_DROPIN_SANDBOX_BACKSTOP_H
#define GAMES_DROPIN_SANDBOX_BACKSTOP_H

#include <stdbool.h>
#include <stdint.h>

struct backstop {
    int64_t left_ns;
    int64_t wall_ns, cpu_ns; /* When each clock was last read, or 0. */
    /* A virtual machine's pause counts as CPU time, so one gap that is too long for any script to
     * have made is taken for that. */
    bool may_forgive;
};

struct backstop backstop_start(int limit_ms);
bool backstop_is_passed(struct backstop *backstop);

#endif
