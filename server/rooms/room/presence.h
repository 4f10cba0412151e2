/* People coming, dropping, returning and going. */
#ifndef ROOMS_PRESENCE_H
#define ROOMS_PRESENCE_H

#include "rooms/room/room.h"

/* Admits someone who may enter, is in no other room, and has no other socket in this one. */
void presence_enter(struct room *room, struct listener *listener, struct identity *player,
                    bool spectate);
/* The socket has gone; the seat is held. */
void presence_drop(struct member *member);
/* They give up their seat, their place in line and the room, if it is theirs and not kept.
 * `member` may be freed. */
void presence_leave(struct member *member);
/* To watch, or to wait for a seat. A seat that others depend on is kept until the match ends. */
void presence_choose(struct member *member, bool to_play);
/* Starts the wait for each absent person who is not being waited for. */
void presence_hold_seats(struct room *room);

#endif
