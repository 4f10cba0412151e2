/* The mines in options and summaries. Clients send and get a list, [[x, y], ...]. What is kept is
 * packed, {"bitmap": BASE64} with a bit a cell, since a list of 8,000 takes megabytes once parsed.
 * Stored data may hold either.
 */
#ifndef MINESWEEPER_LAYOUT_H
#define MINESWEEPER_LAYOUT_H

#include "games/minesweeper/field.h"

/* Lays either form on an empty field, and sets field->mines. */
bool layout_read(struct field *field, const json_t *layout, struct refusal *why);
json_t *layout_pack(const struct field *field);

/* Writes the fields of a summary into an open object, with its layout as a list. */
void layout_write_summary(const json_t *summary, struct buffer *out);

#endif
