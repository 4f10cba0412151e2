/* What passes between the loop and the store's threads. */
#ifndef STORE_REQUESTS_H
#define STORE_REQUESTS_H

#include "store/operations.h"
#include "store/store.h"

#include <pthread.h>
#include <uv.h>

struct store_request {
    struct store_request *next;
    const struct operation *operation;
    json_t *arguments, *answer;
    struct store_reply reply;
    size_t entries_before; /* Of a write: how many bytes of its batch's entries came first. */
};

/* First in, first out. A zeroed struct is empty. */
struct request_list {
    struct store_request *first, *last;
    size_t count;
};

void request_list_add(struct request_list *list, struct store_request *request);
/* NULL if it is empty. */
struct store_request *request_list_take(struct request_list *list);
void request_list_move(struct request_list *to, struct request_list *from);
void request_list_free(struct request_list *list);
void request_free(struct store_request *request);

struct store_progress {
    uint64_t committed;
    bool failing;
    struct store_stats stats;
};

/* Where the threads leave what is done. */
struct mailbox {
    pthread_mutex_t lock;
    struct request_list answered;
    struct store_progress progress;
    void (*wake)(void *context);
    void *wake_context;
};

/* Empties `answered`. Either may be NULL. */
void mailbox_post(struct mailbox *mailbox, struct request_list *answered,
                  const struct store_progress *progress);

/* With every signal blocked, so that a file-size limit is an error and not the process's end. */
void store_thread_start(pthread_t *thread, void *(*run)(void *context), void *context);
/* On the steady clock, which is why these conditions are libuv's. */
uint64_t store_deadline_in(int wait_ms);
/* False once the deadline has passed. */
bool store_wait_until(uv_cond_t *condition, uv_mutex_t *lock, uint64_t deadline_ns);

#endif
