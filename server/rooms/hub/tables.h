/* Runs an event's table from its gathering to its close, so that nobody holds up the round. */
#ifndef ROOMS_TABLES_H
#define ROOMS_TABLES_H

#include "rooms/room/room.h"

/* Sets the time of a table's next step. Does nothing in an ordinary room. */
void tables_settle(struct room *room);

#endif
