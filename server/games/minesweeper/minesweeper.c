/* Minesweeper's entry in the table of games: it hands each call to the mode in play. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "games/minesweeper/analysis.h"
#include "games/minesweeper/bot.h"
#include "games/minesweeper/card.h"
#include "games/minesweeper/career.h"
#include "games/minesweeper/coach.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/layout.h"
#include "games/minesweeper/mode_state.h"
#include "games/minesweeper/outlook.h"

#include <assert.h>
#include <stdlib.h>

static const char *const mark_names[] = {
    [MARK_FLAG] = "flag", [MARK_QUESTION] = "question", [MARK_NONE] = "none", NULL};

#define COORDINATE(axis)                                                                           \
    { .name = (axis), .max = FIELD_MAX_SIDE - 1 }

static const struct move_type moves[] = {
    [MINES_CLICK] = {"click", {COORDINATE("x"), COORDINATE("y")}},
    [MINES_CHORD] = {"chord", {COORDINATE("x"), COORDINATE("y")}},
    [MINES_FLAG] = {"flag",
                    {COORDINATE("x"),
                     COORDINATE("y"),
                     {.name = "mark", .choices = mark_names, .optional = true}}},
    [MINES_HINT] = {.name = "hint"},
    [MINES_PAUSE] = {.name = "pause"},
    [MINES_RESUME] = {.name = "resume"},
    [MINES_FIRST_CLICK] = {"first_click", {COORDINATE("x"), COORDINATE("y")}},
    {0},
};

static const struct mode_rules *const rules_of_mode[] = {
    [MODE_SOLO] = &mines_team_rules,
    [MODE_COOP] = &mines_team_rules,
    [MODE_RACE] = &mines_race_rules,
    [MODE_DUEL] = &mines_duel_rules,
};

static struct game_state *create(const struct game_setup *setup) {
    struct mines_options options;
    struct refusal why;
    bool canonical = mines_options_read(setup->options, &options, &why);
    assert(canonical);
    (void)canonical;

    const struct mode_rules *rules = rules_of_mode[options.mode];
    struct mode_state *common = alloc_zeroed(1, rules->size);
    *common = (struct mode_state){
        .rules = rules, .options = options, .start = NO_CELL, .seats = setup->seats};
    field_init(&common->field, options.width, options.height, options.mines);
    if (options.fixed)
        common->laid = layout_read(&common->field, json_object_get(setup->options, "layout"), &why);
    common->board_count = options.mode == MODE_RACE ? setup->seats : 1;
    common->boards = alloc_zeroed((size_t)common->board_count, sizeof *common->boards);
    for (int i = 0; i < common->board_count; i++)
        player_board_init(&common->boards[i], &common->field);
    rules->init(common, setup->rng);
    return (struct game_state *)common;
}

static void destroy(struct game_state *state) {
    struct mode_state *common = (struct mode_state *)state;
    if (common->rules->release)
        common->rules->release(common);
    for (int i = 0; i < common->board_count; i++)
        player_board_free(&common->boards[i]);
    free(common->boards);
    field_free(&common->field);
    free(common);
}

/* The cost of floods, and of showing every board's mines at the end. */
static void count_work(const struct mode_state *common, int opened, struct game_events *out) {
    enum { UNITS_AN_OPENED_CELL = 3, REVEALED_CELLS_A_UNIT = 10 };
    out->work += opened * UNITS_AN_OPENED_CELL;
    if (mode_state_is_over(common))
        out->work += common->board_count * common->field.cells / REVEALED_CELLS_A_UNIT;
}

static bool apply(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct mode_state *common = (struct mode_state *)state;
    bool from_seat = input->kind == INPUT_MOVE || input->kind == INPUT_LEAVE;
    if (from_seat && (input->seat < 0 || input->seat >= common->seats))
        return mode_state_refuse_input(why);
    const struct player_board *board =
        &common->boards[from_seat && common->board_count > 1 ? input->seat : 0];
    int opened_before = board->opened;
    bool applied = common->rules->apply(common, input, out, why);
    count_work(common, board->opened - opened_before, out);
    return applied;
}

static bool wake(struct game_state *state, struct game_events *out) {
    struct mode_state *common = (struct mode_state *)state;
    int opened_before = common->boards->opened;
    common->rules->wake(common, out);
    count_work(common, common->boards->opened - opened_before, out);
    return true;
}

static struct game_wait waiting(const struct game_state *state) {
    const struct mode_state *common = (const struct mode_state *)state;
    return common->rules->waiting(common);
}

static void view(const struct game_state *state, int viewer, match_ms now, struct buffer *out) {
    const struct mode_state *common = (const struct mode_state *)state;
    json_write_int(out, "width", common->field.width);
    json_write_int(out, "height", common->field.height);
    json_write_int(out, "mines", common->field.mines);
    json_write_text(out, "mode", mines_mode_names[common->options.mode]);
    json_write_bool(out, "fixed", common->options.fixed);
    mode_state_write_status(common, now, out);
    common->rules->view(common, viewer, now, out);
}

/* A match has got as far as its leader. */
static void progress(const struct game_state *state, struct game_progress *out) {
    const struct mode_state *common = (const struct mode_state *)state;
    common->rules->progress(common, out);
    for (int seat = 0; seat < common->seats; seat++)
        if (out->seat[seat].bar > out->done)
            out->done = out->seat[seat].bar;
}

static void result(const struct game_state *state, struct game_result *out) {
    const struct mode_state *common = (const struct mode_state *)state;
    common->rules->result(common, out);
}

static struct deal_request deal_request(const struct game_state *state,
                                        const struct game_input *input) {
    const struct mode_state *common = (const struct mode_state *)state;
    return common->rules->deal_request(common, input);
}

const struct game minesweeper_game = {
    .id = "minesweeper",
    .title = "Minesweeper",
    .korean_title = "지뢰찾기",
    .card = MINESWEEPER_CARD,
    .rules = 1,
    .oldest_rules = 1,
    .moves = moves,
    .boards = mines_boards,
    .look_ahead = &mines_look_ahead,
    .career = &mines_career,
    .secret_option = "layout",
    .aids = GAME_AID(MINES_HINT) | GAME_AID(MINES_PAUSE),
    .check_options = mines_options_check,
    .with_friends = mines_options_with_friends,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .wake = wake,
    .waiting = waiting,
    .view = view,
    .progress = progress,
    .result = result,
    .write_summary = layout_write_summary,
    .deal_request = deal_request,
    .deal = dealer_deal,
    .read_view = analysis_read_view,
    .bot = mines_bot_move,
    .review = coach_review,
};
