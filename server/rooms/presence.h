/* People coming, dropping, returning and going. */
#ifndef ROOMS_PRESENCE_H
#define ROOMS_PRESENCE_H

#include "rooms/room.h"

/* Admits a client who may enter, after taking them out of any other room. */
void presence_enter(struct room *room, struct client *client, bool spectate);
/* The socket has gone; the seat is held. */
void presence_drop(struct member *member);
/* The seat is given up. `member` may be freed. */
void presence_leave(struct member *member);
/* Starts the wait for each absent person who is not being waited for. */
void presence_hold_seats(struct room *room);

#endif
