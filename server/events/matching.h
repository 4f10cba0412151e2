/* Pairing off as many as possible in a small graph, by Edmonds's blossom algorithm. */
#ifndef EVENTS_MATCHING_H
#define EVENTS_MATCHING_H

#include <stdint.h>

enum { MATCHING_MAX = 64, UNMATCHED = -1 };

struct matching {
    int count;
    uint64_t allowed[MATCHING_MAX]; /* Bit b of a, and bit a of b, if they may become a pair. */
    int partner[MATCHING_MAX];      /* Or UNMATCHED. */
};

/* Makes all the further pairs that can be made. It breaks up a pair only on the way to one more, so
 * whoever has a partner still has one. */
void matching_grow(struct matching *matching);

#endif
