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

struct placing placing_void(void) {
    return (struct placing){.tier = PLACING_VOID};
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

/* They rank where their points would. */
static void award_draws(struct placing **sorted, size_t rivals, size_t count) {
    size_t ahead = 0;
    while (ahead < rivals && sorted[ahead]->points > FULL_POINTS / 2)
        ahead++;
    for (size_t i = rivals; i < count; i++) {
        sorted[i]->rank = (int)ahead + 1;
        sorted[i]->points = FULL_POINTS / 2;
    }
}

void points_award(struct placing *placings, size_t count) {
    struct placing **sorted = alloc_zeroed(count, sizeof(struct placing *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = &placings[i];
    qsort(sorted, count, sizeof(struct placing *), better_first);
    size_t rivals = count;
    while (rivals > 0 && sorted[rivals - 1]->tier == PLACING_VOID)
        rivals--;

    for (size_t first = 0, end = 0; first < rivals; first = end) {
        while (end < rivals && better_first(&sorted[first], &sorted[end]) == 0)
            end++;
        int points = points_among(rivals - 1, rivals - end, end - first - 1);
        for (size_t i = first; i < end; i++) {
            sorted[i]->rank = (int)first + 1;
            sorted[i]->points = sorted[i]->tier == PLACING_ABSENT ? 0 : points;
        }
    }
    award_draws(sorted, rivals, count);
    free(sorted);
}
