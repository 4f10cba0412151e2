/* Takes a player off the leaderboards, and derives their entries again from their results.
 *
 * A player has an entry for each daily, week and month in which they won, which is too many for one
 * commit. What is left to remove is hidden meanwhile, by a row of withdrawn_players; what is left
 * to put back has a row of returning_players, for dailies, or of returning_to_periods.
 */
#ifndef STORE_RELISTING_H
#define STORE_RELISTING_H

#include "store/db.h"
#include "store/slice.h"

/* They are gone from view at once. */
void relisting_withdraw(struct db *db, const char *player, struct slice *slice);
/* Undoes that: at once, but for older lists past the slice. */
void relisting_return(struct db *db, const char *player, struct slice *slice);
/* Goes on with what those two left. */
void relisting_continue(struct db *db, struct slice *slice);

/* After the result in that seat is struck: in each list of `board`, which is no daily, that it
 * bore on. */
void relisting_strike(struct db *db, const char *player, const char *board, const char *match,
                      int64_t seat);

#endif
