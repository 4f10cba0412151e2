#include "store/readers.h"

#include "base/alloc.h"
#include "store/database.h"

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
    struct request_list queued;
    bool stopping;
};

static struct store_request *wait_for_query(struct readers *readers) {
    pthread_mutex_lock(&readers->lock);
    while (!readers->stopping && !readers->queued.first)
        pthread_cond_wait(&readers->work_came, &readers->lock);
    struct store_request *request = readers->stopping ? NULL : request_list_take(&readers->queued);
    pthread_mutex_unlock(&readers->lock);
    return request;
}

static void *run(void *argument) {
    const struct reader *reader = argument;
    const struct operation_context context = {.db = reader->db};
    for (struct store_request *request; (request = wait_for_query(reader->pool));) {
        request->answer = operation_query(&context, request->operation, request->arguments);
        struct request_list answered = {0};
        request_list_add(&answered, request);
        mailbox_post(reader->pool->mailbox, &answered, NULL);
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
        *reader = (struct reader){.pool = readers, .db = database_open(path, DB_READ, why)};
        if (!reader->db) {
            readers_stop(readers);
            return NULL;
        }
        store_thread_start(&reader->thread, run, reader);
    }
    return readers;
}

bool readers_submit(struct readers *readers, struct store_request *request) {
    pthread_mutex_lock(&readers->lock);
    bool fits = readers->queued.count < MAX_QUEUED_QUERIES;
    if (fits)
        request_list_add(&readers->queued, request);
    pthread_mutex_unlock(&readers->lock);
    pthread_cond_signal(&readers->work_came);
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
    request_list_free(&readers->queued);
    pthread_cond_destroy(&readers->work_came);
    pthread_mutex_destroy(&readers->lock);
    free(readers);
}
