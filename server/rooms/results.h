/* The end of a match: who won, and what it counts for. */
#ifndef ROOMS_RESULTS_H
#define ROOMS_RESULTS_H

#include "rooms/room.h"

/* Stores the match that has just ended, and tells the room. */
void results_finish(struct room *room);

#endif
