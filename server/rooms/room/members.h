/* Who is in a room now. These functions tell nobody. */
#ifndef ROOMS_MEMBERS_H
#define ROOMS_MEMBERS_H

#include "rooms/room/room.h"

struct member *members_add(struct person *person);
/* The person stays, unless it is a bot. */
void members_remove(struct member *member);
struct member *members_find(const struct room *room, const char *player_id);
void members_attach(struct member *member, struct listener *listener);
/* Parts a member from their socket, if they have one. */
void members_detach(struct member *member);

bool members_are_crowd(const struct room *room);
/* Whether a member is shown to others and stored: every seat, the host and the first spectators.
 * Ask of each member in order, with `*spectators` starting at 0. */
bool members_is_listed(const struct member *member, int *spectators);

/* Whether the host shares the seats with someone whom quick play brought. */
bool members_are_strangers(const struct room *room);
/* `except` may be NULL. */
bool members_have_person_in_match(const struct room *room, const struct member *except);

#endif
