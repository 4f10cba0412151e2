/* A room's stored form: one JSON document, which with its match's journal brings it back whole. */
#ifndef ROOMS_RECOVERY_H
#define ROOMS_RECOVERY_H

#include "rooms/room.h"

/* A resting room is left in the database at a start, until someone asks for it. */
void recovery_save(struct room *room, bool resting);
/* `stored` is the answer of "load_room". False if it is damaged; true if it is open already. */
bool recovery_restore(struct hub *hub, const json_t *stored);

#endif
