/* Who sits where. */
#ifndef ROOMS_SEATS_H
#define ROOMS_SEATS_H

#include "rooms/room/room.h"

int seats_count_taken(const struct room *room);
/* Those of people who are connected. */
int seats_count_online(const struct room *room);
/* Whether a newcomer would get a seat now. */
bool seats_are_open(const struct room *room);
/* Seats a member if it can, in the match too where that takes late arrivals. */
bool seats_offer(struct member *member);
/* Offers free seats to those who wait for one. */
void seats_fill(struct room *room);

/* Who the next match would seat: those who have waited longest. Returns how many. */
int seats_choose_for_next(const struct room *room, struct member *chosen[GAME_MAX_SEATS]);
/* Whether anyone who wants to play would have to sit the next match out, so that people take turns.
 */
bool seats_are_short(const struct room *room);
int seats_count_for_next(const struct room *room);
/* Seats those people from 0 up, and removes the bots that are left over. */
void seats_arrange_for_next(struct room *room);
/* Makes a spectator of a member whose seat is not in play. */
void seats_release(struct member *member);
/* Records that a seated member plays in room->play.match. */
void seats_enter_lineup(struct member *member);
/* Gives each member their `place`. */
void seats_number_line(struct room *room);

#endif
