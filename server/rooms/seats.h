/* Who sits where. */
#ifndef ROOMS_SEATS_H
#define ROOMS_SEATS_H

#include "rooms/room.h"

int seats_count_taken(const struct room *room);
/* Whether a newcomer would get a seat now. */
bool seats_are_open(const struct room *room);
/* Seats a member if it can, in the match too where that takes late arrivals. */
bool seats_offer(struct member *member);
/* Offers free seats to those who wait for one, and sends each a `room`. */
void seats_fill(struct room *room);

/* How many the planned match would seat. */
int seats_count_for_plan(const struct room *room);
/* With no match: seats those people from 0 up, and removes the bots that are left over. */
void seats_arrange_for_plan(struct room *room);
/* Records that a seated member plays in room->match. */
void seats_enter_lineup(struct member *member);

#endif
