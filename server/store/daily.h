/* The daily board: its one deal, and each player's one attempt. See daily_operations. */
#ifndef STORE_DAILY_H
#define STORE_DAILY_H

#include "store/db.h"

/* Sets "streak" and "best_streak" in `out`. */
void daily_describe_streak(struct db *db, const char *player, const char *board, int64_t today,
                           json_t *out);

#endif
