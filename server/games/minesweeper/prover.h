/* Keeps up with a board in play, and proves what its open cells allow. Each call works only on what
 * has changed since the last. Like the solver, it is never told where a covered mine is.
 */
#ifndef MINESWEEPER_PROVER_H
#define MINESWEEPER_PROVER_H

#include "games/minesweeper/solver.h"

struct prover {
    struct solver solver; /* Tell it of opened cells, and take proved ones from its `safe`. */
    uint8_t *counted;     /* By spot: a number's unknowns, when their layouts were last counted. */
};

void prover_init(struct prover *prover, int width, int height, int mines);
void prover_free(struct prover *prover);

/* Where the budget ends it proves less, and the next call goes on from there. */
void prover_run(struct prover *prover, struct budget *budget);

#endif
