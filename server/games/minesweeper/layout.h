/* The mines in options and summaries: a list, [[x, y], ...], or packed, {"bitmap": BASE64} with a
 * bit a cell. Clients send either and get the list. What is kept is packed, since a list of 8,000
 * takes megabytes once parsed; older stored data may hold either. In options, the packed form may
 * have a second bitmap, "known", which makes it a position in mid-game.
 */
#ifndef MINESWEEPER_LAYOUT_H
#define MINESWEEPER_LAYOUT_H

#include "games/minesweeper/player_board.h"

/* False unless `pair` is the [x, y] of a cell. */
bool layout_read_cell(const struct field *field, const json_t *pair, int *cell);
/* Lays either form on an empty field, and sets field->mines. */
bool layout_read(struct field *field, const json_t *layout, struct refusal *why);
json_t *layout_pack(const struct field *field);

bool layout_is_position(const json_t *layout);
/* Opens a position's known safe cells, and no others, and flags its known mines. The layout has
 * passed layout_read(), and the board is untouched. */
void layout_set_position(struct player_board *board, const json_t *layout);

/* Writes the fields of a summary into an open object, with its layout as a list. */
void layout_write_summary(const json_t *summary, struct buffer *out);

#endif
