/* The log of what admins have done (base/admin_act.h): the last 10,000 acts, for a year. It names
 * people by id, but for the names that an act changed.
 */
#ifndef STORE_ADMIN_ACTS_H
#define STORE_ADMIN_ACTS_H

#include "store/db.h"

void admin_acts_add(struct db *db, const json_t *act, int64_t at);
/* For a player who is deleted. */
void admin_acts_erase_names(struct db *db, const char *player);
/* `now` is the trusted time. */
void admin_acts_prune(struct db *db, int64_t now);

/* Adds "acts" and "last_act" to `answer`: those after the id `after`, oldest first, and each rename
 * with the player as they are now. Without `after` there are none. */
void admin_acts_list_new(struct db *db, const json_t *after, json_t *answer);

#endif
