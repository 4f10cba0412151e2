#include "games/dropin/search.h"

#include "base/text.h"
#include "games/dropin/search_parts.h"

#include <stdlib.h>

static const struct skill {
    int playouts;
    int budget_percent; /* Where the playouts stop. The rest is for finding a safe move. */
    int alert_percent;  /* How often it looks for a win in one move, its own or a rival's. */
} skills[] = {
    [BOT_EASY] = {4, 5, 25},
    [BOT_NORMAL] = {60, 25, 75},
    [BOT_HARD] = {2000, 75, 100},
};

enum { WIN_BUDGET_PERCENT = 25 };

/* Equals keep their order, which is random. */
static void order_by_merit(const double *merits, int count, int *order) {
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place > 0 && merits[order[place - 1]] < merits[i]; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
}

static int choose(const struct search *search, const struct skill *skill) {
    int64_t percent = search->budget->units_left / 100;
    bool alert = (int)rng_below(search->rng, 100) < skill->alert_percent;
    int win = alert ? search_find_win(search, percent * (100 - WIN_BUDGET_PERCENT)) : -1;
    if (win >= 0)
        return win;
    double merits[SEARCH_MAX_MOVES] = {0};
    int order[SEARCH_MAX_MOVES] = {0};
    percent = search->budget->units_left / 100;
    search_weigh(search, skill->playouts, percent * (100 - skill->budget_percent), merits);
    order_by_merit(merits, search->choices.count, order);
    return alert ? search_find_safe(search, order) : order[0];
}

bool search_choose(const struct game *game, struct world *world, int seat, enum bot_level level,
                   struct rng *rng, struct budget *budget, struct bot_move *out) {
    struct search search = {game, world, seat, rng, budget, {0}};
    enum world_status status = search_list_moves(&search, seat, &search.choices);
    bool stopping = budget->cancelled && atomic_load(budget->cancelled);
    if (status != WORLD_OK && !stopping)
        text_copy(out->fault, sizeof out->fault, world_why(world)->message);
    bool moves = status == WORLD_OK && search.choices.count > 0;
    if (moves)
        out->move =
            search.choices.moves[search.choices.count > 1 ? choose(&search, &skills[level]) : 0];
    free(search.choices.moves);
    return moves;
}
