/* Rooms in the database, at a start. Their operations are in room_operations. */
#ifndef STORE_SAVED_ROOMS_H
#define STORE_SAVED_ROOMS_H

#include "store/operations.h"

enum { ROOM_REST_DAYS = 7 };

/* Drops claims that were never saved, and journals that no room names. */
void saved_rooms_drop_leftovers(struct db *db);
void saved_rooms_each_live(const struct operation_context *context,
                           void (*visit)(void *context, const json_t *stored), void *visit_context);
void saved_rooms_delete(const struct operation_context *context, const char *code);

#endif
