/* Reads a stream in order, each record once. JetStream republishes each record as it stores it, and
 * most arrive that way; one that is missed is fetched by its sequence number. So nothing
 * depends on a JetStream consumer, whose state could be lost with a NATS server.
 */
#ifndef CLUSTER_FOLLOWER_H
#define CLUSTER_FOLLOWER_H

#include "cluster/nats/bulk_reader.h"

/* Set the first five fields; the rest starts zeroed. */
struct follower {
    struct link *link;
    const char *stream;
    uint64_t position; /* Of the last record taken. */
    /* `record` is NULL if it is damaged. */
    void (*take)(struct follower *follower, uint64_t sequence, json_t *record);
    /* When far behind. Any replica may answer then, and not only the stream's leader. */
    bool reads_in_bulk;

    bool paused;
    struct bulk_reader reader;
    int single_fetches; /* To come, since a bulk read has failed. */
    uint64_t known_end, check_end, fetch_end;
    uint64_t checks_asked, checks_sent, checks_measured, checks_passed;
    struct link_call fetch, measure;
    /* Consecutive records that arrived ahead of `position`. */
    json_t *early;
    uint64_t first_early;
    size_t early_bytes;
};

void follower_see(struct follower *follower, uint64_t sequence, const char *data, size_t length);
/* The stream reaches at least this far. */
void follower_learn_of(struct follower *follower, uint64_t sequence);
void follower_pause(struct follower *follower, bool paused);
/* Once checks_passed reaches what this returns, all that was stored before now has been taken. */
uint64_t follower_check(struct follower *follower);
/* At the end of a turn, so that its checks share one request. */
void follower_flush(struct follower *follower);
void follower_stop(struct follower *follower);

#endif
