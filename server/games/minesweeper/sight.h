/* A player's view of a board, loaded into a solver. Flags may be wrong, so they count as covered.
 */
#ifndef MINESWEEPER_SIGHT_H
#define MINESWEEPER_SIGHT_H

#include "games/minesweeper/odds.h"
#include "games/minesweeper/sheet.h"

struct sight {
    char *shown; /* By spot; NUL on the rim. */
    int mines;
    struct solver solver;
    struct odds odds; /* Not yet computed. */
};

/* Reads a view as far as its board, whose rows jansson would take longer over than the solver. */
json_t *sight_read_view(const char *text, size_t length);

/* From the width, height, mines and board of a view. */
void sight_init(struct sight *sight, const json_t *view);
void sight_free(struct sight *sight);

/* Resets `solver` to this position, with only the numbers that are `used` (by spot; NULL for all).
 */
void sight_load(const struct sight *sight, const bool *used, bool count_mines,
                struct solver *solver);

/* Not a number, nor a mine that was hit or claimed. */
bool sight_is_covered(const struct sight *sight, int spot);

#endif
