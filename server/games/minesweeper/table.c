#include "games/minesweeper/table.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/layout.h"

void table_set_status(struct table *table, enum table_status status, match_ms now) {
    table->elapsed_before = table_elapsed_ms(table, now);
    table->status_since = now;
    table->status = status;
}

match_ms table_elapsed_ms(const struct table *table, match_ms now) {
    bool running = table->status == STATUS_PLAYING && now > table->status_since;
    return table->elapsed_before + (running ? now - table->status_since : 0);
}

static bool check_coordinate(const char *name, int value, int size, struct refusal *why) {
    return value < size || refuse_past(why, size - 1, "out_of_range", name,
                                       "\"%s\" must be from 0 to %d", name, size - 1);
}

bool table_read_cell(const struct table *table, const struct move *move, int *cell,
                     struct refusal *why) {
    *cell = move->args[ARG_Y] * table->field.width + move->args[ARG_X];
    return check_coordinate("x", move->args[ARG_X], table->field.width, why) &&
           check_coordinate("y", move->args[ARG_Y], table->field.height, why);
}

static char mark_of(const struct move *move, char shown) {
    switch (move->args[ARG_MARK]) {
    case MARK_FLAG:
        return SHOWN_FLAG;
    case MARK_QUESTION:
        return SHOWN_QUESTION;
    case MARK_NONE:
        return SHOWN_COVERED;
    default:
        return shown == SHOWN_FLAG ? SHOWN_COVERED : SHOWN_FLAG;
    }
}

void table_play(struct sheet *sheet, const struct move *move, int cell) {
    if (move->type == MINES_FLAG)
        sheet_mark(sheet, cell, mark_of(move, sheet->shown[cell]));
    else if (move->type == MINES_CHORD)
        sheet_chord(sheet, cell);
    else
        sheet_click(sheet, cell);
}

struct deal_request table_request_board(const struct table *table, int start, int least_bbbv) {
    enum { FEW_CELLS = 1000 };
    bool no_guess = table->options.no_guess;
    /* With few mines, it may take twenty deals to reach that 3BV. */
    bool slow = no_guess || (least_bbbv > 0 && table->field.cells > FEW_CELLS);
    return (struct deal_request){dealer_board_request(&table->field, start, no_guess, least_bbbv),
                                 slow};
}

bool table_take_board(struct table *table, const json_t *body, struct refusal *why) {
    int start = NO_CELL;
    if (table->options.fixed || table->status != STATUS_READY ||
        !json_read_int(body, "start", REQUIRED, NO_CELL, table->field.cells - 1, &start, why) ||
        !field_read_hex(&table->field, json_text_at(body, "mines")))
        return table_refuse_input(why);
    for (int i = 0; i < table->sheet_count; i++)
        sheet_judge_flags(&table->sheets[i]);
    table->laid = true;
    table->start = start;
    return true;
}

int table_centre(const struct table *table) {
    return table->field.height / 2 * table->field.width + table->field.width / 2;
}

bool table_refuse_move(const struct table *table, struct refusal *why) {
    return refuse(why, "wrong_mode", "type", "A %s game has no such move",
                  table->options.daily ? "daily" : mines_mode_names[table->options.mode]);
}

bool table_refuse_input(struct refusal *why) {
    return refuse(why, "bad_input", NULL, "That does not fit the state of this match");
}

void table_write_status(const struct table *table, match_ms now, struct buffer *out) {
    static const char *const names[] = {"ready", "countdown", "playing", "paused",
                                        "won",   "lost",      "over"};
    json_write_text(out, "status", names[table->status]);
    json_write_int(out, "elapsed_ms", table_elapsed_ms(table, now));
}

void table_write_board(const struct sheet *sheet, bool covered, struct buffer *out) {
    json_write_array(out, "board");
    sheet_write_rows(sheet, covered, out);
    json_end_array(out);
}

void table_write_cells(const struct sheet *sheet, struct buffer *out) {
    json_write_array(out, "cells");
    if (sheet)
        sheet_write_changes(sheet, 0, out);
    json_end_array(out);
}

void table_write_counts(const char *key, const int *counts, int seats, struct buffer *out) {
    json_write_array(out, key);
    for (int seat = 0; seat < seats; seat++)
        json_write_int(out, NULL, counts[seat]);
    json_end_array(out);
}

json_t *table_details(match_ms time_ms, int bbbv, int clicks) {
    return json_pack("{sIsisi}", "time_ms", (json_int_t)time_ms, "bbbv", bbbv, "clicks", clicks);
}

json_t *table_summary(const struct table *table, int bbbv, int fatal, int hints) {
    const struct field *field = &table->field;
    json_t *summary = json_pack("{sisisisisosi}", "width", field->width, "height", field->height,
                                "mines", field->mines, "bbbv", bbbv, "fatal",
                                field_cell_to_json(field, fatal), "hints", hints);
    if (!table->options.daily) {
        json_object_set_new(summary, "layout", layout_pack(field));
        json_object_set_new(summary, "start", field_cell_to_json(field, table->start));
    }
    return summary;
}
