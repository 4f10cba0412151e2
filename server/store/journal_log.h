/* The journals of live matches, as the writer keeps them.
 *
 * A commit's appends, of all matches, are one row of journal_log, so a move touches no index. Each
 * match's lines in the log are also kept in memory as its tail. Once the log is large, the oldest
 * tails are folded into journal_parts, a few at each commit, and the rows before them are deleted.
 * The memory follows the open transaction: after a rollback, call journal_log_rebuild.
 */
#ifndef STORE_JOURNAL_LOG_H
#define STORE_JOURNAL_LOG_H

#include "store/db.h"

/* Parts are cut at this length, which takes a few milliseconds to compress. */
enum { JOURNAL_PART_BYTES = 128 << 10 };

struct journal_log;

struct journal_log *journal_log_create(struct db *db);
void journal_log_destroy(struct journal_log *log);
/* A malformed row fails the connection with SQLITE_CORRUPT. */
void journal_log_rebuild(struct journal_log *log);

/* `entries` is in the format of log_entry.h. */
void journal_log_add(struct journal_log *log, const char *entries, size_t length);
/* Appends a match's whole journal to `out`. */
void journal_log_read(struct journal_log *log, const char *match, struct buffer *out);
int64_t journal_log_length(struct journal_log *log, const char *match);
/* Lends a journal of over JOURNAL_PART_BYTES to the match's replay: see replays.h. */
void journal_log_lend(struct journal_log *log, const char *match);
/* Deletes a journal. One over JOURNAL_PART_BYTES is only hidden, by a row of dropped_journals,
 * until journal_log_sweep has deleted it. */
void journal_log_drop(struct journal_log *log, const char *match);
/* Deletes one slice of the dropped journals, but none that is lent to a replay. */
void journal_log_sweep(struct journal_log *log);
/* Last in each transaction: folds a little, and writes the row. */
void journal_log_save(struct journal_log *log);

#endif
