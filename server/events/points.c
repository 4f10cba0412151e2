#include "events/points.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { FULL_POINTS = 100 };

struct placing placing_at_table(int rank) {
    return (struct placing){.tier = PLACING_ENDED, .order = rank};
}

struct placing placing_alone(enum solo_order order, bool won, int64_t score) {
    struct placing placing = {.tier = won ? PLACING_WON : PLACING_ENDED};
    if (order == SOLO_HIGHEST_SCORE)
        placing.order = ~score; /* Reverses the order, and cannot overflow. */
    else if (won)
        placing.order = score;
    return placing;
}

struct placing placing_unfinished(void) {
    return (struct placing){.tier = PLACING_UNFINISHED};
}

struct placing placing_absent(void) {
    return (struct placing){.tier = PLACING_ABSENT};
}

static int better_first(const void *left, const void *right) {
    const struct placing *a = *(struct placing *const *)left, *b = *(struct placing *const *)right;
    if (a->tier != b->tier)
        return a->tier < b->tier ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static int points_among(size_t rivals, size_t below, size_t equal) {
    if (rivals == 0)
        return FULL_POINTS;
    return (int)((FULL_POINTS * (2 * below + equal) + rivals) / (2 * rivals));
}

void points_award(struct placing *placings, size_t count) {
    struct placing **sorted = alloc_zeroed(count, sizeof(struct placing *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = &placings[i];
    qsort(sorted, count, sizeof(struct placing *), better_first);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && better_first(&sorted[first], &sorted[end]) == 0)
            end++;
        int points = points_among(count - 1, count - end, end - first - 1);
        for (size_t i = first; i < end; i++) {
            sorted[i]->rank = (int)first + 1;
            sorted[i]->points = sorted[i]->tier == PLACING_ABSENT ? 0 : points;
        }
    }
    free(sorted);
}
