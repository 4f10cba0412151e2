#include "games/minesweeper/field.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdef";

void field_init(struct field *field, int width, int height, int mines) {
    *field = (struct field){width, height, width * height, mines, NULL};
    field->mined = alloc_zeroed((size_t)field->cells, sizeof *field->mined);
}

void field_free(struct field *field) {
    free(field->mined);
    field->mined = NULL;
}

static bool is_inner(const struct field *field, int cell) {
    int x = cell % field->width;
    return x > 0 && x + 1 < field->width && cell > field->width &&
           cell + field->width < field->cells;
}

int field_neighbours(const struct field *field, int cell, int around[8]) {
    int width = field->width;
    if (is_inner(field, cell)) {
        int above = cell - width, below = cell + width;
        memcpy(
            around,
            (int[]){above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1},
            8 * sizeof *around);
        return 8;
    }
    int x = cell % width, y = cell / width, count = 0;
    int left = x > 0 ? -1 : 0, right = x + 1 < width ? 1 : 0;
    int up = y > 0 ? -1 : 0, down = y + 1 < field->height ? 1 : 0;
    for (int dy = up; dy <= down; dy++)
        for (int dx = left; dx <= right; dx++)
            if (dx || dy)
                around[count++] = cell + dy * width + dx;
    return count;
}

int field_number(const struct field *field, int cell) {
    if (is_inner(field, cell)) {
        const bool *at = field->mined + cell, *above = at - field->width,
                   *below = at + field->width;
        return above[-1] + above[0] + above[1] + at[-1] + at[1] + below[-1] + below[0] + below[1];
    }
    int around[8], number = 0;
    for (int i = field_neighbours(field, cell, around); i-- > 0;)
        number += field->mined[around[i]];
    return number;
}

bool field_is_near(const struct field *field, int cell, int start) {
    return start != NO_CELL && abs(cell % field->width - start % field->width) <= 1 &&
           abs(cell / field->width - start / field->width) <= 1;
}

void field_scatter(struct field *field, int start, struct rng *rng) {
    int *free_cells = alloc_zeroed((size_t)field->cells, sizeof *free_cells);
    int count = 0;
    for (int cell = 0; cell < field->cells; cell++) {
        field->mined[cell] = false;
        if (!field_is_near(field, cell, start))
            free_cells[count++] = cell;
    }
    assert(count >= field->mines);
    for (int laid = 0; laid < field->mines; laid++) {
        uint32_t pick = rng_below(rng, (uint32_t)count);
        field->mined[free_cells[pick]] = true;
        free_cells[pick] = free_cells[--count];
    }
    free(free_cells);
}

json_t *field_to_hex(const struct field *field) {
    char hex[FIELD_MAX_CELLS / 4];
    size_t length = 0;
    for (int first = 0; first < field->cells; first += 4) {
        int digit = 0;
        for (int bit = 0; bit < 4 && first + bit < field->cells; bit++)
            digit |= field->mined[first + bit] << bit;
        hex[length++] = hex_digits[digit];
    }
    return json_stringn(hex, length);
}

static bool hex_has_mine(const char *hex, int cell) {
    char digit = hex[cell / 4];
    return (digit <= '9' ? digit - '0' : digit - 'a' + 10) >> (cell % 4) & 1;
}

bool field_read_hex(struct field *field, const char *hex) {
    size_t length = ((size_t)field->cells + 3) / 4;
    if (strspn(hex, hex_digits) != length || hex[length] != '\0')
        return false;
    int mines = 0;
    for (int cell = 0; cell < field->cells; cell++)
        mines += hex_has_mine(hex, cell);
    if (mines != field->mines)
        return false;
    for (int cell = 0; cell < field->cells; cell++)
        field->mined[cell] = hex_has_mine(hex, cell);
    return true;
}

json_t *field_cell_to_json(const struct field *field, int cell) {
    if (cell == NO_CELL)
        return json_null();
    return json_pack("[ii]", cell % field->width, cell / field->width);
}
