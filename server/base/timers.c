#include "base/timers.h"

#include "base/alloc.h"

#include <stdlib.h>

static void put(struct timers *timers, struct timer *timer, size_t position) {
    timers->heap[position] = timer;
    timer->position = position;
}

static void settle(struct timers *timers, struct timer *timer, size_t position) {
    struct timer **heap = timers->heap;
    for (; position > 1 && heap[position / 2]->due_ms > timer->due_ms; position /= 2)
        put(timers, heap[position / 2], position);
    for (size_t child; (child = position * 2) <= timers->count; position = child) {
        if (child < timers->count && heap[child + 1]->due_ms < heap[child]->due_ms)
            child++;
        if (heap[child]->due_ms >= timer->due_ms)
            break;
        put(timers, heap[child], position);
    }
    put(timers, timer, position);
}

void timers_set(struct timers *timers, struct timer *timer, int64_t due_ms,
                void (*fire)(struct timer *timer)) {
    timer->due_ms = due_ms;
    timer->fire = fire;
    if (timer_is_set(timer)) {
        settle(timers, timer, timer->position);
        return;
    }
    if (++timers->count >= timers->capacity) {
        timers->capacity = timers->count * 2;
        timers->heap = alloc_resized(timers->heap, timers->capacity, sizeof(void *));
    }
    settle(timers, timer, timers->count);
}

void timers_cancel(struct timers *timers, struct timer *timer) {
    if (!timer_is_set(timer))
        return;
    struct timer *last = timers->heap[timers->count--];
    if (last != timer)
        settle(timers, last, timer->position);
    timer->position = 0;
}

bool timers_fire_next(struct timers *timers, int64_t now_ms) {
    if (timers_next_due_ms(timers) > now_ms)
        return false;
    struct timer *timer = timers->heap[1];
    timers_cancel(timers, timer);
    timer->fire(timer);
    return true;
}

int64_t timers_next_due_ms(const struct timers *timers) {
    return timers->count ? timers->heap[1]->due_ms : TIMERS_NEVER;
}

void timers_free(struct timers *timers) {
    free(timers->heap);
    *timers = (struct timers){0};
}
