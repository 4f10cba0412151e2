/* The store port counts commits in order, but a cluster's writes finish in any order. Each thing
 * under way holds back the count from its own first write on. A zeroed struct has no holds.
 */
#ifndef CLUSTER_HOLDS_H
#define CLUSTER_HOLDS_H

#include <stdint.h>

struct hold {
    struct holds *holds;
    struct hold *earlier, *later;
    uint64_t write;
    int64_t since_ms;
    int users;
};

struct holds {
    struct hold *oldest, *newest;
    uint64_t written;
};

/* Counts one write, and holds it back. */
struct hold *holds_add(struct holds *holds, int64_t now_ms);
uint64_t holds_committed(const struct holds *holds);

/* Both do nothing with NULL. */
struct hold *hold_share(struct hold *hold);
void hold_release(struct hold *hold);

#endif
