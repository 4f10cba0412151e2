/* One board as its players see it, and what has changed on it since the last diff. */
#ifndef MINESWEEPER_SHEET_H
#define MINESWEEPER_SHEET_H

#include "games/minesweeper/field.h"

enum {
    SHOWN_COVERED = '.',
    SHOWN_FLAG = 'F',
    SHOWN_QUESTION = '?',
    SHOWN_HIT = 'X',
    SHOWN_CLAIMED = 'M',
    SHOWN_MINE = '*',
    SHOWN_WRONG_FLAG = 'W'
};

enum { SHEET_WORD_BITS = 64, SHEET_SHORT_RUN = 16 };

struct sheet {
    const struct field *field;
    char *shown;
    uint64_t *changed, *touched; /* A bit a cell. A touched one shows anything but SHOWN_COVERED. */
    int changed_from, changed_to; /* A half-open range of words around every changed cell. */
    int opened, flags, wrong_flags, hits;
    int last_hit;
    bool hidden; /* Written as if it were all covered. */
};

void sheet_init(struct sheet *sheet, const struct field *field);
void sheet_free(struct sheet *sheet);
/* Between two sheets of one field. */
void sheet_copy(struct sheet *to, const struct sheet *from);
/* Call it when mines are laid, since flags may come first. */
void sheet_judge_flags(struct sheet *sheet);

static inline bool sheet_can_open(const struct sheet *sheet, int cell) {
    return sheet->shown[cell] == SHOWN_COVERED || sheet->shown[cell] == SHOWN_QUESTION;
}

static inline bool sheet_has_changes(const struct sheet *sheet) {
    return sheet->changed_from < sheet->changed_to;
}

/* These do nothing where the rules say so. */
void sheet_click(struct sheet *sheet, int cell);
void sheet_chord(struct sheet *sheet, int cell);
void sheet_mark(struct sheet *sheet, int cell, char mark);

void sheet_claim(struct sheet *sheet, int cell);
void sheet_hide(struct sheet *sheet, bool hidden);
/* Shows the remaining mines and the wrong flags, on sheets of one field. */
void sheet_reveal(struct sheet *sheets, int count);
bool sheet_is_cleared(const struct sheet *sheet, bool flags_win);

/* Both write elements of an open array. */
void sheet_write_rows(const struct sheet *sheet, bool covered, struct buffer *out);
void sheet_write_changes(const struct sheet *sheet, int first_row, struct buffer *out);
void sheet_forget_changes(struct sheet *sheet);

/* The field "owners_ROW". `owners` has a seat for each flag and claimed mine. */
void sheet_write_owners(const struct sheet *sheet, const uint8_t *owners, int row,
                        struct buffer *out);

#endif
