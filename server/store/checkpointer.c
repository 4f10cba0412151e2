/* SQLite starts the log afresh only when a write finds all of it copied, which never happens while
 * commits keep coming. So this thread copies and syncs the bulk, and the writer the last few pages.
 */
#include "store/checkpointer.h"

#include "base/alloc.h"
#include "store/requests.h"

#include <stdlib.h>

enum {
    CHECKPOINT_AT_PAGES = 16000, /* 64 MB: each fresh start costs the writer three syncs. */
    CHECKPOINT_EVERY_MS = 5000,  /* Its sync bounds what a power cut can lose. */
    CATCH_UP_PASSES = 2          /* Each copies what was committed during the one before. */
};

struct checkpointer {
    struct db *own, *writer;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wanted;
    bool stopping;
    _Atomic enum { RESTING, ASKED, COPIED } stage;
    int log_pages, copied_pages; /* The writer's. */
};

static void checkpoint(struct db *db) {
    /* One that fails harms nothing, and the next tries again. */
    sqlite3_wal_checkpoint_v2(db_handle(db), NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

/* A checkpoint that stops short of the log's end leaves this sync to the one that reaches it. */
static void sync_database(struct db *db) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db_handle(db), "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods)
        file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
}

static bool wait_for_work(struct checkpointer *checkpointer) {
    struct timespec deadline = store_deadline_in(CHECKPOINT_EVERY_MS);
    pthread_mutex_lock(&checkpointer->lock);
    if (!checkpointer->stopping && checkpointer->stage != ASKED)
        pthread_cond_timedwait(&checkpointer->wanted, &checkpointer->lock, &deadline);
    bool stopping = checkpointer->stopping;
    pthread_mutex_unlock(&checkpointer->lock);
    return !stopping;
}

static void *run(void *context) {
    struct checkpointer *checkpointer = context;
    while (wait_for_work(checkpointer)) {
        checkpoint(checkpointer->own);
        if (checkpointer->stage != ASKED)
            continue;
        for (int pass = 0; pass < CATCH_UP_PASSES; pass++) {
            sync_database(checkpointer->own);
            checkpoint(checkpointer->own);
        }
        checkpointer->stage = COPIED;
    }
    return NULL;
}

static int note_log_size(void *context, sqlite3 *handle, const char *name, int pages) {
    (void)handle;
    (void)name;
    struct checkpointer *checkpointer = context;
    if (pages < checkpointer->log_pages)
        checkpointer->copied_pages = 0;
    checkpointer->log_pages = pages;
    return SQLITE_OK;
}

struct checkpointer *checkpointer_start(struct db *own, struct db *writer) {
    struct checkpointer *checkpointer = alloc_zeroed(1, sizeof *checkpointer);
    checkpointer->own = own;
    checkpointer->writer = writer;
    pthread_mutex_init(&checkpointer->lock, NULL);
    pthread_cond_init(&checkpointer->wanted, NULL);
    /* This also turns SQLite's own checkpoints off. */
    sqlite3_wal_hook(db_handle(writer), note_log_size, checkpointer);
    store_thread_start(&checkpointer->thread, run, checkpointer);
    return checkpointer;
}

void checkpointer_stop(struct checkpointer *checkpointer) {
    pthread_mutex_lock(&checkpointer->lock);
    checkpointer->stopping = true;
    pthread_cond_signal(&checkpointer->wanted);
    pthread_mutex_unlock(&checkpointer->lock);
    pthread_join(checkpointer->thread, NULL);
    sqlite3_wal_hook(db_handle(checkpointer->writer), NULL, NULL);
    db_close(checkpointer->own);
    pthread_cond_destroy(&checkpointer->wanted);
    pthread_mutex_destroy(&checkpointer->lock);
    free(checkpointer);
}

void checkpointer_after_commit(struct checkpointer *checkpointer) {
    if (checkpointer->stage == COPIED) {
        checkpoint(checkpointer->writer);
        /* A long read, such as a backup, keeps the log from starting afresh: wait for more. */
        checkpointer->copied_pages = checkpointer->log_pages;
        checkpointer->stage = RESTING;
    } else if (checkpointer->stage == RESTING &&
               checkpointer->log_pages - checkpointer->copied_pages >= CHECKPOINT_AT_PAGES) {
        pthread_mutex_lock(&checkpointer->lock);
        checkpointer->stage = ASKED;
        pthread_cond_signal(&checkpointer->wanted);
        pthread_mutex_unlock(&checkpointer->lock);
    }
}
