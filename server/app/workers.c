#include "app/workers.h"

#include "base/alloc.h"
#include "base/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { NICENESS = 5 };

struct queue {
    struct job **jobs;
    int capacity, first, count;
};

struct lane {
    struct workers *workers;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    struct queue waiting, finished;
    int pending; /* The loop's own count; it keeps both queues within their capacity. */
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
        [JOB_PASSWORD] = 512, [JOB_DEAL] = 256, [JOB_BOT] = 4096, [JOB_REPLAY] = 64};
    return capacities[lane];
}

static struct queue queue_create(int capacity) {
    return (struct queue){.jobs = alloc_zeroed((size_t)capacity, sizeof(struct job *)),
                          .capacity = capacity};
}

static void queue_push(struct queue *queue, struct job *job) {
    queue->jobs[(queue->first + queue->count++) % queue->capacity] = job;
}

static struct job *queue_pop(struct queue *queue) {
    if (queue->count == 0)
        return NULL;
    struct job *job = queue->jobs[queue->first];
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    return job;
}

/* On Linux this is the calling thread's; elsewhere it would slow the loop too. */
static void lower_priority(void) {
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
}

static struct job *wait_for_job(struct lane *lane) {
    pthread_mutex_lock(&lane->lock);
    while (!lane->workers->stopping && lane->waiting.count == 0)
        pthread_cond_wait(&lane->has_work, &lane->lock);
    struct job *job = lane->workers->stopping ? NULL : queue_pop(&lane->waiting);
    pthread_mutex_unlock(&lane->lock);
    return job;
}

static void *work(void *argument) {
    struct lane *lane = argument;
    lower_priority();
    for (struct job *job; (job = wait_for_job(lane));) {
        job->run(job, &lane->workers->stopping);
        pthread_mutex_lock(&lane->lock);
        queue_push(&lane->finished, job);
        pthread_mutex_unlock(&lane->lock);
        lane->workers->wake(lane->workers->context);
    }
    return NULL;
}

static void start_lane(struct workers *workers, enum job_lane index) {
    struct lane *lane = &workers->lanes[index];
    lane->workers = workers;
    pthread_mutex_init(&lane->lock, NULL);
    pthread_cond_init(&lane->has_work, NULL);
    lane->waiting = queue_create(workers_capacity(index));
    lane->finished = queue_create(workers_capacity(index));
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

static bool submit(void *self, enum job_lane index, struct job *job) {
    struct workers *workers = self;
    struct lane *lane = &workers->lanes[index];
    if (workers->stopping || lane->pending == lane->waiting.capacity)
        return false;
    lane->pending++;
    pthread_mutex_lock(&lane->lock);
    queue_push(&lane->waiting, job);
    pthread_mutex_unlock(&lane->lock);
    pthread_cond_signal(&lane->has_work);
    return true;
}

struct job_port workers_port(struct workers *workers) {
    return (struct job_port){.self = workers, .submit = submit};
}

/* Only as many as were pending: a `done` that submits again must not keep the loop here. */
static void end_jobs(struct lane *lane, struct queue *queue, bool ran) {
    for (int left = lane->pending; left > 0; left--) {
        pthread_mutex_lock(&lane->lock);
        struct job *job = queue_pop(queue);
        pthread_mutex_unlock(&lane->lock);
        if (!job)
            return;
        lane->pending--;
        job->done(job, ran);
    }
}

void workers_deliver(struct workers *workers) {
    for (struct lane *lane = workers->lanes; lane < workers->lanes + JOB_LANE_COUNT; lane++)
        end_jobs(lane, &lane->finished, true);
}

void workers_stop(struct workers *workers) {
    workers->stopping = true;
    for (struct lane *lane = workers->lanes; lane < workers->lanes + JOB_LANE_COUNT; lane++) {
        pthread_mutex_lock(&lane->lock);
        pthread_cond_broadcast(&lane->has_work);
        pthread_mutex_unlock(&lane->lock);
        for (int i = 0; i < workers->threads_a_lane; i++)
            pthread_join(lane->threads[i], NULL);
        /* One that was running may have been cut short, so its output counts for nothing. */
        end_jobs(lane, &lane->finished, false);
        end_jobs(lane, &lane->waiting, false);
    }
}

void workers_destroy(struct workers *workers) {
    for (struct lane *lane = workers->lanes; lane < workers->lanes + JOB_LANE_COUNT; lane++) {
        pthread_cond_destroy(&lane->has_work);
        pthread_mutex_destroy(&lane->lock);
        free(lane->waiting.jobs);
        free(lane->finished.jobs);
        free(lane->threads);
    }
    free(workers);
}

int workers_pending(const struct workers *workers, enum job_lane lane) {
    return workers->lanes[lane].pending;
}
