/* What happened, in order, each row written in the commit of the thing itself. A finished match's
 * row has a `game`, and lasts as long as the match. The others have `data`, and are news: what the
 * webhook posts. Rows hold players' ids, never their names.
 *
 * An id is the row's time in microseconds, or the last id plus one if that is more. So the nodes of
 * a cluster agree on new ids even if they were upgraded at different moments, and a database that
 * was restored from a backup uses none a second time.
 */
#ifndef STORE_FEED_H
#define STORE_FEED_H

#include "store/operations.h"
#include "store/rankings.h"

/* Whom the news of a daily or an event names. */
enum { MAX_WINNERS = 10, LAST_WINNING_RANK = 3 };

/* `finished` is the arguments of "finish_match". */
void feed_add_match(struct db *db, const json_t *finished);
/* With the news of its record. */
void feed_delete_match(struct db *db, const char *match);
/* Just before `entry` is ranked: it is news if it beats everyone on a board of all time. */
void feed_offer_record(struct db *db, const struct ranking_entry *entry, int64_t at);
/* The news that it is over. */
void feed_add_event(struct db *db, const char *code, int64_t at);

/* Whether a daily is over and not yet announced, which feed_close_dailies then does. */
bool feed_has_daily_to_close(struct db *db, int64_t at);
void feed_close_dailies(struct db *db, int64_t at);
/* `now` is the trusted time. */
void feed_prune(struct db *db, int64_t now);

#endif
