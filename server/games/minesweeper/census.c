#include "games/minesweeper/census.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEED_BITS = 3, /* After deduction, a number needs fewer than its eight neighbours. */
    NEED_MASK = 7,
    SLOTS = 21,
    BUCKET_BITS = 14,
    MOST_NODES_A_CELL = 1 << (BUCKET_BITS - 1),
    MOST_NODES = 1 << 19,
    UNITS_A_NODE = 4
};

#define MOST_WAYS 1e150 /* Keeps every product of weights within a double. */

struct census_mark {
    bool seen, has_slot;
    uint8_t unordered, undecided; /* Of a number: bits and a count of its unknown neighbours. */
    uint8_t slot;
};

/* The numbers beside the cell that is being decided. */
struct decision {
    uint64_t fresh_needs; /* Of those that no earlier cell touched. */
    int count, shifts[8], room[8];
};

void census_init(struct census *census, int spots) {
    size_t size = (size_t)spots;
    *census = (struct census){
        .parts = alloc_zeroed(size / 2, sizeof *census->parts),
        .cells = alloc_zeroed(size, sizeof(int)),
        .first_nodes = alloc_zeroed(size, sizeof(int)),
        .buckets = alloc_zeroed(1 << BUCKET_BITS, sizeof(int)),
        .active = alloc_zeroed(size, sizeof(int)),
        .marks = alloc_zeroed(size, sizeof *census->marks),
    };
}

void census_free(struct census *census) {
    free(census->parts);
    free(census->nodes);
    free(census->cells);
    free(census->first_nodes);
    free(census->buckets);
    free(census->active);
    free(census->marks);
}

static void activate(struct census *census, const struct solver *solver, int number, int *count) {
    uint8_t unknowns = solver->spots[number].unknowns;
    census->marks[number] = (struct census_mark){
        .seen = true, .unordered = unknowns, .undecided = (uint8_t)count_bits(unknowns)};
    census->active[(*count)++] = number;
}

/* The active number that is nearest to being done, dropping those that are. */
static int most_urgent(struct census *census, int *count) {
    int best = NO_SPOT, fewest = 9, kept = 0;
    for (int i = 0; i < *count; i++) {
        int number = census->active[i], left = count_bits(census->marks[number].unordered);
        if (left == 0)
            continue;
        census->active[kept++] = number;
        if (left < fewest) {
            fewest = left;
            best = number;
        }
    }
    *count = kept;
    return best;
}

/* Lists the cells that are connected to a number, in an order that keeps few numbers half done. */
static int order_part(struct census *census, const struct solver *solver, int number, int *cells) {
    int count = 0, active = 0;
    activate(census, solver, number, &active);
    while ((number = most_urgent(census, &active)) != NO_SPOT) {
        int cell = number + solver->around[__builtin_ctz(census->marks[number].unordered)];
        cells[count++] = cell;
        for (int i = 0; i < 8; i++) {
            int beside = cell + solver->around[i];
            if (!solver->spots[beside].unknowns)
                continue;
            if (!census->marks[beside].seen)
                activate(census, solver, beside, &active);
            census->marks[beside].unordered &= (uint8_t) ~(0x80 >> i);
        }
    }
    return count;
}

/* False when more numbers are half done than a node can hold. */
static bool plan_decision(struct census *census, const struct solver *solver, int cell,
                          unsigned *free_slots, struct decision *decision) {
    unsigned released = 0;
    decision->fresh_needs = 0;
    decision->count = 0;
    for (int i = 0; i < 8; i++) {
        int number = cell + solver->around[i];
        if (!solver->spots[number].unknowns)
            continue;
        struct census_mark *mark = &census->marks[number];
        if (!mark->has_slot) {
            if (!*free_slots)
                return false;
            mark->has_slot = true;
            mark->slot = (uint8_t)__builtin_ctz(*free_slots);
            *free_slots &= *free_slots - 1;
            decision->fresh_needs |= (uint64_t)solver->spots[number].needs
                                     << (mark->slot * NEED_BITS);
        }
        decision->shifts[decision->count] = mark->slot * NEED_BITS;
        decision->room[decision->count++] = --mark->undecided;
        if (mark->undecided == 0)
            released |= 1u << mark->slot;
    }
    *free_slots |= released;
    return true;
}

static int add_node(struct census *census, uint64_t needs, int mines, int bucket) {
    if (census->node_count == census->node_capacity) {
        census->node_capacity = census->node_capacity ? 2 * census->node_capacity : 1024;
        census->nodes =
            alloc_resized(census->nodes, (size_t)census->node_capacity, sizeof *census->nodes);
    }
    census->nodes[census->node_count] =
        (struct census_node){.needs = needs, .mines = mines, .bucket = bucket, .next = {-1, -1}};
    return census->node_count++;
}

/* Among the nodes from `first` on. A bucket counts only if its node points back at it, so the
 * table never needs clearing. */
static int find_or_add_node(struct census *census, int first, uint64_t needs, int mines) {
    uint64_t hash = (needs ^ (uint64_t)mines << 40) * UINT64_C(0x9e3779b97f4a7c15);
    for (int bucket = (int)(hash >> (64 - BUCKET_BITS));;
         bucket = (bucket + 1) % (1 << BUCKET_BITS)) {
        int index = census->buckets[bucket];
        if (index < first || index >= census->node_count || census->nodes[index].bucket != bucket)
            return census->buckets[bucket] = add_node(census, needs, mines, bucket);
        if (census->nodes[index].needs == needs && census->nodes[index].mines == mines)
            return index;
    }
}

static bool decide(const struct decision *decision, int mine, uint64_t *needs) {
    for (int i = 0; i < decision->count; i++) {
        int need = (int)(*needs >> decision->shifts[i] & NEED_MASK) - mine;
        if (need < 0 || need > decision->room[i])
            return false;
        *needs -= (uint64_t)mine << decision->shifts[i];
    }
    return true;
}

/* Decides a cell both ways for each node from `first` on. False when that passes a bound. */
static bool extend(struct census *census, int first, const struct decision *decision) {
    int end = census->node_count;
    for (int from = first; from < end; from++)
        for (int mine = 0; mine <= 1; mine++) {
            uint64_t needs = census->nodes[from].needs | decision->fresh_needs;
            if (!decide(decision, mine, &needs))
                continue;
            if (census->node_count - end == MOST_NODES_A_CELL || census->node_count >= MOST_NODES)
                return false;
            int to = find_or_add_node(census, end, needs, census->nodes[from].mines + mine);
            census->nodes[from].next[mine] = to;
            census->nodes[to].ways += census->nodes[from].ways;
            if (census->nodes[to].ways > MOST_WAYS)
                return false;
        }
    return true;
}

static bool count_part(struct census *census, const struct solver *solver, struct census_part *part,
                       struct budget *budget) {
    if (census->node_count >= MOST_NODES)
        return false;
    unsigned free_slots = (1u << SLOTS) - 1;
    int first = add_node(census, 0, 0, -1);
    census->nodes[first].ways = 1;
    for (int i = part->first_cell; i < part->first_cell + part->cell_count; i++) {
        struct decision decision;
        int end = census->node_count;
        census->first_nodes[i] = first;
        if (!budget_spend(budget, (int64_t)(end - first + 1) * UNITS_A_NODE) ||
            !plan_decision(census, solver, census->cells[i], &free_slots, &decision) ||
            !extend(census, first, &decision))
            return false;
        first = end;
    }
    part->first_end = first;
    part->end_count = census->node_count - first;
    part->least_mines = part->cell_count;
    for (int end = first; end < census->node_count; end++) {
        int mines = census->nodes[end].mines;
        part->least_mines = mines < part->least_mines ? mines : part->least_mines;
        part->most_mines = mines > part->most_mines ? mines : part->most_mines;
    }
    return true;
}

void census_take(struct census *census, const struct solver *solver, struct budget *budget) {
    memset(census->marks, 0, (size_t)solver->size * sizeof *census->marks);
    census->part_count = census->counted_cells = census->node_count = 0;
    census->complete = true;
    for (int spot = 0; spot < solver->size; spot++) {
        if (!solver->spots[spot].unknowns || census->marks[spot].seen)
            continue;
        struct census_part part = {.first_cell = census->counted_cells};
        part.cell_count = order_part(census, solver, spot, census->cells + part.first_cell);
        int nodes_before = census->node_count;
        if (count_part(census, solver, &part, budget)) {
            census->parts[census->part_count++] = part;
            census->counted_cells += part.cell_count;
        } else {
            census->node_count = nodes_before;
            census->complete = false;
        }
    }
}

double census_chance(double mine, double safe) {
    const double least = 1e-12;
    if (mine == 0 || safe == 0)
        return mine > 0;
    return fmin(fmax(mine / (mine + safe), least), 1 - least);
}

void census_spread(struct census *census, const struct census_part *part, double *risks) {
    int end = part->first_end;
    for (int i = part->first_cell + part->cell_count; i-- > part->first_cell;) {
        double weights[2] = {0, 0};
        for (int index = census->first_nodes[i]; index < end; index++) {
            struct census_node *node = &census->nodes[index];
            for (int mine = 0; mine <= 1; mine++) {
                double onward = node->next[mine] < 0 ? 0 : census->nodes[node->next[mine]].onward;
                node->onward += onward;
                weights[mine] += node->ways * onward;
            }
        }
        risks[census->cells[i]] = census_chance(weights[1], weights[0]);
        end = census->first_nodes[i];
    }
}
