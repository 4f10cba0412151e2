#include "games/minesweeper/dealer.h"

#include "base/json_read.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/coach.h"
#include "games/minesweeper/generator.h"

enum { MOST_DEALS_FOR_BBBV = 20, UNITS_A_CELL = 3 };

static json_t *request_for(const struct field *field) {
    return json_pack("{sisisi}", "width", field->width, "height", field->height, "mines",
                     field->mines);
}

json_t *dealer_board_request(const struct field *size, int start, bool no_guess, int least_bbbv) {
    json_t *request = request_for(size);
    json_object_update_new(request, json_pack("{sisbsi}", "start", start, "no_guess", no_guess,
                                              "least_bbbv", least_bbbv));
    return request;
}

json_t *dealer_hint_request(const struct player_board *board) {
    const struct field *field = board->field;
    json_t *request = request_for(field), *rows = json_array();
    for (int cell = 0; cell < field->cells; cell += field->width)
        json_array_append_new(rows, json_stringn(board->shown + cell, (size_t)field->width));
    json_object_set_new(request, "board", rows);
    return request;
}

static bool lay_mines(struct field *field, const json_t *request, struct rng *rng,
                      struct budget *budget) {
    int start = (int)json_int_at(request, "start");
    int64_t least_bbbv = json_int_at(request, "least_bbbv");
    for (int deals = 0; deals < MOST_DEALS_FOR_BBBV; deals++) {
        budget_spend(budget, (int64_t)field->cells * UNITS_A_CELL);
        if (!json_bool_at(request, "no_guess"))
            field_scatter(field, start, rng);
        else if (!generator_lay_no_guess(field, start, rng, budget))
            return false;
        if (least_bbbv == 0 || bbbv_of(field) >= least_bbbv)
            break;
    }
    return true;
}

json_t *dealer_deal(const json_t *request, struct rng *rng, struct budget *budget,
                    struct refusal *why) {
    if (json_object_get(request, "board"))
        return json_pack("{so}", "hint", coach_hint(request, budget));
    struct field field;
    field_init(&field, (int)json_int_at(request, "width"), (int)json_int_at(request, "height"),
               (int)json_int_at(request, "mines"));
    json_t *deal = NULL;
    if (lay_mines(&field, request, rng, budget))
        deal = json_pack("{sosI}", "mines", field_to_hex(&field), "start",
                         (json_int_t)json_int_at(request, "start"));
    else
        refusal_set(why, "no_guess_failed", NULL,
                    "No %d×%d board with %d mines that needs no guess was found from that cell; "
                    "try fewer mines or a wider board",
                    field.width, field.height, field.mines);
    field_free(&field);
    return deal;
}
