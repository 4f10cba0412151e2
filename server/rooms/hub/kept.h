/* Holds a kept room and its row in the store in step. The row says whether the room is kept, and
 * by whom; the room tells the row what its owner's list shows, and that somebody is there.
 */
#ifndef ROOMS_KEPT_H
#define ROOMS_KEPT_H

#include "rooms/room/room.h"

typedef void kept_answered(void *hub, uint64_t socket, const json_t *answer);

/* Asks that this player keep the room: from now on, or in its owner's place. */
void kept_ask(const struct room *room, const struct identity *player, kept_answered *answered,
              socket_id socket);
void kept_release(struct hub *hub, const char *code, kept_answered *answered, socket_id socket);

/* Makes a room what such an answer, or that of "find_kept_room", says. It may close the room. */
void kept_follow(struct hub *hub, const json_t *answer);
/* Writes to the row whatever has changed. */
void kept_settle(struct room *room);

#endif
