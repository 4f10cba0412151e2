#include "games/pingpong/pingpong.h"
#include "base/json_read.h"
#include "games/fixture.h"

static const struct game_example examples[] = {{"{}", 1}, {NULL, 0}};

static void random_move(const json_t *view, int seat, struct rng *rng, struct move *move) {
    (void)seat;
    *move =
        (struct move){.type = rng_below(rng, 2) ? PINGPONG_MOVE_SERVE : PINGPONG_MOVE_AUTO_SERVE};
    if (rng_below(rng, 6) == 0)
        return;
    if (rng_below(rng, 12) == 0) {
        move->type = rng_below(rng, 3) == 0 ? PINGPONG_MOVE_AWAY : PINGPONG_MOVE_BACK;
        return;
    }
    move->type = PINGPONG_MOVE_PADDLE;
    move->args[PINGPONG_ARG_STEP] = (int32_t)json_int_at(view, "steps") + (rng_below(rng, 10) == 0);
    move->arg_count = PINGPONG_ARG_PATH + 2 * (10 + (int)rng_below(rng, 20));
    move->arg_count += rng_below(rng, 10) == 0;
    for (int i = PINGPONG_ARG_PATH; i < move->arg_count; i++)
        move->args[i] = (int32_t)rng_below(rng, 201) - 100;
}

static void read_progress(const json_t *view, int seats, struct game_progress *out) {
    (void)seats;
    out->seat[0].score = (int)json_int_at(view, "hits");
    out->seat[0].out = json_is_string(json_object_get(view, "end"));
}

const struct game_fixture pingpong_fixture = {
    .examples = examples, .random_move = random_move, .read_progress = read_progress};
