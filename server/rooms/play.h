/* A room's match in play: its clock, and the way of every step to the journal and the members. */
#ifndef ROOMS_PLAY_H
#define ROOMS_PLAY_H

#include "rooms/room.h"

match_ms play_clock_ms(const struct room *room);

/* A member's move. `requester` is NULL for a bot's. */
enum outcome play_move(struct member *member, const struct move *move, struct client *requester,
                       struct refusal *why);
/* Applies an input now, after the wakes that are due. It may end the match. */
bool play_input(struct room *room, struct game_input input, struct refusal *why);
/* Runs the wakes that are due. */
void play_catch_up(struct room *room);
/* Stores and tells the step in the hub's scratch space. `by` is a seat, or NO_SEAT. */
void play_publish_step(struct room *room, int by);

/* Stops the clock and stores its reading; downtime is not match time. */
void play_suspend(struct room *room);
void play_resume(struct room *room);

/* Forgets the match, and tells nobody. */
void play_discard(struct room *room);
/* Goes back to phase "waiting", and tells the room. */
void play_abandon(struct room *room);

#endif
