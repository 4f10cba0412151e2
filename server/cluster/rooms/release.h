/* Empties the subject of a room that has ended here, so that any node may claim or wake its code.
 */
#ifndef CLUSTER_RELEASE_H
#define CLUSTER_RELEASE_H

#include "cluster/rooms/owned_rooms.h"

/* The room is then put among the settled ones. */
void release_room(struct owned_room *room);

#endif
