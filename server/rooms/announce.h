/* What a room tells its members. */
#ifndef ROOMS_ANNOUNCE_H
#define ROOMS_ANNOUNCE_H

#include "rooms/room.h"

extern const char *const bot_level_names[];

const char *announce_phase(const struct room *room);
/* Writes "game" and "options" of the match on show, or else of the plan. */
void announce_write_game(const struct room *room, struct buffer *out);

/* Ends the message that was begun in the outbox, and addresses it to the room but for `except`. */
void announce_send(struct room *room, const struct member *except);

void announce_room(struct room *room);
void announce_room_to(const struct member *member);
void announce_players(struct room *room, const struct member *except);
/* Someone with this seat came or went. In a crowd, spectators' movements are told once a second:
 * a list for everyone on each would grow with the square of their number. */
void announce_movement(struct room *room, int seat, const struct member *except);
bool announce_is_crowded(const struct room *room);

/* `by` is a seat, or NO_SEAT. */
void announce_events(struct room *room, const struct game_events *events, int by);
void announce_over(struct room *room);
void announce_left(const struct member *member, const char *reason);

#endif
