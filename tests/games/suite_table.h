/* One match played by a test, with no room around it. */
#ifndef TESTS_GAMES_SUITE_TABLE_H
#define TESTS_GAMES_SUITE_TABLE_H

#include "games/fixtures.h"

struct table {
    const struct game *game;
    struct match *match;
    struct match_step step;
    struct buffer journal;
    struct rng rng;
    match_ms now;
    int seats, accepted, refused;
    struct refusal why; /* Of the last input; empty if that was accepted. */
    /* Either may be NULL. */
    void (*after_step)(struct table *table);
    void (*after_refusal)(struct table *table);
    void *context;
};

void table_open(struct table *table, const struct game *game, const struct game_example *example,
                uint64_t seed);
void table_close(struct table *table);

void table_wait(struct table *table, match_ms duration);
/* Deals first if the game asks. False when refused. */
bool table_move(struct table *table, int seat, const struct move *move);
/* The same for a well-formed message, which it takes. */
bool table_send(struct table *table, int seat, json_t *message);
/* Lets time pass and then gives one input, mostly a random move. */
void table_act_at_random(struct table *table);

#endif
