/* Rooms with nobody online. Each stays in memory for `room-linger`, at the charge of whoever was in
 * it last. One that is over their share spends the rest of that time in the database, where a
 * `join` still finds it. A kept room then stays in the database for as long as it is kept.
 */
#ifndef ROOMS_LINGER_H
#define ROOMS_LINGER_H

#include "rooms/room/room.h"

enum { MAX_ROOMS_A_PLAYER = 30 };

/* Starts or ends a room's lingering, by who is online. */
void linger_settle(struct room *room);

/* Whether `payer` may bring one more room into memory. An empty one may be put away for it. */
bool linger_make_space(struct hub *hub, struct payer payer, struct refusal *why);
/* The same for an event's table. Those have a bound of their own, so that a round neither waits for
 * other rooms nor crowds them out. */
bool linger_check_table_space(const struct hub *hub, struct payer payer, struct refusal *why);

#endif
