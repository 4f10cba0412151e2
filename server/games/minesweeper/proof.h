/* Why a cell is safe: numbers that prove it, none of which could be spared. */
#ifndef MINESWEEPER_PROOF_H
#define MINESWEEPER_PROOF_H

#include "games/minesweeper/analysis.h"

struct proof {
    int spot;
    bool *used; /* By spot. Free it. */
    int numbers;
    bool by_count;
};

/* The shortest proof found for any of `candidates`, which must all be provably safe. If the budget
 * runs out, it is still true but may hold spare numbers. */
struct proof proof_find(const struct analysis *analysis, const int *candidates, int count,
                        struct budget *budget);

#endif
