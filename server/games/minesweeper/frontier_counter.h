/* Counts the layouts of each connected part of the frontier, without listing them.
 *
 * A part's cells are decided one at a time. Partial layouts that leave every number with the same
 * need, and hold as many mines, merge into one node, so the work grows with the frontier's width
 * rather than its length.
 */
#ifndef MINESWEEPER_FRONTIER_COUNTER_H
#define MINESWEEPER_FRONTIER_COUNTER_H

#include "base/budget.h"
#include "games/minesweeper/solver.h"

struct frontier_node {
    uint64_t needs; /* Three bits for each number that is partly decided. */
    double ways;    /* Partial layouts that lead here. */
    double onward;  /* The weight of everything that can follow. */
    int mines, bucket;
    int next[2]; /* If the next cell is safe, or a mine; negative where that breaks a number. */
};

struct frontier_part {
    int first_cell, cell_count;
    /* The nodes of whole layouts, one for each count of mines. None if no layout fits. */
    int first_end, end_count;
    int least_mines, most_mines;
};

struct frontier_counter {
    struct frontier_part *parts;
    int part_count;
    int counted_cells;
    bool complete; /* False if a part was too large, and was left out. */
    struct frontier_node *nodes;

    int node_count, node_capacity;
    int *cells, *first_nodes; /* Each counted cell, and the first node that decides it. */
    int *buckets, *active;
    struct frontier_mark *marks;
};

void frontier_counter_init(struct frontier_counter *counter, int spots);
void frontier_counter_free(struct frontier_counter *counter);

/* The solver must have deduced all that it can. */
void frontier_counter_run(struct frontier_counter *counter, const struct solver *solver,
                          struct budget *budget);
/* Sets the risk of a part's cells, once the caller has set `onward` in its ends. */
void frontier_counter_spread(struct frontier_counter *counter, const struct frontier_part *part,
                             double *risks);

/* Settles what the numbers around this one prove together, whatever the count of mines. In a part
 * that is too long or tangled, it goes by the nearer ones. The solver must have deduced all that it
 * can. Returns how many cells it looked at, which are the first of `cells`. Not for a counter that
 * has been run. */
int frontier_counter_settle(struct frontier_counter *counter, struct solver *solver, int number,
                            struct budget *budget);

/* The share of `mine` in two weights: exactly 0 or 1 only if the other side is impossible. */
double frontier_counter_chance(double mine, double safe);

#endif
