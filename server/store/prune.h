/* The store's own work, which "prune" in prune_operations does. */
#ifndef STORE_PRUNE_H
#define STORE_PRUNE_H

#include "store/db.h"

/* Whether a write has left some that should not wait for the next minute. */
bool prune_has_work(struct db *db);

#endif
