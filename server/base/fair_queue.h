/* A queue that serves addresses in turn, and the players at one address in turn, by what their work
 * has cost. One payer's items keep their order. Cost is remembered only while others wait, so
 * nobody is punished for using a server that was idle.
 *
 * A zeroed struct is empty. It takes no lock, and its owner bounds its length.
 */
#ifndef BASE_FAIR_QUEUE_H
#define BASE_FAIR_QUEUE_H

#include "base/map.h"
#include "base/payer.h"
#include "base/timers.h"

/* Everyone's items, an address's, or a player's. */
struct fair_flow {
    struct timers children; /* A heap by cost so far, which stands in for time. */
    int64_t reached;        /* The cost at which a new child starts. */
    size_t count;
};

struct fair_queue {
    struct fair_flow all;
    struct map flows;
};

struct fair_entry;

/* The entry lasts until its item is taken or removed. */
struct fair_entry *fair_queue_add(struct fair_queue *queue, struct payer payer, void *item);
void fair_queue_remove(struct fair_queue *queue, struct fair_entry *entry);

/* NULL if it is empty. Charge the item's payer once its cost is known. */
void *fair_queue_take(struct fair_queue *queue);
void fair_queue_charge(struct fair_queue *queue, struct payer payer, int64_t cost_ns);

/* For a full queue: takes an item of whoever has the most, to give its place to `payer`. NULL if
 * nobody has more than that one would. */
void *fair_queue_displace(struct fair_queue *queue, struct payer payer);

enum fair_scope { FAIR_EVERYONE, FAIR_ADDRESS, FAIR_PLAYER };

size_t fair_queue_count(const struct fair_queue *queue, struct payer payer, enum fair_scope scope);
/* Within that scope, the oldest item of whoever has the most; NULL if there is none. */
void *fair_queue_heaviest(const struct fair_queue *queue, struct payer payer,
                          enum fair_scope scope);

/* Forgets the items too. */
void fair_queue_free(struct fair_queue *queue);

#endif
