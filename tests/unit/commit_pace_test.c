#include "base/commit_pace.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { US = 1000, MS = 1000 * US, SECOND = 1000 * MS };

struct run {
    struct commit_pace pace;
    uint64_t now_ns;
};

/* Commits of `writes` that take 100 µs, for a second. Returns the last pause. */
static uint64_t commit_every(struct run *run, uint64_t interval_ns, uint64_t writes) {
    uint64_t pause_ns = 0;
    for (uint64_t end_ns = run->now_ns + SECOND; run->now_ns < end_ns; run->now_ns += interval_ns)
        pause_ns =
            commit_pace_pause_ns(&run->pace, writes, run->now_ns, run->now_ns + UINT64_C(100) * US);
    return pause_ns;
}

static void waits_only_while_busy(void **state) {
    (void)state;
    struct run run = {.now_ns = SECOND};
    assert_int_equal(commit_every(&run, MS, 1), 0);
    assert_int_equal(commit_every(&run, MS, 4), 2900 * US);
    assert_int_equal(commit_every(&run, UINT64_C(4) * MS, 4), 0);
}

static void a_lone_client_hardly_waits(void **state) {
    (void)state;
    struct run run = {.now_ns = SECOND};
    assert_int_equal(commit_every(&run, UINT64_C(125) * US, 1), 0);
}

/* Each write has its own commit until a pause shows that they come from many. */
static void a_steady_stream_of_single_writes_is_tried_with_one_pause(void **state) {
    (void)state;
    struct commit_pace pace = {0};
    int pauses = 0;
    for (uint64_t now_ns = SECOND; now_ns < UINT64_C(2) * SECOND; now_ns += UINT64_C(500) * US)
        pauses += commit_pace_pause_ns(&pace, 1, now_ns, now_ns) > 0;
    assert_int_equal(pauses, 9);
}

static void neither_a_slow_commit_nor_a_lull_is_followed_by_a_wait(void **state) {
    (void)state;
    struct run run = {.now_ns = SECOND};
    assert_int_not_equal(commit_every(&run, MS, 50), 0);
    assert_int_equal(
        commit_pace_pause_ns(&run.pace, 50, run.now_ns, run.now_ns + UINT64_C(3) * MS + 1), 0);
    run.now_ns += UINT64_C(10) * SECOND;
    assert_int_equal(commit_pace_pause_ns(&run.pace, 50, run.now_ns, run.now_ns + US), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_only_while_busy), cmocka_unit_test(a_lone_client_hardly_waits),
        cmocka_unit_test(a_steady_stream_of_single_writes_is_tried_with_one_pause),
        cmocka_unit_test(neither_a_slow_commit_nor_a_lull_is_followed_by_a_wait)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
