/* Shares out the loop's time. Work is done on the spot while the present slice of time lasts; the
 * rest becomes tasks, which run in a fair queue's order and in slices of their own. So a turn of
 * the loop stays short, and whoever has asked for little is served within it.
 *
 * Work that may far outlast a slice has a lane of its own, which rests after each slice's worth. In
 * that time, whoever was kept waiting is heard, stored and answered.
 */
#ifndef BASE_SCHEDULER_H
#define BASE_SCHEDULER_H

#include "base/fair_queue.h"
#include "base/ports.h"

/* Embed it in its owner, and find the owner with CONTAINER_OF. A zeroed struct is idle. */
struct task {
    struct timer timer;
    struct fair_entry *entry;
    const struct payer *payer;
    void (*run)(struct task *task);
    bool is_slow; /* For the slow lane. Its owner may say so right after each scheduler_set. */
};

/* Set `clock`, and zero the rest. */
struct scheduler {
    struct clock_port clock;
    struct timers later;
    struct fair_queue ready, slow;
    int64_t spent_ns;      /* Of the present slice. */
    int64_t slow_spent_ns; /* Since the slow lane last rested. */
    int64_t slow_opens_ms;
};

enum { SCHEDULER_SLICE_NS = 1500000 };

static inline struct fair_queue *scheduler_lane(struct scheduler *scheduler,
                                                const struct task *task) {
    return task->is_slow ? &scheduler->slow : &scheduler->ready;
}

static inline bool task_is_set(const struct task *task) {
    return task->entry || timer_is_set(&task->timer);
}

/* Sets or moves a task. `payer` lasts as long as it, and is read when it comes due. */
void scheduler_set(struct scheduler *scheduler, struct task *task, const struct payer *payer,
                   int64_t due_ms, void (*run)(struct task *task));
void scheduler_cancel(struct scheduler *scheduler, struct task *task);

static inline void scheduler_begin_slice(struct scheduler *scheduler) {
    scheduler->spent_ns = 0;
}

static inline bool scheduler_has_time(const struct scheduler *scheduler) {
    return scheduler->spent_ns < SCHEDULER_SLICE_NS;
}

static inline int64_t scheduler_now_ns(const struct scheduler *scheduler) {
    return scheduler->clock.fine_ns(scheduler->clock.self);
}

/* Counts the time since `began_ns` against the slice, and returns it. */
static inline int64_t scheduler_spend(struct scheduler *scheduler, int64_t began_ns) {
    int64_t took_ns = scheduler_now_ns(scheduler) - began_ns;
    scheduler->spent_ns += took_ns;
    return took_ns;
}

/* The task whose turn it is, now idle; NULL if none is due or the slice has run out. */
struct task *scheduler_take(struct scheduler *scheduler, int64_t now_ms);
/* Runs a task that was taken, and charges its payer. */
void scheduler_run(struct scheduler *scheduler, struct task *task);

int64_t scheduler_due_ms(const struct scheduler *scheduler, int64_t now_ms);
/* Once every task is idle. */
void scheduler_free(struct scheduler *scheduler);

#endif
