#include "base/scheduler.h"

#include "base/alloc.h"

enum { NS_A_MS = 1000000, REST_MS = 3 };

void scheduler_cancel(struct scheduler *scheduler, struct task *task) {
    timers_cancel(&scheduler->later, &task->timer);
    if (task->entry)
        fair_queue_remove(scheduler_lane(scheduler, task), task->entry);
    task->entry = NULL;
}

void scheduler_set(struct scheduler *scheduler, struct task *task, const struct payer *payer,
                   int64_t due_ms, void (*run)(struct task *task)) {
    if (task->entry)
        scheduler_cancel(scheduler, task);
    task->payer = payer;
    task->run = run;
    task->is_slow = false;
    timers_set(&scheduler->later, &task->timer, due_ms, NULL);
}

struct task *scheduler_take(struct scheduler *scheduler, int64_t now_ms) {
    if (!scheduler_has_time(scheduler))
        return NULL;
    while (timers_next_due_ms(&scheduler->later) <= now_ms) {
        struct task *task = CONTAINER_OF(timers_at(&scheduler->later, 0), struct task, timer);
        timers_cancel(&scheduler->later, &task->timer);
        task->entry = fair_queue_add(scheduler_lane(scheduler, task), *task->payer, task);
    }
    /* The slow lane goes first, since its rests leave the other most of the time. */
    bool is_slow_due = scheduler->slow.all.count > 0 && scheduler->slow_opens_ms <= now_ms;
    struct task *task = fair_queue_take(is_slow_due ? &scheduler->slow : &scheduler->ready);
    if (task)
        task->entry = NULL;
    return task;
}

void scheduler_run(struct scheduler *scheduler, struct task *task) {
    struct payer payer = *task->payer; /* The task may free its owner. */
    struct fair_queue *lane = scheduler_lane(scheduler, task);
    int64_t began_ns = scheduler_now_ns(scheduler);
    task->run(task);
    int64_t took_ns = scheduler_spend(scheduler, began_ns);
    fair_queue_charge(lane, payer, took_ns);
    if (lane == &scheduler->slow && (scheduler->slow_spent_ns += took_ns) >= SCHEDULER_SLICE_NS) {
        scheduler->slow_spent_ns = 0;
        scheduler->slow_opens_ms = scheduler->clock.steady_ms(scheduler->clock.self) +
                                   scheduler->spent_ns / NS_A_MS + REST_MS;
    }
}

int64_t scheduler_due_ms(const struct scheduler *scheduler, int64_t now_ms) {
    if (scheduler->ready.all.count > 0)
        return now_ms;
    int64_t later_ms = timers_next_due_ms(&scheduler->later);
    int64_t slow_ms = scheduler->slow_opens_ms > now_ms ? scheduler->slow_opens_ms : now_ms;
    return scheduler->slow.all.count > 0 && slow_ms < later_ms ? slow_ms : later_ms;
}

void scheduler_free(struct scheduler *scheduler) {
    timers_free(&scheduler->later);
    fair_queue_free(&scheduler->ready);
    fair_queue_free(&scheduler->slow);
}
