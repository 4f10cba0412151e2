/* Work that a game needs done before a start or a move: a board, a hint. Quick work is done at
 * once; otherwise the room's moves and starts wait, and the request is answered when it is in.
 */
#ifndef ROOMS_DEAL_H
#define ROOMS_DEAL_H

#include "rooms/room.h"

/* Both take request.body. `requester` may be NULL. */
enum outcome deal_for_move(struct room *room, struct deal_request request,
                           const struct game_input *input, struct client *requester,
                           struct refusal *why);
enum outcome deal_for_start(struct room *room, struct deal_request request,
                            struct client *requester, struct refusal *why);

/* For a room that is going away. */
void deal_cancel(struct room *room);

#endif
