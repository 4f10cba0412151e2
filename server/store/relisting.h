/* Takes a player off the leaderboards, and derives their entries again from their results.
 *
 * A player has an entry for each daily that they ever won, which is too many for one commit. What
 * is left to remove is hidden meanwhile, by a row of withdrawn_players; what is left to put back
 * has a row of returning_players.
 */
#ifndef STORE_RELISTING_H
#define STORE_RELISTING_H

#include "store/db.h"
#include "store/slice.h"

/* They are gone from view at once. */
void relisting_withdraw(struct db *db, const char *player, struct slice *slice);
/* Undoes that: at once, but for dailies past the slice. */
void relisting_return(struct db *db, const char *player, struct slice *slice);
/* Goes on with what those two left. */
void relisting_continue(struct db *db, struct slice *slice);

/* In each list of `board` but a daily's; NULL stands for all boards. */
void relisting_refresh(struct db *db, const char *player, const char *board);

#endif
