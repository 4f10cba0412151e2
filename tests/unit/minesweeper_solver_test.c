/* The solver and the coach, against trying every layout. */
#include "base/json_read.h"
#include "games/minesweeper/analysis.h"
#include "games/minesweeper/coach.h"
#include "games/minesweeper/dealer.h"
#include "minesweeper/autoplay.h"
#include "minesweeper/session.h"

#include <math.h>

enum { MOST_CELLS = 30, MOST_COVERED = 14 };

struct position {
    struct field field;
    struct player_board board;
    json_t *view;
};

struct tally {
    int layouts, with_mine[MOST_CELLS];
};

static struct budget ample(void) {
    return (struct budget){.units_left = 1000 * BUDGET_UNITS_A_MS};
}

/* Opens random safe cells, short of the last, until at most `covered` cells are covered. */
static void deal_position(struct position *position, int width, int height, int mines, int covered,
                          struct rng *rng) {
    struct field *field = &position->field;
    struct player_board *board = &position->board;
    field_init(field, width, height, mines);
    for (;; player_board_free(board)) {
        player_board_init(board, field);
        field_scatter(field, NO_CELL, rng);
        while (field->cells - board->opened > covered) {
            int cell = (int)rng_below(rng, (uint32_t)field->cells);
            if (!field->mined[cell])
                player_board_click(board, cell);
        }
        if (!player_board_is_cleared(board, false))
            break;
    }
    position->view = dealer_hint_request(board);
}

static void deal_small_position(struct position *position, struct rng *rng) {
    int width = 3 + (int)rng_below(rng, 4), height = 3 + (int)rng_below(rng, 3);
    int mines = 2 + (int)rng_below(rng, (uint32_t)(width * height / 4));
    int covered = mines + 3 + (int)rng_below(rng, 7);
    deal_position(position, width, height, mines, covered < MOST_COVERED ? covered : MOST_COVERED,
                  rng);
}

static void free_position(struct position *position) {
    json_decref(position->view);
    player_board_free(&position->board);
    field_free(&position->field);
}

/* `clues` has a bit for each cell whose number must fit. */
static struct tally try_every_layout(const struct player_board *board, uint32_t clues,
                                     bool count_mines) {
    const struct field *field = board->field;
    uint32_t covered = 0, neighbours[MOST_CELLS] = {0};
    for (int cell = 0; cell < field->cells; cell++) {
        covered |= (uint32_t)!shows_number(board->shown[cell]) << cell;
        for (int other = 0; other < field->cells; other++)
            neighbours[cell] |= (uint32_t)field_is_near(field, other, cell) << other;
    }
    struct tally tally = {0};
    uint32_t layout = 0;
    do {
        bool fits = !count_mines || __builtin_popcount(layout) == field->mines;
        for (int cell = 0; fits && cell < field->cells; cell++)
            if ((clues & ~covered) >> cell & 1)
                fits = __builtin_popcount(layout & neighbours[cell]) == board->shown[cell] - '0';
        tally.layouts += fits;
        for (int cell = 0; fits && cell < field->cells; cell++)
            tally.with_mine[cell] += (int)(layout >> cell & 1);
        layout = (layout - covered) & covered;
    } while (layout);
    return tally;
}

static double risk_of(const struct analysis *analysis, int cell) {
    int width = analysis->solver.width;
    return analysis->odds.risks[solver_spot(&analysis->solver, cell % width, cell / width)];
}

static void odds_equal_brute_force(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 1);
    int uncertain = 0;
    for (int round = 0; round < 1500; round++) {
        struct position position;
        deal_small_position(&position, &rng);
        struct tally tally = try_every_layout(&position.board, UINT32_MAX, true);
        struct analysis analysis;
        struct budget budget = ample();
        analysis_init(&analysis, position.view);
        assert_true(odds_compute(&analysis.odds, &analysis.solver, &budget) && analysis.odds.exact);
        assert_int_equal(lround(exp(analysis.odds.log_layouts)), tally.layouts);
        for (int cell = 0; cell < position.field.cells; cell++) {
            double risk = risk_of(&analysis, cell);
            assert_true(fabs(risk - (double)tally.with_mine[cell] / tally.layouts) < 1e-9);
            assert_int_equal(risk == 0, tally.with_mine[cell] == 0);
            assert_int_equal(risk == 1, tally.with_mine[cell] == tally.layouts);
        }
        uncertain += tally.layouts > 1;
        analysis_free(&analysis);
        free_position(&position);
    }
    assert_true(uncertain > 500);
}

static void check_proof(const struct player_board *board, const json_t *hint, int cell) {
    uint32_t clues = 0;
    size_t index;
    json_t *pair;
    json_array_foreach(json_object_get(hint, "proof"), index, pair) {
        clues |= 1u << (json_integer_value(json_array_get(pair, 1)) * board->field->width +
                        json_integer_value(json_array_get(pair, 0)));
    }
    bool by_count = json_bool_at(hint, "by_count");
    assert_int_equal(try_every_layout(board, clues, by_count).with_mine[cell], 0);
    for (uint32_t rest = clues; rest; rest &= rest - 1)
        assert_true(try_every_layout(board, clues ^ (rest & -rest), by_count).with_mine[cell] > 0);
    if (by_count)
        assert_true(try_every_layout(board, UINT32_MAX, false).with_mine[cell] > 0);
}

static void a_hint_is_proved_by_its_numbers_and_needs_them_all(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 2);
    int guesses = 0, counted = 0;
    for (int round = 0; round < 500; round++) {
        struct position position;
        deal_small_position(&position, &rng);
        struct budget budget = ample();
        json_t *hint = coach_hint(position.view, &budget);
        int cell = (int)(json_int_at(hint, "y") * position.field.width + json_int_at(hint, "x"));
        assert_true(player_board_can_open(&position.board, cell));
        if (strcmp(json_text_at(hint, "kind"), "safe") == 0) {
            check_proof(&position.board, hint, cell);
            counted += json_bool_at(hint, "by_count");
        } else {
            struct tally tally = try_every_layout(&position.board, UINT32_MAX, true);
            for (int other = 0; other < position.field.cells; other++)
                assert_true(!player_board_can_open(&position.board, other) ||
                            tally.with_mine[other] > 0);
            double risk = 1000.0 * tally.with_mine[cell] / tally.layouts;
            assert_true(fabs((double)json_int_at(hint, "risk") - risk) < 0.51);
            guesses++;
        }
        json_decref(hint);
        free_position(&position);
    }
    assert_true(guesses > 10 && guesses < 250 && counted > 5);
}

/* Scattered numbers make one vast, tangled frontier. */
static void a_position_past_the_budget_says_so_and_proves_nothing_false(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 3);
    struct position position;
    deal_position(&position, 100, 100, 3000, 7000, &rng);
    for (int64_t ms = 0; ms <= 20; ms += 20) {
        struct analysis analysis;
        struct budget budget = {.units_left = ms * BUDGET_UNITS_A_MS};
        analysis_init(&analysis, position.view);
        assert_true(odds_compute(&analysis.odds, &analysis.solver, &budget));
        assert_false(analysis.odds.exact);
        for (int cell = 0; cell < position.field.cells; cell++)
            assert_true(position.field.mined[cell] ? risk_of(&analysis, cell) > 0
                                                   : risk_of(&analysis, cell) < 1);
        analysis_free(&analysis);
    }
    free_position(&position);
}

static void risks_on_the_largest_board_add_up_to_its_mines(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 4);
    struct position position;
    deal_position(&position, 100, 100, 3333, 9800, &rng);
    struct analysis analysis;
    struct budget budget = ample();
    analysis_init(&analysis, position.view);
    assert_true(odds_compute(&analysis.odds, &analysis.solver, &budget) && analysis.odds.exact);
    double sum = 0;
    for (int cell = 0; cell < position.field.cells; cell++)
        sum += risk_of(&analysis, cell);
    assert_true(fabs(sum - 3333) < 1e-4);
    analysis_free(&analysis);
    free_position(&position);
}

static json_t *review(const char *view_text, enum mines_move type, int x, int y) {
    json_t *view = quoted_json(view_text);
    struct budget budget = ample();
    json_t *answer = coach_review(view, &(struct move){.type = (int)type, .args = {x, y}}, &budget);
    json_decref(view);
    return answer;
}

static void a_review_judges_the_next_move(void **unused) {
    (void)unused;
    const char *coin = "{'width':3,'height':1,'mines':1,'board':['.1.']}";
    assert_fields(review(coin, MINES_CLICK, 0, 0),
                  "{'risks':[[500,null,500]],'safe':[],'exact':true,"
                  "'next':{'x':0,'y':0,'risk':500,'verdict':'forced'}}");
    assert_fields(review(coin, MINES_FLAG, 0, 0), "{'next':null}");
    const char *spare = "{'width':4,'height':1,'mines':1,'board':['.1F.']}";
    assert_fields(review(spare, MINES_CHORD, 1, 0),
                  "{'safe':[[3,0]],'best':{'x':3,'y':0,'risk':0},"
                  "'next':{'x':0,'y':0,'risk':500,'verdict':'avoidable'}}");
    assert_fields(review("{'width':3,'height':1,'mines':1,'board':['1..']}", MINES_CLICK, 1, 0),
                  "{'mines':[[1,0]],'next':{'x':1,'y':0,'risk':1000,'verdict':'mine'}}");
    assert_fields(review("{'width':4,'height':1,'mines':1,'board':['....'],'status':'ready'}",
                         MINES_CLICK, 1, 0),
                  "{'next':{'x':1,'y':0,'risk':0,'verdict':'safe'}}");
}

/* The benchmark plays 5,000. */
static void the_solver_wins_about_half_of_classic_boards(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 5);
    struct field field;
    field_init(&field, 30, 16, 99);
    int wins = 0;
    for (int board = 0; board < 500; board++) {
        field_scatter(&field, 93, &rng);
        wins += autoplay(&field, 93).won;
    }
    field_free(&field);
    assert_in_range(wins, 235, 295);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odds_equal_brute_force),
        cmocka_unit_test(a_hint_is_proved_by_its_numbers_and_needs_them_all),
        cmocka_unit_test(a_position_past_the_budget_says_so_and_proves_nothing_false),
        cmocka_unit_test(risks_on_the_largest_board_add_up_to_its_mines),
        cmocka_unit_test(a_review_judges_the_next_move),
        cmocka_unit_test(the_solver_wins_about_half_of_classic_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
