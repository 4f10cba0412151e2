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
static int risk_at(const struct analysis *analysis, int spot) {
    double risk = analysis->odds.risks[spot];
    if (risk == 0 || risk == 1)
        return (int)risk * CERTAIN;
    return (int)fmin(fmax(round(risk * CERTAIN), 1), CERTAIN - 1);
}

static json_t *cell_pair(const struct analysis *analysis, int spot) {
    return json_pack("[ii]", solver_x(&analysis->solver, spot), solver_y(&analysis->solver, spot));
}

static json_t *cell_with_risk(const struct analysis *analysis, int spot) {
    if (spot == NO_SPOT)
        return json_null();
    return json_pack("{sisisi}", "x", solver_x(&analysis->solver, spot), "y",
                     solver_y(&analysis->solver, spot), "risk", risk_at(analysis, spot));
}

static bool is_proved(const struct analysis *analysis, int spot, int risk) {
    return analysis_is_covered(analysis, spot) && risk_at(analysis, spot) == risk;
}

/* Safe cells, the simplest deductions first. */
static int list_candidates(const struct analysis *analysis, bool flagged, int *candidates) {
    const struct solver *solver = &analysis->solver;
    int count = 0;
    for (int i = 0; i < solver->safe.count && count < MOST_HINT_CANDIDATES; i++)
        if ((analysis->shown[solver->safe.spots[i]] == SHOWN_FLAG) == flagged)
            candidates[count++] = solver->safe.spots[i];
    for (int spot = 0; spot < solver->size && count < MOST_HINT_CANDIDATES; spot++)
        if (solver->spots[spot].known == KNOWN_NOTHING && is_proved(analysis, spot, 0) &&
            (analysis->shown[spot] == SHOWN_FLAG) == flagged)
            candidates[count++] = spot;
    return count;
}

static json_t *hint_of(const struct analysis *analysis, const char *kind, struct proof proof) {
    json_t *numbers = json_array(), *hint = cell_with_risk(analysis, proof.spot);
    for (int spot = 0; proof.used && spot < analysis->solver.size; spot++)
        if (proof.used[spot])
            json_array_append_new(numbers, cell_pair(analysis, spot));
    free(proof.used);
    json_object_update_new(
        hint, json_pack("{sssosb}", "kind", kind, "proof", numbers, "by_count", proof.by_count));
    return hint;
}

static void analyse(struct analysis *analysis, const json_t *view, struct budget *budget) {
    analysis_init(analysis, view);
    bool fits = odds_compute(&analysis->odds, &analysis->solver, budget);
    assert(fits);
    (void)fits;
}

json_t *coach_hint(const json_t *view, struct budget *budget) {
    struct analysis analysis;
    analyse(&analysis, view, budget);
    int candidates[MOST_HINT_CANDIDATES], count = list_candidates(&analysis, false, candidates);
    if (count == 0)
        count = list_candidates(&analysis, true, candidates);
    json_t *hint =
        count > 0
            ? hint_of(&analysis, "safe", proof_find(&analysis, candidates, count, budget))
            : hint_of(&analysis, analysis.odds.exact ? "guess" : "unsure",
                      (struct proof){.spot = guess_best(&analysis.solver, &analysis.odds, budget)});
    analysis_free(&analysis);
    return hint;
}

static json_t *risk_rows(const struct analysis *analysis) {
    json_t *rows = json_array();
    for (int y = 0; y < analysis->solver.height; y++) {
        json_t *row = json_array();
        for (int x = 0; x < analysis->solver.width; x++) {
            int spot = solver_spot(&analysis->solver, x, y);
            json_array_append_new(row, analysis_is_covered(analysis, spot)
                                           ? json_integer(risk_at(analysis, spot))
                                           : json_null());
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *proved_cells(const struct analysis *analysis, int risk) {
    json_t *cells = json_array();
    for (int spot = 0; spot < analysis->solver.size; spot++)
        if (is_proved(analysis, spot, risk))
            json_array_append_new(cells, cell_pair(analysis, spot));
    return cells;
}

static bool would_open(const struct analysis *analysis, int spot) {
    return analysis_is_covered(analysis, spot) && analysis->shown[spot] != SHOWN_FLAG;
}

static int riskiest_of_chord(const struct analysis *analysis, int centre) {
    int riskiest = NO_SPOT, marked = 0;
    for (int i = 0; i < 8; i++) {
        int spot = centre + analysis->solver.around[i];
        marked += analysis->shown[spot] == SHOWN_FLAG || analysis->shown[spot] == SHOWN_HIT;
        if (would_open(analysis, spot) &&
            (riskiest == NO_SPOT || analysis->odds.risks[spot] > analysis->odds.risks[riskiest]))
            riskiest = spot;
    }
    return analysis->shown[centre] == '0' + marked ? riskiest : NO_SPOT;
}

static int spot_of(const struct analysis *analysis, const struct move *move) {
    int x = move->args[ARG_X], y = move->args[ARG_Y];
    bool on_board = x < analysis->solver.width && y < analysis->solver.height;
    return on_board ? solver_spot(&analysis->solver, x, y) : NO_SPOT;
}

static int riskiest_opened_by(const struct analysis *analysis, const struct move *move,
                              bool untouched) {
    if (!move || !(move->type <= MINES_CHORD || (move->type == MINES_FIRST_CLICK && untouched)))
        return NO_SPOT;
    int spot = spot_of(analysis, move);
    if (spot == NO_SPOT)
        return NO_SPOT;
    if (move->type == MINES_CHORD)
        return riskiest_of_chord(analysis, spot);
    return would_open(analysis, spot) ? spot : NO_SPOT;
}

static const char *verdict_on(const struct analysis *analysis, int spot) {
    int risk = risk_at(analysis, spot);
    if (risk == 0 || risk == CERTAIN)
        return risk == 0 ? "safe" : "mine";
    if (!analysis->odds.exact)
        return "unsure";
    return risk_at(analysis, odds_safest(&analysis->odds, &analysis->solver)) == 0 ? "avoidable"
                                                                                   : "forced";
}

/* What a flag move did: "flag", "question" or "unmark", or NULL for nothing. */
static const char *marking_of(const struct analysis *analysis, const struct move *move, int spot) {
    char before = analysis->shown[spot], after = mines_mark_of(move, before);
    if (!analysis_is_covered(analysis, spot) || after == before)
        return NULL;
    return after == SHOWN_FLAG ? "flag" : after == SHOWN_QUESTION ? "question" : "unmark";
}

/* A move that is not meant to open a cell, or null. */
static json_t *aside_of(const struct analysis *analysis, const struct move *move) {
    static const char *const kinds[MINES_FIRST_CLICK + 1] = {
        [MINES_HINT] = "hint", [MINES_PAUSE] = "pause", [MINES_RESUME] = "resume"};
    if (!move)
        return json_null();
    int spot = move->type == MINES_FLAG ? spot_of(analysis, move) : NO_SPOT;
    const char *kind = spot == NO_SPOT ? kinds[move->type] : marking_of(analysis, move, spot);
    if (!kind)
        return json_null();
    json_t *aside = spot == NO_SPOT ? json_object() : cell_with_risk(analysis, spot);
    json_object_set_new(aside, "kind", json_string(kind));
    return aside;
}

/* What the player was promised of the first click. */
static void trust_safe_start(struct analysis *analysis, const json_t *view) {
    const json_t *start = json_object_get(view, "start");
    if (!json_bool_at(view, "fixed")) /* No mine is laid yet, so any cell is safe. */
        memset(analysis->odds.risks, 0, (size_t)analysis->solver.size * sizeof(double));
    else if (start)
        analysis->odds
            .risks[solver_spot(&analysis->solver, (int)json_integer_value(json_array_get(start, 0)),
                               (int)json_integer_value(json_array_get(start, 1)))] = 0;
}

json_t *coach_review(const json_t *view, const struct move *next, struct budget *budget) {
    struct analysis analysis;
    analyse(&analysis, view, budget);
    bool untouched = strcmp(json_text_at(view, "status"), "ready") == 0;
    int opened = riskiest_opened_by(&analysis, next, untouched);
    if (untouched)
        trust_safe_start(&analysis, view);
    json_t *judged = cell_with_risk(&analysis, opened);
    if (opened != NO_SPOT)
        json_object_set_new(judged, "verdict", json_string(verdict_on(&analysis, opened)));
    json_t *review =
        json_pack("{sososososbso}", "risks", risk_rows(&analysis), "safe",
                  proved_cells(&analysis, 0), "mines", proved_cells(&analysis, CERTAIN), "best",
                  cell_with_risk(&analysis, guess_best(&analysis.solver, &analysis.odds, budget)),
                  "exact", analysis.odds.exact, "next", judged);
    json_object_set_new(review, "aside", aside_of(&analysis, next));
    budget_spend(budget, (int64_t)analysis.solver.size * UNITS_A_REVIEWED_SPOT);
    analysis_free(&analysis);
    return review;
}
