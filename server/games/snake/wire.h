/* The field as clients see it: whole in a view, and as the changes of one step in a diff. */
#ifndef GAMES_SNAKE_WIRE_H
#define GAMES_SNAKE_WIRE_H

#include "base/buffer.h"
#include "games/snake/field.h"

/* All of these write fields into an open object. */
void snake_write_field(const struct snake_field *field, struct buffer *out);
void snake_write_food(const struct snake_field *field, struct buffer *out);
void snake_write_step(const struct snake_field *field, struct snake_step step, struct buffer *out);
/* `seats` has one bit a seat. */
void snake_write_deaths(const struct snake_field *field, unsigned seats, struct buffer *out);

const char *snake_fate_name(enum snake_fate fate);

#endif
