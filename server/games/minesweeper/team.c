/* Solo, the daily and co-op: one board, and lives that everyone on it shares. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/table.h"

#include <stdlib.h>

enum { DATE_LENGTH = sizeof "YYYY-MM-DD" - 1 };

struct tally {
    int cleared, mines_hit, clicks;
};

struct team {
    struct table table;
    uint8_t *owners; /* The seat of each flag; 0 elsewhere. */
    audience played;
    int lives, hints;
    int opening_moves; /* Clicks and chords that opened something. */
    bool ever_paused, hint_shown;
    json_t *hint; /* Dealt for the present position; shown once it is asked for. */
    char date[DATE_LENGTH + 1];
    struct tally *tallies; /* One for each of table.seats. */
};

static void team_init(struct table *table, struct rng *rng) {
    (void)rng;
    struct team *team = (struct team *)table;
    team->owners = alloc_zeroed((size_t)table->field.cells, sizeof *team->owners);
    team->tallies = alloc_zeroed((size_t)table->seats, sizeof *team->tallies);
    team->played = table_seats(table);
    team->lives = table->options.lives;
}

static void team_release(struct table *table) {
    struct team *team = (struct team *)table;
    free(team->owners);
    free(team->tallies);
    json_decref(team->hint);
}

/* Opens the step's one diff, with the cells that changed. */
static struct buffer *emit(struct team *team, struct game_events *events) {
    struct buffer *out = game_emit(events, AUDIENCE_ALL);
    table_write_cells(game_is_heard(events, AUDIENCE_ALL) ? team->table.sheets : NULL, out);
    sheet_forget_changes(team->table.sheets);
    return out;
}

static void write_cleared(const struct team *team, struct buffer *out) {
    json_write_array(out, "cleared");
    for (int seat = 0; seat < team->table.seats; seat++)
        json_write_int(out, NULL, team->tallies[seat].cleared);
    json_end_array(out);
}

static void settle(struct team *team, match_ms now) {
    struct table *table = &team->table;
    bool lost = team->lives == 0;
    if (!lost && !(table->laid && sheet_is_cleared(table->sheets, table->options.flags_win)))
        return;
    table_set_status(table, lost ? STATUS_LOST : STATUS_WON, now);
    /* Others have yet to play today's board. */
    if (!(lost && table->options.daily))
        sheet_reveal(table->sheets, 1);
}

/* Whether a flag's coming or going here changes its row's owners, which leave off seat 0. */
static bool shifts_owners(const struct team *team, int cell) {
    int width = team->table.field.width;
    for (int end = cell - cell % width + width; cell < end; cell++)
        if (team->owners[cell])
            return true;
    return false;
}

static void play_mark(struct team *team, const struct game_input *input, int cell,
                      struct game_events *events) {
    struct table *table = &team->table;
    struct sheet *sheet = table->sheets;
    int flags_before = sheet->flags;
    table_play(sheet, input->move, cell);
    if (!sheet_has_changes(sheet))
        return;
    if (sheet->flags > flags_before)
        team->owners[cell] = (uint8_t)input->seat;
    bool new_owners = sheet->flags != flags_before && shifts_owners(team, cell);
    if (sheet->flags < flags_before)
        team->owners[cell] = 0;
    settle(team, input->at);

    struct buffer *out = emit(team, events);
    if (new_owners)
        sheet_write_owners(sheet, team->owners, input->move->args[ARG_Y], out);
    if (table_is_over(table))
        table_write_status(table, input->at, out);
}

static void drop_hint(struct team *team, struct buffer *out) {
    if (team->hint_shown)
        json_write_null(out, "hint");
    json_decref(team->hint);
    team->hint = NULL;
    team->hint_shown = false;
}

static void play_opening(struct team *team, const struct game_input *input, int cell,
                         struct game_events *events) {
    struct table *table = &team->table;
    struct sheet *sheet = table->sheets;
    enum table_status status_before = table->status;
    int opened_before = sheet->opened, hits_before = sheet->hits;
    table_play(sheet, input->move, cell);
    if (!sheet_has_changes(sheet))
        return;
    int opened = sheet->opened - opened_before, hits = sheet->hits - hits_before;
    team->opening_moves++;
    team->tallies[input->seat].cleared += opened;
    team->tallies[input->seat].mines_hit += hits;
    team->lives = team->lives > hits ? team->lives - hits : 0;
    if (table->status == STATUS_READY) {
        table->start = cell;
        table_set_status(table, STATUS_PLAYING, input->at);
    }
    settle(team, input->at);

    struct buffer *out = emit(team, events);
    if (opened)
        write_cleared(team, out);
    if (hits)
        json_write_int(out, "lives", team->lives);
    if (table->status != status_before)
        table_write_status(table, input->at, out);
    drop_hint(team, out);
}

static bool is_click(const struct move *move) {
    return move->type == MINES_CLICK || move->type == MINES_FIRST_CLICK;
}

static bool refuse_paused(struct refusal *why) {
    return refuse(why, "paused", NULL, "The game is paused; resume it first");
}

static bool apply_cell_move(struct team *team, const struct game_input *input,
                            struct game_events *events, struct refusal *why) {
    struct table *table = &team->table;
    int cell;
    if (!table_read_cell(table, input->move, &cell, why))
        return false;
    if (table->status == STATUS_PAUSED)
        return refuse_paused(why);
    if (input->move->type == MINES_FIRST_CLICK && table->status != STATUS_READY)
        return true;
    if (!table->laid && is_click(input->move) && sheet_can_open(table->sheets, cell))
        return table_refuse_input(why);
    team->tallies[input->seat].clicks++;
    if (input->move->type == MINES_FLAG)
        play_mark(team, input, cell, events);
    else
        play_opening(team, input, cell, events);
    return true;
}

static bool apply_hint(struct team *team, struct game_events *events, struct refusal *why) {
    if (team->table.status == STATUS_PAUSED)
        return refuse_paused(why);
    if (!team->hint)
        return table_refuse_input(why);
    if (team->hint_shown)
        return true;
    team->hint_shown = true;
    struct buffer *out = emit(team, events);
    json_write_value(out, "hint", team->hint);
    json_write_int(out, "hints", ++team->hints);
    return true;
}

static void set_paused(struct team *team, bool paused, match_ms now) {
    table_set_status(&team->table, paused ? STATUS_PAUSED : STATUS_PLAYING, now);
    sheet_hide(team->table.sheets, paused);
    team->ever_paused = true;
}

static bool apply_move(struct team *team, const struct game_input *input,
                       struct game_events *events, struct refusal *why) {
    struct table *table = &team->table;
    int type = input->move->type;
    if (type <= MINES_FLAG || type == MINES_FIRST_CLICK)
        return apply_cell_move(team, input, events, why);
    if (table->options.daily || (type != MINES_HINT && table->options.mode != MODE_SOLO))
        return table_refuse_move(table, why);
    if (table->status == STATUS_READY)
        return refuse(why, "not_started", NULL, "Open a cell first");
    if (type == MINES_HINT)
        return apply_hint(team, events, why);
    if ((type == MINES_PAUSE) != (table->status == STATUS_PAUSED)) {
        set_paused(team, type == MINES_PAUSE, input->at);
        table_write_status(table, input->at, emit(team, events));
    }
    return true;
}

static bool take_daily(struct team *team, const struct game_input *input, struct refusal *why) {
    struct table *table = &team->table;
    const char *date = json_text_at(input->body, "date");
    size_t length = strlen(date);
    if (length > DATE_LENGTH || strspn(date, "0123456789-") != length ||
        json_int_at(input->body, "start") == NO_CELL)
        return table_refuse_input(why);
    if (!table_take_board(table, input->body, why))
        return false;
    memcpy(team->date, date, length + 1);
    /* The clock runs from the first sight of the opening, or it could be studied for free. */
    table_set_status(table, STATUS_PLAYING, input->at);
    sheet_click(table->sheets, table->start);
    sheet_forget_changes(table->sheets);
    team->tallies[0].cleared = table->sheets->opened;
    team->opening_moves = 1;
    return true;
}

static bool wants_hint(const struct team *team) {
    return team->table.status == STATUS_PLAYING && !team->table.options.daily && !team->hint_shown;
}

static bool apply_deal(struct team *team, const struct game_input *input, struct refusal *why) {
    const json_t *hint = json_object_get(input->body, "hint");
    if (!hint)
        return team->table.options.daily ? take_daily(team, input, why)
                                         : table_take_board(&team->table, input->body, why);
    if (!wants_hint(team) || !json_is_object(hint))
        return table_refuse_input(why);
    json_decref(team->hint);
    team->hint = json_deep_copy(hint);
    return true;
}

static bool apply_invite(struct team *team, const struct game_input *input,
                         struct game_events *events, struct refusal *why) {
    struct table *table = &team->table;
    struct mines_options shared;
    if (table->options.daily)
        return refuse(why, "solo_only", NULL, "The daily board is played alone");
    if (!mines_options_read(input->body, &shared, why))
        return false;
    if (table->options.mode != MODE_SOLO || shared.mode != MODE_COOP)
        return table_refuse_input(why);
    table->options.mode = MODE_COOP;
    team->lives = shared.lives;
    if (table->status == STATUS_PAUSED)
        set_paused(team, false, input->at);
    struct buffer *out = emit(team, events);
    json_write_text(out, "mode", mines_mode_names[MODE_COOP]);
    json_write_int(out, "lives", team->lives);
    table_write_status(table, input->at, out);
    return true;
}

static bool apply_join(struct team *team, int seat, struct game_events *events,
                       struct refusal *why) {
    struct table *table = &team->table;
    if (table->options.mode != MODE_COOP)
        return table_refuse_input(why);
    bool counts_change = seat >= table->seats || team->tallies[seat].cleared > 0;
    if (seat >= table->seats)
        team->tallies = alloc_resized(team->tallies, (size_t)seat + 1, sizeof *team->tallies);
    while (table->seats <= seat)
        team->tallies[table->seats++] = (struct tally){0};
    team->played |= AUDIENCE_OF(seat);
    team->tallies[seat] = (struct tally){0};
    if (counts_change)
        write_cleared(team, emit(team, events));
    return true;
}

static bool team_apply(struct table *table, const struct game_input *input, struct game_events *out,
                       struct refusal *why) {
    struct team *team = (struct team *)table;
    switch (input->kind) {
    case INPUT_MOVE:
        return apply_move(team, input, out, why);
    case INPUT_JOIN:
        return apply_join(team, input->seat, out, why);
    case INPUT_DEAL:
        return apply_deal(team, input, why);
    case INPUT_OPTIONS:
        return apply_invite(team, input, out, why);
    default:
        return true;
    }
}

static struct game_wait team_waiting(const struct table *table) {
    bool over = table_is_over(table);
    return (struct game_wait){GAME_NEVER, over ? 0 : ((const struct team *)table)->played, over};
}

static void team_view(const struct table *table, int viewer, match_ms now, struct buffer *out) {
    (void)viewer;
    (void)now;
    const struct team *team = (const struct team *)table;
    table_write_board(table->sheets, false, out);
    json_write_int(out, "lives", team->lives);
    write_cleared(team, out);
    json_write_value(out, "hint", team->hint_shown ? team->hint : NULL);
    json_write_int(out, "hints", team->hints);
    if (table->options.daily)
        json_write_text(out, "date", team->date);
    for (int row = 0; row < table->field.height; row++)
        sheet_write_owners(table->sheets, team->owners, row, out);
}

static const char *why_unranked(const struct team *team, int bbbv) {
    const struct mines_options *options = &team->table.options;
    if (team->table.status == STATUS_LOST)
        return "lost";
    if (options->fixed)
        return "layout";
    if (options->flags_win)
        return "flags_win";
    if (options->mode != MODE_SOLO)
        return "not_solo";
    if (team->hints > 0)
        return "hint";
    if (team->ever_paused)
        return "paused";
    if (team->opening_moves <= 1)
        return "first_click";
    return bbbv < options->least_ranked_bbbv ? "low_bbbv" : NULL;
}

/* 3BV a second. The first click costs no time, so it earns nothing; and two clicks that the
 * network delivers together are given a moment, so that a lucky tiny board is not held. */
static double pace_of(int bbbv, match_ms time_ms) {
    enum { JITTER_MS = 50 };
    return (bbbv - 1) * 1000.0 / (double)(time_ms + JITTER_MS);
}

static void team_result(const struct table *table, struct game_result *result) {
    const struct team *team = (const struct team *)table;
    bool won = table->status == STATUS_WON;
    match_ms time_ms = table->elapsed_before;
    struct bbbv clicks;
    bbbv_init(&clicks, &table->field);
    int bbbv = clicks.total, done = bbbv_done(&clicks, table->sheets->shown);
    bbbv_free(&clicks);
    for (int seat = 0; seat < table->seats; seat++) {
        if (!(team->played & AUDIENCE_OF(seat)))
            continue;
        json_t *details = table_details(time_ms, bbbv, team->tallies[seat].clicks);
        json_object_update_new(details, json_pack("{sisisi}", "bbbv_done", done, "cleared",
                                                  team->tallies[seat].cleared, "mines_hit",
                                                  team->tallies[seat].mines_hit));
        result->seat[seat] = (struct seat_result){true, won, 1, time_ms, details};
    }
    result->unranked = why_unranked(team, bbbv);
    result->pace = won ? pace_of(bbbv, time_ms) : 0;
    result->summary =
        table_summary(table, bbbv, won ? NO_CELL : table->sheets->last_hit, team->hints);
    if (table->options.daily)
        json_object_set_new(result->summary, "date", json_string(team->date));
}

static struct deal_request team_deal_request(const struct table *table,
                                             const struct game_input *input) {
    struct deal_request none = {0};
    if (table->options.daily)
        return input ? none
                     : table_request_board(table, table_centre(table),
                                           table->options.least_ranked_bbbv);
    if (!input || input->kind != INPUT_MOVE)
        return none;
    if (input->move->type == MINES_HINT && wants_hint((const struct team *)table))
        return (struct deal_request){dealer_hint_request(table->sheets), true};
    if (!is_click(input->move) || table->status != STATUS_READY || table->options.fixed)
        return none;
    struct refusal why;
    int cell;
    if (!table_read_cell(table, input->move, &cell, &why) || !sheet_can_open(table->sheets, cell))
        return none;
    return table_request_board(table, cell, 0);
}

const struct mode_rules mines_team_rules = {
    .size = sizeof(struct team),
    .init = team_init,
    .release = team_release,
    .apply = team_apply,
    .waiting = team_waiting,
    .view = team_view,
    .result = team_result,
    .deal_request = team_deal_request,
};
