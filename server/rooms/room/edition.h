/* A room whose drop-in game was edited or removed. Its match keeps the edition that it began with,
 * and so does an event's table.
 */
#ifndef ROOMS_EDITION_H
#define ROOMS_EDITION_H

#include "rooms/room/room.h"

/* Has the store keep the edition that the room is about to be saved with. */
void edition_keep(const struct room *room);
/* For a room that was saved with that edition, and has been read. */
void edition_settle_restored(struct room *room, const char *saved_edition);
/* Has the next match use the edition that is offered now, if there is one. */
void edition_follow(struct room *room);
/* Refuses a next match of a game that is offered no more. */
bool edition_check_offered(const struct room *room, struct refusal *why);

#endif
