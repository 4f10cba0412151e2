/* The hub's hold on its rooms: saving them, and letting them go. */
#ifndef ROOMS_ROOMS_H
#define ROOMS_ROOMS_H

#include "rooms/room/room.h"

/* Asks the store for a new room's code. It answers "code_taken" if a room has that one. */
void rooms_claim_code(const struct room *room,
                      void (*answered)(void *hub, uint64_t id, const json_t *answer), uint64_t id);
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
