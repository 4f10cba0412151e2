#include "games/minesweeper/coach.h"

#include "base/json_read.h"
#include "games/minesweeper/guess.h"
#include "games/minesweeper/moves.h"
#include "games/minesweeper/proof.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_HINT_CANDIDATES = 24, CERTAIN = 1000, UNITS_A_REVIEWED_SPOT = 20 };

/* In thousandths, never rounded to a certainty. */
static int risk_at(const struct sight *sight, int spot) {
    double risk = sight->odds.risks[spot];
    if (risk == 0 || risk == 1)
        return (int)risk * CERTAIN;
    return (int)fmin(fmax(round(risk * CERTAIN), 1), CERTAIN - 1);
}

static json_t *cell_pair(const struct sight *sight, int spot) {
    return json_pack("[ii]", solver_x(&sight->solver, spot), solver_y(&sight->solver, spot));
}

static json_t *cell_with_risk(const struct sight *sight, int spot) {
    if (spot == NO_SPOT)
        return json_null();
    return json_pack("{sisisi}", "x", solver_x(&sight->solver, spot), "y",
                     solver_y(&sight->solver, spot), "risk", risk_at(sight, spot));
}

static bool is_proved(const struct sight *sight, int spot, int risk) {
    return sight_is_covered(sight, spot) && risk_at(sight, spot) == risk;
}

/* Safe cells, the simplest deductions first. */
static int list_candidates(const struct sight *sight, bool flagged, int *candidates) {
    const struct solver *solver = &sight->solver;
    int count = 0;
    for (int i = 0; i < solver->safe.count && count < MOST_HINT_CANDIDATES; i++)
        if ((sight->shown[solver->safe.spots[i]] == SHOWN_FLAG) == flagged)
            candidates[count++] = solver->safe.spots[i];
    for (int spot = 0; spot < solver->size && count < MOST_HINT_CANDIDATES; spot++)
        if (solver->spots[spot].known == KNOWN_NOTHING && is_proved(sight, spot, 0) &&
            (sight->shown[spot] == SHOWN_FLAG) == flagged)
            candidates[count++] = spot;
    return count;
}

static json_t *hint_of(const struct sight *sight, const char *kind, struct proof proof) {
    json_t *numbers = json_array(), *hint = cell_with_risk(sight, proof.spot);
    for (int spot = 0; proof.used && spot < sight->solver.size; spot++)
        if (proof.used[spot])
            json_array_append_new(numbers, cell_pair(sight, spot));
    free(proof.used);
    json_object_update_new(
        hint, json_pack("{sssosb}", "kind", kind, "proof", numbers, "by_count", proof.by_count));
    return hint;
}

static void analyse(struct sight *sight, const json_t *view, struct budget *budget) {
    sight_init(sight, view);
    bool fits = odds_compute(&sight->odds, &sight->solver, budget);
    assert(fits);
    (void)fits;
}

json_t *coach_hint(const json_t *view, struct budget *budget) {
    struct sight sight;
    analyse(&sight, view, budget);
    int candidates[MOST_HINT_CANDIDATES], count = list_candidates(&sight, false, candidates);
    if (count == 0)
        count = list_candidates(&sight, true, candidates);
    json_t *hint =
        count > 0 ? hint_of(&sight, "safe", proof_find(&sight, candidates, count, budget))
                  : hint_of(&sight, sight.odds.exact ? "guess" : "unsure",
                            (struct proof){.spot = guess_best(&sight.solver, &sight.odds, budget)});
    sight_free(&sight);
    return hint;
}

static json_t *risk_rows(const struct sight *sight) {
    json_t *rows = json_array();
    for (int y = 0; y < sight->solver.height; y++) {
        json_t *row = json_array();
        for (int x = 0; x < sight->solver.width; x++) {
            int spot = solver_spot(&sight->solver, x, y);
            json_array_append_new(row, sight_is_covered(sight, spot)
                                           ? json_integer(risk_at(sight, spot))
                                           : json_null());
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *proved_cells(const struct sight *sight, int risk) {
    json_t *cells = json_array();
    for (int spot = 0; spot < sight->solver.size; spot++)
        if (is_proved(sight, spot, risk))
            json_array_append_new(cells, cell_pair(sight, spot));
    return cells;
}

static bool would_open(const struct sight *sight, int spot) {
    return sight_is_covered(sight, spot) && sight->shown[spot] != SHOWN_FLAG;
}

static int riskiest_of_chord(const struct sight *sight, int centre) {
    int riskiest = NO_SPOT, marked = 0;
    for (int i = 0; i < 8; i++) {
        int spot = centre + sight->solver.around[i];
        marked += sight->shown[spot] == SHOWN_FLAG || sight->shown[spot] == SHOWN_HIT;
        if (would_open(sight, spot) &&
            (riskiest == NO_SPOT || sight->odds.risks[spot] > sight->odds.risks[riskiest]))
            riskiest = spot;
    }
    return sight->shown[centre] == '0' + marked ? riskiest : NO_SPOT;
}

static int riskiest_opened_by(const struct sight *sight, const struct move *move, bool untouched) {
    if (!move || !(move->type <= MINES_CHORD || (move->type == MINES_FIRST_CLICK && untouched)))
        return NO_SPOT;
    if (move->args[ARG_X] >= sight->solver.width || move->args[ARG_Y] >= sight->solver.height)
        return NO_SPOT;
    int spot = solver_spot(&sight->solver, move->args[ARG_X], move->args[ARG_Y]);
    if (move->type == MINES_CHORD)
        return riskiest_of_chord(sight, spot);
    return would_open(sight, spot) ? spot : NO_SPOT;
}

static const char *verdict_on(const struct sight *sight, int spot) {
    int risk = risk_at(sight, spot);
    if (risk == 0 || risk == CERTAIN)
        return risk == 0 ? "safe" : "mine";
    if (!sight->odds.exact)
        return "unsure";
    return risk_at(sight, odds_safest(&sight->odds, &sight->solver)) == 0 ? "avoidable" : "forced";
}

json_t *coach_review(const json_t *view, const struct move *next, struct budget *budget) {
    struct sight sight;
    analyse(&sight, view, budget);
    bool untouched = strcmp(json_text_at(view, "status"), "ready") == 0;
    int opened = riskiest_opened_by(&sight, next, untouched);
    /* No mine is laid yet, so any cell is safe. */
    if (untouched && !json_bool_at(view, "fixed"))
        memset(sight.odds.risks, 0, (size_t)sight.solver.size * sizeof(double));
    json_t *judged = cell_with_risk(&sight, opened);
    if (opened != NO_SPOT)
        json_object_set_new(judged, "verdict", json_string(verdict_on(&sight, opened)));
    json_t *review =
        json_pack("{sososososbso}", "risks", risk_rows(&sight), "safe", proved_cells(&sight, 0),
                  "mines", proved_cells(&sight, CERTAIN), "best",
                  cell_with_risk(&sight, guess_best(&sight.solver, &sight.odds, budget)), "exact",
                  sight.odds.exact, "next", judged);
    budget_spend(budget, (int64_t)sight.solver.size * UNITS_A_REVIEWED_SPOT);
    sight_free(&sight);
    return review;
}
