/* The hands are out of C's reach, so suite_dice.c checks that they stay secret. */
#include "base/json_read.h"
#include "fixture.h"

static const struct game_example examples[] = {
    {"{\"dice\":2}", 2},
    {"{\"dice\":1,\"turn_seconds\":0}", 3},
    {"{\"dice\":1,\"wild\":false,\"turn_seconds\":2}", 6},
    {0},
};

static json_t *random_message(const json_t *view, int seat, struct rng *rng) {
    (void)seat;
    int turn = (int)json_int_at(view, "turn") + (rng_below(rng, 10) == 0);
    bool careless = rng_below(rng, 10) == 0;
    if (json_is_object(json_object_get(view, "reveal")) != careless)
        return json_pack("{ss si}", "type", "roll", "turn", turn);
    if (rng_below(rng, 3) == 0)
        return json_pack("{ss si}", "type", "challenge", "turn", turn);
    int count = 1 + (int)rng_below(rng, 3), face = 1 + (int)rng_below(rng, 6);
    return json_pack("{ss si si si}", "type", "bid", "turn", turn, "count", count, "face", face);
}

static void read_progress(const json_t *view, int seats, struct game_progress *out) {
    int dealt = seats * (int)json_int_at(view, "dice"), lost = dealt;
    for (int seat = 0; seat < seats; seat++) {
        const json_t *count = json_array_get(json_object_get(view, "counts"), (size_t)seat);
        out->seat[seat].score = (int)json_integer_value(count);
        out->seat[seat].out = out->seat[seat].score == 0;
        lost -= out->seat[seat].score;
    }
    out->done = game_progress_share(lost, dealt - 1);
}

const struct game_fixture dice_fixture = {
    .examples = examples, .random_message = random_message, .read_progress = read_progress};
