/* Counts the layouts of each connected part of the frontier, without listing them.
 *
 * A part's cells are decided one at a time. Partial layouts that leave every number with the same
 * need, and hold as many mines, merge into one node, so the work grows with the frontier's width
 * rather than its length.
 */
#ifndef MINESWEEPER_CENSUS_H
#define MINESWEEPER_CENSUS_H

#include "base/budget.h"
#include "games/minesweeper/solver.h"

struct census_node {
    uint64_t needs; /* Three bits for each number that is partly decided. */
    double ways;    /* Partial layouts that lead here. */
    double onward;  /* The weight of everything that can follow. */
    int mines, bucket;
    int next[2]; /* If the next cell is safe, or a mine; negative where that breaks a number. */
};

struct census_part {
    int first_cell, cell_count;
    /* The nodes of whole layouts, one for each count of mines. None if no layout fits. */
    int first_end, end_count;
    int least_mines, most_mines;
};

struct census {
    struct census_part *parts;
    int part_count;
    int counted_cells;
    bool complete; /* False if a part was too large, and was left out. */
    struct census_node *nodes;

    int node_count, node_capacity;
    int *cells, *first_nodes; /* Each counted cell, and the first node that decides it. */
    int *buckets, *active;
    struct census_mark *marks;
};

void census_init(struct census *census, int spots);
void census_free(struct census *census);

/* The solver must have deduced all that it can. */
void census_take(struct census *census, const struct solver *solver, struct budget *budget);
/* Sets the risk of a part's cells, once the caller has set `onward` in its ends. */
void census_spread(struct census *census, const struct census_part *part, double *risks);

/* The share of `mine` in two weights: exactly 0 or 1 only if the other side is impossible. */
double census_chance(double mine, double safe);

#endif
