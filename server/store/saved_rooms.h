/* Rooms in the database, at a start. Their operations are in room_operations. */
#ifndef STORE_SAVED_ROOMS_H
#define STORE_SAVED_ROOMS_H

#include "store/operations.h"

enum { ROOM_REST_DAYS = 7 };
/* The column `resting`. A kept room's time is counted in kept_rooms. */
enum room_rest { ROOM_IS_LIVE, ROOM_RESTS_A_WEEK, ROOM_RESTS_WHILE_KEPT };

/* Drops claims that were never saved, and journals that no room names. */
void saved_rooms_drop_leftovers(struct db *db);
/* For a server that founds a cluster, whose live rooms are elsewhere. */
void saved_rooms_rest_all(struct db *db);
void saved_rooms_each_live(const struct operation_context *context,
                           void (*visit)(void *context, const json_t *stored), void *visit_context);
void saved_rooms_delete(const struct operation_context *context, const char *code);

#endif
