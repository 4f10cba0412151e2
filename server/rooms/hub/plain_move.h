/* The short way in for a move that is well-formed and compactly written. It refuses nothing: any
 * other message takes the long way, through jansson and move_read, which can say what is wrong.
 */
#ifndef ROOMS_PLAIN_MOVE_H
#define ROOMS_PLAIN_MOVE_H

#include "games/move.h"
#include "rooms/hub.h"

/* False unless `text` is such a move, and names no other match. `id` may become NO_MESSAGE_ID. */
bool plain_move_read(const struct move_type *types, const char *match_id, const char *text,
                     size_t length, struct move *move, int64_t *id);

#endif
