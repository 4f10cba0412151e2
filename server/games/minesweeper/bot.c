#include "games/minesweeper/bot.h"

#include "base/json_read.h"
#include "games/minesweeper/analysis.h"
#include "games/minesweeper/guess.h"
#include "games/minesweeper/moves.h"

#include <math.h>
#include <stdlib.h>

enum {
    COOP_SLOWDOWN = 2, /* A helper leaves the people something to do. */
    GUESS_SLOWDOWN = 4,
    FLAG_PERCENT = 35,
    OPENING_INSET = 3,
    LOOKAHEAD_MS = 5, /* Ample for every preset level. */
    SPOTS_A_UNIT = 2,
    UNITS_A_HUNTED_SPOT = 4
};

static const struct skill {
    int click_ms, duel_ms;
    int blunder_percent; /* Of a racer's clicks, made without thinking. */
    double duel_noise;   /* How far it misjudges a chance. */
    double duel_caution; /* How much it fears opening a zero for its rival. */
} skills[] = {
    [BOT_EASY] = {1700, 1500, 3, 0.9, 0},
    [BOT_NORMAL] = {950, 1200, 1, 0.25, 0},
    [BOT_HARD] = {450, 900, 0, 0.001, 1.5},
};

struct bot {
    struct analysis analysis;
    const struct skill *skill;
    int seat;
    struct rng *rng;
    struct budget *budget;
    struct bot_move *out;
};

static bool happens(struct bot *bot, int percent) {
    return (int)rng_below(bot->rng, 100) < percent;
}

static bool play(struct bot *bot, enum mines_move type, int spot, int mark, int usual_ms) {
    const struct solver *solver = &bot->analysis.solver;
    if (spot == NO_SPOT)
        return false;
    bot->out->move = (struct move){.type = (int)type,
                                   .arg_count = type == MINES_FLAG ? 3 : 2,
                                   .args = {solver_x(solver, spot), solver_y(solver, spot), mark}};
    bot->out->think_ms = usual_ms * 6 / 10 + (int)rng_below(bot->rng, (uint32_t)usual_ms * 8 / 10);
    return true;
}

/* A flag on the cell has to come off first. */
static bool open_cell(struct bot *bot, int spot, int usual_ms) {
    if (spot != NO_SPOT && bot->analysis.shown[spot] == SHOWN_FLAG)
        return play(bot, MINES_FLAG, spot, MARK_NONE, usual_ms);
    return play(bot, MINES_CLICK, spot, MOVE_ABSENT, usual_ms);
}

/* The unflagged cell with that knowledge that is nearest to this seat's corner, so that each bot
 * works on its own stretch of the board. */
static int nearest_known(const struct bot *bot, enum knowledge known) {
    const struct solver *solver = &bot->analysis.solver;
    int home_x = bot->seat & 1 ? solver->width : 0, home_y = bot->seat & 2 ? solver->height : 0;
    int best = NO_SPOT, least = 0;
    for (int spot = 0; spot < solver->size; spot++) {
        if (solver->spots[spot].known != known || !analysis_is_covered(&bot->analysis, spot) ||
            bot->analysis.shown[spot] == SHOWN_FLAG)
            continue;
        int distance = abs(solver_x(solver, spot) - home_x) + abs(solver_y(solver, spot) - home_y);
        if (best == NO_SPOT || distance < least) {
            best = spot;
            least = distance;
        }
    }
    return best;
}

static int any_frontier_cell(struct bot *bot) {
    const struct solver *solver = &bot->analysis.solver;
    int chosen = NO_SPOT;
    uint32_t seen = 0;
    for (int spot = 0; spot < solver->size; spot++) {
        unsigned unknowns = solver->spots[spot].unknowns;
        if (unknowns && rng_below(bot->rng, ++seen) == 0)
            chosen = spot + solver->around[__builtin_ctz(unknowns)];
    }
    return chosen;
}

static int inset(int size) {
    return size > 2 * OPENING_INSET ? OPENING_INSET : size / 2;
}

static bool sweep(struct bot *bot, bool racing, bool safe_start) {
    struct analysis *analysis = &bot->analysis;
    struct solver *solver = &analysis->solver;
    int click_ms = bot->skill->click_ms * (racing ? 1 : COOP_SLOWDOWN);
    /* By the time that it has thought, someone else may have opened the board. */
    int opening = solver_spot(solver, inset(solver->width), inset(solver->height));
    if (safe_start && analysis->shown[opening] != SHOWN_FLAG)
        return play(bot, MINES_FIRST_CLICK, opening, MOVE_ABSENT, click_ms * GUESS_SLOWDOWN);
    if (safe_start)
        return play(bot, MINES_FLAG, opening, MARK_NONE, click_ms);
    /* Only a racer blunders: in co-op that would cost the people's lives. */
    if (racing && happens(bot, bot->skill->blunder_percent) &&
        open_cell(bot, any_frontier_cell(bot), click_ms))
        return true;
    solver_deduce(solver);
    if (!racing && happens(bot, FLAG_PERCENT) &&
        play(bot, MINES_FLAG, nearest_known(bot, KNOWN_MINE), MARK_FLAG, click_ms))
        return true;
    if (open_cell(bot, nearest_known(bot, KNOWN_SAFE), click_ms))
        return true;
    if (!odds_compute(&analysis->odds, solver, bot->budget))
        return false;
    struct budget share = budget_share(bot->budget, LOOKAHEAD_MS * BUDGET_UNITS_A_MS);
    int guess = guess_best(solver, &analysis->odds, &share);
    budget_return(bot->budget, &share);
    return open_cell(bot, guess, click_ms * GUESS_SLOWDOWN);
}

/* Roughly the chance that a cell floods, which hands the rival many numbers. */
static double chance_of_zero(const struct analysis *analysis, int spot) {
    double chance = 1 - analysis->odds.risks[spot];
    for (int i = 0; i < 8; i++)
        chance *= 1 - analysis->odds.risks[spot + analysis->solver.around[i]];
    return chance;
}

static bool hunt(struct bot *bot) {
    struct analysis *analysis = &bot->analysis;
    if (!odds_compute(&analysis->odds, &analysis->solver, bot->budget))
        return false;
    int best = NO_SPOT;
    double best_score = -INFINITY;
    budget_spend(bot->budget, (int64_t)analysis->solver.unknown * UNITS_A_HUNTED_SPOT);
    for (int spot = 0; spot < analysis->solver.size; spot++) {
        if (!analysis_is_covered(analysis, spot))
            continue;
        double score = analysis->odds.risks[spot] -
                       bot->skill->duel_caution * chance_of_zero(analysis, spot) +
                       bot->skill->duel_noise * rng_next(bot->rng) / UINT32_MAX;
        if (score > best_score) {
            best_score = score;
            best = spot;
        }
    }
    return play(bot, MINES_CLICK, best, MOVE_ABSENT, bot->skill->duel_ms);
}

bool mines_bot_move(const struct game *game, const json_t *view, int seat, enum bot_level level,
                    struct rng *rng, struct budget *budget, struct bot_move *out) {
    (void)game;
    const char *mode = json_text_at(view, "mode"), *status = json_text_at(view, "status");
    if (strcmp(status, "paused") == 0) {
        *out = (struct bot_move){.move.type = MINES_RESUME, .think_ms = skills[level].click_ms};
        return true;
    }
    struct bot bot = {
        .skill = &skills[level], .seat = seat, .rng = rng, .budget = budget, .out = out};
    analysis_init(&bot.analysis, view);
    bool safe_start = strcmp(status, "ready") == 0 && !json_bool_at(view, "fixed");
    bool moved =
        strcmp(mode, "duel") == 0 ? hunt(&bot) : sweep(&bot, strcmp(mode, "race") == 0, safe_start);
    budget_spend(budget, bot.analysis.solver.size / SPOTS_A_UNIT);
    solver_charge(&bot.analysis.solver, budget);
    analysis_free(&bot.analysis);
    return moved;
}
