/* A player's rating after their last rated match of each week and month. A past list's entry is
 * derived from this after a strike or an unban, since the matches behind it may be pruned.
 */
#ifndef STORE_PERIOD_RATINGS_H
#define STORE_PERIOD_RATINGS_H

#include "store/rankings.h"

/* After rankings_enter. `rating` is the entry's score before it was rounded. */
void period_ratings_note(struct db *db, const struct ranking_entry *entry, double rating);
/* {match, score, at, is_rating}, or NULL if none of the player's matches counts on that list. */
json_t *period_ratings_read(struct db *db, const char *player, int64_t list);
/* Takes what a result changed out of its own periods and all later ones, as a strike takes it out
 * of the rating itself. Gives their lists, as [{list}]. */
json_t *period_ratings_strike(struct db *db, const char *match, int64_t seat);
void period_ratings_delete(struct db *db, const char *player);

#endif
