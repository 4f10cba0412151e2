/* Each cell's chance of a mine, over all layouts that fit the numbers and the count of mines. */
#ifndef MINESWEEPER_ODDS_H
#define MINESWEEPER_ODDS_H

#include "games/minesweeper/frontier_counter.h"

/* Starts zeroed, and then serves solvers of one size. */
struct odds {
    /* By spot. Exactly 0 or 1 only where that is proved, even when the rest is not `exact`. */
    double *risks;
    bool exact;
    double log_layouts; /* The natural logarithm of how many fit, when exact. */

    struct frontier_counter counter;
    double *log_factorials;
};

void odds_free(struct odds *odds);

/* Lets the solver deduce what it can, then counts. False if no layout fits. */
bool odds_compute(struct odds *odds, struct solver *solver, struct budget *budget);

/* The covered cell with the lowest risk, or NO_SPOT if only proved mines are left. */
int odds_safest(const struct odds *odds, const struct solver *solver);

#endif
