/* A room's title and password, and who may come in. */
#ifndef ROOMS_ACCESS_H
#define ROOMS_ACCESS_H

#include "rooms/room/room.h"

/* What a `create` or `edit_room` asks for; where it is silent, what the room has. */
struct room_edit {
    char title[TEXT_SIZE(TITLE_MAX_CHARACTERS)];
    struct room_password password;
    bool sets_password, is_private, keep;
};

/* `message` may be NULL. A blank title is the host's name. */
bool access_read_edit(const struct room *room, const json_t *message, const struct identity *host,
                      struct room_edit *edit, struct refusal *why);
/* All but `keep`, which the store decides. */
void access_apply_edit(struct room *room, const struct room_edit *edit);

/* A lock and a password are for newcomers only. `password` may be NULL. */
bool access_check(const struct room *room, const struct identity *player, const char *password,
                  struct refusal *why);

#endif
