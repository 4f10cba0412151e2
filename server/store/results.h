/* What a finished match leaves behind. It is written by "finish_match" in result_operations. */
#ifndef STORE_RESULTS_H
#define STORE_RESULTS_H

#include "store/db.h"
#include "store/slice.h"

/* The kept_since of a match that pruning need not look at again. */
#define KEPT_FOR_GOOD INT64_MAX

/* The score of a player's best record on a board, or JSON null. */
json_t *results_best(struct db *db, const char *player, const char *board);
void results_delete_match(struct db *db, const char *match, struct slice *slice);

#endif
