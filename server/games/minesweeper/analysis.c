#include "games/minesweeper/analysis.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <assert.h>
#include <stdlib.h>

json_t *analysis_read_view(const char *text, size_t length) {
    static const char key[] = ",\"board\":[";
    const char *board = memmem(text, length, key, strlen(key));
    assert(board);
    struct buffer head = {0};
    buffer_append(&head, text, (size_t)(board - text));
    buffer_append_char(&head, '}');
    json_t *view = json_loadb(head.data, head.length, 0, NULL), *rows = json_array();
    buffer_free(&head);
    size_t width = (size_t)json_int_at(view, "width");
    for (const char *quote = board + strlen(key); quote[-1] != ']';
         quote += width + strlen("\"\","))
        json_array_append_new(rows, json_stringn_nocheck(quote + 1, width));
    json_object_set_new(view, "board", rows);
    return view;
}

void analysis_init(struct analysis *analysis, const json_t *view) {
    struct solver *solver = &analysis->solver;
    solver_init(solver, (int)json_int_at(view, "width"), (int)json_int_at(view, "height"));
    analysis->odds = (struct odds){0};
    analysis->mines = (int)json_int_at(view, "mines");
    analysis->shown = alloc_zeroed((size_t)solver->size, 1);
    for (int y = 0; y < solver->height; y++) {
        const json_t *row = json_array_get(json_object_get(view, "board"), (size_t)y);
        assert(json_string_length(row) == (size_t)solver->width);
        memcpy(analysis->shown + solver_spot(solver, 0, y), json_string_value(row),
               (size_t)solver->width);
    }
    analysis_load(analysis, NULL, true, solver);
}

void analysis_free(struct analysis *analysis) {
    free(analysis->shown);
    odds_free(&analysis->odds);
    solver_free(&analysis->solver);
}

void analysis_load(const struct analysis *analysis, const bool *used, bool count_mines,
                   struct solver *solver) {
    solver_reset(solver, count_mines ? analysis->mines : ANY_MINES);
    for (int spot = 0; spot < solver->size; spot++) {
        char shown = analysis->shown[spot];
        if (shows_number(shown))
            solver_place(solver, spot, KNOWN_OPEN);
        else if (shown == SHOWN_HIT || shown == SHOWN_CLAIMED)
            solver_place(solver, spot, KNOWN_MINE);
    }
    for (int spot = 0; spot < solver->size; spot++)
        if ((!used || used[spot]) && shows_number(analysis->shown[spot]))
            solver_open(solver, spot, analysis->shown[spot] - '0');
}

bool analysis_is_covered(const struct analysis *analysis, int spot) {
    char shown = analysis->shown[spot];
    return shown && !shows_number(shown) && shown != SHOWN_HIT && shown != SHOWN_CLAIMED;
}
