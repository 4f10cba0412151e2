#include "base/alloc.h"
#include "base/rng.h"
#include "events/points.h"
#include "support/check.h"

#include <sodium.h>
#include <stdio.h>

/* `expected` is each one's "rank:points". */
static void assert_awarded(struct placing *placings, size_t count, const char *expected) {
    char text[256] = "";
    points_award(placings, count);
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%d:%d", i ? " " : "",
                                   placings[i].rank, placings[i].points);
    assert_string_equal(text, expected);
}

static void a_half_is_rounded_up(void **state) {
    (void)state;
    struct placing table[] = {placing_at_table(4), placing_at_table(1), placing_at_table(3),
                              placing_at_table(1), placing_at_table(4)};
    assert_awarded(table, COUNT_OF(table), "4:13 1:88 3:50 1:88 4:13");
}

static void the_absent_get_nothing_and_rank_below_all(void **state) {
    (void)state;
    struct placing table[] = {placing_absent(), placing_at_table(9), placing_absent(),
                              placing_at_table(2)};
    assert_awarded(table, COUNT_OF(table), "3:0 2:67 3:0 1:100");
    assert_awarded(table, 1, "1:0");
}

static void with_no_rivals_even_a_loss_gets_100(void **state) {
    (void)state;
    struct placing alone = placing_alone(SOLO_LOWEST_TIME, false, 5);
    assert_awarded(&alone, 1, "1:100");
}

static void a_void_attempt_is_a_draw_and_nobodys_rival(void **state) {
    (void)state;
    struct placing round[] = {placing_void(), placing_alone(SOLO_HIGHEST_SCORE, false, 5),
                              placing_alone(SOLO_HIGHEST_SCORE, false, 7), placing_void()};
    assert_awarded(round, COUNT_OF(round), "2:50 2:0 1:100 2:50");
    assert_awarded(round, 1, "1:50");
}

static void against_the_clock_all_losses_are_equal(void **state) {
    (void)state;
    struct placing round[] = {placing_alone(SOLO_LOWEST_TIME, false, 1),
                              placing_alone(SOLO_LOWEST_TIME, true, 9000),
                              placing_alone(SOLO_LOWEST_TIME, true, 800),
                              placing_alone(SOLO_LOWEST_TIME, false, 70),
                              placing_unfinished(),
                              placing_absent()};
    assert_awarded(round, COUNT_OF(round), "3:50 2:80 1:100 3:50 5:20 6:0");
}

static void for_points_a_win_comes_first_and_then_the_score(void **state) {
    (void)state;
    struct placing round[] = {
        placing_alone(SOLO_HIGHEST_SCORE, false, 50), placing_alone(SOLO_HIGHEST_SCORE, true, 3),
        placing_alone(SOLO_HIGHEST_SCORE, false, 0), placing_alone(SOLO_HIGHEST_SCORE, true, 7)};
    assert_awarded(round, COUNT_OF(round), "3:33 2:67 4:0 1:100");
}

static void any_crowd_gets_what_the_formula_says(void **state) {
    (void)state;
    enum { MOST = 201 };
    struct rng rng;
    rng_seed_number(&rng, 1);
    for (int count = 2; count <= MOST; count++) {
        struct placing placings[MOST];
        int ranks[MOST];
        for (int i = 0; i < count; i++) {
            ranks[i] = 1 + (int)rng_below(&rng, (uint32_t)count);
            placings[i] = placing_at_table(ranks[i]);
        }
        points_award(placings, (size_t)count);
        for (int i = 0; i < count; i++) {
            double beaten = 0;
            for (int rival = 0; rival < count; rival++)
                if (rival != i && ranks[rival] >= ranks[i])
                    beaten += ranks[rival] > ranks[i] ? 1 : 0.5;
            double error = placings[i].points - 100 * beaten / (count - 1);
            assert_true(error > -0.5 && error <= 0.5);
        }
    }
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_half_is_rounded_up),
        cmocka_unit_test(the_absent_get_nothing_and_rank_below_all),
        cmocka_unit_test(with_no_rivals_even_a_loss_gets_100),
        cmocka_unit_test(a_void_attempt_is_a_draw_and_nobodys_rival),
        cmocka_unit_test(against_the_clock_all_losses_are_equal),
        cmocka_unit_test(for_points_a_win_comes_first_and_then_the_score),
        cmocka_unit_test(any_crowd_gets_what_the_formula_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
