/* How often each two players of an event have shared a table. */
#ifndef EVENTS_MEETINGS_H
#define EVENTS_MEETINGS_H

#include "events/seating.h"

/* In a round of duels, one rematch weighs more than all that two pairs met at larger tables. */
enum { REMATCH_WEIGHT = 2 * SEATING_MAX_ROUNDS + 1 };

struct meetings {
    size_t count;
    uint16_t *weights;
};

struct meetings meetings_count(const struct seating_request *request);
void meetings_free(struct meetings *meetings);

/* 1 for each meeting, or REMATCH_WEIGHT. */
static inline int meetings_weight(const struct meetings *meetings, int a, int b) {
    return meetings->weights[(size_t)a * meetings->count + (size_t)b];
}

#endif
