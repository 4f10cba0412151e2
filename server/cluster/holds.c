#include "cluster/holds.h"

#include "base/alloc.h"

#include <stdlib.h>

struct hold *holds_add(struct holds *holds, int64_t now_ms) {
    struct hold *hold = alloc_zeroed(1, sizeof *hold);
    *hold = (struct hold){.holds = holds,
                          .earlier = holds->newest,
                          .write = ++holds->written,
                          .since_ms = now_ms,
                          .users = 1};
    *(holds->newest ? &holds->newest->later : &holds->oldest) = hold;
    holds->newest = hold;
    return hold;
}

uint64_t holds_committed(const struct holds *holds) {
    return holds->oldest ? holds->oldest->write - 1 : holds->written;
}

struct hold *hold_share(struct hold *hold) {
    if (hold)
        hold->users++;
    return hold;
}

void hold_release(struct hold *hold) {
    if (!hold || --hold->users > 0)
        return;
    *(hold->earlier ? &hold->earlier->later : &hold->holds->oldest) = hold->later;
    *(hold->later ? &hold->later->earlier : &hold->holds->newest) = hold->earlier;
    free(hold);
}
