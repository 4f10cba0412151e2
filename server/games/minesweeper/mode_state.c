#include "games/minesweeper/mode_state.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/layout.h"

void mode_state_set_status(struct mode_state *common, enum mode_status status, match_ms now) {
    common->elapsed_before = mode_state_elapsed_ms(common, now);
    common->status_since = now;
    common->status = status;
}

match_ms mode_state_elapsed_ms(const struct mode_state *common, match_ms now) {
    bool running = common->status == STATUS_PLAYING && now > common->status_since;
    return common->elapsed_before + (running ? now - common->status_since : 0);
}

static bool check_coordinate(const char *name, int value, int size, struct refusal *why) {
    return value < size || refuse_past(why, size - 1, "out_of_range", name,
                                       "\"%s\" must be from 0 to %d", name, size - 1);
}

bool mode_state_read_cell(const struct mode_state *common, const struct move *move, int *cell,
                          struct refusal *why) {
    *cell = move->args[ARG_Y] * common->field.width + move->args[ARG_X];
    return check_coordinate("x", move->args[ARG_X], common->field.width, why) &&
           check_coordinate("y", move->args[ARG_Y], common->field.height, why);
}

void mode_state_play(struct player_board *board, const struct move *move, int cell) {
    if (move->type == MINES_FLAG)
        player_board_mark(board, cell, mines_mark_of(move, board->shown[cell]));
    else if (move->type == MINES_CHORD)
        player_board_chord(board, cell);
    else
        player_board_click(board, cell);
}

struct deal_request mode_state_request_board(const struct mode_state *common, int start,
                                             int least_bbbv) {
    enum { FEW_CELLS = 1000 };
    bool no_guess = common->options.no_guess;
    /* With few mines, it may take twenty deals to reach that 3BV. */
    bool slow = no_guess || (least_bbbv > 0 && common->field.cells > FEW_CELLS);
    return (struct deal_request){dealer_board_request(&common->field, start, no_guess, least_bbbv),
                                 slow};
}

bool mode_state_take_board(struct mode_state *common, const json_t *body, struct refusal *why) {
    int start = NO_CELL;
    if (common->options.fixed || common->status != STATUS_READY ||
        !json_read_int(body, "start", REQUIRED, NO_CELL, common->field.cells - 1, &start, why) ||
        !field_read_hex(&common->field, json_text_at(body, "mines")))
        return mode_state_refuse_input(why);
    for (int i = 0; i < common->board_count; i++)
        player_board_judge_flags(&common->boards[i]);
    common->laid = true;
    common->start = start;
    return true;
}

int mode_state_centre(const struct mode_state *common) {
    return common->field.height / 2 * common->field.width + common->field.width / 2;
}

bool mode_state_refuse_move(const struct mode_state *common, struct refusal *why) {
    return refuse(why, "wrong_mode", "type", "A %s game has no such move",
                  common->options.daily ? "daily" : mines_mode_names[common->options.mode]);
}

bool mode_state_refuse_input(struct refusal *why) {
    return refuse(why, "bad_input", NULL, "That does not fit the state of this match");
}

void mode_state_write_status(const struct mode_state *common, match_ms now, struct buffer *out) {
    static const char *const names[] = {"ready", "countdown", "playing", "paused",
                                        "won",   "lost",      "over"};
    json_write_text(out, "status", names[common->status]);
    json_write_int(out, "elapsed_ms", mode_state_elapsed_ms(common, now));
}

void mode_state_write_start(const struct mode_state *common, struct buffer *out) {
    int start = common->options.start, width = common->field.width;
    if (start != NO_CELL)
        mode_state_write_counts("start", (int[]){start % width, start / width}, 2, out);
}

void mode_state_write_board(const struct player_board *board, bool covered, struct buffer *out) {
    json_write_array(out, "board");
    player_board_write_rows(board, covered, out);
    json_end_array(out);
}

void mode_state_write_cells(const struct player_board *board, struct buffer *out) {
    json_write_array(out, "cells");
    if (board)
        player_board_write_changes(board, 0, out);
    json_end_array(out);
}

void mode_state_write_counts(const char *key, const int *counts, int seats, struct buffer *out) {
    json_write_array(out, key);
    for (int seat = 0; seat < seats; seat++)
        json_write_int(out, NULL, counts[seat]);
    json_end_array(out);
}

json_t *mode_state_details(match_ms time_ms, int bbbv, int clicks) {
    return json_pack("{sIsisi}", "time_ms", (json_int_t)time_ms, "bbbv", bbbv, "clicks", clicks);
}

json_t *mode_state_summary(const struct mode_state *common, int bbbv, int fatal, int hints) {
    const struct field *field = &common->field;
    json_t *summary = json_pack("{sisisisisosi}", "width", field->width, "height", field->height,
                                "mines", field->mines, "bbbv", bbbv, "fatal",
                                field_cell_to_json(field, fatal), "hints", hints);
    if (!common->options.daily) {
        json_object_set_new(summary, "layout", layout_pack(field));
        json_object_set_new(summary, "start", field_cell_to_json(field, common->start));
    }
    return summary;
}
