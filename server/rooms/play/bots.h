/* Bots' turns: a worker thinks from the seat's own view, and the move comes at a person's pace. */
#ifndef ROOMS_BOTS_H
#define ROOMS_BOTS_H

#include "rooms/play/play.h"

/* Asks each of play->bot_seats whose move the game waits for, unless it has been asked about this
 * position. Forgets whatever a bot was about to do in any other seat. */
void bots_settle(struct play *play);

#endif
