/* A room's title and password, and who may come in. */
#ifndef ROOMS_ACCESS_H
#define ROOMS_ACCESS_H

#include "rooms/room/room.h"

/* Applies the "title", "private" and "password" that are given: all of them, or none. A blank title
 * is named after `owner`. */
bool access_edit(struct room *room, const json_t *message, const struct identity *owner,
                 struct refusal *why);

/* A lock and a password are for newcomers only. `password` may be NULL. */
bool access_check(const struct room *room, const struct identity *player, const char *password,
                  struct refusal *why);

#endif
