/* A change to one of this node's rooms, on its way to wherever that room is stored. */
#ifndef CLUSTER_ROOM_CHANGES_H
#define CLUSTER_ROOM_CHANGES_H

#include "cluster/rooms/owned_rooms.h"

/* Players are told nothing more until it is stored; but nobody waits for CHANGE_RESULT_FILED. */
void room_change(struct owned_room *room, struct room_change change);

#endif
