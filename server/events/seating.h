/* Who sits where in a round of an event. The same request and random stream give the same seating
 * on every machine. Each node of a cluster works it out for itself, so it must never change. */
#ifndef EVENTS_SEATING_H
#define EVENTS_SEATING_H

#include "base/rng.h"

enum { SEATING_MAX_ROUNDS = 20 };

struct seating_player {
    int points;
    int bots_met; /* In how many rounds their table had a bot. */
    /* Their table's number, from 1, in each earlier round; 0 where they had none. */
    uint16_t past_tables[SEATING_MAX_ROUNDS];
};

struct seating_request {
    const struct seating_player *players;
    int count;
    int min_seats, max_seats; /* 1 <= min_seats <= max_seats. */
};

struct seating {
    int table_count;
    struct seating_table {
        const int *players; /* Indexes into the request's, by seat. Bots sit after them. */
        int count, bots;
    } * tables; /* The leaders' comes first. */
    int *seats; /* What the tables point into. */
};

/* Seats everyone at the fewest tables, whose sizes differ by at most one, and fills a table that is
 * short of min_seats with bots. Those who have met the fewest bots sit there. The rest sit by
 * points, with ties by chance, but change places with someone near them in the standings if fewer
 * rivals then meet again. Seats at a table go by chance. */
struct seating seating_draw(const struct seating_request *request, struct rng *rng);
void seating_free(struct seating *seating);

#endif
