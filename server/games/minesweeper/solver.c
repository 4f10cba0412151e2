#include "games/minesweeper/solver.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { QUEUED_SINGLE = 1, QUEUED_PAIR = 2 };
enum { UNITS_A_NUMBER = 2, UNITS_A_SETTLING = 5, UNITS_A_PAIRING = 14, SPOTS_A_UNIT = 4 };

/* A neighbourhood is 8 bits, in reading order. These are its cells that also touch a cell from
 * 2 before to 2 after its centre, along each axis. */
static const uint8_t shared_columns[5] = {0x29, 0x6b, 0xff, 0xd6, 0x94};
static const uint8_t shared_rows[5] = {0x07, 0x1f, 0xff, 0xf8, 0xe0};

void solver_init(struct solver *solver, int width, int height) {
    int stride = width + 2;
    *solver = (struct solver){
        .width = width,
        .height = height,
        .stride = stride,
        .size = stride * (height + 2),
        .around = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1},
    };
    size_t size = (size_t)solver->size;
    solver->spots = alloc_zeroed(size, sizeof *solver->spots);
    solver->singles.spots = alloc_zeroed(size, sizeof(uint16_t));
    solver->pairs.spots = alloc_zeroed(size, sizeof(uint16_t));
    solver->safe.spots = alloc_zeroed(size, sizeof(uint16_t));
}

void solver_free(struct solver *solver) {
    free(solver->spots);
    free(solver->singles.spots);
    free(solver->pairs.spots);
    free(solver->safe.spots);
}

void solver_reset(struct solver *solver, int mines) {
    for (int y = 0; y < solver->height; y++)
        for (int x = 0; x < solver->width; x++)
            solver->spots[solver_spot(solver, x, y)] = (struct spot){.known = KNOWN_NOTHING};
    solver->unknown = solver->width * solver->height;
    solver->mines_left = mines;
    solver->counts_mines = mines != ANY_MINES;
    solver->contradicted = false;
    solver->units_owed += solver->size / SPOTS_A_UNIT;
    solver->singles.count = solver->pairs.count = solver->safe.count = 0;
}

static void copy_stack(struct spot_stack *to, const struct spot_stack *from) {
    to->count = from->count;
    memcpy(to->spots, from->spots, (size_t)from->count * sizeof(uint16_t));
}

void solver_copy(struct solver *to, const struct solver *from) {
    memcpy(to->spots, from->spots, (size_t)from->size * sizeof *from->spots);
    to->unknown = from->unknown;
    to->mines_left = from->mines_left;
    to->counts_mines = from->counts_mines;
    to->contradicted = from->contradicted;
    copy_stack(&to->singles, &from->singles);
    copy_stack(&to->pairs, &from->pairs);
    copy_stack(&to->safe, &from->safe);
}

static void enqueue(struct solver *solver, struct spot_stack *stack, int spot, uint8_t bit) {
    if (solver->spots[spot].queued & bit)
        return;
    solver->spots[spot].queued |= bit;
    stack->spots[stack->count++] = (uint16_t)spot;
}

static int dequeue(struct solver *solver, struct spot_stack *stack, uint8_t bit) {
    int spot = stack->spots[--stack->count];
    solver->spots[spot].queued &= (uint8_t)~bit;
    return spot;
}

/* Takes `mines` off each number beside an unknown cell, and the cell too once it is `settled`. */
static void update_numbers(struct solver *solver, int spot, int mines, bool settled) {
    for (int i = 0; i < 8; i++) {
        int next = spot + solver->around[i];
        struct spot *number = &solver->spots[next];
        if (!number->unknowns)
            continue;
        if (settled)
            number->unknowns &= (uint8_t) ~(0x80 >> i);
        number->needs = (int8_t)(number->needs - mines);
        enqueue(solver, &solver->singles, next, QUEUED_SINGLE);
    }
}

void solver_settle(struct solver *solver, int spot, bool mine) {
    solver->spots[spot].known = mine ? KNOWN_MINE : KNOWN_SAFE;
    solver->unknown--;
    solver->mines_left -= mine;
    solver->units_owed += UNITS_A_SETTLING;
    if (!mine)
        solver->safe.spots[solver->safe.count++] = (uint16_t)spot;
    update_numbers(solver, spot, mine, true);
}

void solver_renumber(struct solver *solver, int spot, int change) {
    update_numbers(solver, spot, -change, false);
}

void solver_open(struct solver *solver, int spot, int number) {
    struct spot *opened = &solver->spots[spot];
    if (opened->known == KNOWN_NOTHING) {
        solver->unknown--;
        update_numbers(solver, spot, 0, true);
    }
    opened->known = KNOWN_OPEN;
    solver->units_owed += UNITS_A_NUMBER;
    unsigned unknowns = 0;
    for (int i = 0; i < 8; i++) {
        int known = solver->spots[spot + solver->around[i]].known;
        unknowns |= (unsigned)(known == KNOWN_NOTHING) << i;
        number -= known == KNOWN_MINE;
    }
    opened->unknowns = (uint8_t)unknowns;
    opened->needs = (int8_t)number;
    if (unknowns || number)
        enqueue(solver, &solver->singles, spot, QUEUED_SINGLE);
}

static void settle_around(struct solver *solver, int spot, unsigned cells, bool mine) {
    for (; cells; cells &= cells - 1)
        solver_settle(solver, spot + solver->around[__builtin_ctz(cells)], mine);
}

static void apply_single(struct solver *solver, int spot) {
    struct spot number = solver->spots[spot];
    int unknown = count_bits(number.unknowns);
    if (number.needs < 0 || number.needs > unknown)
        solver->contradicted = true;
    else if (number.needs == 0 || number.needs == unknown)
        settle_around(solver, spot, number.unknowns, number.needs > 0);
    else
        enqueue(solver, &solver->pairs, spot, QUEUED_PAIR);
}

/* If one number needs as many more mines than another as it has cells of its own, those are mines
 * and the other's own cells are safe. */
static bool apply_pair(struct solver *solver, int first, int dx, int dy) {
    int second = first + dy * solver->stride + dx;
    if (second < 0 || second >= solver->size || !solver->spots[second].unknowns)
        return false;
    struct spot a = solver->spots[first], b = solver->spots[second];
    unsigned only_a = a.unknowns & ~(unsigned)(shared_columns[2 + dx] & shared_rows[2 + dy]);
    unsigned only_b = b.unknowns & ~(unsigned)(shared_columns[2 - dx] & shared_rows[2 - dy]);
    if (only_a == a.unknowns || !(only_a | only_b))
        return false;
    bool a_has_mines = a.needs - b.needs == count_bits(only_a);
    if (!a_has_mines && b.needs - a.needs != count_bits(only_b))
        return false;
    settle_around(solver, first, only_a, a_has_mines);
    settle_around(solver, second, only_b, !a_has_mines);
    return true;
}

static void apply_pairs(struct solver *solver, int spot) {
    if (!solver->spots[spot].unknowns)
        return;
    solver->units_owed += UNITS_A_PAIRING;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            if (apply_pair(solver, spot, dx, dy)) {
                enqueue(solver, &solver->singles, spot, QUEUED_SINGLE);
                return;
            }
}

static bool apply_count(struct solver *solver) {
    if (!solver->counts_mines)
        return false;
    if (solver->mines_left < 0 || solver->mines_left > solver->unknown)
        solver->contradicted = true;
    bool mines = solver->mines_left > 0;
    if (solver->unknown == 0 || solver->mines_left != (mines ? solver->unknown : 0))
        return false;
    for (int spot = 0; spot < solver->size; spot++)
        if (solver->spots[spot].known == KNOWN_NOTHING)
            solver_settle(solver, spot, mines);
    return true;
}

/* Tries the simplest rule that has work left. False when none has. */
static bool step(struct solver *solver) {
    if (solver->contradicted)
        return false;
    if (solver->singles.count > 0)
        apply_single(solver, dequeue(solver, &solver->singles, QUEUED_SINGLE));
    else if (solver->pairs.count > 0)
        apply_pairs(solver, dequeue(solver, &solver->pairs, QUEUED_PAIR));
    else
        return apply_count(solver);
    return true;
}

int solver_next_safe(struct solver *solver) {
    do {
        while (solver->safe.count > 0) {
            int spot = solver->safe.spots[--solver->safe.count];
            if (solver->spots[spot].known == KNOWN_SAFE)
                return spot;
        }
    } while (step(solver));
    return NO_SPOT;
}

void solver_deduce(struct solver *solver) {
    while (step(solver))
        continue;
}

bool solver_deduce_within(struct solver *solver, struct budget *budget) {
    while (solver_charge(solver, budget))
        if (!step(solver))
            return true;
    return false;
}

bool solver_charge(struct solver *solver, struct budget *budget) {
    int64_t units = solver->units_owed;
    solver->units_owed = 0;
    return budget_spend(budget, units);
}
