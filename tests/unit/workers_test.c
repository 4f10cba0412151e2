#include "app/workers.h"
#include "base/alloc.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include <cmocka.h>

struct tally {
    int ran, dropped;
    struct payer payer;
};

struct counted_job {
    struct job job;
    struct tally *tally;
};

static void run_briefly(struct job *job, const atomic_bool *stopping) {
    (void)job, (void)stopping;
}

static void run_until_stopped(struct job *job, const atomic_bool *stopping) {
    (void)job;
    while (!*stopping)
        usleep(1000);
}

static void count(struct job *job, bool ran) {
    struct counted_job *counted = CONTAINER_OF(job, struct counted_job, job);
    counted->tally->ran += ran;
    counted->tally->dropped += !ran;
    free(counted);
}

static bool submit(struct workers *workers, enum job_lane lane, struct tally *tally,
                   void (*run)(struct job *job, const atomic_bool *stopping)) {
    struct counted_job *counted = alloc_zeroed(1, sizeof *counted);
    *counted = (struct counted_job){{run, count}, tally};
    struct job_port port = workers_port(workers);
    if (port.submit(port.self, lane, tally->payer, &counted->job))
        return true;
    free(counted);
    return false;
}

static void post(void *semaphore) {
    uv_sem_post(semaphore);
}

static void full_lanes_hold_up_no_other_and_every_job_ends_once(void **state) {
    (void)state;
    uv_sem_t woken;
    uv_sem_init(&woken, 0);
    struct workers *workers = workers_create(2, post, &woken);
    struct tally stuck = {0};
    struct tally quick = {0};
    int queued = 0;
    while (submit(workers, JOB_PASSWORD, &stuck, run_until_stopped))
        queued++;
    assert_in_range(queued, 200, 1000);
    while (submit(workers, JOB_DEAL, &stuck, run_until_stopped))
        queued++;

    /* Several times its capacity, so that the lane's queues wrap around. */
    int total = 3 * workers_capacity(JOB_REPLAY);
    for (int sent = 0; quick.ran < total;) {
        while (sent < total && submit(workers, JOB_REPLAY, &quick, run_briefly))
            sent++;
        uv_sem_wait(&woken);
        workers_deliver(workers);
    }
    assert_int_equal(stuck.ran + stuck.dropped, 0);

    workers_stop(workers);
    assert_false(submit(workers, JOB_BOT, &quick, run_briefly));
    assert_int_equal(stuck.dropped, queued);
    assert_int_equal(quick.dropped + stuck.ran, 0);
    workers_destroy(workers);
    uv_sem_destroy(&woken);
}

static void a_full_lane_takes_a_strangers_job_in_place_of_the_heaviests(void **state) {
    (void)state;
    uv_sem_t woken;
    uv_sem_init(&woken, 0);
    /* With no threads, so that nothing leaves the queue. */
    struct workers *workers = workers_create(0, post, &woken);
    struct tally heavy = {.payer = {1, 1}};
    struct tally stranger = {.payer = {2, 2}};
    while (submit(workers, JOB_DEAL, &heavy, run_briefly))
        continue;
    int taken = 0;
    while (submit(workers, JOB_DEAL, &stranger, run_briefly))
        taken++;
    assert_int_equal(taken, workers_capacity(JOB_DEAL) / 2);
    workers_deliver(workers);
    assert_int_equal(heavy.dropped, taken);
    assert_int_equal(stranger.dropped, 0);
    workers_stop(workers);
    workers_destroy(workers);
    uv_sem_destroy(&woken);
}

static void large_messages_come_back_one_a_turn(void **state) {
    (void)state;
    uv_sem_t woken;
    uv_sem_init(&woken, 0);
    struct workers *workers = workers_create(4, post, &woken);
    struct tally tally = {0};
    for (int i = 0; i < 100; i++)
        submit(workers, JOB_PARSE, &tally, run_briefly);
    for (int turn = 1; turn <= 100; turn++) {
        uv_sem_wait(&woken);
        workers_deliver(workers);
        assert_int_equal(tally.ran, turn);
    }
    workers_stop(workers);
    workers_destroy(workers);
    uv_sem_destroy(&woken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_lane_takes_a_strangers_job_in_place_of_the_heaviests),
        cmocka_unit_test(large_messages_come_back_one_a_turn),
        cmocka_unit_test(full_lanes_hold_up_no_other_and_every_job_ends_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
