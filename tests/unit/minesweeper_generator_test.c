#include "base/alloc.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/dealer.h"
#include "games/minesweeper/generator.h"
#include "minesweeper/autoplay.h"
#include "minesweeper/session.h"

#include <math.h>

struct size {
    int width, height, mines, boards;
};

static void lay_no_guess(struct field *field, int start, struct rng *rng) {
    struct budget budget = {.units_left = 2000 * BUDGET_UNITS_A_MS};
    if (!generator_lay_no_guess(field, start, rng, &budget))
        fail_msg("no %dx%d/%d from %d", field->width, field->height, field->mines, start);
}

static void every_board_is_cleared_without_a_guess(void **unused) {
    (void)unused;
    static const struct size sizes[] = {
        {4, 4, 5, 64},     {5, 5, 8, 100},      {8, 8, 10, 128},
        {8, 8, 21, 128},   {3, 40, 40, 40},     {30, 16, 99, 100},
        {30, 16, 160, 50}, {100, 100, 2000, 2}, {100, 100, 3333, 3}};
    struct rng rng;
    rng_seed_number(&rng, 1);
    for (const struct size *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        struct field field;
        field_init(&field, size->width, size->height, size->mines);
        for (int board = 0; board < size->boards; board++) {
            int start = board * 37 % field.cells, mines = 0;
            lay_no_guess(&field, start, &rng);
            for (int cell = 0; cell < field.cells; cell++)
                mines += field.mined[cell];
            assert_int_equal(mines, size->mines);
            assert_int_equal(field_number(&field, start), 0);
            struct autoplay played = autoplay(&field, start);
            assert_true(played.won);
            assert_int_equal(played.guesses, 0);
        }
        field_free(&field);
    }
}

struct looks {
    double bbbv, corner;
};

static void boards_look_like_plain_ones(void **unused) {
    (void)unused;
    static const struct size levels[] = {{8, 8, 10, 1500},
                                         {16, 16, 40, 200},
                                         {32, 16, 100, 150},
                                         {30, 16, 99, 150},
                                         {30, 24, 180, 150}};
    struct rng rng;
    rng_seed_number(&rng, 2);
    for (const struct size *size = levels; size < levels + COUNT_OF(levels); size++) {
        struct field field;
        struct looks plain = {0}, no_guess = {0};
        field_init(&field, size->width, size->height, size->mines);
        for (int board = 0; board < size->boards; board++) {
            int start = (int)rng_below(&rng, (uint32_t)field.cells);
            field_scatter(&field, start, &rng);
            plain.bbbv += bbbv_of(&field);
            plain.corner += fullest_corner(&field);
            lay_no_guess(&field, start, &rng);
            no_guess.bbbv += bbbv_of(&field);
            no_guess.corner += fullest_corner(&field);
        }
        assert_true(fabs(no_guess.bbbv / plain.bbbv - 1) < 0.1);
        assert_true(fabs(no_guess.corner / plain.corner - 1) < 0.1);
        field_free(&field);
    }
}

static void plain_mines_fall_evenly(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 3);
    struct field field;
    field_init(&field, 8, 8, 10);
    int hits[64] = {0};
    for (int board = 0; board < 6000; board++) {
        field_scatter(&field, 0, &rng);
        for (int cell = 0; cell < 64; cell++)
            hits[cell] += field.mined[cell];
    }
    for (int cell = 0; cell < 64; cell++) {
        if (field_is_near(&field, cell, 0))
            assert_int_equal(hits[cell], 0);
        else
            assert_in_range(hits[cell], 880, 1120);
    }
    field_free(&field);
}

static void assert_refused(struct field size, int start, int64_t units) {
    struct rng rng;
    rng_seed_number(&rng, 4);
    struct budget budget = {.units_left = units};
    struct refusal why;
    json_t *request = dealer_board_request(&size, start, true, 0);
    assert_null(dealer_deal(request, &rng, &budget, &why));
    assert_string_equal(why.code, "no_guess_failed");
    json_decref(request);
}

static void where_there_is_no_such_board_or_no_budget_it_refuses(void **unused) {
    (void)unused;
    /* On two rows, one mine always leaves a coin toss between the cells of its column. */
    assert_refused((struct field){.width = 8, .height = 2, .mines = 1}, 0, INT64_MAX);
    assert_refused((struct field){.width = 30, .height = 16, .mines = 99}, 0, 100);
}

static bool deals_within(struct field *field, int start, struct rng *rng, int64_t most_units) {
    struct budget budget = {.units_left = 5000 * BUDGET_UNITS_A_MS};
    bool laid = generator_lay_no_guess(field, start, rng, &budget);
    assert_in_range(5000 * BUDGET_UNITS_A_MS - budget.units_left, 0, most_units);
    return laid;
}

static void a_narrow_board_is_dealt_or_refused_at_once(void **unused) {
    (void)unused;
    static const int shapes[][2] = {{100, 2}, {2, 100}, {100, 1}, {1, 100}, {5, 2}, {1, 4}};
    struct rng rng;
    rng_seed_number(&rng, 5);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        int width = shapes[i][0], height = shapes[i][1], cells = width * height;
        for (int deal = 0; deal < 400; deal++) {
            struct field field;
            field_init(&field, width, height, 1 + deal % (cells / 3));
            int start = (int)rng_below(&rng, (uint32_t)cells), mines = 0;
            bool exists = width == 1 || height == 1 || field.mines % 2 == 0;
            assert_int_equal(deals_within(&field, start, &rng, BUDGET_UNITS_A_MS), exists);
            for (int cell = 0; cell < cells; cell++)
                mines += field.mined[cell];
            if (exists) {
                assert_int_equal(mines, field.mines);
                assert_int_equal(field_number(&field, start), 0);
                struct autoplay played = autoplay(&field, start);
                assert_true(played.won);
                assert_int_equal(played.guesses, 0);
            }
            field_free(&field);
        }
    }
}

static void a_hopeless_search_ends_within_its_share(void **unused) {
    (void)unused;
    struct rng rng;
    rng_seed_number(&rng, 6);
    struct field field;
    field_init(&field, 60, 60, 2400); /* Twice what the options allow. */
    assert_false(deals_within(&field, 0, &rng, 100 * BUDGET_UNITS_A_MS));
    field_free(&field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_is_cleared_without_a_guess),
        cmocka_unit_test(boards_look_like_plain_ones),
        cmocka_unit_test(a_narrow_board_is_dealt_or_refused_at_once),
        cmocka_unit_test(a_hopeless_search_ends_within_its_share),
        cmocka_unit_test(plain_mines_fall_evenly),
        cmocka_unit_test(where_there_is_no_such_board_or_no_budget_it_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
