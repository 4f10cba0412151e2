/* The daily board: the store keeps the first that anyone offers for a day, and counts attempts. */
#ifndef ROOMS_DAILY_H
#define ROOMS_DAILY_H

#include "rooms/play/deal.h"

/* Offers a deal that is ready. It becomes ready again with the day's own board and date, or
 * refused. */
void daily_claim(struct deal *deal, const char *board, const char *player_id,
                 const char *room_code);

#endif
