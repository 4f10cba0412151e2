/* The threads behind the job port. Each lane has its own, so that none can hold up another, and all
 * run at a lower priority than the loop.
 */
#ifndef APP_WORKERS_H
#define APP_WORKERS_H

#include "base/ports.h"

struct workers;

/* `wake` is called from any thread when workers_deliver has work. */
struct workers *workers_create(int threads_a_lane, void (*wake)(void *context), void *context);
struct job_port workers_port(struct workers *workers);
/* Calls `done` for the jobs that have run. */
void workers_deliver(struct workers *workers);
/* Waits for the jobs that are running, ends all the others, and takes no more. */
void workers_stop(struct workers *workers);
/* After workers_stop. */
void workers_destroy(struct workers *workers);

/* Jobs submitted and not yet done. */
int workers_pending(const struct workers *workers, enum job_lane lane);
/* How many may wait. */
int workers_capacity(enum job_lane lane);

#endif
