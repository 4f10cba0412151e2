/* What a room's stored document holds of its people and members. */
#ifndef ROOMS_SAVED_PEOPLE_H
#define ROOMS_SAVED_PEOPLE_H

#include "rooms/room/room.h"

/* Writes into the open document. */
void saved_people_write(const struct room *room, struct buffer *out);
/* For a room that has its title and its match. */
void saved_people_read(struct room *room, const json_t *saved);

#endif
