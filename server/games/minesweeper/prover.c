#include "games/minesweeper/prover.h"

#include "base/alloc.h"
#include "games/minesweeper/odds.h"

#include <stdlib.h>

enum {
    SPOTS_A_UNIT = 4,
    MOST_UNITS_A_PART = BUDGET_UNITS_A_MS / 4, /* So that a tangled one leaves some to the rest. */
    MOST_CONTACTS_TO_JOIN = 256 /* Joining parts takes time by the square, and cannot stop. */
};

void prover_init(struct prover *prover, int width, int height, int mines) {
    solver_init(&prover->solver, width, height);
    solver_reset(&prover->solver, mines);
    prover->counted = alloc_zeroed((size_t)prover->solver.size, sizeof *prover->counted);
}

void prover_free(struct prover *prover) {
    solver_free(&prover->solver);
    free(prover->counted);
}

/* The first number from `spot` on whose unknowns have changed, or NO_SPOT. */
static int next_changed(const struct prover *prover, int spot) {
    for (; spot < prover->solver.size; spot++) {
        uint8_t unknowns = prover->solver.spots[spot].unknowns;
        if (unknowns && unknowns != prover->counted[spot])
            return spot;
    }
    return NO_SPOT;
}

static void count_around(struct prover *prover, struct frontier_counter *counter, int number,
                         struct budget *budget) {
    struct solver *solver = &prover->solver;
    struct budget share = budget_share(budget, MOST_UNITS_A_PART);
    int cells = frontier_counter_settle(counter, solver, number, &share);
    budget_return(budget, &share);
    for (int i = 0; i < cells; i++)
        for (int side = 0; side < 8; side++) {
            int beside = counter->cells[i] + solver->around[side];
            prover->counted[beside] = solver->spots[beside].unknowns;
        }
}

/* False if the budget ends first. */
static bool count_changed_parts(struct prover *prover, struct budget *budget) {
    struct solver *solver = &prover->solver;
    budget_spend(budget, solver->size / SPOTS_A_UNIT);
    int number = next_changed(prover, 0);
    if (number == NO_SPOT)
        return true;
    struct frontier_counter counter;
    frontier_counter_init(&counter, solver->size);
    for (; number != NO_SPOT; number = next_changed(prover, number + 1)) {
        count_around(prover, &counter, number, budget);
        if (!solver_deduce_within(solver, budget))
            break;
    }
    frontier_counter_free(&counter);
    return number == NO_SPOT;
}

/* The count of mines proves something only if the frontier could take all that are left, or all
 * that is left of the safe cells. A contact is an unknown cell beside one number. */
static bool is_endgame(const struct solver *solver) {
    int safe_left = solver->unknown - solver->mines_left, contacts = 0, needs = 0;
    if (solver->mines_left > MOST_CONTACTS_TO_JOIN && safe_left > MOST_CONTACTS_TO_JOIN)
        return false;
    for (int spot = 0; spot < solver->size; spot++)
        if (solver->spots[spot].unknowns) {
            contacts += count_bits(solver->spots[spot].unknowns);
            needs += solver->spots[spot].needs;
        }
    return contacts > 0 && contacts <= MOST_CONTACTS_TO_JOIN &&
           (solver->mines_left <= needs || safe_left <= contacts - needs);
}

static void count_whole_board(struct solver *solver, struct budget *budget) {
    struct odds odds = {0};
    struct budget share = budget_share(budget, BUDGET_UNITS_A_MS / 2);
    if (odds_compute(&odds, solver, &share))
        for (int spot = 0; spot < solver->size; spot++)
            if (solver->spots[spot].known == KNOWN_NOTHING &&
                (odds.risks[spot] == 0 || odds.risks[spot] == 1))
                solver_settle(solver, spot, odds.risks[spot] == 1);
    budget_return(budget, &share);
    odds_free(&odds);
}

void prover_run(struct prover *prover, struct budget *budget) {
    struct solver *solver = &prover->solver;
    if (solver_deduce_within(solver, budget) && count_changed_parts(prover, budget) &&
        is_endgame(solver))
        count_whole_board(solver, budget);
}
