/* This node's log: a stream of its own, with one record a commit for all its rooms.
 *
 * One record is in flight at a time, and none is conditional. Its acknowledgement names its
 * sequence, and if that is not the next one, the records between are read. A fence among them means
 * that another node has taken over, and nothing more is confirmed.
 */
#ifndef CLUSTER_OWN_LOG_H
#define CLUSTER_OWN_LOG_H

#include "base/commit_pace.h"
#include "cluster/nats/streams.h"
#include "cluster/rooms/log_format.h"
#include "cluster/shared/node.h"

/* Set `cluster`; the rest starts zeroed. */
struct own_log {
    struct cluster *cluster;
    char stream[LOG_NAME_SIZE];
    bool exists;
    struct buffer open, sending; /* Commits. */
    struct pending_write *open_pending, *sending_pending;
    size_t stored_bytes; /* Of `sending`, with the record in flight. */
    uint64_t commits_sent, commits_stored;
    uint64_t records, last_sequence, acknowledged_sequence;
    size_t weight; /* What a takeover has to read of all that was ever written. */

    uint64_t open_writes, sending_writes;
    struct commit_pace pace;
    uint64_t began_ns;
    struct timer pause, silence;

    /* Set when JetStream turns out to have lost records; it holds all players' messages. */
    struct pending_write *loss;
    uint64_t losses;
    struct link_call publish, check, upkeep;
};

/* Has JetStream make the stream, unless that has been asked already. */
void own_log_create(struct own_log *log);
void own_log_free(struct own_log *log);

void own_log_add(struct own_log *log, const char *code, struct room_change change, bool to_draft);
/* Players are told nothing more until what was added is stored. */
void own_log_await(struct own_log *log);
/* The number of the commit that takes what is added now. */
static inline uint64_t own_log_open_commit(const struct own_log *log) {
    return log->commits_sent + 1;
}

/* Whether a flush would send the open commit. */
bool own_log_is_ready(const struct own_log *log);
void own_log_flush(struct own_log *log);
/* Deletes the records before `sequence`. */
void own_log_trim(struct own_log *log, uint64_t sequence);

#endif
