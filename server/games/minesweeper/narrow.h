/* No-guess boards that are one or two cells across, which a search would rarely find. */
#ifndef MINESWEEPER_NARROW_H
#define MINESWEEPER_NARROW_H

#include "games/minesweeper/field.h"

static inline bool field_is_narrow(const struct field *field) {
    return field->width <= 2 || field->height <= 2;
}

/* False if there is no such board. The mines must fit, with none near `start`. */
bool narrow_lay_no_guess(struct field *field, int start, struct rng *rng);

#endif
