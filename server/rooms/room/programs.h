/* Players who have said that they are programs. Quick play keeps them and people apart. */
#ifndef ROOMS_PROGRAMS_H
#define ROOMS_PROGRAMS_H

#include "rooms/room/room.h"

/* Those who have a seat or wait for one. */
int programs_count(const struct room *room);
/* For a program, that no person plays there. For a person, that no program is there at all, since
 * one that watches could sit down. */
bool programs_suit(const struct room *room, const struct identity *player);

#endif
