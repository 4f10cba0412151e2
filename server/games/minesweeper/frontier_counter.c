#include "games/minesweeper/frontier_counter.h"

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
    MOST_CELLS_TO_SETTLE = 192,
    UNITS_A_NODE = 4,
    UNITS_AN_ORDERED_CELL = 12
};

#define MOST_WAYS 1e150 /* Keeps every product of weights within a double. */

struct frontier_mark {
    bool seen, has_slot;
    uint8_t unordered, undecided; /* Of a number: bits and a count of its unknown neighbours. */
    uint8_t slot;
};

/* The numbers beside the cell that is being decided. */
struct decision {
    uint64_t fresh_needs; /* Of those that no earlier cell touched. */
    int count, shifts[8], room[8];
    bool counts_mines; /* If not, nodes merge whatever their mines. */
};

void frontier_counter_init(struct frontier_counter *counter, int spots) {
    size_t size = (size_t)spots;
    *counter = (struct frontier_counter){
        .parts = alloc_zeroed(size / 2, sizeof *counter->parts),
        .cells = alloc_zeroed(size, sizeof(int)),
        .first_nodes = alloc_zeroed(size, sizeof(int)),
        .buckets = alloc_zeroed(1 << BUCKET_BITS, sizeof(int)),
        .active = alloc_zeroed(size, sizeof(int)),
        .marks = alloc_zeroed(size, sizeof *counter->marks),
    };
}

void frontier_counter_free(struct frontier_counter *counter) {
    free(counter->parts);
    free(counter->nodes);
    free(counter->cells);
    free(counter->first_nodes);
    free(counter->buckets);
    free(counter->active);
    free(counter->marks);
}

static void activate(struct frontier_counter *counter, const struct solver *solver, int number,
                     int *count) {
    uint8_t unknowns = solver->spots[number].unknowns;
    counter->marks[number] = (struct frontier_mark){
        .seen = true, .unordered = unknowns, .undecided = (uint8_t)count_bits(unknowns)};
    counter->active[(*count)++] = number;
}

/* The active number that is nearest to being done, dropping those that are. */
static int most_urgent(struct frontier_counter *counter, int *count) {
    int best = NO_SPOT, fewest = 9, kept = 0;
    for (int i = 0; i < *count; i++) {
        int number = counter->active[i], left = count_bits(counter->marks[number].unordered);
        if (left == 0)
            continue;
        counter->active[kept++] = number;
        if (left < fewest) {
            fewest = left;
            best = number;
        }
    }
    *count = kept;
    return best;
}

/* Lists the cells that are connected to a number, in an order that keeps few numbers half done. */
static int order_part(struct frontier_counter *counter, const struct solver *solver, int number,
                      int *cells, int most) {
    int count = 0, active = 0;
    activate(counter, solver, number, &active);
    while (count < most && (number = most_urgent(counter, &active)) != NO_SPOT) {
        int cell = number + solver->around[__builtin_ctz(counter->marks[number].unordered)];
        cells[count++] = cell;
        for (int i = 0; i < 8; i++) {
            int beside = cell + solver->around[i];
            if (!solver->spots[beside].unknowns)
                continue;
            if (!counter->marks[beside].seen)
                activate(counter, solver, beside, &active);
            counter->marks[beside].unordered &= (uint8_t) ~(0x80 >> i);
        }
    }
    return count;
}

/* False when more numbers are half done than a node can hold. */
static bool plan_decision(struct frontier_counter *counter, const struct solver *solver, int cell,
                          unsigned *free_slots, struct decision *decision) {
    unsigned released = 0;
    decision->fresh_needs = 0;
    decision->count = 0;
    for (int i = 0; i < 8; i++) {
        int number = cell + solver->around[i];
        if (!solver->spots[number].unknowns)
            continue;
        struct frontier_mark *mark = &counter->marks[number];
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

static int add_node(struct frontier_counter *counter, uint64_t needs, int mines, int bucket) {
    if (counter->node_count == counter->node_capacity) {
        counter->node_capacity = counter->node_capacity ? 2 * counter->node_capacity : 1024;
        counter->nodes =
            alloc_resized(counter->nodes, (size_t)counter->node_capacity, sizeof *counter->nodes);
    }
    counter->nodes[counter->node_count] =
        (struct frontier_node){.needs = needs, .mines = mines, .bucket = bucket, .next = {-1, -1}};
    return counter->node_count++;
}

/* Among the nodes from `first` on. A bucket counts only if its node points back at it, so the
 * table never needs clearing. */
static int find_or_add_node(struct frontier_counter *counter, int first, uint64_t needs,
                            int mines) {
    uint64_t hash = (needs ^ (uint64_t)mines << 40) * UINT64_C(0x9e3779b97f4a7c15);
    for (int bucket = (int)(hash >> (64 - BUCKET_BITS));;
         bucket = (bucket + 1) % (1 << BUCKET_BITS)) {
        int index = counter->buckets[bucket];
        if (index < first || index >= counter->node_count || counter->nodes[index].bucket != bucket)
            return counter->buckets[bucket] = add_node(counter, needs, mines, bucket);
        if (counter->nodes[index].needs == needs && counter->nodes[index].mines == mines)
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
static bool extend(struct frontier_counter *counter, int first, const struct decision *decision) {
    int end = counter->node_count;
    for (int from = first; from < end; from++)
        for (int mine = 0; mine <= 1; mine++) {
            uint64_t needs = counter->nodes[from].needs | decision->fresh_needs;
            if (!decide(decision, mine, &needs))
                continue;
            if (counter->node_count - end == MOST_NODES_A_CELL || counter->node_count >= MOST_NODES)
                return false;
            int mines = decision->counts_mines ? counter->nodes[from].mines + mine : 0;
            int to = find_or_add_node(counter, end, needs, mines);
            counter->nodes[from].next[mine] = to;
            counter->nodes[to].ways += counter->nodes[from].ways;
            if (counter->nodes[to].ways > MOST_WAYS)
                return false;
        }
    return true;
}

/* Decides a part's cells in order, until a bound is passed, and returns how many. Its ends are the
 * nodes that follow the last of those. */
static int decide_cells(struct frontier_counter *counter, const struct solver *solver,
                        struct frontier_part *part, bool counts_mines, struct budget *budget) {
    unsigned free_slots = (1u << SLOTS) - 1;
    struct decision decision = {.counts_mines = counts_mines};
    part->first_end = add_node(counter, 0, 0, -1);
    part->end_count = 1;
    counter->nodes[part->first_end].ways = 1;
    int decided = 0;
    for (; decided < part->cell_count; decided++) {
        int i = part->first_cell + decided;
        counter->first_nodes[i] = part->first_end;
        if (!budget_spend(budget, (int64_t)(part->end_count + 1) * UNITS_A_NODE) ||
            !plan_decision(counter, solver, counter->cells[i], &free_slots, &decision) ||
            !extend(counter, part->first_end, &decision))
            break;
        part->first_end += part->end_count;
        part->end_count = counter->node_count - part->first_end;
    }
    return decided;
}

static bool count_part(struct frontier_counter *counter, const struct solver *solver,
                       struct frontier_part *part, struct budget *budget) {
    if (counter->node_count >= MOST_NODES ||
        decide_cells(counter, solver, part, true, budget) < part->cell_count)
        return false;
    part->least_mines = part->cell_count;
    for (int end = part->first_end; end < counter->node_count; end++) {
        int mines = counter->nodes[end].mines;
        part->least_mines = mines < part->least_mines ? mines : part->least_mines;
        part->most_mines = mines > part->most_mines ? mines : part->most_mines;
    }
    return true;
}

void frontier_counter_run(struct frontier_counter *counter, const struct solver *solver,
                          struct budget *budget) {
    memset(counter->marks, 0, (size_t)solver->size * sizeof *counter->marks);
    counter->part_count = counter->counted_cells = counter->node_count = 0;
    counter->complete = true;
    for (int spot = 0; spot < solver->size; spot++) {
        if (!solver->spots[spot].unknowns || counter->marks[spot].seen)
            continue;
        struct frontier_part part = {.first_cell = counter->counted_cells};
        part.cell_count =
            order_part(counter, solver, spot, counter->cells + part.first_cell, solver->size);
        int nodes_before = counter->node_count;
        if (count_part(counter, solver, &part, budget)) {
            counter->parts[counter->part_count++] = part;
            counter->counted_cells += part.cell_count;
        } else {
            counter->node_count = nodes_before;
            counter->complete = false;
        }
    }
}

double frontier_counter_chance(double mine, double safe) {
    const double least = 1e-12;
    if (mine == 0 || safe == 0)
        return mine > 0;
    return fmin(fmax(mine / (mine + safe), least), 1 - least);
}

/* The risk of the cell that is decided `index`th, by the nodes before `end`. */
static double weigh_cell(struct frontier_counter *counter, int index, int end) {
    double weights[2] = {0, 0};
    for (int at = counter->first_nodes[index]; at < end; at++) {
        struct frontier_node *node = &counter->nodes[at];
        for (int mine = 0; mine <= 1; mine++) {
            double onward = node->next[mine] < 0 ? 0 : counter->nodes[node->next[mine]].onward;
            node->onward += onward;
            weights[mine] += node->ways * onward;
        }
    }
    return frontier_counter_chance(weights[1], weights[0]);
}

void frontier_counter_spread(struct frontier_counter *counter, const struct frontier_part *part,
                             double *risks) {
    int end = part->first_end;
    for (int i = part->first_cell + part->cell_count; i-- > part->first_cell;) {
        risks[counter->cells[i]] = weigh_cell(counter, i, end);
        end = counter->first_nodes[i];
    }
}

int frontier_counter_settle(struct frontier_counter *counter, struct solver *solver, int number,
                            struct budget *budget) {
    struct frontier_part part = {
        .cell_count = order_part(counter, solver, number, counter->cells, MOST_CELLS_TO_SETTLE)};
    budget_spend(budget, (int64_t)part.cell_count * UNITS_AN_ORDERED_CELL);
    counter->node_count = 0;
    int decided = decide_cells(counter, solver, &part, false, budget);
    /* Taking every end to be possible only allows more layouts, so what holds in all is proved. */
    for (int i = 0; i < part.end_count; i++)
        counter->nodes[part.first_end + i].onward = 1;
    for (int i = decided, end = part.first_end; i-- > 0; end = counter->first_nodes[i]) {
        double risk = weigh_cell(counter, i, end);
        if (risk == 0 || risk == 1)
            solver_settle(solver, counter->cells[i], risk == 1);
    }
    for (int i = 0; i < part.cell_count; i++)
        for (int side = 0; side < 8; side++)
            counter->marks[counter->cells[i] + solver->around[side]].seen = false;
    return part.cell_count;
}
