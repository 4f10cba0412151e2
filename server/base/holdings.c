#include "base/holdings.h"

#include "base/alloc.h"

#include <stdlib.h>

void holdings_change(struct holdings *holdings, uint64_t address, int64_t change) {
    int64_t *held = map_get(&holdings->by_address, &address, sizeof address);
    if (!held) {
        held = alloc_zeroed(1, sizeof *held);
        map_add(&holdings->by_address, &address, sizeof address, held);
    }
    *held += change;
    holdings->total += change;
    if (*held == 0)
        free(map_remove(&holdings->by_address, &address, sizeof address));
}

int64_t holdings_of(const struct holdings *holdings, uint64_t address) {
    const int64_t *held = map_get(&holdings->by_address, &address, sizeof address);
    return held ? *held : 0;
}

void holdings_free(struct holdings *holdings) {
    map_free(&holdings->by_address, free);
    holdings->total = 0;
}
