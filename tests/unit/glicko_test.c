#include "store/glicko.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(value, expected, margin)                                                       \
    assert_true((value) > (expected) - (margin) && (value) < (expected) + (margin))

/* From Glickman's "Example of the Glicko-2 system", which rounds at each step. */
static void test_the_papers_worked_example(void **state) {
    (void)state;
    const struct glicko_game games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    struct glicko after = glicko_after_games((struct glicko){1500, 200, 0.06}, games, 3);
    assert_near(after.rating, 1464.06, 0.02);
    assert_near(after.deviation, 151.52, 0.01);
    assert_near(after.volatility, 0.05999, 0.00001);
}

static void test_an_upset_raises_the_volatility(void **state) {
    (void)state;
    const struct glicko_game upset = {{2600, 30, 0.06}, 1};
    struct glicko after = glicko_after_games((struct glicko){1200, 40, 0.06}, &upset, 1);
    assert_near(after.rating, 1210, 1);
    assert_true(after.volatility > 0.06 && after.volatility < 0.061);
}

static void test_rest_widens_the_deviation_up_to_a_newcomers(void **state) {
    (void)state;
    struct glicko player = {1800, 200, 0.06};
    assert_near(glicko_after_rest(player, 1).deviation, 200.27, 0.01);
    assert_near(glicko_after_rest(player, 10000).deviation, 350, 0.01);
    assert_near(glicko_after_rest(player, 10000).rating, 1800, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_papers_worked_example),
        cmocka_unit_test(test_an_upset_raises_the_volatility),
        cmocka_unit_test(test_rest_widens_the_deviation_up_to_a_newcomers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
