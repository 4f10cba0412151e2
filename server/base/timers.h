/* Deadlines in a binary heap, with no clock of their own. Zeroed structs are empty and idle. */
#ifndef BASE_TIMERS_H
#define BASE_TIMERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TIMERS_NEVER INT64_MAX

/* Embed it in its owner, and find the owner with CONTAINER_OF. */
struct timer {
    int64_t due_ms;
    void (*fire)(struct timer *timer);
    size_t position; /* In the heap, from 1; 0 when idle. */
};

struct timers {
    struct timer **heap;
    size_t count, capacity;
};

static inline bool timer_is_set(const struct timer *timer) {
    return timer->position != 0;
}

/* Index 0 is the earliest; the others are in no order. */
static inline struct timer *timers_at(const struct timers *timers, size_t index) {
    return timers->heap[index + 1];
}

/* Sets or moves a timer. */
void timers_set(struct timers *timers, struct timer *timer, int64_t due_ms,
                void (*fire)(struct timer *timer));
void timers_cancel(struct timers *timers, struct timer *timer);
/* Fires the earliest timer if it is due. */
bool timers_fire_next(struct timers *timers, int64_t now_ms);
int64_t timers_next_due_ms(const struct timers *timers);
void timers_free(struct timers *timers);

#endif
