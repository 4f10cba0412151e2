/* The time by which things expire. A clock that has jumped cannot be told from a server that was
 * off, so the trusted time moves only as fast as the server runs. Where the clock is ahead of it,
 * that is a claim, which is believed once it has stood for a day of running, in any number of runs.
 * Any earlier reading, of any node of a cluster, lowers both at once.
 */
#ifndef STORE_TRUSTED_TIME_H
#define STORE_TRUSTED_TIME_H

#include "store/db.h"

struct trusted_time {
    int64_t now;
    /* No clock has gone back for a day of running, and `now` is not behind any time that was
     * trusted before. So a timestamp far beyond `now` must be wrong. */
    bool is_steady;
};

/* Notes a reading of the clock. `ran_ms` is how long its server has run since its last one. */
struct trusted_time trusted_time_advance(struct db *db, int64_t reading, int64_t ran_ms);
/* `reading`, or the trusted time if that is earlier. */
int64_t trusted_time_at(struct db *db, int64_t reading);

#endif
