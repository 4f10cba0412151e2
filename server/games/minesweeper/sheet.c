#include "games/minesweeper/sheet.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static int words_of(const struct field *field) {
    return (field->cells + SHEET_WORD_BITS - 1) / SHEET_WORD_BITS;
}

static uint64_t bit_of(int cell) {
    return UINT64_C(1) << (unsigned)cell % SHEET_WORD_BITS;
}

/* One block holds `changed`, `touched` and `shown`, with room to copy a short run at one size. */
static size_t block_size(const struct field *field) {
    return 2 * (size_t)words_of(field) * sizeof(uint64_t) + (size_t)field->cells + SHEET_SHORT_RUN;
}

static void point_into(struct sheet *sheet, uint64_t *block) {
    sheet->changed = block;
    sheet->touched = sheet->changed + words_of(sheet->field);
    sheet->shown = (char *)(sheet->touched + words_of(sheet->field));
}

void sheet_init(struct sheet *sheet, const struct field *field) {
    *sheet = (struct sheet){.field = field, .changed_from = words_of(field), .last_hit = NO_CELL};
    point_into(sheet, alloc_zeroed(block_size(field), 1));
    memset(sheet->shown, SHOWN_COVERED, (size_t)field->cells);
}

void sheet_free(struct sheet *sheet) {
    free(sheet->changed);
}

void sheet_copy(struct sheet *to, const struct sheet *from) {
    uint64_t *block = memcpy(to->changed, from->changed, block_size(from->field));
    *to = *from;
    point_into(to, block);
}

void sheet_judge_flags(struct sheet *sheet) {
    sheet->wrong_flags = 0;
    for (int cell = 0; sheet->flags > 0 && cell < sheet->field->cells; cell++)
        sheet->wrong_flags += sheet->shown[cell] == SHOWN_FLAG && !sheet->field->mined[cell];
}

static void note_changes(struct sheet *sheet, int word, uint64_t cells) {
    if (!cells)
        return;
    sheet->changed[word] |= cells;
    if (word < sheet->changed_from)
        sheet->changed_from = word;
    if (word >= sheet->changed_to)
        sheet->changed_to = word + 1;
}

static void show(struct sheet *sheet, int cell, char shown) {
    int word = cell / SHEET_WORD_BITS;
    sheet->shown[cell] = shown;
    if (shown == SHOWN_COVERED)
        sheet->touched[word] &= ~bit_of(cell);
    else
        sheet->touched[word] |= bit_of(cell);
    note_changes(sheet, word, bit_of(cell));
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
    int added = (mark == SHOWN_FLAG) - (before == SHOWN_FLAG);
    sheet->flags += added;
    sheet->wrong_flags += sheet->field->mined[cell] ? 0 : added;
    show(sheet, cell, mark);
}

void sheet_claim(struct sheet *sheet, int cell) {
    show(sheet, cell, SHOWN_CLAIMED);
}

void sheet_hide(struct sheet *sheet, bool hidden) {
    sheet->hidden = hidden;
    sheet->changed_from = 0;
    sheet->changed_to = words_of(sheet->field);
    for (int word = 0; word < sheet->changed_to; word++)
        sheet->changed[word] |= sheet->touched[word];
}

static void reveal_mines(struct sheet *sheet, int word, uint64_t mines) {
    char *shown = sheet->shown + (ptrdiff_t)word * SHEET_WORD_BITS;
    for (uint64_t rest = mines & sheet->touched[word]; rest; rest &= rest - 1)
        if (shown[__builtin_ctzll(rest)] != SHOWN_QUESTION)
            mines &= ~bit_of(__builtin_ctzll(rest));
    for (uint64_t rest = mines; rest; rest &= rest - 1)
        shown[__builtin_ctzll(rest)] = SHOWN_MINE;
    sheet->touched[word] |= mines;
    note_changes(sheet, word, mines);
}

static void reveal_wrong_flags(struct sheet *sheet) {
    const char *end = sheet->shown + sheet->field->cells;
    for (const char *flag = sheet->shown;
         sheet->wrong_flags > 0 && (flag = memchr(flag, SHOWN_FLAG, (size_t)(end - flag))); flag++)
        if (!sheet->field->mined[flag - sheet->shown])
            show(sheet, (int)(flag - sheet->shown), SHOWN_WRONG_FLAG);
}

void sheet_reveal(struct sheet *sheets, int count) {
    const struct field *field = sheets->field;
    uint64_t mines[FIELD_MAX_CELLS / SHEET_WORD_BITS + 1] = {0};
    for (int cell = 0; cell < field->cells; cell++)
        mines[cell / SHEET_WORD_BITS] |= bit_of(cell) * field->mined[cell];
    for (struct sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        for (int word = 0; word < words_of(field); word++)
            reveal_mines(sheet, word, mines[word]);
        reveal_wrong_flags(sheet);
    }
}

bool sheet_is_cleared(const struct sheet *sheet, bool flags_win) {
    const struct field *field = sheet->field;
    return sheet->opened == field->cells - field->mines ||
           (flags_win && sheet->flags + sheet->hits == field->mines && sheet->wrong_flags == 0);
}

void sheet_forget_changes(struct sheet *sheet) {
    for (int word = sheet->changed_from; word < sheet->changed_to; word++)
        sheet->changed[word] = 0;
    sheet->changed_from = words_of(sheet->field);
    sheet->changed_to = 0;
}
