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

/* Takes `value`. Unless `lasting`, the key is written once and then left to expire. */
void postings_put(struct postings *postings, struct cluster *cluster, const char *kind,
                  const char *name, json_t *value, bool lasting);
void postings_flush(struct postings *postings);
/* Leaves them all to expire. */
void postings_clear(struct postings *postings);

#endif
