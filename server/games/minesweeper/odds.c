/* Joins the frontier's parts, and the cells that no number touches, through the count of mines.
 * Weights are logarithms here, since a large board has far more layouts than a double can count.
 */
#include "games/minesweeper/odds.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

enum { UNITS_A_TERM = 12, UNITS_A_SPOT = 1, UNITS_A_TABLE_ENTRY = 2 };

/* A weight for each total of mines from `least` to `least + count - 1`. */
struct totals {
    int least, count;
    double *logs;
};

static void make_tables(struct odds *odds, const struct solver *solver) {
    size_t size = (size_t)solver->size;
    *odds = (struct odds){.risks = alloc_zeroed(size, sizeof(double)),
                          .log_factorials = alloc_zeroed(size, sizeof(double))};
    frontier_counter_init(&odds->counter, solver->size);
    for (int n = 2; n < solver->size; n++)
        odds->log_factorials[n] = odds->log_factorials[n - 1] + log(n);
}

void odds_free(struct odds *odds) {
    frontier_counter_free(&odds->counter);
    free(odds->risks);
    free(odds->log_factorials);
}

static double log_sum(double a, double b) {
    double high = a > b ? a : b, low = a > b ? b : a;
    return low == -INFINITY ? high : high + log1p(exp(low - high));
}

/* Back from a logarithm, without rounding the possible down to the impossible. */
static double share_of(double log_weight, double log_whole) {
    return log_weight == -INFINITY ? 0 : fmax(exp(log_weight - log_whole), 1e-100);
}

static struct totals empty_totals(int least, int count) {
    struct totals totals = {least, count, alloc_zeroed((size_t)count, sizeof(double))};
    for (int i = 0; i < count; i++)
        totals.logs[i] = -INFINITY;
    return totals;
}

static struct totals add_part(const struct frontier_counter *counter,
                              const struct frontier_part *part, struct totals before) {
    struct totals after = empty_totals(before.least + part->least_mines,
                                       before.count + part->most_mines - part->least_mines);
    for (int end = 0; end < part->end_count; end++) {
        const struct frontier_node *node = &counter->nodes[part->first_end + end];
        double *shifted = after.logs + node->mines - part->least_mines, log_ways = log(node->ways);
        for (int i = 0; i < before.count; i++)
            shifted[i] = log_sum(shifted[i], before.logs[i] + log_ways);
    }
    return after;
}

/* `onward` weighs each total after this part by the ways to finish the board from it. Sets the
 * risks of the part's cells, and returns the same weights for the totals before it. */
static struct totals weigh_part(struct odds *odds, const struct frontier_part *part,
                                struct totals before, struct totals onward) {
    struct totals earlier = empty_totals(before.least, before.count);
    for (int end = 0; end < part->end_count; end++) {
        struct frontier_node *node = &odds->counter.nodes[part->first_end + end];
        const double *shifted = onward.logs + node->mines - part->least_mines;
        double log_ways = log(node->ways), log_others = -INFINITY;
        for (int i = 0; i < before.count; i++) {
            log_others = log_sum(log_others, before.logs[i] + shifted[i]);
            earlier.logs[i] = log_sum(earlier.logs[i], log_ways + shifted[i]);
        }
        node->onward = share_of(log_others + log_ways, odds->log_layouts) / node->ways;
    }
    frontier_counter_spread(&odds->counter, part, odds->risks);
    return earlier;
}

/* The ways to lay the rest of the mines outside the counted parts, for each total inside them. */
static struct totals outside_ways(const struct odds *odds, const struct solver *solver,
                                  struct totals inside) {
    struct totals ways = empty_totals(inside.least, inside.count);
    const double *factorials = odds->log_factorials;
    int cells = solver->unknown - odds->counter.counted_cells;
    for (int i = 0; i < ways.count; i++) {
        int mines = solver->mines_left - inside.least - i;
        if (!solver->counts_mines)
            ways.logs[i] = 0;
        else if (mines >= 0 && mines <= cells)
            ways.logs[i] = factorials[cells] - factorials[mines] - factorials[cells - mines];
    }
    return ways;
}

static double outside_risk(const struct odds *odds, const struct solver *solver,
                           struct totals inside, struct totals outside) {
    if (!solver->counts_mines)
        return 0.5;
    int cells = solver->unknown - odds->counter.counted_cells;
    double mine = 0, safe = 0;
    for (int i = 0; i < inside.count; i++) {
        double share = share_of(inside.logs[i] + outside.logs[i], odds->log_layouts);
        int mines = solver->mines_left - inside.least - i;
        mine += share * mines;
        safe += share * (cells - mines);
    }
    return frontier_counter_chance(mine, safe);
}

/* For a part that was too large: what the numbers beside a cell suggest, on average. */
static double estimate(const struct solver *solver, int spot, double otherwise) {
    double sum = 0;
    int numbers = 0;
    for (int i = 0; i < 8; i++) {
        struct spot number = solver->spots[spot + solver->around[i]];
        if (number.unknowns) {
            sum += (double)number.needs / count_bits(number.unknowns);
            numbers++;
        }
    }
    return numbers ? sum / numbers : otherwise;
}

static void set_uncounted_risks(struct odds *odds, const struct solver *solver, double outside) {
    for (int spot = 0; spot < solver->size; spot++) {
        if (solver->spots[spot].known != KNOWN_NOTHING)
            odds->risks[spot] = solver->spots[spot].known == KNOWN_MINE;
        else
            odds->risks[spot] = odds->exact ? outside : estimate(solver, spot, outside);
    }
}

static bool join_parts(struct odds *odds, const struct solver *solver, struct budget *budget) {
    const struct frontier_counter *counter = &odds->counter;
    int parts = counter->part_count;
    struct totals *before = alloc_zeroed((size_t)parts + 1, sizeof *before);
    before[0] = empty_totals(0, 1);
    before[0].logs[0] = 0;
    for (int i = 0; i < parts; i++) {
        budget_spend(budget, (int64_t)before[i].count * counter->parts[i].end_count * UNITS_A_TERM);
        before[i + 1] = add_part(counter, &counter->parts[i], before[i]);
    }
    struct totals inside = before[parts], onward = outside_ways(odds, solver, inside);
    odds->log_layouts = -INFINITY;
    for (int i = 0; i < inside.count; i++)
        odds->log_layouts = log_sum(odds->log_layouts, inside.logs[i] + onward.logs[i]);

    bool fits = odds->log_layouts > -INFINITY;
    if (fits)
        set_uncounted_risks(odds, solver, outside_risk(odds, solver, inside, onward));
    for (int i = parts - 1; fits && i >= 0; i--) {
        struct totals earlier = weigh_part(odds, &counter->parts[i], before[i], onward);
        free(onward.logs);
        onward = earlier;
    }
    free(onward.logs);
    for (int i = 0; i <= parts; i++)
        free(before[i].logs);
    free(before);
    return fits;
}

bool odds_compute(struct odds *odds, struct solver *solver, struct budget *budget) {
    solver_deduce(solver);
    solver_charge(solver, budget);
    if (solver->contradicted)
        return false;
    if (!odds->risks) {
        make_tables(odds, solver);
        budget_spend(budget, (int64_t)solver->size * UNITS_A_TABLE_ENTRY);
    }
    budget_spend(budget, (int64_t)solver->size * UNITS_A_SPOT);
    frontier_counter_run(&odds->counter, solver, budget);
    odds->exact = odds->counter.complete;
    for (int i = 0; i < odds->counter.part_count; i++)
        if (odds->counter.parts[i].end_count == 0)
            return false;
    return join_parts(odds, solver, budget);
}

int odds_safest(const struct odds *odds, const struct solver *solver) {
    int best = NO_SPOT;
    double lowest = 1;
    for (int spot = 0; spot < solver->size; spot++)
        if (solver_is_covered(solver, spot) && odds->risks[spot] < lowest) {
            lowest = odds->risks[spot];
            best = spot;
        }
    return best;
}
