/* Looks ever farther around a cell until the numbers there prove it, then drops them one by one,
 * farthest first, while the rest still do.
 */
#include "games/minesweeper/proof.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { SPOTS_A_UNIT = 3, UNITS_A_GATHERED_SPOT = 1 };

struct prover {
    const struct analysis *analysis;
    struct solver solver;
    struct odds odds;
    struct budget *budget;
};

static int distance(const struct solver *solver, int a, int b) {
    int dx = abs(solver_x(solver, a) - solver_x(solver, b));
    int dy = abs(solver_y(solver, a) - solver_y(solver, b));
    return dx > dy ? dx : dy;
}

static bool is_clue(const struct analysis *analysis, int spot) {
    if (!shows_number(analysis->shown[spot]))
        return false;
    for (int i = 0; i < 8; i++)
        if (analysis_is_covered(analysis, spot + analysis->solver.around[i]))
            return true;
    return false;
}

static struct proof gather(const struct analysis *analysis, int target, int radius, bool by_count) {
    const struct solver *solver = &analysis->solver;
    struct proof proof = {target, alloc_zeroed((size_t)solver->size, sizeof(bool)), 0, by_count};
    for (int spot = 0; spot < solver->size; spot++) {
        proof.used[spot] = is_clue(analysis, spot) && distance(solver, spot, target) <= radius;
        proof.numbers += proof.used[spot];
    }
    return proof;
}

/* Whether a mine on the cell leaves no layout. */
static bool holds(struct prover *prover, const struct proof *proof) {
    if (!budget_spend(prover->budget, prover->solver.size / SPOTS_A_UNIT))
        return false;
    analysis_load(prover->analysis, proof->used, proof->by_count, &prover->solver);
    solver_settle(&prover->solver, proof->spot, true);
    return !odds_compute(&prover->odds, &prover->solver, prover->budget);
}

static void trim(struct prover *prover, struct proof *proof, int radius) {
    for (int ring = radius; ring >= 1 && budget_spend(prover->budget, 0); ring--)
        for (int spot = 0; spot < prover->solver.size; spot++) {
            if (!proof->used[spot] || distance(&prover->solver, spot, proof->spot) != ring)
                continue;
            proof->used[spot] = false;
            if (holds(prover, proof))
                proof->numbers--;
            else
                proof->used[spot] = true;
        }
}

/* `used` is NULL if there is none within the radius. */
static struct proof shortest_within(struct prover *prover, const int *candidates, int count,
                                    int radius) {
    struct proof best = {0};
    for (int i = 0; i < count && best.numbers != 1; i++) {
        struct proof proof = gather(prover->analysis, candidates[i], radius, false);
        budget_spend(prover->budget, (int64_t)prover->solver.size * UNITS_A_GATHERED_SPOT);
        if (holds(prover, &proof)) {
            trim(prover, &proof, radius);
            if (!best.used || proof.numbers < best.numbers) {
                free(best.used);
                best = proof;
                continue;
            }
        }
        free(proof.used);
    }
    return best;
}

struct proof proof_find(const struct analysis *analysis, const int *candidates, int count,
                        struct budget *budget) {
    struct prover prover = {.analysis = analysis, .budget = budget};
    int width = analysis->solver.width, height = analysis->solver.height;
    int span = width > height ? width : height;
    solver_init(&prover.solver, width, height);
    struct proof proof = {0};
    for (int radius = 2; !proof.used && radius < 2 * span; radius *= 2)
        proof = shortest_within(&prover, candidates, count, radius);
    if (!proof.used) {
        proof = gather(analysis, candidates[0], span, true);
        trim(&prover, &proof, span);
    }
    odds_free(&prover.odds);
    solver_free(&prover.solver);
    return proof;
}
