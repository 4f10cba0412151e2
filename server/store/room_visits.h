/* The kept rooms that each account was last in, so that members find their way back. */
#ifndef STORE_ROOM_VISITS_H
#define STORE_ROOM_VISITS_H

#include "store/operations.h"

/* A kept room as others than its owner see it, from `kept_rooms` and the owner's `players p`. */
#define OWNED_ROOM_COLUMNS                                                                         \
    "code, ifnull(title, p.name) AS title, game, p.id AS 'owner.id',"                              \
    " p.name AS 'owner.name', p.guest AS 'owner.guest?', p.program AS 'owner.program!', "          \
    "visited_at"

/* Those that others keep, the last visited first. */
json_t *room_visits_list(struct db *db, const char *player);
void room_visits_forget_room(struct db *db, const char *code);
void room_visits_forget_player(struct db *db, const char *player);

#endif
