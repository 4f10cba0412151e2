#include "games/minesweeper/sight.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <assert.h>
#include <stdlib.h>

void sight_init(struct sight *sight, const json_t *view) {
    struct solver *solver = &sight->solver;
    solver_init(solver, (int)json_int_at(view, "width"), (int)json_int_at(view, "height"));
    odds_init(&sight->odds, solver);
    sight->mines = (int)json_int_at(view, "mines");
    sight->shown = alloc_zeroed((size_t)solver->size, 1);
    for (int y = 0; y < solver->height; y++) {
        const json_t *row = json_array_get(json_object_get(view, "board"), (size_t)y);
        assert(json_string_length(row) == (size_t)solver->width);
        memcpy(sight->shown + solver_spot(solver, 0, y), json_string_value(row),
               (size_t)solver->width);
    }
    sight_load(sight, NULL, true, solver);
}

void sight_free(struct sight *sight) {
    free(sight->shown);
    odds_free(&sight->odds);
    solver_free(&sight->solver);
}

void sight_load(const struct sight *sight, const bool *used, bool count_mines,
                struct solver *solver) {
    solver_reset(solver, count_mines ? sight->mines : ANY_MINES);
    for (int spot = 0; spot < solver->size; spot++) {
        char shown = sight->shown[spot];
        if (shows_number(shown))
            solver_open(solver, spot, !used || used[spot] ? shown - '0' : NO_NUMBER);
        else if (shown == SHOWN_HIT || shown == SHOWN_CLAIMED)
            solver_settle(solver, spot, true);
    }
}

bool sight_is_covered(const struct sight *sight, int spot) {
    char shown = sight->shown[spot];
    return shown && !shows_number(shown) && shown != SHOWN_HIT && shown != SHOWN_CLAIMED;
}
