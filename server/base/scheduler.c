#include "base/scheduler.h"

#include "base/alloc.h"

void scheduler_cancel(struct scheduler *scheduler, struct task *task) {
    timers_cancel(&scheduler->later, &task->timer);
    if (task->entry)
        fair_queue_remove(&scheduler->ready, task->entry);
    task->entry = NULL;
}

void scheduler_set(struct scheduler *scheduler, struct task *task, const struct payer *payer,
                   int64_t due_ms, void (*run)(struct task *task)) {
    if (task->entry)
        scheduler_cancel(scheduler, task);
    task->payer = payer;
    task->run = run;
    timers_set(&scheduler->later, &task->timer, due_ms, NULL);
}

struct task *scheduler_take(struct scheduler *scheduler, int64_t now_ms) {
    if (!scheduler_has_time(scheduler))
        return NULL;
    while (timers_next_due_ms(&scheduler->later) <= now_ms) {
        struct task *task = CONTAINER_OF(timers_at(&scheduler->later, 0), struct task, timer);
        timers_cancel(&scheduler->later, &task->timer);
        task->entry = fair_queue_add(&scheduler->ready, *task->payer, task);
    }
    struct task *task = fair_queue_take(&scheduler->ready);
    if (task)
        task->entry = NULL;
    return task;
}

void scheduler_run(struct scheduler *scheduler, struct task *task) {
    struct payer payer = *task->payer; /* The task may free its owner. */
    int64_t began_ns = scheduler_now_ns(scheduler);
    task->run(task);
    fair_queue_charge(&scheduler->ready, payer, scheduler_spend(scheduler, began_ns));
}

int64_t scheduler_due_ms(const struct scheduler *scheduler, int64_t now_ms) {
    return scheduler->ready.all.count > 0 ? now_ms : timers_next_due_ms(&scheduler->later);
}

void scheduler_free(struct scheduler *scheduler) {
    timers_free(&scheduler->later);
    fair_queue_free(&scheduler->ready);
}
