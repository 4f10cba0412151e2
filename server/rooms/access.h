/* A room's code, title and password, and who may come in. */
#ifndef ROOMS_ACCESS_H
#define ROOMS_ACCESS_H

#include "rooms/room.h"

void access_generate_code(struct rng *rng, char code[ROOM_CODE_SIZE]);
/* Reads "room" as people type or paste it. */
bool access_read_code(const json_t *message, char code[ROOM_CODE_SIZE], struct refusal *why);

/* Applies the "title", "private" and "password" that are given: all of them, or none. A blank title
 * is named after `owner`. */
bool access_edit(struct room *room, const json_t *message, const struct identity *owner,
                 struct refusal *why);

/* `password` may be NULL. */
bool access_check(const struct room *room, const struct identity *player, const char *password,
                  struct refusal *why);

#endif
