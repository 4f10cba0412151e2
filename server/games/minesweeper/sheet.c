#include "games/minesweeper/sheet.h"

#include "base/alloc.h"
#include "base/json_write.h"

#include <stdlib.h>

void sheet_init(struct sheet *sheet, const struct field *field) {
    size_t cells = (size_t)field->cells;
    *sheet = (struct sheet){.field = field, .changed_from = field->cells, .last_hit = NO_CELL};
    sheet->shown = memset(alloc_zeroed(cells + cells / 8 + 1, 1), SHOWN_COVERED, cells);
    sheet->changed = (uint8_t *)sheet->shown + cells;
}

void sheet_free(struct sheet *sheet) {
    free(sheet->shown);
}

static bool has_changed(const struct sheet *sheet, int cell) {
    return sheet->changed[cell / 8] & 1 << cell % 8;
}

static void show(struct sheet *sheet, int cell, char shown) {
    sheet->shown[cell] = shown;
    sheet->changed[cell / 8] |= (uint8_t)(1 << cell % 8);
    if (cell < sheet->changed_from)
        sheet->changed_from = cell;
    if (cell >= sheet->changed_to)
        sheet->changed_to = cell + 1;
}

/* True for a zero, which floods. */
static bool open_safe_cell(struct sheet *sheet, int cell) {
    int number = field_number(sheet->field, cell);
    show(sheet, cell, (char)('0' + number));
    sheet->opened++;
    return number == 0;
}

static void flood(struct sheet *sheet, int first) {
    uint16_t zeros[FIELD_MAX_CELLS];
    int count = 0;
    zeros[count++] = (uint16_t)first;
    while (count > 0) {
        int around[8];
        for (int i = field_neighbours(sheet->field, zeros[--count], around); i-- > 0;)
            if (sheet_can_open(sheet, around[i]) && open_safe_cell(sheet, around[i]))
                zeros[count++] = (uint16_t)around[i];
    }
}

void sheet_click(struct sheet *sheet, int cell) {
    if (!sheet_can_open(sheet, cell))
        return;
    if (sheet->field->mined[cell]) {
        show(sheet, cell, SHOWN_HIT);
        sheet->hits++;
        sheet->last_hit = cell;
    } else if (open_safe_cell(sheet, cell)) {
        flood(sheet, cell);
    }
}

void sheet_chord(struct sheet *sheet, int cell) {
    int around[8], count = field_neighbours(sheet->field, cell, around), marked = 0;
    for (int i = 0; i < count; i++)
        marked += sheet->shown[around[i]] == SHOWN_FLAG || sheet->shown[around[i]] == SHOWN_HIT;
    if (sheet->shown[cell] != '0' + marked)
        return;
    for (int i = 0; i < count; i++)
        sheet_click(sheet, around[i]);
}

void sheet_mark(struct sheet *sheet, int cell, char mark) {
    char before = sheet->shown[cell];
    if (before == mark || (before != SHOWN_FLAG && !sheet_can_open(sheet, cell)))
        return;
    sheet->flags += (mark == SHOWN_FLAG) - (before == SHOWN_FLAG);
    show(sheet, cell, mark);
}

void sheet_claim(struct sheet *sheet, int cell) {
    show(sheet, cell, SHOWN_CLAIMED);
}

void sheet_hide(struct sheet *sheet, bool hidden) {
    sheet->hidden = hidden;
    for (int cell = 0; cell < sheet->field->cells; cell++)
        if (sheet->shown[cell] != SHOWN_COVERED)
            show(sheet, cell, sheet->shown[cell]);
}

void sheet_reveal(struct sheet *sheet) {
    for (int cell = 0; cell < sheet->field->cells; cell++) {
        bool mined = sheet->field->mined[cell];
        if (mined && sheet_can_open(sheet, cell))
            show(sheet, cell, SHOWN_MINE);
        else if (!mined && sheet->shown[cell] == SHOWN_FLAG)
            show(sheet, cell, SHOWN_WRONG_FLAG);
    }
}

bool sheet_is_cleared(const struct sheet *sheet, bool flags_win) {
    const struct field *field = sheet->field;
    if (sheet->opened == field->cells - field->mines)
        return true;
    if (!flags_win || sheet->flags + sheet->hits != field->mines)
        return false;
    for (int cell = 0; cell < field->cells; cell++)
        if (sheet->shown[cell] == SHOWN_FLAG && !field->mined[cell])
            return false;
    return true;
}

static void write_run(const struct sheet *sheet, int cell, int length, bool covered,
                      struct buffer *out) {
    char blank[FIELD_MAX_SIDE];
    const char *run = sheet->shown + cell;
    if (covered || sheet->hidden)
        run = memset(blank, SHOWN_COVERED, sizeof blank);
    json_write_chars(out, NULL, run, (size_t)length);
}

void sheet_write_rows(const struct sheet *sheet, bool covered, struct buffer *out) {
    for (int cell = 0; cell < sheet->field->cells; cell += sheet->field->width)
        write_run(sheet, cell, sheet->field->width, covered, out);
}

void sheet_write_changes(const struct sheet *sheet, int first_row, struct buffer *out) {
    int width = sheet->field->width;
    for (int cell = sheet->changed_from; cell < sheet->changed_to;) {
        if (!has_changed(sheet, cell)) {
            cell++;
            continue;
        }
        int x = cell % width, length = 1;
        while (x + length < width && has_changed(sheet, cell + length))
            length++;
        json_write_array(out, NULL);
        json_write_int(out, NULL, x);
        json_write_int(out, NULL, first_row + cell / width);
        write_run(sheet, cell, length, false, out);
        json_end_array(out);
        cell += length;
    }
}

void sheet_forget_changes(struct sheet *sheet) {
    for (int cell = sheet->changed_from; cell < sheet->changed_to; cell++)
        sheet->changed[cell / 8] = 0;
    sheet->changed_from = sheet->field->cells;
    sheet->changed_to = 0;
}

void sheet_write_owners(const struct sheet *sheet, const uint8_t *owners, int row,
                        struct buffer *out) {
    char seats[FIELD_MAX_SIDE];
    size_t count = 0, length = 0;
    int width = sheet->field->width;
    for (int cell = row * width; cell < (row + 1) * width; cell++) {
        char shown = sheet->shown[cell];
        if (shown != SHOWN_FLAG && shown != SHOWN_WRONG_FLAG && shown != SHOWN_CLAIMED)
            continue;
        seats[count++] = "0123456789abcdefghijklmnopqrstuv"[owners[cell]];
        if (owners[cell] != 0)
            length = count;
    }
    /* Without printf, since a flag is the commonest move. */
    char key[sizeof "owners_99"] = "owners_", *digit = key + strlen("owners_");
    if (row >= 10)
        *digit++ = (char)('0' + row / 10);
    *digit = (char)('0' + row % 10);
    json_write_chars(out, key, seats, length);
}
