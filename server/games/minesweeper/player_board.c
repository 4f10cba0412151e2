#include "games/minesweeper/player_board.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static uint64_t bit_of(int cell) {
    return UINT64_C(1) << (unsigned)cell % PLAYER_BOARD_WORD_BITS;
}

/* One block holds `changed`, `touched` and `shown`, with room to copy a short run at one size. */
static size_t block_size(const struct field *field) {
    return 2 * (size_t)player_board_words(field) * sizeof(uint64_t) + (size_t)field->cells +
           PLAYER_BOARD_SHORT_RUN;
}

static void point_into(struct player_board *board, uint64_t *block) {
    board->changed = block;
    board->touched = board->changed + player_board_words(board->field);
    board->shown = (char *)(board->touched + player_board_words(board->field));
}

void player_board_init(struct player_board *board, const struct field *field) {
    *board = (struct player_board){
        .field = field, .changed_from = player_board_words(field), .last_hit = NO_CELL};
    point_into(board, alloc_zeroed(block_size(field), 1));
    memset(board->shown, SHOWN_COVERED, (size_t)field->cells);
}

void player_board_free(struct player_board *board) {
    free(board->changed);
}

void player_board_copy(struct player_board *to, const struct player_board *from) {
    uint64_t *block = memcpy(to->changed, from->changed, block_size(from->field));
    *to = *from;
    point_into(to, block);
}

void player_board_judge_flags(struct player_board *board) {
    board->wrong_flags = 0;
    for (int cell = 0; board->flags > 0 && cell < board->field->cells; cell++)
        board->wrong_flags += board->shown[cell] == SHOWN_FLAG && !board->field->mined[cell];
}

static void note_changes(struct player_board *board, int word, uint64_t cells) {
    if (!cells)
        return;
    board->changed[word] |= cells;
    if (word < board->changed_from)
        board->changed_from = word;
    if (word >= board->changed_to)
        board->changed_to = word + 1;
}

static void show(struct player_board *board, int cell, char shown) {
    int word = cell / PLAYER_BOARD_WORD_BITS;
    board->shown[cell] = shown;
    if (shown == SHOWN_COVERED)
        board->touched[word] &= ~bit_of(cell);
    else
        board->touched[word] |= bit_of(cell);
    note_changes(board, word, bit_of(cell));
}

/* True for a zero, which floods. */
static bool open_safe_cell(struct player_board *board, int cell) {
    int number = field_number(board->field, cell);
    show(board, cell, (char)('0' + number));
    board->opened++;
    return number == 0;
}

static void flood(struct player_board *board, int first) {
    uint16_t zeros[FIELD_MAX_CELLS];
    int count = 0;
    zeros[count++] = (uint16_t)first;
    while (count > 0) {
        int around[8];
        for (int i = field_neighbours(board->field, zeros[--count], around); i-- > 0;)
            if (player_board_can_open(board, around[i]) && open_safe_cell(board, around[i]))
                zeros[count++] = (uint16_t)around[i];
    }
}

void player_board_click(struct player_board *board, int cell) {
    if (!player_board_can_open(board, cell))
        return;
    if (board->field->mined[cell]) {
        show(board, cell, SHOWN_HIT);
        board->hits++;
        board->last_hit = cell;
    } else if (open_safe_cell(board, cell)) {
        flood(board, cell);
    }
}

void player_board_chord(struct player_board *board, int cell) {
    int around[8], count = field_neighbours(board->field, cell, around), marked = 0;
    for (int i = 0; i < count; i++)
        marked += board->shown[around[i]] == SHOWN_FLAG || board->shown[around[i]] == SHOWN_HIT;
    if (board->shown[cell] != '0' + marked)
        return;
    for (int i = 0; i < count; i++)
        player_board_click(board, around[i]);
}

void player_board_mark(struct player_board *board, int cell, char mark) {
    char before = board->shown[cell];
    if (before == mark || (before != SHOWN_FLAG && !player_board_can_open(board, cell)))
        return;
    int added = (mark == SHOWN_FLAG) - (before == SHOWN_FLAG);
    board->flags += added;
    board->wrong_flags += board->field->mined[cell] ? 0 : added;
    show(board, cell, mark);
}

void player_board_claim(struct player_board *board, int cell) {
    show(board, cell, SHOWN_CLAIMED);
}

void player_board_hide(struct player_board *board, bool hidden) {
    board->hidden = hidden;
    player_board_recall(board);
}

void player_board_exclude(struct player_board *board, int cell) {
    board->shown[cell] = SHOWN_CLAIMED;
    board->touched[cell / PLAYER_BOARD_WORD_BITS] &= ~bit_of(cell);
}

void player_board_recall(struct player_board *board) {
    for (int word = 0; word < player_board_words(board->field); word++)
        note_changes(board, word, board->touched[word]);
}

static void reveal_mines(struct player_board *board, int word, uint64_t mines) {
    char *shown = board->shown + (ptrdiff_t)word * PLAYER_BOARD_WORD_BITS;
    for (uint64_t rest = mines & board->touched[word]; rest; rest &= rest - 1)
        if (shown[__builtin_ctzll(rest)] != SHOWN_QUESTION)
            mines &= ~bit_of(__builtin_ctzll(rest));
    for (uint64_t rest = mines; rest; rest &= rest - 1)
        shown[__builtin_ctzll(rest)] = SHOWN_MINE;
    board->touched[word] |= mines;
    note_changes(board, word, mines);
}

static void reveal_wrong_flags(struct player_board *board) {
    const char *end = board->shown + board->field->cells;
    for (const char *flag = board->shown;
         board->wrong_flags > 0 && (flag = memchr(flag, SHOWN_FLAG, (size_t)(end - flag))); flag++)
        if (!board->field->mined[flag - board->shown])
            show(board, (int)(flag - board->shown), SHOWN_WRONG_FLAG);
}

void player_board_reveal(struct player_board *boards, int count) {
    const struct field *field = boards->field;
    uint64_t mines[FIELD_MAX_CELLS / PLAYER_BOARD_WORD_BITS + 1] = {0};
    for (int cell = 0; cell < field->cells; cell++)
        mines[cell / PLAYER_BOARD_WORD_BITS] |= bit_of(cell) * field->mined[cell];
    for (struct player_board *board = boards; board < boards + count; board++) {
        for (int word = 0; word < player_board_words(field); word++)
            reveal_mines(board, word, mines[word]);
        reveal_wrong_flags(board);
    }
}

bool player_board_is_cleared(const struct player_board *board, bool flags_win) {
    const struct field *field = board->field;
    return board->opened == field->cells - field->mines ||
           (flags_win && board->flags + board->hits == field->mines && board->wrong_flags == 0);
}

void player_board_forget_changes(struct player_board *board) {
    for (int word = board->changed_from; word < board->changed_to; word++)
        board->changed[word] = 0;
    board->changed_from = player_board_words(board->field);
    board->changed_to = 0;
}
