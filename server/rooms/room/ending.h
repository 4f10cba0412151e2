/* What the end of a match, played out or not, does to its room. */
#ifndef ROOMS_ENDING_H
#define ROOMS_ENDING_H

#include "rooms/room/room.h"

/* If the match has just ended: awards its points, and frees the seats of those who have gone or
 * stood up. After a void one, goes back to phase "waiting". */
void ending_settle(struct room *room);
/* Runs the wakes that are due, and settles the end that they may bring. */
void ending_catch_up(struct room *room);
/* Goes back to phase "waiting", with seats arranged for the next match. */
void ending_clear(struct room *room);
/* The same, but who is ready stays so. */
void ending_make_way(struct room *room);

#endif
