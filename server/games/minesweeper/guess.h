/* Which cell to open when none is safe. */
#ifndef MINESWEEPER_GUESS_H
#define MINESWEEPER_GUESS_H

#include "games/minesweeper/odds.h"

/* A safe cell if there is one; else the best guess; NO_SPOT if only proved mines are left. `odds`
 * must have been computed for this solver. */
int guess_best(const struct solver *solver, const struct odds *odds, struct budget *budget);

#endif
