/* Where the mines are. A cell is `y * width + x`. */
#ifndef MINESWEEPER_FIELD_H
#define MINESWEEPER_FIELD_H

#include "base/refusal.h"
#include "base/rng.h"

#include <jansson.h>

enum { FIELD_MAX_SIDE = 100, FIELD_MAX_CELLS = FIELD_MAX_SIDE * FIELD_MAX_SIDE, NO_CELL = -1 };

struct field {
    int width, height, cells, mines;
    bool *mined;
};

/* With no mine laid yet. */
void field_init(struct field *field, int width, int height, int mines);
void field_free(struct field *field);

/* Returns how many there are. */
int field_neighbours(const struct field *field, int cell, int around[8]);
int field_number(const struct field *field, int cell);
/* Whether `cell` is `start` or one of its neighbours. Nothing is near NO_CELL. */
bool field_is_near(const struct field *field, int cell, int start);

/* Lays the mines uniformly, none near `start`. They must fit. */
void field_scatter(struct field *field, int start, struct rng *rng);

/* The journal's form: a hex digit for four cells, the first in its lowest bit. Reading changes
 * nothing unless the text holds exactly field->mines. */
json_t *field_to_hex(const struct field *field);
bool field_read_hex(struct field *field, const char *hex);

/* [x, y], or null for NO_CELL. */
json_t *field_cell_to_json(const struct field *field, int cell);

static inline bool shows_number(char shown) {
    return shown >= '0' && shown <= '8';
}

#endif
