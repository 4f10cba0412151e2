/* The list of who is in a room. These functions tell nobody. */
#ifndef ROOMS_MEMBERS_H
#define ROOMS_MEMBERS_H

#include "rooms/room.h"

struct member *members_add(struct room *room, struct identity *player);
void members_remove(struct member *member);
struct member *members_find(const struct room *room, const char *player_id);
/* Parts a member from their socket, if they have one. */
void members_detach(struct member *member);

/* Whether a member is shown to others and stored: every seat, the host and the first spectators.
 * Ask of each member in order, with `*spectators` starting at 0. */
bool members_is_listed(const struct member *member, int *spectators);

/* Bounded lists of ids, which forget their oldest entry when full. `*list` may be NULL. */
bool id_list_has(const json_t *list, const char *id);
void id_list_set(json_t **list, const char *id, bool present);

#endif
