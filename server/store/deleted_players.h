/* Deleting a player. They are gone from view at once. While they have a row of deleted_players,
 * queries show their matches as slices will leave them: those played alone are gone, and the rest
 * are unranked and under no name.
 */
#ifndef STORE_DELETED_PLAYERS_H
#define STORE_DELETED_PLAYERS_H

#include "store/db.h"
#include "store/slice.h"

/* Of `matches m`. */
#define MATCH_IS_VISIBLE                                                                           \
    "NOT (m.seats = 1 AND EXISTS"                                                                  \
    " (SELECT 1 FROM results WHERE match = m.id AND +player IN (SELECT player FROM "               \
    "deleted_players)))"

void deleted_players_add(struct db *db, const char *player, struct slice *slice);
bool deleted_players_has(struct db *db, const char *player);
/* Goes on with what deletions have left. */
void deleted_players_sweep(struct db *db, struct slice *slice);

#endif
