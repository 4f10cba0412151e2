/* Every streak of wins that a player has had, so that a game can be taken out of their past without
 * reading it, most of which is pruned.
 *
 * The games of a row of `stats` are numbered from 1, and no number is used twice. A streak is a
 * range of numbers in which no loss counts. Its `length` is the wins in it that count.
 */
#ifndef STORE_STREAKS_H
#define STORE_STREAKS_H

#include "store/db.h"

/* Names a row of `stats`. */
struct stats_key {
    const char *player, *game, *variant;
};

#define STATS_KEY_IS "player = ?1 AND game = ?2 AND variant = ?3"
#define STATS_KEY_VALUES(key) AS_TEXT((key)->player), AS_TEXT((key)->game), AS_TEXT((key)->variant)

void streaks_add_win(struct db *db, const struct stats_key *key, int64_t number);
void streaks_remove_win(struct db *db, const struct stats_key *key, int64_t number);
/* The streaks on either side of it become one. */
void streaks_remove_loss(struct db *db, const struct stats_key *key, int64_t number);
/* The length of the streak that has this game, or 0. */
int64_t streaks_length_at(struct db *db, const struct stats_key *key, int64_t number);
int64_t streaks_longest(struct db *db, const struct stats_key *key);

/* Deletes some of a player's at once, and leaves the rest to streaks_sweep. */
void streaks_delete(struct db *db, const char *player);
void streaks_sweep(struct db *db);

#endif
