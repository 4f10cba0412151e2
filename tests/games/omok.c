#include "fixture.h"

static const struct game_example examples[] = {{"{}", 2}, {"{\"turn_seconds\":3}", 2}, {0}};

/* Mostly along a row of the seat's own, so that five soon meet. */
static json_t *random_message(const json_t *view, int seat, struct rng *rng) {
    (void)view;
    if (rng_below(rng, 60) == 0)
        return json_pack("{ss}", "type", "resign");
    bool strays = rng_below(rng, 4) == 0;
    int x = (int)rng_below(rng, strays ? 15 : 6), y = strays ? (int)rng_below(rng, 15) : 7 + seat;
    return json_pack("{ss si si}", "type", "place", "x", x, "y", y);
}

const struct game_fixture omok_fixture = {.examples = examples, .random_message = random_message};
