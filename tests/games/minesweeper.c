#include "base/json_read.h"
#include "fixture.h"
#include "games/minesweeper/mode_state.h"

static const struct game_example examples[] = {
    {"{}", 1},
    {"{\"no_guess\":true}", 1},
    {"{\"daily\":true}", 1},
    {"{\"width\":3,\"height\":2,\"layout\":[[0,0]],\"flags_win\":true}", 1},
    {"{\"mode\":\"coop\",\"width\":7,\"height\":12,\"mines\":9,\"lives\":5}", 3},
    {"{\"mode\":\"race\",\"width\":6,\"height\":5,\"mines\":5}", 3},
    {"{\"mode\":\"race\",\"width\":3,\"height\":3,\"layout\":[[0,0],[2,1]]}", 2},
    {"{\"mode\":\"duel\",\"width\":6,\"height\":6,\"mines\":8}", 2},
    {"{\"mode\":\"race\",\"width\":4,\"height\":2,\"layout\":[[2,0]],\"start\":[0,0]}", 2},
    {"{\"mode\":\"coop\",\"width\":4,\"height\":2,\"layout\":{\"bitmap\":\"BA\",\"known\":\"Bw\"}}",
     2},
    {NULL, 0},
};

static void random_move(const json_t *view, int seat, struct rng *rng, struct move *move) {
    (void)seat;
    static const int types[] = {MINES_CLICK, MINES_CLICK, MINES_CLICK,      MINES_CLICK,
                                MINES_CLICK, MINES_CLICK, MINES_CHORD,      MINES_FLAG,
                                MINES_FLAG,  MINES_FLAG,  MINES_RESUME,     MINES_RESUME,
                                MINES_PAUSE, MINES_HINT,  MINES_FIRST_CLICK};
    static const int32_t marks[] = {MOVE_ABSENT, MARK_FLAG, MARK_QUESTION, MARK_NONE, MARK_NONE};
    *move = (struct move){.type = types[rng_below(rng, sizeof types / sizeof *types)]};
    if (move->type > MINES_FLAG && move->type != MINES_FIRST_CLICK)
        return;
    /* One column too many, so that some moves are off the board. */
    move->args[move->arg_count++] =
        (int32_t)rng_below(rng, (uint32_t)json_int_at(view, "width") + 1);
    move->args[move->arg_count++] = (int32_t)rng_below(rng, (uint32_t)json_int_at(view, "height"));
    if (move->type == MINES_FLAG)
        move->args[move->arg_count++] = marks[rng_below(rng, sizeof marks / sizeof *marks)];
}

static void change_secrets(struct game_state *state, int viewer, struct rng *rng) {
    struct mode_state *common = (struct mode_state *)state;
    if (viewer == VIEWER_REPLAY)
        return;
    field_scatter(&common->field, NO_CELL, rng);
    for (int i = 0; i < common->board_count; i++) {
        struct player_board *board = &common->boards[i];
        if (board->hidden || (common->options.mode == MODE_RACE && i != viewer))
            for (int cell = 0; cell < common->field.cells; cell++)
                if (shows_number(board->shown[cell]) || player_board_can_open(board, cell))
                    board->shown[cell] = (char)('0' + rng_below(rng, 9));
    }
}

const struct game_fixture minesweeper_fixture = {examples, random_move, change_secrets};
