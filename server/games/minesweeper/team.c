/* Solo, the daily and co-op: one board, and lives that everyone on it shares. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/layout.h"
#include "games/minesweeper/mode_state.h"

#include <stdlib.h>

enum { DATE_LENGTH = sizeof "YYYY-MM-DD" - 1 };

struct tally {
    int cleared, mines_hit, clicks, flags;
};

struct team {
    struct mode_state common;
    uint8_t *owners; /* The seat of each flag; 0 elsewhere. */
    audience played;
    int lives, hints;
    int opening_moves; /* Clicks and chords that opened something. */
    int bbbv_given;    /* What a position had cleared before play began. */
    bool ever_paused, hint_shown;
    json_t *hint; /* Dealt for the present position; shown once it is asked for. */
    char date[DATE_LENGTH + 1];
    struct tally *tallies; /* One for each of common.seats. */
};

static void take_position(struct team *team) {
    struct mode_state *common = &team->common;
    layout_set_position(common->boards, common->options.position);
    common->options.position = NULL; /* It was lent for the match's creation only. */
    struct bbbv clicks;
    bbbv_init(&clicks, &common->field);
    team->bbbv_given = bbbv_done(&clicks, common->boards->shown);
    bbbv_free(&clicks);
    mode_state_set_status(common, STATUS_PLAYING, 0);
}

static void team_init(struct mode_state *common, struct rng *rng) {
    (void)rng;
    struct team *team = (struct team *)common;
    team->owners = alloc_zeroed((size_t)common->field.cells, sizeof *team->owners);
    team->tallies = alloc_zeroed((size_t)common->seats, sizeof *team->tallies);
    team->played = mode_state_seats(common);
    team->lives = common->options.lives;
    common->start = common->options.start;
    if (common->options.practice)
        take_position(team);
}

static void team_release(struct mode_state *common) {
    struct team *team = (struct team *)common;
    free(team->owners);
    free(team->tallies);
    json_decref(team->hint);
}

/* Opens the step's one diff, with the cells that changed. */
static struct buffer *emit(struct team *team, struct game_events *events) {
    struct buffer *out = game_emit(events, AUDIENCE_ALL);
    mode_state_write_cells(game_is_heard(events, AUDIENCE_ALL) ? team->common.boards : NULL, out);
    player_board_forget_changes(team->common.boards);
    return out;
}

static void write_cleared(const struct team *team, struct buffer *out) {
    json_write_array(out, "cleared");
    for (int seat = 0; seat < team->common.seats; seat++)
        json_write_int(out, NULL, team->tallies[seat].cleared);
    json_end_array(out);
}

static void settle(struct team *team, match_ms now) {
    struct mode_state *common = &team->common;
    bool lost = team->lives == 0;
    if (!lost &&
        !(common->laid && player_board_is_cleared(common->boards, common->options.flags_win)))
        return;
    mode_state_set_status(common, lost ? STATUS_LOST : STATUS_WON, now);
    /* Others have yet to play today's board. */
    if (!(lost && common->options.daily))
        player_board_reveal(common->boards, 1);
}

/* Whether placing or removing this flag changes its row's "owners" field, which leaves out seat
 * 0. */
static bool shifts_owners(const struct team *team, int cell) {
    int width = team->common.field.width;
    for (int end = cell - cell % width + width; cell < end; cell++)
        if (team->owners[cell])
            return true;
    return false;
}

static void play_mark(struct team *team, const struct game_input *input, int cell,
                      struct game_events *events) {
    struct mode_state *common = &team->common;
    struct player_board *board = common->boards;
    int flags_before = board->flags;
    mode_state_play(board, input->move, cell);
    if (!player_board_has_changes(board))
        return;
    if (board->flags > flags_before) {
        team->owners[cell] = (uint8_t)input->seat;
        team->tallies[input->seat].flags++;
    }
    bool new_owners = board->flags != flags_before && shifts_owners(team, cell);
    if (board->flags < flags_before)
        team->owners[cell] = 0;
    settle(team, input->at);

    struct buffer *out = emit(team, events);
    if (new_owners)
        player_board_write_owners(board, team->owners, input->move->args[ARG_Y], out);
    if (mode_state_is_over(common))
        mode_state_write_status(common, input->at, out);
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
    struct mode_state *common = &team->common;
    struct player_board *board = common->boards;
    enum mode_status status_before = common->status;
    int opened_before = board->opened, hits_before = board->hits;
    mode_state_play(board, input->move, cell);
    if (!player_board_has_changes(board))
        return;
    int opened = board->opened - opened_before, hits = board->hits - hits_before;
    team->opening_moves++;
    team->tallies[input->seat].cleared += opened;
    team->tallies[input->seat].mines_hit += hits;
    team->lives = team->lives > hits ? team->lives - hits : 0;
    if (common->status == STATUS_READY) {
        if (common->options.start == NO_CELL)
            common->start = cell;
        mode_state_set_status(common, STATUS_PLAYING, input->at);
    }
    settle(team, input->at);

    struct buffer *out = emit(team, events);
    if (opened)
        write_cleared(team, out);
    if (hits)
        json_write_int(out, "lives", team->lives);
    if (common->status != status_before)
        mode_state_write_status(common, input->at, out);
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
    struct mode_state *common = &team->common;
    int cell;
    if (!mode_state_read_cell(common, input->move, &cell, why))
        return false;
    if (common->status == STATUS_PAUSED)
        return refuse_paused(why);
    if (input->move->type == MINES_FIRST_CLICK && common->status != STATUS_READY)
        return true;
    if (!common->laid && is_click(input->move) && player_board_can_open(common->boards, cell))
        return mode_state_refuse_input(why);
    team->tallies[input->seat].clicks++;
    if (input->move->type == MINES_FLAG)
        play_mark(team, input, cell, events);
    else
        play_opening(team, input, cell, events);
    return true;
}

static bool apply_hint(struct team *team, struct game_events *events, struct refusal *why) {
    if (team->common.status == STATUS_PAUSED)
        return refuse_paused(why);
    if (!team->hint)
        return mode_state_refuse_input(why);
    if (team->hint_shown)
        return true;
    team->hint_shown = true;
    struct buffer *out = emit(team, events);
    json_write_value(out, "hint", team->hint);
    json_write_int(out, "hints", ++team->hints);
    return true;
}

static void set_paused(struct team *team, bool paused, match_ms now) {
    mode_state_set_status(&team->common, paused ? STATUS_PAUSED : STATUS_PLAYING, now);
    player_board_hide(team->common.boards, paused);
    team->ever_paused = true;
}

static bool apply_move(struct team *team, const struct game_input *input,
                       struct game_events *events, struct refusal *why) {
    struct mode_state *common = &team->common;
    int type = input->move->type;
    if (type <= MINES_FLAG || type == MINES_FIRST_CLICK)
        return apply_cell_move(team, input, events, why);
    if (common->options.daily || (type != MINES_HINT && common->options.mode != MODE_SOLO))
        return mode_state_refuse_move(common, why);
    if (common->status == STATUS_READY)
        return refuse(why, "not_started", NULL, "Open a cell first");
    if (type == MINES_HINT)
        return apply_hint(team, events, why);
    if ((type == MINES_PAUSE) != (common->status == STATUS_PAUSED)) {
        set_paused(team, type == MINES_PAUSE, input->at);
        mode_state_write_status(common, input->at, emit(team, events));
    }
    return true;
}

static bool take_daily(struct team *team, const struct game_input *input, struct refusal *why) {
    struct mode_state *common = &team->common;
    const char *date = json_text_at(input->body, "date");
    size_t length = strlen(date);
    if (length > DATE_LENGTH || strspn(date, "0123456789-") != length ||
        json_int_at(input->body, "start") == NO_CELL)
        return mode_state_refuse_input(why);
    if (!mode_state_take_board(common, input->body, why))
        return false;
    memcpy(team->date, date, length + 1);
    /* The clock runs from the first sight of the opening, or it could be studied for free. */
    mode_state_set_status(common, STATUS_PLAYING, input->at);
    player_board_click(common->boards, common->start);
    player_board_forget_changes(common->boards);
    team->tallies[0].cleared = common->boards->opened;
    team->opening_moves = 1;
    return true;
}

static bool wants_hint(const struct team *team) {
    return team->common.status == STATUS_PLAYING && !team->common.options.daily &&
           !team->hint_shown;
}

static bool apply_deal(struct team *team, const struct game_input *input, struct refusal *why) {
    const json_t *hint = json_object_get(input->body, "hint");
    if (!hint)
        return team->common.options.daily ? take_daily(team, input, why)
                                          : mode_state_take_board(&team->common, input->body, why);
    if (!wants_hint(team) || !json_is_object(hint))
        return mode_state_refuse_input(why);
    json_decref(team->hint);
    team->hint = json_deep_copy(hint);
    return true;
}

static bool apply_invite(struct team *team, const struct game_input *input,
                         struct game_events *events, struct refusal *why) {
    struct mode_state *common = &team->common;
    struct mines_options shared;
    if (common->options.daily)
        return refuse(why, "solo_only", NULL, "The daily board is played alone");
    if (!mines_options_read(input->body, &shared, why))
        return false;
    if (common->options.mode != MODE_SOLO || shared.mode != MODE_COOP)
        return mode_state_refuse_input(why);
    common->options.mode = MODE_COOP;
    team->lives = shared.lives;
    if (common->status == STATUS_PAUSED)
        set_paused(team, false, input->at);
    struct buffer *out = emit(team, events);
    json_write_text(out, "mode", mines_mode_names[MODE_COOP]);
    json_write_int(out, "lives", team->lives);
    mode_state_write_status(common, input->at, out);
    return true;
}

static bool apply_join(struct team *team, int seat, struct game_events *events,
                       struct refusal *why) {
    struct mode_state *common = &team->common;
    if (common->options.mode != MODE_COOP)
        return mode_state_refuse_input(why);
    bool counts_change = seat >= common->seats || team->tallies[seat].cleared > 0;
    if (seat >= common->seats)
        team->tallies = alloc_resized(team->tallies, (size_t)seat + 1, sizeof *team->tallies);
    while (common->seats <= seat)
        team->tallies[common->seats++] = (struct tally){0};
    team->played |= AUDIENCE_OF(seat);
    team->tallies[seat] = (struct tally){0};
    if (counts_change)
        write_cleared(team, emit(team, events));
    return true;
}

static bool team_apply(struct mode_state *common, const struct game_input *input,
                       struct game_events *out, struct refusal *why) {
    struct team *team = (struct team *)common;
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

static struct game_wait team_waiting(const struct mode_state *common) {
    bool over = mode_state_is_over(common);
    bool idle = over || common->status == STATUS_PAUSED;
    return (struct game_wait){.wake_at = GAME_NEVER,
                              .to_move = idle ? 0 : ((const struct team *)common)->played,
                              .over = over};
}

static void team_view(const struct mode_state *common, int viewer, match_ms now,
                      struct buffer *out) {
    (void)viewer;
    (void)now;
    const struct team *team = (const struct team *)common;
    /* Before the board, where a review's reading of the view ends. */
    mode_state_write_start(common, out);
    mode_state_write_board(common->boards, false, out);
    if (common->options.practice)
        json_write_bool(out, "practice", true);
    json_write_int(out, "lives", team->lives);
    write_cleared(team, out);
    json_write_value(out, "hint", team->hint_shown ? team->hint : NULL);
    json_write_int(out, "hints", team->hints);
    if (common->options.daily)
        json_write_text(out, "date", team->date);
    for (int row = 0; row < common->field.height; row++)
        player_board_write_owners(common->boards, team->owners, row, out);
}

static void team_progress(const struct mode_state *common, struct game_progress *out) {
    if (common->status == STATUS_PAUSED)
        return;
    for (int seat = 0; seat < common->seats; seat++) {
        out->seat[seat].bar =
            common->status == STATUS_WON ? PROGRESS_FULL : mode_state_share_opened(common->boards);
        out->seat[seat].out = common->status == STATUS_LOST;
    }
}

static const char *why_unranked(const struct team *team, int bbbv) {
    const struct mines_options *options = &team->common.options;
    if (team->common.status == STATUS_LOST)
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

/* 3BV a second. The first click costs no time, so it earns nothing. Two clicks that the network
 * delivers together are counted as a moment apart, so that a lucky tiny board is not held for
 * review. */
static double pace_of(int bbbv, match_ms time_ms) {
    enum { JITTER_MS = 50 };
    return (bbbv - 1) * 1000.0 / (double)(time_ms + JITTER_MS);
}

static void team_result(const struct mode_state *common, struct game_result *result) {
    const struct team *team = (const struct team *)common;
    bool won = common->status == STATUS_WON;
    match_ms time_ms = common->elapsed_before;
    struct bbbv clicks;
    bbbv_init(&clicks, &common->field);
    int bbbv = clicks.total, done = bbbv_done(&clicks, common->boards->shown) - team->bbbv_given;
    bbbv_free(&clicks);
    for (int seat = 0; seat < common->seats; seat++) {
        if (!(team->played & AUDIENCE_OF(seat)))
            continue;
        const struct tally *tally = &team->tallies[seat];
        json_t *details = mode_state_details(time_ms, bbbv - team->bbbv_given, tally->clicks);
        json_object_update_new(details,
                               json_pack("{sisisisi}", "bbbv_done", done, "cleared", tally->cleared,
                                         "mines_hit", tally->mines_hit, "flags", tally->flags));
        if (common->options.practice)
            json_object_set_new(details, "practice", json_true());
        result->seat[seat] = (struct seat_result){true, won, 1, time_ms, details};
    }
    result->unranked = why_unranked(team, bbbv);
    result->pace = won ? pace_of(bbbv, time_ms) : 0;
    result->summary =
        mode_state_summary(common, bbbv, won ? NO_CELL : common->boards->last_hit, team->hints);
    if (common->options.daily)
        json_object_set_new(result->summary, "date", json_string(team->date));
}

static struct deal_request team_deal_request(const struct mode_state *common,
                                             const struct game_input *input) {
    struct deal_request none = {0};
    if (common->options.daily)
        return input ? none
                     : mode_state_request_board(common, mode_state_centre(common),
                                                common->options.least_ranked_bbbv);
    if (!input || input->kind != INPUT_MOVE)
        return none;
    if (input->move->type == MINES_HINT && wants_hint((const struct team *)common))
        return (struct deal_request){dealer_hint_request(common->boards), true};
    if (!is_click(input->move) || common->status != STATUS_READY || common->options.fixed)
        return none;
    struct refusal why;
    int cell;
    if (!mode_state_read_cell(common, input->move, &cell, &why) ||
        !player_board_can_open(common->boards, cell))
        return none;
    return mode_state_request_board(common, cell, 0);
}

const struct mode_rules mines_team_rules = {
    .size = sizeof(struct team),
    .init = team_init,
    .release = team_release,
    .apply = team_apply,
    .waiting = team_waiting,
    .view = team_view,
    .progress = team_progress,
    .result = team_result,
    .deal_request = team_deal_request,
};
