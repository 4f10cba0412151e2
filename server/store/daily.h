/* The daily board: its one deal, and each player's one attempt. See daily_operations. */
#ifndef STORE_DAILY_H
#define STORE_DAILY_H

#include "store/db.h"

/* The day whose daily is open at that moment. Earlier days are closed. */
int64_t daily_today(struct db *db, int64_t at);
/* When that date's replays open; 0 if it is no date. */
int64_t daily_sealed_until(struct db *db, const char *date);
/* Sets "streak" and "best_streak" in `out`. */
void daily_describe_streak(struct db *db, const char *player, const char *board, int64_t today,
                           json_t *out);
/* The attempt stays used, and the day counts as not cleared. */
void daily_strike(struct db *db, const char *player, const char *board, const char *date);

#endif
