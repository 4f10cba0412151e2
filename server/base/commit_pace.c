#include "base/commit_pace.h"

enum {
    NS_A_SECOND = 1000000000,
    WINDOW_NS = NS_A_SECOND / 10,
    BUSY_WRITES_A_SECOND = 3000, /* With a commit each, that is a fifth of a core. */
    BUSY_INTERVAL_NS = NS_A_SECOND / 1000
};

uint64_t commit_pace_pause_ns(struct commit_pace *pace, uint64_t writes, uint64_t began_ns,
                              uint64_t now_ns) {
    uint64_t window_ns = now_ns - pace->window_began_ns, took_ns = now_ns - began_ns;
    pace->window_writes += writes;
    if (window_ns >= WINDOW_NS) {
        bool busy = pace->window_writes >= window_ns / (NS_A_SECOND / BUSY_WRITES_A_SECOND);
        *pace = (struct commit_pace){.window_began_ns = now_ns, .busy = busy};
    }
    /* A pause would only delay a lone client that waits for each answer. */
    return pace->busy && writes > 1 && took_ns < BUSY_INTERVAL_NS ? BUSY_INTERVAL_NS - took_ns : 0;
}
