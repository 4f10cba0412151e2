/* What a room tells its members. */
#ifndef ROOMS_ANNOUNCE_H
#define ROOMS_ANNOUNCE_H

#include "rooms/room/room.h"

const char *announce_phase(const struct room *room);
/* Writes "game" and "options" of the match on show, or else of the next. */
void announce_write_game(const struct room *room, struct buffer *out);

/* Sends the `players` and `room` that these changes call for. */
void announce_changes(struct room *room, unsigned changes);
void announce_left(const struct member *member, const char *reason);

#endif
