#include "app/workers.h"

#include "base/alloc.h"
#include "base/fair_queue.h"
#include "base/log.h"
#include "base/thread_time.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { NICENESS = 5 };

struct order {
    struct job *job;
    struct payer payer;
    bool ran;
    struct order *next_finished;
};

struct lane {
    struct workers *workers;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    struct fair_queue waiting;
    struct order *first_finished, *last_finished;
    int pending; /* The loop's own count. */
    /* For jobs whose `done` is slow too: the next starts only after it. */
    bool one_at_a_time, has_one;
    pthread_t *threads;
};

struct workers {
    struct lane lanes[JOB_LANE_COUNT];
    int threads_a_lane;
    atomic_bool stopping;
    void (*wake)(void *context);
    void *context;
};

int workers_capacity(enum job_lane lane) {
    static const int capacities[JOB_LANE_COUNT] = {
        [JOB_PASSWORD] = 512, [JOB_DEAL] = 512,  [JOB_BOT] = 1024, [JOB_QUICK_BOT] = 4096,
        [JOB_REPLAY] = 64,    [JOB_WAKE] = 1024, [JOB_PARSE] = 256};
    return capacities[lane];
}

/* With the lock held. */
static void finish(struct lane *lane, struct order *order) {
    *(lane->first_finished ? &lane->last_finished->next_finished : &lane->first_finished) = order;
    lane->last_finished = order;
}

/* On Linux this is the calling thread's; elsewhere it would slow the loop too. */
static void lower_priority(void) {
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
}

static struct order *wait_for_order(struct lane *lane) {
    pthread_mutex_lock(&lane->lock);
    while (!lane->workers->stopping && (lane->waiting.all.count == 0 || lane->has_one))
        pthread_cond_wait(&lane->has_work, &lane->lock);
    struct order *order = lane->workers->stopping ? NULL : fair_queue_take(&lane->waiting);
    lane->has_one = lane->one_at_a_time;
    pthread_mutex_unlock(&lane->lock);
    return order;
}

static void *work(void *argument) {
    struct lane *lane = argument;
    lower_priority();
    for (struct order *order; (order = wait_for_order(lane));) {
        int64_t began_ns = thread_time_ns();
        order->job->run(order->job, &lane->workers->stopping);
        int64_t took_ns = thread_time_ns() - began_ns;
        order->ran = true;
        pthread_mutex_lock(&lane->lock);
        fair_queue_charge(&lane->waiting, order->payer, took_ns);
        finish(lane, order);
        pthread_mutex_unlock(&lane->lock);
        lane->workers->wake(lane->workers->context);
    }
    return NULL;
}

static void start_lane(struct workers *workers, enum job_lane index) {
    struct lane *lane = &workers->lanes[index];
    lane->workers = workers;
    lane->one_at_a_time = index == JOB_PARSE;
    pthread_mutex_init(&lane->lock, NULL);
    pthread_cond_init(&lane->has_work, NULL);

    lane->threads = alloc_zeroed((size_t)workers->threads_a_lane, sizeof *lane->threads);
    for (int i = 0; i < workers->threads_a_lane; i++) {
        if (pthread_create(&lane->threads[i], NULL, work, lane) != 0) {
            log_error("cannot start a thread: raise the limit on processes");
            abort();
        }
    }
}

struct workers *workers_create(int threads_a_lane, void (*wake)(void *context), void *context) {
    struct workers *workers = alloc_zeroed(1, sizeof *workers);
    workers->threads_a_lane = threads_a_lane;
    workers->wake = wake;
    workers->context = context;
    for (enum job_lane lane = 0; lane < JOB_LANE_COUNT; lane++)
        start_lane(workers, lane);
    return workers;
}

static bool submit(void *self, enum job_lane index, struct payer payer, struct job *job) {
    struct workers *workers = self;
    struct lane *lane = &workers->lanes[index];
    if (workers->stopping)
        return false;
    pthread_mutex_lock(&lane->lock);
    bool full = lane->waiting.all.count >= (size_t)workers_capacity(index);
    struct order *displaced = full ? fair_queue_displace(&lane->waiting, payer) : NULL;
    if (displaced)
        finish(lane, displaced);
    bool fits = !full || displaced;
    if (fits) {
        struct order *order = alloc_zeroed(1, sizeof *order);
        *order = (struct order){.job = job, .payer = payer};
        fair_queue_add(&lane->waiting, payer, order);
    }
    pthread_mutex_unlock(&lane->lock);
    lane->pending += fits;
    if (fits)
        pthread_cond_signal(&lane->has_work);
    if (displaced)
        workers->wake(workers->context);
    return fits;
}

struct job_port workers_port(struct workers *workers) {
    return (struct job_port){.self = workers, .submit = submit};
}

static void allow_next(struct lane *lane) {
    pthread_mutex_lock(&lane->lock);
    lane->has_one = false;
    pthread_mutex_unlock(&lane->lock);
    pthread_cond_signal(&lane->has_work);
}

/* Only those that are finished now: a `done` that submits again must not keep the loop here. */
static void end_jobs(struct lane *lane) {
    pthread_mutex_lock(&lane->lock);
    struct order *order = lane->first_finished;
    lane->first_finished = NULL;
    pthread_mutex_unlock(&lane->lock);
    for (struct order *next; order; order = next) {
        next = order->next_finished;
        lane->pending--;
        /* At a stop, one that was running may have been cut short. */
        order->job->done(order->job, order->ran && !lane->workers->stopping);
        if (lane->one_at_a_time && order->ran)
            allow_next(lane);
        free(order);
    }
}

void workers_deliver(struct workers *workers) {
    for (struct lane *lane = workers->lanes; lane < workers->lanes + JOB_LANE_COUNT; lane++)
        if (lane->pending > 0)
            end_jobs(lane);
}

void workers_stop(struct workers *workers) {
    workers->stopping = true;
    for (struct lane *lane = workers->lanes; lane < workers->lanes + JOB_LANE_COUNT; lane++) {
        pthread_mutex_lock(&lane->lock);
        pthread_cond_broadcast(&lane->has_work);
        pthread_mutex_unlock(&lane->lock);
        for (int i = 0; i < workers->threads_a_lane; i++)
            pthread_join(lane->threads[i], NULL);
        for (struct order *order; (order = fair_queue_take(&lane->waiting));)
            finish(lane, order);
        end_jobs(lane);
    }
}

void workers_destroy(struct workers *workers) {
    for (struct lane *lane = workers->lanes; lane < workers->lanes + JOB_LANE_COUNT; lane++) {
        pthread_cond_destroy(&lane->has_work);
        pthread_mutex_destroy(&lane->lock);
        fair_queue_free(&lane->waiting);
        free(lane->threads);
    }
    free(workers);
}

int workers_pending(const struct workers *workers, enum job_lane lane) {
    return workers->lanes[lane].pending;
}
