#include "cluster/shared/pending_writes.h"

#include "base/alloc.h"

#include <stdlib.h>

struct pending_write *pending_writes_add(struct pending_writes *pending_writes, int64_t now_ms) {
    struct pending_write *pending = alloc_zeroed(1, sizeof *pending);
    *pending = (struct pending_write){.pending_writes = pending_writes,
                                      .earlier = pending_writes->newest,
                                      .write = ++pending_writes->written,
                                      .since_ms = now_ms,
                                      .users = 1};
    *(pending_writes->newest ? &pending_writes->newest->later : &pending_writes->oldest) = pending;
    pending_writes->newest = pending;
    return pending;
}

uint64_t pending_writes_committed(const struct pending_writes *pending_writes) {
    return pending_writes->oldest ? pending_writes->oldest->write - 1 : pending_writes->written;
}

struct pending_write *pending_writes_add_of_room(struct pending_writes *pending_writes,
                                                 int64_t now_ms) {
    struct pending_write *pending = pending_writes_add(pending_writes, now_ms);
    pending->is_of_room = true;
    return pending;
}

uint64_t pending_writes_committed_of_rooms(const struct pending_writes *pending_writes) {
    const struct pending_write *pending = pending_writes->oldest;
    while (pending && !pending->is_of_room)
        pending = pending->later;
    return pending ? pending->write - 1 : pending_writes->written;
}

struct pending_write *pending_write_share(struct pending_write *pending) {
    if (pending)
        pending->users++;
    return pending;
}

void pending_write_release(struct pending_write *pending) {
    if (!pending || --pending->users > 0)
        return;
    *(pending->earlier ? &pending->earlier->later : &pending->pending_writes->oldest) =
        pending->later;
    *(pending->later ? &pending->later->earlier : &pending->pending_writes->newest) =
        pending->earlier;
    free(pending);
}
