/* A player's view of a board, loaded into a solver. Flags may be wrong, so they count as covered.
 */
#ifndef MINESWEEPER_ANALYSIS_H
#define MINESWEEPER_ANALYSIS_H

#include "games/minesweeper/odds.h"
#include "games/minesweeper/player_board.h"

struct analysis {
    char *shown; /* By spot; NUL on the rim. */
    int mines;
    struct solver solver;
    struct odds odds; /* Not yet computed. */
};

/* Reads a view as far as its board, whose rows jansson would take longer over than the solver. */
json_t *analysis_read_view(const char *text, size_t length);

/* From the width, height, mines and board of a view. */
void analysis_init(struct analysis *analysis, const json_t *view);
void analysis_free(struct analysis *analysis);

/* Resets `solver` to this position, with only the numbers that are `used` (by spot; NULL for all).
 */
void analysis_load(const struct analysis *analysis, const bool *used, bool count_mines,
                   struct solver *solver);

/* Not a number, nor a mine that was hit or claimed. */
bool analysis_is_covered(const struct analysis *analysis, int spot);

#endif
