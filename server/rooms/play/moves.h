/* A seat's move, and the deal that it may need first. */
#ifndef ROOMS_MOVES_H
#define ROOMS_MOVES_H

#include "rooms/play/deal.h"

/* `seat` is NO_SEAT for someone who has none in this match. `requester` is 0 for a bot. */
enum outcome moves_make(struct play *play, int seat, const struct move *move, socket_id requester,
                        struct refusal *why);
/* Makes the move that this deal was for. */
bool moves_take_deal(struct play *play, const struct deal *deal, struct refusal *why);

#endif
