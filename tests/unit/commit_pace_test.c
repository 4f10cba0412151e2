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
    assert_int_equal(commit_every(&run, MS, 2), 0);
    assert_int_equal(commit_every(&run, MS, 4), 900 * US);
    assert_int_equal(commit_every(&run, MS, 2), 0);
}

static void a_lone_client_never_waits(void **state) {
    (void)state;
    struct run run = {.now_ns = SECOND};
    assert_int_equal(commit_every(&run, UINT64_C(125) * US, 1), 0);
}

static void neither_a_slow_commit_nor_a_lull_is_followed_by_a_wait(void **state) {
    (void)state;
    struct run run = {.now_ns = SECOND};
    assert_int_not_equal(commit_every(&run, MS, 50), 0);
    assert_int_equal(commit_pace_pause_ns(&run.pace, 50, run.now_ns, run.now_ns + MS + 1), 0);
    run.now_ns += UINT64_C(10) * SECOND;
    assert_int_equal(commit_pace_pause_ns(&run.pace, 50, run.now_ns, run.now_ns + US), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_only_while_busy), cmocka_unit_test(a_lone_client_never_waits),
        cmocka_unit_test(neither_a_slow_commit_nor_a_lull_is_followed_by_a_wait)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
