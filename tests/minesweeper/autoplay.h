/* Measures of a board, for tests and benchmarks. */
#ifndef TESTS_MINESWEEPER_AUTOPLAY_H
#define TESTS_MINESWEEPER_AUTOPLAY_H

#include "games/minesweeper/field.h"

struct autoplay {
    bool won;
    int guesses;
};

/* The solver plays the board alone, with its best guess where it must. */
struct autoplay autoplay(const struct field *field, int start);
/* The mines in the fullest of the four 4×4 corners. */
int fullest_corner(const struct field *field);

#endif
