/* A record in a room's subject that is stored only if the subject still ends at `last`. So of two
 * nodes that want a room, one gets it.
 */
#ifndef CLUSTER_APPEND_H
#define CLUSTER_APPEND_H

#include "cluster/nats/streams.h"

/* A replicated stream of nats-server 2.9 checks the expected sequence before it orders a record, so
 * two that come at once can both be stored. One that others may race for therefore counts only if
 * it is still the last after a write to FENCE_SUBJECT, which is ordered behind any such rival. All
 * that are waiting share that write. A zeroed struct is idle. */
struct append_fence {
    struct link_call call;
    struct append *waiting, *covered;
};

struct append {
    struct link_call publish, check;
    uint64_t last; /* Moves on when a record is stored. */
    char id[RECORD_ID_SIZE], stored_id[RECORD_ID_SIZE];
    int doubts;
    struct append_fence *fence;
    struct append *next_fenced;
    uint64_t found; /* Where the subject ended, if the record was not stored. */
    void (*done)(struct append *append, bool stored);
};

/* The record is in publish.data, and its field "id" equals `id`. `fence` is NULL where nobody
 * races. */
void append_send(struct link *link, struct append *append, struct append_fence *fence,
                 void (*done)(struct append *append, bool stored));
void append_cancel(struct append *append);

#endif
