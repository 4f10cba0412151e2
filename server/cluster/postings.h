/* The keys that this node keeps in the bucket. Each is written in order, and again before it would
 * expire. A zeroed struct has none.
 */
#ifndef CLUSTER_POSTINGS_H
#define CLUSTER_POSTINGS_H

#include "cluster/node.h"

struct postings {
    struct map by_key;
    struct posting *changed;
    size_t unstored;
};

enum posting_kind {
    POSTING_ONCE, /* Then left to expire. */
    POSTING_LASTING,
    POSTING_AWAITED /* Lasting, and players are told nothing until it is stored. */
};

/* Takes `value`. */
void postings_put(struct postings *postings, struct cluster *cluster, const char *prefix,
                  const char *name, json_t *value, enum posting_kind kind);
void postings_flush(struct postings *postings);
/* Leaves them all to expire. */
void postings_clear(struct postings *postings);

#endif
