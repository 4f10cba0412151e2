/* One board as its players see it, and what has changed on it since the last diff. */
#ifndef MINESWEEPER_PLAYER_BOARD_H
#define MINESWEEPER_PLAYER_BOARD_H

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

enum { PLAYER_BOARD_WORD_BITS = 64, PLAYER_BOARD_SHORT_RUN = 16 };

struct player_board {
    const struct field *field;
    char *shown;
    uint64_t *changed, *touched; /* A bit a cell. A touched one shows anything but SHOWN_COVERED. */
    int changed_from, changed_to; /* A half-open range of words around every changed cell. */
    int opened, flags, wrong_flags, hits;
    int last_hit;
    bool hidden; /* Written as if it were all covered. */
};

static inline int player_board_words(const struct field *field) {
    return (field->cells + PLAYER_BOARD_WORD_BITS - 1) / PLAYER_BOARD_WORD_BITS;
}

void player_board_init(struct player_board *board, const struct field *field);
void player_board_free(struct player_board *board);
/* Both must have the same field. */
void player_board_copy(struct player_board *to, const struct player_board *from);
/* Call it when mines are laid, since flags may come first. */
void player_board_judge_flags(struct player_board *board);

static inline bool player_board_can_open(const struct player_board *board, int cell) {
    return board->shown[cell] == SHOWN_COVERED || board->shown[cell] == SHOWN_QUESTION;
}

static inline bool player_board_has_changes(const struct player_board *board) {
    return board->changed_from < board->changed_to;
}

/* Each does nothing on a cell where the rules give it no effect. */
void player_board_click(struct player_board *board, int cell);
void player_board_chord(struct player_board *board, int cell);
void player_board_mark(struct player_board *board, int cell, char mark);

void player_board_claim(struct player_board *board, int cell);
void player_board_hide(struct player_board *board, bool hidden);
/* Takes a cell out of play: nothing opens it, and it is never a change. */
void player_board_exclude(struct player_board *board, int cell);
/* Makes a change of every cell that is not plainly covered. */
void player_board_recall(struct player_board *board);
/* Shows the remaining mines and the wrong flags, on boards that share a field. */
void player_board_reveal(struct player_board *boards, int count);
bool player_board_is_cleared(const struct player_board *board, bool flags_win);

/* Both write elements of an open array. */
void player_board_write_rows(const struct player_board *board, bool covered, struct buffer *out);
void player_board_write_changes(const struct player_board *board, int first_row,
                                struct buffer *out);
void player_board_forget_changes(struct player_board *board);

/* The field "owners_ROW". `owners` has a seat for each flag and claimed mine. */
void player_board_write_owners(const struct player_board *board, const uint8_t *owners, int row,
                               struct buffer *out);

#endif
