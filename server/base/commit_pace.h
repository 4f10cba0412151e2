/* A commit costs as much CPU as two moves, and in a cluster as twenty, however little it holds. A
 * quiet server commits each write at once; a busy one lets a few milliseconds' writes gather.
 */
#ifndef BASE_COMMIT_PACE_H
#define BASE_COMMIT_PACE_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed struct is quiet. */
struct commit_pace {
    uint64_t window_began_ns, window_writes;
    bool busy;
    int tries; /* Pauses that may still gather nothing, before it gives up for this window. */
};

/* Notes a commit that has just ended, and returns how long to wait before the next. */
uint64_t commit_pace_pause_ns(struct commit_pace *pace, uint64_t writes, uint64_t began_ns,
                              uint64_t now_ns);

#endif
