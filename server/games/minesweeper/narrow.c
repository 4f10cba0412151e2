/* Two cells side by side across such a board touch the same numbers, so both must be mines or
 * neither: mines come as walls across it. No number sees past a wall, and only the count of mines
 * can tell what is there: no mine, or nothing else. So either there is at most one wall on each
 * side of the start, or all walls are packed against the ends.
 */
#include "games/minesweeper/narrow.h"

#include <string.h>

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int pick_between(struct rng *rng, int least, int most) {
    return least + (int)rng_below(rng, (uint32_t)(most - least + 1));
}

static bool lies_flat(const struct field *field) {
    return field->width >= field->height;
}

static void lay_walls(struct field *field, int first, int count) {
    for (int cell = 0; cell < field->cells; cell++) {
        int place = lies_flat(field) ? cell % field->width : cell / field->width;
        field->mined[cell] |= place >= first && place < first + count;
    }
}

bool narrow_lay_no_guess(struct field *field, int start, struct rng *rng) {
    int across = smaller(field->width, field->height), length = field->cells / across;
    if (field->mines % across != 0)
        return false;
    int walls = field->mines / across;
    int place = lies_flat(field) ? start % field->width : start / field->width;
    int room_before = place > 1 ? place - 1 : 0;
    int room_after = place + 2 < length ? length - place - 2 : 0;
    int before = pick_between(rng, walls - smaller(walls, room_after), smaller(walls, room_before));
    int after = walls - before;
    bool packed = before > 1 || after > 1;
    int gap_before = packed ? 0 : pick_between(rng, 0, room_before - before);
    int gap_after = packed ? 0 : pick_between(rng, 0, room_after - after);
    memset(field->mined, 0, (size_t)field->cells * sizeof *field->mined);
    lay_walls(field, gap_before, before);
    lay_walls(field, length - gap_after - after, after);
    return true;
}
