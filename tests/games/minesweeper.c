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

static const json_t *of_seat(const json_t *view, const char *key, int seat) {
    return json_array_get(json_object_get(view, key), (size_t)seat);
}

static int count_numbers(const json_t *board) {
    int count = 0;
    for (size_t y = 0; y < json_array_size(board); y++)
        for (const char *at = json_string_value(json_array_get(board, y)); *at; at++)
            count += shows_number(*at);
    return count;
}

static void read_seat_progress(const json_t *view, int seat, struct seat_progress *out) {
    const char *mode = json_text_at(view, "mode"), *status = json_text_at(view, "status");
    int safe = (int)(json_int_at(view, "width") * json_int_at(view, "height") -
                     json_int_at(view, "mines"));
    if (strcmp(mode, "duel") == 0) {
        out->score = (int)json_integer_value(of_seat(view, "scores", seat));
        out->bar = 1000 * out->score / (int)json_int_at(view, "target");
    } else if (strcmp(mode, "race") == 0) {
        bool finished = json_is_integer(of_seat(view, "finished", seat));
        out->bar = finished
                       ? 1000
                       : 1000 * (int)json_integer_value(of_seat(view, "progress", seat)) / safe;
        out->out = !finished && json_is_true(of_seat(view, "gone", seat));
    } else if (strcmp(status, "paused") != 0) {
        int opened = count_numbers(json_object_get(view, "board"));
        out->bar = strcmp(status, "won") == 0 ? 1000 : 1000 * opened / safe;
        out->out = strcmp(status, "lost") == 0;
    }
}

static void read_progress(const json_t *view, int seats, struct game_progress *out) {
    for (int seat = 0; seat < seats; seat++) {
        read_seat_progress(view, seat, &out->seat[seat]);
        if (out->seat[seat].bar > out->done)
            out->done = out->seat[seat].bar;
    }
}

const struct game_fixture minesweeper_fixture = {.examples = examples,
                                                 .random_move = random_move,
                                                 .change_secrets = change_secrets,
                                                 .read_progress = read_progress};
