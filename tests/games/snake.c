#include "games/snake/snake.h"
#include "base/json_read.h"
#include "games/fixture.h"

static const struct game_example examples[] = {
    {"{}", 1},
    {"{\"width\":4,\"height\":4}", 1},
    {"{\"width\":9,\"height\":9,\"tick_ms\":50}", 2},
    {"{\"width\":4,\"height\":4,\"tick_ms\":1000}", 4},
    {"{\"width\":16,\"height\":10}", 8},
    {"{\"width\":40,\"height\":40}", 1},
    {NULL, 0},
};

static void random_move(const json_t *view, int seat, struct rng *rng, struct move *move) {
    (void)seat;
    static const int ticks_ahead[] = {0, 1, 1, 2, 5, 1000};
    uint32_t roll = rng_below(rng, 16);
    if (roll < (json_bool_at(view, "paused") ? 12 : 2)) {
        *move = (struct move){.type = roll == 0 ? SNAKE_MOVE_PAUSE : SNAKE_MOVE_RESUME};
        return;
    }
    *move = (struct move){.type = SNAKE_MOVE_STEER, .arg_count = 2};
    move->args[SNAKE_ARG_DIR] = (int32_t)rng_below(rng, SNAKE_DIR_COUNT);
    move->args[SNAKE_ARG_TICK] =
        rng_below(rng, 2) ? MOVE_ABSENT
                          : (int32_t)json_int_at(view, "tick") + ticks_ahead[rng_below(rng, 6)];
}

static void read_progress(const json_t *view, int seats, struct game_progress *out) {
    for (int seat = 0; seat < seats; seat++) {
        const json_t *snake = json_array_get(json_object_get(view, "snakes"), (size_t)seat);
        out->seat[seat].score = (int)json_int_at(snake, "score");
        out->seat[seat].out = !json_bool_at(snake, "alive");
    }
}

const struct game_fixture snake_fixture = {
    .examples = examples, .random_move = random_move, .read_progress = read_progress};
