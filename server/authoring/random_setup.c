#include "authoring/random_setup.h"

#include "base/json_read.h"

/* Faults gather at the ends of a range, so those get half of the draws. */
static int64_t pick_between(int64_t min, int64_t max, struct rng *rng) {
    uint32_t kind = rng_below(rng, 4);
    return kind == 0 ? min : kind == 1 ? max : min + rng_next(rng) % (max - min + 1);
}

static json_t *pick_value(const json_t *option, struct rng *rng) {
    const json_t *choices = json_object_get(option, "choices");
    if (choices)
        return json_copy(
            json_array_get(choices, rng_below(rng, (uint32_t)json_array_size(choices))));
    if (json_is_boolean(json_object_get(option, "default")))
        return json_boolean(rng_below(rng, 2));
    return json_integer(pick_between(json_int_at(option, "min"), json_int_at(option, "max"), rng));
}

json_t *random_setup(const struct game *game, const json_t *card, struct rng *rng,
                     struct match_setup *setup) {
    json_t *raw = json_object(), *option;
    bool usual = rng_below(rng, 4) == 0;
    size_t index;
    json_array_foreach(json_object_get(card, "options"), index, option) {
        if (!usual && rng_below(rng, 3))
            json_object_set_new(raw, json_text_at(option, "name"), pick_value(option, rng));
    }
    struct game_terms terms = {0};
    struct refusal why;
    json_t *options = game->check_options(game, raw, &terms, &why);
    json_decref(raw);
    if (game->turn_timers_on && rng_below(rng, 8) == 0)
        game->turn_timers_on(game, options);
    *setup = (struct match_setup){.game = game,
                                  .rules = game->rules,
                                  .seats = (int)pick_between(terms.min_seats, terms.max_seats, rng),
                                  .options = options};
    rng_fill(rng, setup->seed, sizeof setup->seed);
    setup->first = (int)rng_below(rng, (uint32_t)setup->seats);
    return options;
}
