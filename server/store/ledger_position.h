/* Which cluster a database belongs to, and how much of that cluster's ledger it has applied. */
#ifndef STORE_LEDGER_POSITION_H
#define STORE_LEDGER_POSITION_H

#include "store/db.h"

/* 0 outside a cluster. */
uint64_t ledger_position_get(struct db *db);
void ledger_position_set(struct db *db, const char *cluster, int64_t position);

#endif
