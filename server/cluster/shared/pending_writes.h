/* The store port counts commits in order, but a cluster's writes finish in any order. So the count
 * stops just before the oldest write that is still pending. A zeroed struct has none.
 */
#ifndef CLUSTER_PENDING_WRITES_H
#define CLUSTER_PENDING_WRITES_H

#include <stdbool.h>
#include <stdint.h>

struct pending_write {
    struct pending_writes *pending_writes;
    struct pending_write *earlier, *later;
    uint64_t write;
    int64_t since_ms;
    int users;
    bool is_of_room; /* A change to a room, on its way to a log or to its subject. */
};

struct pending_writes {
    struct pending_write *oldest, *newest;
    uint64_t written;
};

/* Counts one write, which is pending until its last user releases it. */
struct pending_write *pending_writes_add(struct pending_writes *pending_writes, int64_t now_ms);
uint64_t pending_writes_committed(const struct pending_writes *pending_writes);
/* The same two, for the changes to rooms alone. */
struct pending_write *pending_writes_add_of_room(struct pending_writes *pending_writes,
                                                 int64_t now_ms);
uint64_t pending_writes_committed_of_rooms(const struct pending_writes *pending_writes);

/* Both do nothing with NULL. */
struct pending_write *pending_write_share(struct pending_write *pending);
void pending_write_release(struct pending_write *pending);

#endif
