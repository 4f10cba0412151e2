/* The duel: two players take turns on one board, hunting its mines. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/mode_state.h"

#include <stdlib.h>

enum { DUEL_SEATS = 2, MISSED_TURNS_TO_FORFEIT = 3, NOBODY = -1 };

struct duel {
    struct mode_state common;
    uint8_t *owners;
    int to_move, forfeiter;
    match_ms turn_ends_at;
    int scores[DUEL_SEATS], clicks[DUEL_SEATS], missed_turns[DUEL_SEATS], last[DUEL_SEATS];
};

static int target_score(const struct mode_state *common) {
    return common->field.mines / 2 + 1;
}

static void start_turn(struct duel *duel, int seat, match_ms now) {
    duel->to_move = seat;
    duel->turn_ends_at = now + (match_ms)duel->common.options.turn_seconds * 1000;
}

static void begin(struct duel *duel, match_ms now) {
    mode_state_set_status(&duel->common, STATUS_PLAYING, now);
    start_turn(duel, duel->to_move, now);
}

static void duel_init(struct mode_state *common, struct rng *rng) {
    struct duel *duel = (struct duel *)common;
    duel->owners = alloc_zeroed((size_t)common->field.cells, sizeof *duel->owners);
    duel->to_move = (int)rng_below(rng, DUEL_SEATS);
    duel->forfeiter = NOBODY;
    duel->last[0] = duel->last[1] = NO_CELL;
    if (common->laid)
        begin(duel, 0);
}

static void duel_release(struct mode_state *common) {
    free(((struct duel *)common)->owners);
}

static void finish(struct duel *duel, int forfeiter, match_ms now) {
    duel->forfeiter = forfeiter;
    mode_state_set_status(&duel->common, STATUS_OVER, now);
    player_board_reveal(duel->common.boards, 1);
}

static void write_turn(const struct duel *duel, match_ms now, struct buffer *out) {
    bool over = mode_state_is_over(&duel->common);
    if (over)
        json_write_null(out, "to_move");
    else
        json_write_int(out, "to_move", duel->to_move);
    json_write_int(out, "turn_ms", over || now > duel->turn_ends_at ? 0 : duel->turn_ends_at - now);
}

static void write_last(const struct duel *duel, struct buffer *out) {
    int width = duel->common.field.width;
    json_write_array(out, "last");
    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        int cell = duel->last[seat];
        if (cell == NO_CELL)
            json_write_null(out, NULL);
        else
            mode_state_write_counts(NULL, (int[]){cell % width, cell / width}, 2, out);
    }
    json_end_array(out);
}

static struct buffer *emit(struct duel *duel, match_ms now, struct game_events *events) {
    struct mode_state *common = &duel->common;
    struct buffer *out = game_emit(events, AUDIENCE_ALL);
    mode_state_write_cells(game_is_heard(events, AUDIENCE_ALL) ? common->boards : NULL, out);
    player_board_forget_changes(common->boards);
    write_turn(duel, now, out);
    if (mode_state_is_over(common))
        mode_state_write_status(common, now, out);
    return out;
}

static void play(struct duel *duel, int cell, match_ms now, struct game_events *events) {
    struct mode_state *common = &duel->common;
    int seat = duel->to_move;
    bool scored = common->field.mined[cell];
    if (scored) {
        player_board_claim(common->boards, cell);
        duel->owners[cell] = (uint8_t)seat;
        duel->scores[seat]++;
    } else {
        player_board_click(common->boards, cell);
    }
    duel->last[seat] = cell;
    duel->missed_turns[seat] = 0;
    start_turn(duel, scored ? seat : 1 - seat, now);
    if (duel->scores[seat] >= target_score(common) ||
        duel->scores[0] + duel->scores[1] == common->field.mines)
        finish(duel, NOBODY, now);

    struct buffer *out = emit(duel, now, events);
    write_last(duel, out);
    if (scored) {
        mode_state_write_counts("scores", duel->scores, DUEL_SEATS, out);
        player_board_write_owners(common->boards, duel->owners, cell / common->field.width, out);
    }
}

static bool apply_move(struct duel *duel, const struct game_input *input,
                       struct game_events *events, struct refusal *why) {
    struct mode_state *common = &duel->common;
    int cell;
    if (input->move->type != MINES_CLICK)
        return mode_state_refuse_move(common, why);
    if (!mode_state_read_cell(common, input->move, &cell, why))
        return false;
    if (input->seat != duel->to_move)
        return refuse(why, "not_your_turn", NULL, "It is not your turn");
    duel->clicks[input->seat]++;
    if (player_board_can_open(common->boards, cell))
        play(duel, cell, input->at, events);
    return true;
}

static bool duel_apply(struct mode_state *common, const struct game_input *input,
                       struct game_events *out, struct refusal *why) {
    struct duel *duel = (struct duel *)common;
    if (input->kind == INPUT_DEAL) {
        if (!mode_state_take_board(common, input->body, why))
            return false;
        begin(duel, input->at);
        return true;
    }
    if (!common->laid || input->kind == INPUT_JOIN || input->kind == INPUT_OPTIONS)
        return mode_state_refuse_input(why);
    if (input->kind == INPUT_MOVE)
        return apply_move(duel, input, out, why);
    if (input->kind == INPUT_LEAVE)
        finish(duel, input->seat, input->at);
    else /* After downtime, the player needs time to reconnect. */
        start_turn(duel, duel->to_move, input->at);
    emit(duel, input->at, out);
    return true;
}

static void duel_wake(struct mode_state *common, struct game_events *out) {
    struct duel *duel = (struct duel *)common;
    match_ms now = duel->turn_ends_at;
    if (++duel->missed_turns[duel->to_move] == MISSED_TURNS_TO_FORFEIT)
        finish(duel, duel->to_move, now);
    else
        start_turn(duel, 1 - duel->to_move, now);
    emit(duel, now, out);
}

static struct game_wait duel_waiting(const struct mode_state *common) {
    const struct duel *duel = (const struct duel *)common;
    if (common->status != STATUS_PLAYING)
        return (struct game_wait){.wake_at = GAME_NEVER, .over = mode_state_is_over(common)};
    return (struct game_wait){.wake_at = duel->turn_ends_at, .to_move = AUDIENCE_OF(duel->to_move)};
}

static void duel_view(const struct mode_state *common, int viewer, match_ms now,
                      struct buffer *out) {
    (void)viewer;
    const struct duel *duel = (const struct duel *)common;
    mode_state_write_board(common->boards, false, out);
    write_turn(duel, now, out);
    mode_state_write_counts("scores", duel->scores, DUEL_SEATS, out);
    json_write_int(out, "target", target_score(common));
    write_last(duel, out);
    for (int row = 0; row < common->field.height; row++)
        player_board_write_owners(common->boards, duel->owners, row, out);
}

static void duel_progress(const struct mode_state *common, struct game_progress *out) {
    const struct duel *duel = (const struct duel *)common;
    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        out->seat[seat].bar = game_progress_share(duel->scores[seat], target_score(common));
        out->seat[seat].score = duel->scores[seat];
        out->seat[seat].lead = duel->scores[seat];
    }
}

static bool beats_rival(const struct duel *duel, int seat) {
    if (duel->forfeiter != NOBODY)
        return duel->forfeiter != seat;
    return duel->scores[seat] > duel->scores[1 - seat];
}

static void duel_result(const struct mode_state *common, struct game_result *result) {
    const struct duel *duel = (const struct duel *)common;
    int bbbv = bbbv_of(&common->field);
    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        json_t *details = mode_state_details(common->elapsed_before, bbbv, duel->clicks[seat]);
        json_object_set_new(details, "forfeited", json_boolean(duel->forfeiter == seat));
        if (duel->forfeiter == seat) {
            bool timed_out = duel->missed_turns[seat] == MISSED_TURNS_TO_FORFEIT;
            json_object_set_new(details, "forfeit", json_string(timed_out ? "time" : "left"));
        }
        int rank = beats_rival(duel, 1 - seat) ? 2 : 1;
        result->seat[seat] =
            (struct seat_result){true, beats_rival(duel, seat), rank, duel->scores[seat], details};
    }
    result->summary = mode_state_summary(common, bbbv, NO_CELL, 0);
}

static struct deal_request duel_deal_request(const struct mode_state *common,
                                             const struct game_input *input) {
    if (input || common->laid)
        return (struct deal_request){0};
    return mode_state_request_board(common, NO_CELL, 0);
}

const struct mode_rules mines_duel_rules = {
    .size = sizeof(struct duel),
    .init = duel_init,
    .release = duel_release,
    .apply = duel_apply,
    .wake = duel_wake,
    .waiting = duel_waiting,
    .view = duel_view,
    .progress = duel_progress,
    .result = duel_result,
    .deal_request = duel_deal_request,
};
