/* Solves a plain board, and wherever the solver is stuck, adds or removes mines beside one number
 * so that it can go on.
 *
 * That is cheap because such a repair spoils no earlier step. A number that was used alone has no
 * unknown neighbour left; two that were used as a pair have only those that they share, and a mine
 * there changes both alike. Only two things can spoil a step: breaking a wall of known mines, and
 * putting the count right at the end. So passes are repeated until one needs no repair at all,
 * and that pass is the proof from scratch.
 *
 * Repairs add a mine when the board is short of one and remove one otherwise. Mines are therefore
 * not swept ahead of the solver into the last corner.
 */
#include "games/minesweeper/generator.h"

#include "base/alloc.h"
#include "games/minesweeper/narrow.h"
#include "games/minesweeper/solver.h"

#include <stdlib.h>

enum {
    PASSES_A_BOARD = 200,
    MOST_BOARDS = 50,
    REPAIR_CANDIDATES = 4,
    NARROW_FRONTIER = 8,
    MOST_WORK_MS = 80, /* Three times the most that the largest and densest board takes. */
    UNITS_A_CELL = 8,
    UNITS_A_REPAIR = 30
};

struct generator {
    struct field *field;
    int start;
    struct rng *rng;
    struct budget *budget;
    struct solver solver;
    bool *mined; /* By spot. */
    struct spot_stack
        frontier; /* Holds every number that has unknown neighbours, and stale ones. */
    int missing;  /* Mines that repairs took off the board; negative if they added. */
};

static int spot_of(const struct generator *generator, int cell) {
    int width = generator->field->width;
    return solver_spot(&generator->solver, cell % width, cell / width);
}

static int pick(struct generator *generator, int bound) {
    return (int)rng_below(generator->rng, (uint32_t)bound);
}

static void open_spot(struct generator *generator, int spot) {
    struct solver *solver = &generator->solver;
    int number = 0;
    for (int i = 0; i < 8; i++)
        number += generator->mined[spot + solver->around[i]];
    solver_open(solver, spot, number);
    if (solver->spots[spot].unknowns)
        generator->frontier.spots[generator->frontier.count++] = (uint16_t)spot;
}

static void set_mine(struct generator *generator, int spot, bool mine) {
    generator->mined[spot] = mine;
    generator->missing += mine ? -1 : 1;
}

static int pick_frontier(struct generator *generator) {
    struct spot_stack *frontier = &generator->frontier;
    while (frontier->count > 0) {
        int index = pick(generator, frontier->count), spot = frontier->spots[index];
        if (generator->solver.spots[spot].unknowns)
            return spot;
        frontier->spots[index] = frontier->spots[--frontier->count];
    }
    return NO_SPOT;
}

static int changes_to_settle(struct spot number, bool fill) {
    return fill ? count_bits(number.unknowns) - number.needs : number.needs;
}

/* Makes the unknown neighbours of one number all mines or all safe. */
static bool repair_frontier(struct generator *generator) {
    struct solver *solver = &generator->solver;
    int best = pick_frontier(generator);
    if (best == NO_SPOT)
        return false;
    /* Filling a narrow frontier would wall the solver in, with most of the board still to go. */
    bool fill = generator->missing > 0 && (generator->frontier.count > NARROW_FRONTIER ||
                                           solver->unknown < 2 * NARROW_FRONTIER);
    for (int i = 1; i < REPAIR_CANDIDATES; i++) {
        int other = pick_frontier(generator);
        if (changes_to_settle(solver->spots[other], fill) <
            changes_to_settle(solver->spots[best], fill))
            best = other;
    }
    for (int i = 0; i < 8; i++) {
        int spot = best + solver->around[i];
        if (solver->spots[spot].known == KNOWN_NOTHING && generator->mined[spot] != fill) {
            set_mine(generator, spot, fill);
            solver_renumber(solver, spot, fill ? 1 : -1);
        }
    }
    return true;
}

static bool hides_safe_cell(const struct generator *generator, int spot) {
    const struct solver *solver = &generator->solver;
    for (int i = 0; i < 8; i++) {
        int next = spot + solver->around[i];
        if (solver->spots[next].known == KNOWN_NOTHING && !generator->mined[next])
            return true;
    }
    return false;
}

/* No number touches what is left: takes one mine out of the wall around it. False when there are
 * only mines behind the walls. */
static bool break_wall(struct generator *generator) {
    struct solver *solver = &generator->solver;
    int chosen = NO_SPOT, seen = 0;
    budget_spend(generator->budget, solver->size);
    for (int spot = 0; spot < solver->size; spot++)
        if (solver->spots[spot].known == KNOWN_MINE && hides_safe_cell(generator, spot) &&
            pick(generator, ++seen) == 0)
            chosen = spot;
    if (chosen == NO_SPOT)
        return false;
    set_mine(generator, chosen, false);
    open_spot(generator, chosen);
    return true;
}

/* Turns the unknown mines behind a wall into known ones, so that a thick wall can be broken. */
static bool learn_walled_mines(struct generator *generator) {
    struct solver *solver = &generator->solver;
    int unknown_before = solver->unknown;
    for (int spot = 0; spot < solver->size; spot++)
        if (solver->spots[spot].known == KNOWN_NOTHING && generator->mined[spot])
            solver_settle(solver, spot, true);
    return solver->unknown < unknown_before;
}

/* True if the solver cleared the board as it stood. */
static bool solve_and_repair(struct generator *generator) {
    struct solver *solver = &generator->solver;
    solver_reset(solver, generator->field->mines);
    generator->frontier.count = 0;
    open_spot(generator, spot_of(generator, generator->start));
    for (bool untouched = true;; untouched = false) {
        for (int spot; (spot = solver_next_safe(solver)) != NO_SPOT;)
            open_spot(generator, spot);
        if (solver->unknown == 0)
            return untouched;
        budget_spend(generator->budget, UNITS_A_REPAIR);
        solver->counts_mines = false; /* Repairs have changed the number of mines. */
        if (!repair_frontier(generator) && !break_wall(generator) && !learn_walled_mines(generator))
            return false;
    }
}

static void restore_count(struct generator *generator) {
    while (generator->missing != 0) {
        int cell = pick(generator, generator->field->cells), spot = spot_of(generator, cell);
        bool mine = generator->missing > 0;
        if (generator->mined[spot] != mine &&
            !field_is_near(generator->field, cell, generator->start))
            set_mine(generator, spot, mine);
    }
}

static bool try_board(struct generator *generator) {
    struct field *field = generator->field;
    field_scatter(field, generator->start, generator->rng);
    for (int cell = 0; cell < field->cells; cell++)
        generator->mined[spot_of(generator, cell)] = field->mined[cell];
    for (int pass = 0; pass < PASSES_A_BOARD; pass++) {
        if (!budget_spend(generator->budget, (int64_t)field->cells * UNITS_A_CELL))
            return false;
        bool solved = solve_and_repair(generator);
        solver_charge(&generator->solver, generator->budget);
        if (solved) {
            for (int cell = 0; cell < field->cells; cell++)
                field->mined[cell] = generator->mined[spot_of(generator, cell)];
            return true;
        }
        restore_count(generator);
    }
    return false;
}

bool generator_lay_no_guess(struct field *field, int start, struct rng *rng,
                            struct budget *budget) {
    if (field_is_narrow(field))
        return narrow_lay_no_guess(field, start, rng);
    struct budget share = budget_share(budget, MOST_WORK_MS * BUDGET_UNITS_A_MS);
    struct generator generator = {.field = field, .start = start, .rng = rng, .budget = &share};
    solver_init(&generator.solver, field->width, field->height);
    generator.mined = alloc_zeroed((size_t)generator.solver.size, sizeof *generator.mined);
    generator.frontier.spots = alloc_zeroed((size_t)field->cells, sizeof(uint16_t));
    bool laid = false;
    for (int boards = 0; !laid && boards < MOST_BOARDS && budget_spend(&share, 0); boards++)
        laid = try_board(&generator);
    budget_return(budget, &share);
    free(generator.frontier.spots);
    free(generator.mined);
    solver_free(&generator.solver);
    return laid;
}
