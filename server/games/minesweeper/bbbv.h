/* The 3BV: the fewest clicks that clear a board. Each opening takes one, and so does each number
 * that no opening reveals.
 */
#ifndef MINESWEEPER_BBBV_H
#define MINESWEEPER_BBBV_H

#include "games/minesweeper/field.h"

struct bbbv {
    int total, openings;
    /* The zeros of each opening, followed by NO_CELL; then those numbers. */
    int *cells;
};

void bbbv_init(struct bbbv *bbbv, const struct field *field);
void bbbv_free(struct bbbv *bbbv);
/* The part that is cleared on a board with these characters. */
int bbbv_done(const struct bbbv *bbbv, const char *shown);

int bbbv_of(const struct field *field);

#endif
