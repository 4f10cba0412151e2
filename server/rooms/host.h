/* Who is host: the first to come, and then the next in order. */
#ifndef ROOMS_HOST_H
#define ROOMS_HOST_H

#include "rooms/room.h"

/* Fills an empty role at once, and takes it from an absent host after a moment. */
void host_settle(struct room *room);

#endif
