#include "base/commit_pace.h"

enum {
    NS_A_SECOND = 1000000000,
    WINDOW_NS = NS_A_SECOND / 10,
    BUSY_WRITES_A_SECOND = 1500, /* With a commit each, that is a tenth of a core. */
    BUSY_INTERVAL_NS = 3 * (NS_A_SECOND / 1000),
    WORTHWHILE_WRITES = 3,
    TRIES = 3
};

uint64_t commit_pace_pause_ns(struct commit_pace *pace, uint64_t writes, uint64_t began_ns,
                              uint64_t now_ns) {
    uint64_t window_ns = now_ns - pace->window_began_ns, took_ns = now_ns - began_ns;
    pace->window_writes += writes;
    if (window_ns >= WINDOW_NS) {
        bool busy = pace->window_writes >= window_ns / (NS_A_SECOND / BUSY_WRITES_A_SECOND);
        *pace = (struct commit_pace){.window_began_ns = now_ns, .busy = busy, .tries = 1};
    }
    /* A pause gathers nothing from a lone client that waits for each answer, and only delays it. */
    if (writes >= WORTHWHILE_WRITES)
        pace->tries = TRIES;
    if (!pace->busy || pace->tries == 0 || took_ns >= BUSY_INTERVAL_NS)
        return 0;
    pace->tries--;
    return BUSY_INTERVAL_NS - took_ns;
}
