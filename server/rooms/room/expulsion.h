/* Takes someone out of a room for what has become of their account. */
#ifndef ROOMS_EXPULSION_H
#define ROOMS_EXPULSION_H

#include "rooms/room/room.h"

/* Both may free `person`. A ban takes their seat, their lines of chat and a title that is their
 * name. A room that they keep stays theirs, since a ban can be lifted. */
void expulsion_of_banned(struct person *person);
/* A deletion takes their name too, from the match, and a room that they keep becomes ordinary. */
void expulsion_of_deleted(struct person *person);

/* For a room that was in the store: whom to ask "find_players" about, and what to do with its
 * answer, which also names those who were stored as ids. */
json_t *expulsion_list_ids(const struct room *room);
void expulsion_check(struct room *room, const json_t *players);

#endif
