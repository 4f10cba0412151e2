/* A player's games, wins and streaks, which outlive the matches behind them.
 *
 * A solo match that was begun and not finished is a loss with no row in `results`: it only raises
 * `stats.abandoned`, so restarts cost no space. The player's last few are noted in
 * `abandoned_matches`, so that none counts twice, and so that one which is finished after all is
 * taken back.
 */
#ifndef STORE_TOTALS_H
#define STORE_TOTALS_H

#include "store/db.h"

/* `finished` is the arguments of "finish_match". Gives the game's number; see streaks.h. */
int64_t totals_count_finished(struct db *db, const json_t *finished, const char *player,
                              const json_t *result);
/* From now on it is as if that result had never been counted. */
void totals_strike(struct db *db, const char *match, int64_t seat);
/* `abandoned` is {match, game, variant, player, may_return, at}. */
void totals_count_abandoned(struct db *db, const json_t *abandoned);
json_t *totals_read(struct db *db, const char *player);
void totals_delete(struct db *db, const char *player);

#endif
