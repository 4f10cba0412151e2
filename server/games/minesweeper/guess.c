/* The safest cell is not always the best: it may tell nothing, and force another guess. So each of
 * the safer cells is tried with every number that it could show, and scored by the chance of
 * surviving both it and the move after.
 */
#include "games/minesweeper/guess.h"

#include <math.h>

enum { MOST_ON_FRONTIER = 10, MOST_OUTSIDE = 6 };

#define LEAST_RELATIVE_SAFETY 0.88
#define PROGRESS_BONUS 0.05 /* For a guess after which a cell is safe. */
#define BLIND_PENALTY 0.9   /* For a cell whose number is known beforehand. */

/* The candidates with the lowest keys, in order. */
struct shortlist {
    int count, capacity;
    struct candidate {
        int spot;
        double key;
    } entries[MOST_ON_FRONTIER];
};

struct trial {
    struct solver solver;
    struct odds odds;
};

static void shortlist_offer(struct shortlist *list, int spot, double key) {
    if (list->count == list->capacity && key >= list->entries[list->count - 1].key)
        return;
    int at = list->count < list->capacity ? list->count++ : list->count - 1;
    for (; at > 0 && list->entries[at - 1].key > key; at--)
        list->entries[at] = list->entries[at - 1];
    list->entries[at] = (struct candidate){spot, key};
}

static bool is_on_frontier(const struct solver *solver, int spot) {
    for (int i = 0; i < 8; i++)
        if (solver->spots[spot + solver->around[i]].unknowns)
            return true;
    return false;
}

/* A number tells more the fewer cells it speaks of, above all of those that no other touches. */
static int vagueness(const struct solver *solver, int spot) {
    int sum = 0;
    for (int i = 0; i < 8; i++) {
        int next = spot + solver->around[i];
        if (solver->spots[next].known == KNOWN_NOTHING)
            sum += is_on_frontier(solver, next) ? 1 : 2;
    }
    return sum;
}

static int count_around(const struct solver *solver, int spot, enum knowledge known) {
    int count = 0;
    for (int i = 0; i < 8; i++)
        count += solver->spots[spot + solver->around[i]].known == known;
    return count;
}

/* Negative if the budget ran out first. */
static double score_guess(const struct solver *solver, const struct odds *odds, int spot,
                          struct trial *trial, struct budget *budget) {
    int least = count_around(solver, spot, KNOWN_MINE), outcomes = 0;
    int most = least + count_around(solver, spot, KNOWN_NOTHING);
    double survival = 0, progress = 0;
    for (int number = least; number <= most; number++) {
        solver_copy(&trial->solver, solver);
        solver_open(&trial->solver, spot, number);
        if (!odds_compute(&trial->odds, &trial->solver, budget))
            continue;
        if (!trial->odds.exact)
            return -1;
        double chance = exp(trial->odds.log_layouts - odds->log_layouts);
        int next = odds_safest(&trial->odds, &trial->solver);
        double next_risk = next == NO_SPOT ? 0 : trial->odds.risks[next];
        survival += chance * (1 - next_risk);
        progress += next_risk == 0 ? chance : 0;
        outcomes++;
    }
    return survival * (1 + PROGRESS_BONUS * progress) * (outcomes > 1 ? 1 : BLIND_PENALTY);
}

int guess_best(const struct solver *solver, const struct odds *odds, struct budget *budget) {
    int best = odds_safest(odds, solver);
    if (best == NO_SPOT || odds->risks[best] == 0 || !odds->exact)
        return best;
    struct shortlist lists[] = {{.capacity = MOST_ON_FRONTIER}, {.capacity = MOST_OUTSIDE}};
    double least_safety = (1 - odds->risks[best]) * LEAST_RELATIVE_SAFETY;
    for (int spot = 0; spot < solver->size; spot++)
        if (solver->spots[spot].known == KNOWN_NOTHING && 1 - odds->risks[spot] >= least_safety)
            shortlist_offer(&lists[!is_on_frontier(solver, spot)], spot,
                            odds->risks[spot] + 1e-6 * vagueness(solver, spot));

    struct trial trial = {0};
    solver_init(&trial.solver, solver->width, solver->height);
    double best_score = 0;
    for (int list = 0; list < 2; list++)
        for (int i = 0; i < lists[list].count && budget_spend(budget, 0); i++) {
            int spot = lists[list].entries[i].spot;
            double safety = 1 - odds->risks[spot];
            if (safety * (1 + PROGRESS_BONUS * safety) <= best_score)
                continue;
            double score = score_guess(solver, odds, spot, &trial, budget);
            if (score > best_score) {
                best_score = score;
                best = spot;
            }
        }
    odds_free(&trial.odds);
    solver_free(&trial.solver);
    return best;
}
