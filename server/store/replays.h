/* The journals of finished matches.
 *
 * A short one is compressed at once, into its row of `replays`. A long one would hold up the
 * commit, so its row has an empty blob, and it stays where it is, in journal_parts, under a row of
 * unpacked_replays. Slices then compress those parts, in order, into replay_pieces.
 */
#ifndef STORE_REPLAYS_H
#define STORE_REPLAYS_H

#include "store/operations.h"
#include "store/slice.h"

/* A column that says whether that match still has its replay. */
#define REPLAY_KEPT(match)                                                                         \
    "EXISTS (SELECT 1 FROM replays k WHERE k.match = " match ") AS 'replay_kept?'"

/* The last thing that a write does, since a rollback would not undo all of it. */
void replays_store(const struct operation_context *context, const char *match);
/* The same for a journal of at most JOURNAL_PART_BYTES that is not in the store. */
void replays_store_lines(struct db *db, const char *match, const char *lines, size_t length);
/* A JSON string, or NULL if it is not kept. */
json_t *replays_read(struct db *db, const char *match);
void replays_delete(struct db *db, const char *match, struct slice *slice);
/* One piece, if any is waiting. */
void replays_pack_some(struct db *db);

#endif
