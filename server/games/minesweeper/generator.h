/* Boards that deduction alone clears. */
#ifndef MINESWEEPER_GENERATOR_H
#define MINESWEEPER_GENERATOR_H

#include "base/budget.h"
#include "games/minesweeper/field.h"

/* Lays the field's mines, none near `start`, on a board that the solver has cleared from there.
 * False if it found none; the field is then of no use. */
bool generator_lay_no_guess(struct field *field, int start, struct rng *rng, struct budget *budget);

#endif
