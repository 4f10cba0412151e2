#include "games/dropin/bot.h"

#include "games/dropin/callbacks.h"
#include "games/dropin/search.h"

enum { LEAST_THINK_MS = 600, THINK_SPREAD_MS = 700 };

bool dropin_bot(const struct game *game, const json_t *view, int seat, enum bot_level level,
                struct rng *rng, struct budget *budget, struct bot_move *out) {
    if (!json_object_get(view, "view"))
        return false;
    enum world_status status;
    struct world *world = world_open(game, view, seat, rng, budget, &status);
    bool moved = false;
    if (status == WORLD_OK && callback_line(game, CALLBACK_BOT))
        status = world_ask_bot(world, level, &out->move, &moved);
    else if (status == WORLD_OK)
        moved = search_choose(game, world, seat, level, rng, budget, out);
    bool is_stopping = budget->cancelled && atomic_load(budget->cancelled);
    if (status != WORLD_OK && !is_stopping)
        text_copy(out->fault, sizeof out->fault, world_why(world)->message);
    world_close(world);
    if (!out->think_ms)
        out->think_ms = LEAST_THINK_MS + (int)rng_below(rng, THINK_SPREAD_MS);
    return moved;
}
