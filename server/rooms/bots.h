/* Bots' turns: a worker thinks from the seat's own view, and the move comes at a person's pace. */
#ifndef ROOMS_BOTS_H
#define ROOMS_BOTS_H

#include "rooms/room.h"

/* Asks each bot whose move the game waits for, unless it has been asked about this position. */
void bots_prompt(struct room *room);
/* Forgets whatever a bot was about to do in this member's seat. */
void bots_stop(struct member *member);

#endif
