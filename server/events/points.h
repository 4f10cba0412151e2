/* What a round of an event gives each player. */
#ifndef EVENTS_POINTS_H
#define EVENTS_POINTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How someone did, as one of the functions below gives it. */
struct placing {
    enum { PLACING_WON, PLACING_ENDED, PLACING_UNFINISHED, PLACING_ABSENT, PLACING_VOID } tier;
    int64_t order; /* Within a tier, lower is better. */
    /* From points_award(). Ranks count from 1, and equal placings share one. */
    int rank, points;
};

/* The order of a solo game's leaderboard. */
enum solo_order { SOLO_LOWEST_TIME, SOLO_HIGHEST_SCORE };

/* A seat's rank in its table's match. At a table with no result, give all who came the same. */
struct placing placing_at_table(int rank);
/* Wins come first, then the leaderboard's order, but a loss has no time to compare. A solo table
 * that was cut short is a loss with a score of 0. */
struct placing placing_alone(enum solo_order order, bool won, int64_t score);
/* Still playing in a solo round: below all who have finished. */
struct placing placing_unfinished(void);
/* Below all who came, and worth no points. */
struct placing placing_absent(void);
/* A solo attempt that failed through no fault of its player: a draw, and nobody's rival. */
struct placing placing_void(void);

/* Sets `rank` and `points` among rivals: a table with its bots, or a whole solo round. Each gets
 * 100 × (rivals below + half of those equal) ÷ rivals, with halves rounded up, or 100 if alone. */
void points_award(struct placing *placings, size_t count);

#endif
