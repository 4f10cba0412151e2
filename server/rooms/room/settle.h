/* What follows from the rest of a room: who sits, who hosts, who pays, and which timers run. */
#ifndef ROOMS_SETTLE_H
#define ROOMS_SETTLE_H

#include "rooms/room/room.h"

void settle_room(struct room *room);

#endif
