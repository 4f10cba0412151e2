/* How much each address holds of something that all share: rooms, open calls, unread bytes.
 * A zeroed struct is empty.
 */
#ifndef BASE_HOLDINGS_H
#define BASE_HOLDINGS_H

#include "base/map.h"

#include <stdbool.h>

struct holdings {
    struct map by_address; /* Only those that hold something. */
    int64_t total;
};

/* `address` is a payer's. `change` is negative to give something back. */
void holdings_change(struct holdings *holdings, uint64_t address, int64_t change);
int64_t holdings_of(const struct holdings *holdings, uint64_t address);
void holdings_free(struct holdings *holdings);

/* Whether an address that holds `held` may take more, with `left` still free. The more one holds,
 * the sooner it is refused, so the last ninth is always there for someone else. */
static inline bool holdings_leave_room(int64_t held, int64_t left) {
    return held < 8 * left;
}

#endif
