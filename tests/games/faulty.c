/* For the simulations alone: see support/faulty_games.h. */
#include "fixture.h"

static const struct game_example brittle_examples[] = {
    {"{}", 2},
    {"{\"flaw\":\"setup\"}", 2},
    {"{\"flaw\":\"over_at_once\"}", 2},
    {"{\"flaw\":\"timer\"}", 2},
    {"{\"flaw\":\"one_timer\"}", 2},
    {"{\"flaw\":\"bot\"}", 2},
    {"{\"flaw\":\"refused_bot\"}", 2},
    {0},
};

static json_t *brittle_message(const json_t *view, int seat, struct rng *rng) {
    (void)view, (void)seat;
    static const char *const types[] = {"step", "step",  "step",  "step",
                                        "say",  "think", "cheat", "crash"};
    return json_pack("{ss ss}", "type", types[rng_below(rng, sizeof types / sizeof *types)],
                     "words", "\"안녕\" \\");
}

const struct game_fixture brittle_fixture = {.examples = brittle_examples,
                                             .random_message = brittle_message};

static const struct game_example botless_examples[] = {{"{}", 2}, {0}};

static json_t *botless_message(const json_t *view, int seat, struct rng *rng) {
    (void)view, (void)seat, (void)rng;
    return json_pack("{ss}", "type", "take");
}

const struct game_fixture botless_fixture = {.examples = botless_examples,
                                             .random_message = botless_message};
