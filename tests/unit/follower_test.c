#include "cluster/nats/follower.h"

#include "base/json_read.h"
#include "support/check.h"

static void expect_in_order(struct follower *follower, uint64_t sequence, json_t *record) {
    assert_int_equal(sequence, follower->position + 1);
    assert_int_equal(json_int_at(record, "n"), sequence);
}

/* Its fetch is never answered, so all that it takes is what it was shown. */
static struct follower stalled_follower(void) {
    return (struct follower){.take = expect_in_order, .fetch.id = 1};
}

static uint64_t see(struct follower *follower, int first, int last) {
    for (int sequence = first; sequence <= last; sequence++) {
        char text[32];
        snprintf(text, sizeof text, "{\"n\":%d}", sequence);
        follower_see(follower, (uint64_t)sequence, text, strlen(text));
    }
    return follower->position;
}

static void what_comes_during_a_catch_up_needs_no_fetch(void **state) {
    (void)state;
    struct follower follower = stalled_follower();
    assert_int_equal(see(&follower, 3, 500), 0);
    assert_int_equal(see(&follower, 1, 1), 1);
    assert_int_equal(see(&follower, 2, 2), 500);
    assert_int_equal(see(&follower, 499, 501), 501);
}

static void a_second_gap_is_not_skipped(void **state) {
    (void)state;
    struct follower follower = stalled_follower();
    see(&follower, 2, 3);
    see(&follower, 5, 6);
    assert_true(see(&follower, 1, 1) <= 3);
    assert_int_equal(see(&follower, 2, 4), 6);
}

static void a_paused_follower_takes_nothing(void **state) {
    (void)state;
    struct follower follower = stalled_follower();
    follower_pause(&follower, true);
    assert_int_equal(see(&follower, 1, 3), 0);
    follower_pause(&follower, false);
    assert_int_equal(follower.position, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_comes_during_a_catch_up_needs_no_fetch),
        cmocka_unit_test(a_second_gap_is_not_skipped),
        cmocka_unit_test(a_paused_follower_takes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
