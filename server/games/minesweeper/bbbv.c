#include "games/minesweeper/bbbv.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Lists the zeros of the opening at `first`, and marks them and its rim as seen. Returns the end of
 * the list. */
static int *list_opening(const struct field *field, int first, bool *seen, int *zeros) {
    int *end = zeros;
    *end++ = first;
    seen[first] = true;
    for (; zeros < end; zeros++) {
        int around[8];
        for (int i = field_neighbours(field, *zeros, around); i-- > 0;) {
            if (seen[around[i]])
                continue;
            seen[around[i]] = true;
            if (field_number(field, around[i]) == 0)
                *end++ = around[i];
        }
    }
    *end++ = NO_CELL;
    return end;
}

void bbbv_init(struct bbbv *bbbv, const struct field *field) {
    *bbbv = (struct bbbv){.cells = alloc_resized(NULL, 2 * (size_t)field->cells + 1, sizeof(int))};
    bool *seen = alloc_zeroed((size_t)field->cells, sizeof *seen);
    int *end = bbbv->cells, numbers = 0;
    for (int cell = 0; cell < field->cells; cell++)
        if (field_number(field, cell) + field->mined[cell] + seen[cell] == 0) {
            end = list_opening(field, cell, seen, end);
            bbbv->openings++;
        }
    for (int cell = 0; cell < field->cells; cell++) {
        end[numbers] = cell;
        numbers += seen[cell] + field->mined[cell] == 0;
    }
    bbbv->total = bbbv->openings + numbers;
    free(seen);
}

void bbbv_free(struct bbbv *bbbv) {
    free(bbbv->cells);
}

int bbbv_done(const struct bbbv *bbbv, const char *shown) {
    const int *cell = bbbv->cells;
    int done = 0;
    for (int opening = 0; opening < bbbv->openings; opening++, cell++) {
        bool cleared = true;
        for (; *cell != NO_CELL; cell++)
            cleared &= shows_number(shown[*cell]);
        done += cleared;
    }
    for (int i = 0; i < bbbv->total - bbbv->openings; i++)
        done += shows_number(shown[cell[i]]);
    return done;
}

int bbbv_of(const struct field *field) {
    struct bbbv bbbv;
    bbbv_init(&bbbv, field);
    bbbv_free(&bbbv);
    return bbbv.total;
}
