/* Writes a room's subject, one record at a time:
 *
 *     {"id", "node", "log"?, "state"?, "match"?, "rows"?, "finish"?, "shelved"?, "ended"?}
 *
 * With "log", the room is in that node's log. The rest are a room's changes, as release 0.1.0 reads
 * and writes them: "match" starts the journal afresh, and "shelved" says that the ledger may hold
 * an older copy. They go here while a node of that release runs, and until this node's log exists.
 */
#ifndef CLUSTER_SUBJECT_WRITER_H
#define CLUSTER_SUBJECT_WRITER_H

#include "cluster/rooms/owned_rooms.h"

/* Sends a record that only names this node, and `log` unless that is "". It replaces any changes
 * that the subject is known to hold. */
void subject_send_deed(struct owned_room *room, const char *log, bool may_be_raced,
                       void (*done)(struct append *append, bool stored));
/* Applies a record to the room. */
void subject_fold(struct owned_room *room, const json_t *record);

/* For a change that the room's copy has had already. */
void subject_note_change(struct owned_room *room, enum change_kind kind);
/* Has the room written again in full. */
void subject_rewrite(struct owned_room *room);
/* For a room whose first draft is stored: has its deed name this node's log. */
void subject_point_to_log(struct owned_room *room);
void subjects_flush(struct owned_rooms *rooms);

#endif
