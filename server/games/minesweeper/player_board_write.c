/* A player's board as JSON. Rows and runs are written by hand: they need no escapes, and one step
 * of a race may have 100,000.
 */
#include "games/minesweeper/player_board.h"

#include "base/json_write.h"
#include "games/minesweeper/digits.h"

#include <limits.h>

enum { MOST_RUN_BYTES = sizeof ",[99,3199,\"\"]" + FIELD_MAX_SIDE };

static char *begin_element(struct buffer *out) {
    char *at = buffer_reserve(out, MOST_RUN_BYTES);
    if (at[-1] != '[')
        *at++ = ',';
    return at;
}

static inline char *put_cells(char *at, const struct player_board *board, int cell, int length,
                              bool covered) {
    *at++ = '"';
    if (covered || board->hidden)
        memset(at, SHOWN_COVERED, (size_t)length);
    else if (length <= PLAYER_BOARD_SHORT_RUN)
        memcpy(at, board->shown + cell, PLAYER_BOARD_SHORT_RUN);
    else
        memcpy(at, board->shown + cell, (size_t)length);
    at += length;
    *at++ = '"';
    return at;
}

void player_board_write_rows(const struct player_board *board, bool covered, struct buffer *out) {
    int width = board->field->width;
    for (int cell = 0; cell < board->field->cells; cell += width) {
        char *end = put_cells(begin_element(out), board, cell, width, covered);
        out->length = (size_t)(end - out->data);
    }
}

static void write_run(const struct player_board *board, int cell, int length, int x, int y,
                      struct buffer *out) {
    char *at = begin_element(out);
    *at++ = '[';
    at = put_number(at, (unsigned)x);
    *at++ = ',';
    at = put_number(at, (unsigned)y);
    *at++ = ',';
    at = put_cells(at, board, cell, length, false);
    *at++ = ']';
    out->length = (size_t)(at - out->data);
}

/* Lists where the changed cells begin and end, by turns. Returns how many edges there are. */
static int list_edges(const struct player_board *board, uint16_t edges[FIELD_MAX_CELLS + 1]) {
    int count = 0;
    for (int word = board->changed_from; word < board->changed_to; word++) {
        uint64_t cells = board->changed[word], before = cells << 1 | (unsigned)count % 2;
        for (uint64_t rest = cells ^ before; rest; rest &= rest - 1)
            edges[count++] = (uint16_t)(word * PLAYER_BOARD_WORD_BITS + __builtin_ctzll(rest));
    }
    if (count % 2)
        edges[count++] = (uint16_t)(board->changed_to * PLAYER_BOARD_WORD_BITS);
    return count;
}

void player_board_write_changes(const struct player_board *board, int first_row,
                                struct buffer *out) {
    uint16_t edges[FIELD_MAX_CELLS + 1];
    int count = list_edges(board, edges), width = board->field->width, y = 0;
    for (int i = 0; i + 1 < count; i += 2)
        for (int cell = edges[i], end; cell < edges[i + 1]; cell = end) {
            if (cell >= (y + 1) * width)
                y = cell / width;
            end = edges[i + 1] < (y + 1) * width ? edges[i + 1] : (y + 1) * width;
            write_run(board, cell, end - cell, cell - y * width, first_row + y, out);
        }
}

void player_board_write_owners(const struct player_board *board, const uint8_t *owners, int row,
                               struct buffer *out) {
    static const uint8_t seat_zero_only[FIELD_MAX_SIDE];
    static const bool is_owned[UCHAR_MAX + 1] = {
        [SHOWN_FLAG] = true, [SHOWN_WRONG_FLAG] = true, [SHOWN_CLAIMED] = true};
    char seats[FIELD_MAX_SIDE];
    size_t length = 0, width = (size_t)board->field->width, first = (size_t)row * width;
    if (memcmp(owners + first, seat_zero_only, width) != 0)
        for (size_t cell = first; cell < first + width; cell++) {
            seats[length] = "0123456789abcdefghijklmnopqrstuv"[owners[cell]];
            length += is_owned[(uint8_t)board->shown[cell]];
        }
    while (length > 0 && seats[length - 1] == '0')
        length--;
    /* Without printf, since a flag is the commonest move. */
    char key[sizeof "owners_99"] = "owners_";
    put_number(key + strlen("owners_"), (unsigned)row);
    json_write_chars(out, key, seats, length);
}
