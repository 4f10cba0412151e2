/* The hub's hold on its rooms: saving them, and letting them go. */
#ifndef ROOMS_ROOMS_H
#define ROOMS_ROOMS_H

#include "rooms/room/room.h"

void rooms_save_this_turn(struct room *room);
/* At the end of a turn. */
void rooms_save_all(struct hub *hub);

/* Ends the room's deal, and answers or retries whoever waited for it. `ok` if `why` is NULL. */
void rooms_answer_deal(struct room *room, const struct refusal *why);

/* Frees it, open or not, and tells nobody. */
void rooms_forget(struct room *room);
/* Tells its members, and deletes it for good. */
void rooms_close(struct room *room);

#endif
