/* What work on a thread has cost, however often others took its core meanwhile. */
#ifndef BASE_THREAD_TIME_H
#define BASE_THREAD_TIME_H

#include <stdint.h>
#include <time.h>

static inline int64_t thread_time_ns(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

#endif
