/* Deduction from what a player sees: it is told the number of each cell that is opened, and never
 * where a mine is. Its rules are one number alone, two numbers that overlap, and the count of
 * mines.
 *
 * A spot is an index into the board with a rim of one cell around it, so no step needs a bounds
 * check.
 */
#ifndef MINESWEEPER_SOLVER_H
#define MINESWEEPER_SOLVER_H

#include "base/budget.h"

enum { NO_SPOT = -1, ANY_MINES = -1 };

enum knowledge {
    KNOWN_RIM,
    KNOWN_NOTHING,
    KNOWN_SAFE, /* Proved, and still covered. */
    KNOWN_MINE,
    KNOWN_OPEN
};

struct spot {
    uint8_t known;
    uint8_t unknowns; /* Of a number: bit i is set while its neighbour at around[i] is unknown. */
    int8_t needs;     /* Of a number: the mines among those. */
    uint8_t queued;
};

struct spot_stack {
    uint16_t *spots;
    int count;
};

struct solver {
    int width, height, stride, size;
    int around[8]; /* around[7 - i] is the opposite of around[i]. */
    struct spot *spots;
    int unknown, mines_left;
    bool counts_mines;
    bool contradicted; /* No layout fits what it was told. */
    /* Numbers that each rule has yet to look at, and cells proved safe. */
    struct spot_stack singles, pairs, safe;
    int64_t units_owed; /* Work that solver_charge() has yet to spend. */
};

/* Call solver_reset() next. */
void solver_init(struct solver *solver, int width, int height);
void solver_free(struct solver *solver);
/* Covers every cell. With ANY_MINES, the count proves nothing. */
void solver_reset(struct solver *solver, int mines);
/* Between two solvers of one size. */
void solver_copy(struct solver *to, const struct solver *from);

static inline int solver_spot(const struct solver *solver, int x, int y) {
    return (y + 1) * solver->stride + x + 1;
}

static inline int solver_x(const struct solver *solver, int spot) {
    return spot % solver->stride - 1;
}

static inline int solver_y(const struct solver *solver, int spot) {
    return spot / solver->stride - 1;
}

/* Covered, and not known to be a mine. */
static inline bool solver_is_covered(const struct solver *solver, int spot) {
    return solver->spots[spot].known == KNOWN_NOTHING || solver->spots[spot].known == KNOWN_SAFE;
}

static inline int count_bits(unsigned byte) {
    byte -= byte >> 1 & 0x55;
    byte = (byte & 0x33) + (byte >> 2 & 0x33);
    return (int)((byte + (byte >> 4)) & 0x0f);
}

/* A quicker way to open or settle an unknown cell, while no number has been told. */
static inline void solver_place(struct solver *solver, int spot, enum knowledge known) {
    solver->spots[spot].known = (uint8_t)known;
    solver->unknown--;
    solver->mines_left -= known == KNOWN_MINE;
}

void solver_open(struct solver *solver, int spot, int number);
/* Settles an unknown cell. */
void solver_settle(struct solver *solver, int spot, bool mine);
/* The numbers around an unknown cell have each changed by `change`. */
void solver_renumber(struct solver *solver, int spot, int change);

/* A covered cell that the rules prove safe, each once; NO_SPOT when they are stuck. */
int solver_next_safe(struct solver *solver);
/* Applies the rules until they prove no more. `safe` lists what they found, simplest first. */
void solver_deduce(struct solver *solver);
/* The same, but false if the budget ends first. A later call goes on from there. */
bool solver_deduce_within(struct solver *solver, struct budget *budget);
/* Spends what it has done since the last call. False as for budget_spend(). */
bool solver_charge(struct solver *solver, struct budget *budget);

#endif
