/* Erasing a deleted player from the documents of stored rooms. Nothing says which rooms know a
 * player, so a pass reads them all, a slice at a time, for many players at once.
 */
#ifndef STORE_ROOM_ERASURES_H
#define STORE_ROOM_ERASURES_H

#include "store/db.h"

/* While the player's row is still there. */
void room_erasures_add(struct db *db, const char *player);
void room_erasures_continue(struct db *db);

#endif
