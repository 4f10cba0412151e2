/* Pairing for a game of two. */
#ifndef EVENTS_DUELS_H
#define EVENTS_DUELS_H

#include "events/meetings.h"

/* Rearranges `order`, the players by standings, into pairs of near neighbours, with a rematch only
 * if no pairing does without. The last of an odd number sits alone: they can be replaced, but only
 * by someone who has met as few bots. */
void duels_pair(const struct seating_request *request, const struct meetings *meetings, int *order);

#endif
