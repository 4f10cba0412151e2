#include "events/seating.h"

#include "base/alloc.h"
#include "events/duels.h"
#include "events/meetings.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    /* To meet new rivals, a player moves this far from their place in the standings, or from any
     * place that has the same points. */
    PLACES_TO_MOVE = 2,
    /* These two bound the time that a large tie takes. */
    PLACES_TO_SEARCH = 32,
    MOST_PASSES = 4
};

/* A seat, in the order of the standings. */
struct place {
    int table;
    int points; /* Of whoever had it first. */
};

struct draw {
    const struct seating_request *request;
    struct seating seating;
    struct meetings meetings;
    struct place *places;
    int *first_places; /* By player. */
};

struct entrant {
    int player, points, bots_met, lot;
};

static void shuffle(int *items, int count, struct rng *rng) {
    for (int last = count - 1; last > 0; last--) {
        int other = (int)rng_below(rng, (uint32_t)last + 1), item = items[last];
        items[last] = items[other];
        items[other] = item;
    }
}

/* The larger tables come first, so any with bots come last. */
static struct seating lay_tables(const struct seating_request *request) {
    int count = (request->count + request->max_seats - 1) / request->max_seats;
    struct seating seating = {.table_count = count,
                              .tables = alloc_zeroed((size_t)count, sizeof *seating.tables),
                              .seats = alloc_zeroed((size_t)request->count, sizeof(int))};
    const int *next = seating.seats;
    for (int table = 0; table < count; table++) {
        int size = request->count / count + (table < request->count % count);
        int bots = size < request->min_seats ? request->min_seats - size : 0;
        seating.tables[table] = (struct seating_table){next, size, bots};
        next += size;
    }
    return seating;
}

static int seats_beside_bots(const struct seating *seating) {
    int seats = 0;
    for (int table = 0; table < seating->table_count; table++)
        if (seating->tables[table].bots > 0)
            seats += seating->tables[table].count;
    return seats;
}

static int by_standings(const void *left, const void *right) {
    const struct entrant *a = left, *b = right;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    return a->lot - b->lot;
}

static int due_a_bot_last(const void *left, const void *right) {
    const struct entrant *a = left, *b = right;
    return a->bots_met != b->bots_met ? b->bots_met - a->bots_met : by_standings(a, b);
}

/* By standings, but for those whose turn it is to meet a bot. */
static void line_up(const struct seating_request *request, struct seating *seating,
                    struct rng *rng) {
    size_t count = (size_t)request->count, beside_bots = (size_t)seats_beside_bots(seating);
    for (int player = 0; player < request->count; player++)
        seating->seats[player] = player;
    shuffle(seating->seats, request->count, rng);

    struct entrant *line = alloc_zeroed(count, sizeof *line);
    for (int lot = 0; lot < request->count; lot++) {
        const struct seating_player *player = &request->players[seating->seats[lot]];
        line[lot] = (struct entrant){seating->seats[lot], player->points, player->bots_met, lot};
    }
    if (beside_bots > 0)
        qsort(line, count, sizeof *line, due_a_bot_last);
    qsort(line, count - beside_bots, sizeof *line, by_standings);
    qsort(line + count - beside_bots, beside_bots, sizeof *line, by_standings);
    for (size_t place = 0; place < count; place++)
        seating->seats[place] = line[place].player;
    free(line);
}

static const struct seating_table *table_at(const struct draw *draw, int place) {
    return &draw->seating.tables[draw->places[place].table];
}

static bool may_move(const struct draw *draw, int player, int place) {
    return abs(place - draw->first_places[player]) <= PLACES_TO_MOVE ||
           draw->places[place].points == draw->request->players[player].points;
}

static int weight_at(const struct draw *draw, int player, const struct seating_table *table) {
    int weight = 0;
    for (int seat = 0; seat < table->count; seat++)
        weight += meetings_weight(&draw->meetings, player, table->players[seat]);
    return weight;
}

/* The place further down with which a change spares the most meetings, or else `place` itself. */
static int best_change(const struct draw *draw, int place) {
    const struct seating_table *own = table_at(draw, place), *weighed = own;
    int player = draw->seating.seats[place], best = place, best_gain = 0;
    int here = weight_at(draw, player, own), there = here;
    for (int to = place + 1; to < draw->request->count && to <= place + PLACES_TO_SEARCH; to++) {
        const struct seating_table *table = table_at(draw, to);
        int other = draw->seating.seats[to];
        if (table == own || table->bots > 0 || !may_move(draw, player, to) ||
            !may_move(draw, other, place))
            continue;
        if (table != weighed) {
            weighed = table;
            there = weight_at(draw, player, table);
        }
        int gain = here - there + weight_at(draw, other, table) - weight_at(draw, other, own) +
                   2 * meetings_weight(&draw->meetings, player, other);
        if (gain > best_gain) {
            best = to;
            best_gain = gain;
        }
    }
    return best;
}

static bool change_places(struct draw *draw) {
    int *seats = draw->seating.seats;
    bool changed = false;
    for (int place = 0; place < draw->request->count; place++) {
        int to = best_change(draw, place), player = seats[place];
        seats[place] = seats[to];
        seats[to] = player;
        changed |= to != place;
    }
    return changed;
}

static void part_old_rivals(struct draw *draw) {
    const struct seating_request *request = draw->request;
    draw->meetings = meetings_count(request);
    if (request->max_seats == 2)
        duels_pair(request, &draw->meetings, draw->seating.seats);

    draw->places = alloc_zeroed((size_t)request->count, sizeof *draw->places);
    draw->first_places = alloc_zeroed((size_t)request->count, sizeof(int));
    for (int table = 0, place = 0; table < draw->seating.table_count; table++) {
        for (int seat = 0; seat < draw->seating.tables[table].count; seat++, place++) {
            int player = draw->seating.seats[place];
            draw->places[place] = (struct place){table, request->players[player].points};
            draw->first_places[player] = place;
        }
    }
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (!change_places(draw))
            break;
    free(draw->first_places);
    free(draw->places);
    meetings_free(&draw->meetings);
}

struct seating seating_draw(const struct seating_request *request, struct rng *rng) {
    struct draw draw = {.request = request, .seating = lay_tables(request)};
    line_up(request, &draw.seating, rng);
    if (request->max_seats > 1 && draw.seating.table_count > 1)
        part_old_rivals(&draw);

    int *seats = draw.seating.seats;
    for (int table = 0; table < draw.seating.table_count; table++) {
        shuffle(seats, draw.seating.tables[table].count, rng);
        seats += draw.seating.tables[table].count;
    }
    return draw.seating;
}

void seating_free(struct seating *seating) {
    free(seating->tables);
    free(seating->seats);
}
