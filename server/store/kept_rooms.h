/* The rooms that accounts keep. A row here decides whether a room is kept, and by whom: every node
 * of a cluster has it, also while the room is in play on another. The room's own document follows.
 *
 * A closed room's row stays for a while, with no owner, so that a copy of the room that turns up
 * after a crash or on another node closes too.
 */
#ifndef STORE_KEPT_ROOMS_H
#define STORE_KEPT_ROOMS_H

#include "store/operations.h"
#include "store/slice.h"

/* The last visited first. */
json_t *kept_rooms_list(struct db *db, const char *player);
/* A deleted player's rooms become ordinary ones. */
void kept_rooms_release_all(struct db *db, const char *player);
/* `now` is the trusted time. */
void kept_rooms_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
