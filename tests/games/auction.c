#include "games/auction/auction.h"

#include "base/json_read.h"
#include "fixture.h"

static const struct game_example examples[] = {
    {"{}", 2},
    {"{}", 6},
    {"{\"turn_seconds\":1}", 3},
    {"{\"rules\":\"classic\"}", 3},
    {"{\"rules\":\"classic\",\"turn_seconds\":5}", 7},
    {0},
};

static void random_move(const json_t *view, int seat, struct rng *rng, struct move *move) {
    (void)seat;
    bool wrong_turn = rng_below(rng, 8) == 0;
    int32_t turn = (int32_t)json_int_at(view, "turn") + wrong_turn;
    *move = (struct move){.type = rng_below(rng, 3) == 0 ? AUCTION_TAKE : AUCTION_PASS,
                          .arg_count = 1,
                          .args = {turn}};
}

static void change_secrets(struct game_state *state, int viewer, struct rng *rng) {
    struct auction_table *table = &((struct auction *)state)->table;
    auction_shuffle_into_deck(table, table->unseen, rng);
    for (int seat = 0; seat < table->seats; seat++)
        if (seat != viewer)
            table->chips[seat] += 1 + (int)rng_below(rng, 5);
}

static void read_progress(const json_t *view, int seats, struct game_progress *out) {
    int sold = 0;
    for (int seat = 0; seat < seats; seat++)
        sold += (int)json_array_size(json_array_get(json_object_get(view, "items"), (size_t)seat));
    int unsold = (int)json_int_at(view, "left") + json_is_integer(json_object_get(view, "item"));
    out->done = 1000 * sold / (sold + unsold);
}

const struct game_fixture auction_fixture = {.examples = examples,
                                             .random_move = random_move,
                                             .change_secrets = change_secrets,
                                             .read_progress = read_progress};
