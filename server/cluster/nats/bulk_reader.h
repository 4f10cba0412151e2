/* Reads a stream by the thousand records, through a consumer that JetStream forgets by itself. A
 * zeroed struct is idle.
 */
#ifndef CLUSTER_BULK_READER_H
#define CLUSTER_BULK_READER_H

#include "cluster/nats/streams.h"

struct bulk_reader;
typedef void bulk_take(struct bulk_reader *reader, uint64_t sequence, const char *data,
                       size_t length);

struct bulk_reader {
    struct link *link; /* NULL while idle. */
    const char *stream;
    bulk_take *take;
    void (*broke)(struct bulk_reader *reader);
    struct link_call call;
    struct link_listener listener;
    uint64_t taken, taken_before_batch;
};

/* Takes the records from `sequence` on, in order, until it is stopped. It stops by itself, and
 * calls `broke`, when a record is lost or no more come. `stream` outlives it. */
void bulk_reader_start(struct bulk_reader *reader, struct link *link, const char *stream,
                       uint64_t sequence, bulk_take *take,
                       void (*broke)(struct bulk_reader *reader));
void bulk_reader_stop(struct bulk_reader *reader);

#endif
