/* The keys that this node writes to the key-value bucket. Each key's values are written in order,
 * and the last is written again before it would expire. A zeroed struct has none.
 */
#ifndef CLUSTER_OWNED_KEYS_H
#define CLUSTER_OWNED_KEYS_H

#include "cluster/shared/node.h"

struct owned_keys {
    struct map by_key;
    struct owned_key *changed;
    size_t unstored;
};

enum owned_key_kind {
    OWNED_KEY_ONCE, /* Then left to expire. */
    OWNED_KEY_LASTING,
    OWNED_KEY_AWAITED /* Lasting, and players are told nothing until it is stored. */
};

/* Takes `value`. */
void owned_keys_put(struct owned_keys *keys, struct cluster *cluster, const char *prefix,
                    const char *name, json_t *value, enum owned_key_kind kind);
void owned_keys_flush(struct owned_keys *keys);
/* Leaves them all to expire. */
void owned_keys_clear(struct owned_keys *keys);

#endif
