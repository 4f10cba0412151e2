#include "store/readers.h"

#include "base/alloc.h"
#include "base/fair_queue.h"
#include "base/thread_time.h"
#include "store/data_file.h"

#include <stdlib.h>

/* The queue holds the tokens of every player who reconnects after a restart. */
enum { READER_COUNT = 2, MAX_QUEUED_QUERIES = 32768 };

struct reader {
    struct readers *pool;
    struct db *db;
    pthread_t thread;
};

struct readers {
    struct reader each[READER_COUNT];
    struct mailbox *mailbox;
    pthread_mutex_t lock;
    pthread_cond_t work_came;
    struct fair_queue queued;
    bool stopping;
};

static struct store_request *wait_for_query(struct readers *readers) {
    pthread_mutex_lock(&readers->lock);
    while (!readers->stopping && readers->queued.all.count == 0)
        pthread_cond_wait(&readers->work_came, &readers->lock);
    struct store_request *request = readers->stopping ? NULL : fair_queue_take(&readers->queued);
    pthread_mutex_unlock(&readers->lock);
    return request;
}

static void post(struct readers *readers, struct store_request *request) {
    struct request_list answered = {0};
    request_list_add(&answered, request);
    mailbox_post(readers->mailbox, &answered, NULL);
}

static void *run(void *argument) {
    const struct reader *reader = argument;
    struct readers *readers = reader->pool;
    const struct operation_context context = {.db = reader->db};
    for (struct store_request *request; (request = wait_for_query(readers));) {
        int64_t began_ns = thread_time_ns();
        request->answer = operation_query(&context, request->operation, request->arguments);
        int64_t took_ns = thread_time_ns() - began_ns;
        pthread_mutex_lock(&readers->lock);
        fair_queue_charge(&readers->queued, payer_read(request->arguments), took_ns);
        pthread_mutex_unlock(&readers->lock);
        post(readers, request);
    }
    return NULL;
}

struct readers *readers_start(const char *path, struct mailbox *mailbox, struct refusal *why) {
    struct readers *readers = alloc_zeroed(1, sizeof *readers);
    readers->mailbox = mailbox;
    pthread_mutex_init(&readers->lock, NULL);
    pthread_cond_init(&readers->work_came, NULL);
    for (int i = 0; i < READER_COUNT; i++) {
        struct reader *reader = &readers->each[i];
        *reader = (struct reader){.pool = readers, .db = data_file_open(path, DB_READ, why)};
        if (!reader->db) {
            readers_stop(readers);
            return NULL;
        }
        store_thread_start(&reader->thread, run, reader);
    }
    return readers;
}

bool readers_submit(struct readers *readers, struct store_request *request) {
    struct payer payer = payer_read(request->arguments);
    pthread_mutex_lock(&readers->lock);
    bool full = readers->queued.all.count >= MAX_QUEUED_QUERIES;
    struct store_request *displaced = full ? fair_queue_displace(&readers->queued, payer) : NULL;
    bool fits = !full || displaced;
    if (fits)
        fair_queue_add(&readers->queued, payer, request);
    pthread_mutex_unlock(&readers->lock);
    pthread_cond_signal(&readers->work_came);
    if (displaced) {
        displaced->answer =
            operation_refusal("busy", NULL, "the server is busy; try again in a moment");
        post(readers, displaced);
    }
    return fits;
}

void readers_stop(struct readers *readers) {
    pthread_mutex_lock(&readers->lock);
    readers->stopping = true;
    pthread_cond_broadcast(&readers->work_came);
    pthread_mutex_unlock(&readers->lock);
    for (int i = 0; i < READER_COUNT && readers->each[i].db; i++) {
        pthread_join(readers->each[i].thread, NULL);
        db_close(readers->each[i].db);
    }
    for (struct store_request *request; (request = fair_queue_take(&readers->queued));)
        request_free(request);
    fair_queue_free(&readers->queued);
    pthread_cond_destroy(&readers->work_came);
    pthread_mutex_destroy(&readers->lock);
    free(readers);
}
