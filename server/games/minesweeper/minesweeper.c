/* Minesweeper's entry in the table of games: it hands each call to the mode in play. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "games/minesweeper/bot.h"
#include "games/minesweeper/coach.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/layout.h"
#include "games/minesweeper/sight.h"
#include "games/minesweeper/table.h"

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
    struct table *table = alloc_zeroed(1, rules->size);
    *table =
        (struct table){.rules = rules, .options = options, .start = NO_CELL, .seats = setup->seats};
    field_init(&table->field, options.width, options.height, options.mines);
    if (options.fixed)
        table->laid = layout_read(&table->field, json_object_get(setup->options, "layout"), &why);
    table->sheet_count = options.mode == MODE_RACE ? setup->seats : 1;
    table->sheets = alloc_zeroed((size_t)table->sheet_count, sizeof *table->sheets);
    for (int i = 0; i < table->sheet_count; i++)
        sheet_init(&table->sheets[i], &table->field);
    rules->init(table, setup->rng);
    return (struct game_state *)table;
}

static void destroy(struct game_state *state) {
    struct table *table = (struct table *)state;
    if (table->rules->release)
        table->rules->release(table);
    for (int i = 0; i < table->sheet_count; i++)
        sheet_free(&table->sheets[i]);
    free(table->sheets);
    field_free(&table->field);
    free(table);
}

/* Floods, and showing every sheet's mines at the end. */
static void count_work(const struct table *table, int opened, struct game_events *out) {
    enum { UNITS_AN_OPENED_CELL = 3, REVEALED_CELLS_A_UNIT = 10 };
    out->work += opened * UNITS_AN_OPENED_CELL;
    if (table_is_over(table))
        out->work += table->sheet_count * table->field.cells / REVEALED_CELLS_A_UNIT;
}

static bool apply(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct table *table = (struct table *)state;
    bool from_seat = input->kind == INPUT_MOVE || input->kind == INPUT_LEAVE;
    if (from_seat && (input->seat < 0 || input->seat >= table->seats))
        return table_refuse_input(why);
    const struct sheet *sheet =
        &table->sheets[from_seat && table->sheet_count > 1 ? input->seat : 0];
    int opened_before = sheet->opened;
    bool applied = table->rules->apply(table, input, out, why);
    count_work(table, sheet->opened - opened_before, out);
    return applied;
}

static bool wake(struct game_state *state, struct game_events *out) {
    struct table *table = (struct table *)state;
    int opened_before = table->sheets->opened;
    table->rules->wake(table, out);
    count_work(table, table->sheets->opened - opened_before, out);
    return true;
}

static struct game_wait waiting(const struct game_state *state) {
    const struct table *table = (const struct table *)state;
    return table->rules->waiting(table);
}

static void view(const struct game_state *state, int viewer, match_ms now, struct buffer *out) {
    const struct table *table = (const struct table *)state;
    json_write_int(out, "width", table->field.width);
    json_write_int(out, "height", table->field.height);
    json_write_int(out, "mines", table->field.mines);
    json_write_text(out, "mode", mines_mode_names[table->options.mode]);
    json_write_bool(out, "fixed", table->options.fixed);
    table_write_status(table, now, out);
    table->rules->view(table, viewer, now, out);
}

static void result(const struct game_state *state, struct game_result *out) {
    const struct table *table = (const struct table *)state;
    table->rules->result(table, out);
}

static struct deal_request deal_request(const struct game_state *state,
                                        const struct game_input *input) {
    const struct table *table = (const struct table *)state;
    return table->rules->deal_request(table, input);
}

const struct game minesweeper_game = {
    .id = "minesweeper",
    .rules = 1,
    .oldest_rules = 1,
    .moves = moves,
    .boards = mines_boards,
    .secret_option = "layout",
    .check_options = mines_options_check,
    .with_friends = mines_options_with_friends,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .wake = wake,
    .waiting = waiting,
    .view = view,
    .result = result,
    .write_summary = layout_write_summary,
    .deal_request = deal_request,
    .deal = dealer_deal,
    .read_view = sight_read_view,
    .bot = mines_bot_move,
    .review = coach_review,
};
