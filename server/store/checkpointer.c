/* SQLite starts the log afresh only when a write finds all of it copied, which never happens while
 * commits keep coming. So this thread copies and syncs the bulk, and the writer the last few pages.
 */
#include "store/checkpointer.h"

#include "base/alloc.h"
#include "store/data_file.h"
#include "store/requests.h"

#include <stdlib.h>

enum {
    CHECKPOINT_AT_PAGES = 16000, /* 64 MB: each fresh start costs the writer three syncs. */
    RETRY_AFTER_PAGES = 2000,    /* When a reader kept the log from starting afresh. */
    SYNC_EVERY_MS = 5000,        /* Bounds what a power cut can lose. */
    CATCH_UP_PASSES = 2          /* Each copies what was committed during the one before. */
};

/* One thread's connections. */
struct copier {
    struct db *db, *guard;
};

struct checkpointer {
    struct copier own, writer;
    pthread_t thread;
    uv_mutex_t lock;
    uv_cond_t wanted;
    bool stopping;
    _Atomic enum { RESTING, ASKED, COPIED } stage;
    atomic_bool has_unsynced_commits;
    int log_pages, ask_at_pages; /* The writer's. */
};

/* SQLite's "WAL-reset bug" (before 3.51.3): if any connection, of any process, starts the log
 * afresh just after a checkpoint has read its header, frames that were never copied count as
 * copied, and the file is ruined. A read that is open meanwhile either keeps the log from starting
 * afresh, or keeps the checkpoint from recording anything. */
static void checkpoint(const struct copier *copier) {
    db_run(copier->guard, "BEGIN", NO_VALUES);
    db_number(copier->guard, "PRAGMA schema_version", NO_VALUES);
    /* One that fails harms nothing, and the next tries again. */
    if (!db_failed(copier->guard))
        sqlite3_wal_checkpoint_v2(db_handle(copier->db), NULL, SQLITE_CHECKPOINT_PASSIVE, NULL,
                                  NULL);
    db_rollback(copier->guard);
}

static bool sync_file(struct db *db, int which) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db_handle(db), "main", which, &file);
    return file && file->pMethods && file->pMethods->xSync(file, SQLITE_SYNC_NORMAL) == SQLITE_OK;
}

/* A checkpoint syncs the log only if it can copy some, and so not behind a backup. */
static void sync_log(struct checkpointer *checkpointer) {
    if (atomic_exchange(&checkpointer->has_unsynced_commits, false) &&
        !sync_file(checkpointer->own.db, SQLITE_FCNTL_JOURNAL_POINTER))
        checkpointer->has_unsynced_commits = true;
}

static bool wait_for_work(struct checkpointer *checkpointer, uint64_t deadline_ns) {
    uv_mutex_lock(&checkpointer->lock);
    while (!checkpointer->stopping && checkpointer->stage != ASKED &&
           store_wait_until(&checkpointer->wanted, &checkpointer->lock, deadline_ns))
        continue;
    bool stopping = checkpointer->stopping;
    uv_mutex_unlock(&checkpointer->lock);
    return !stopping;
}

static void *run(void *context) {
    struct checkpointer *checkpointer = context;
    uint64_t sync_due_ns = store_deadline_in(SYNC_EVERY_MS);
    while (wait_for_work(checkpointer, sync_due_ns)) {
        sync_due_ns = store_deadline_in(SYNC_EVERY_MS);
        sync_log(checkpointer);
        checkpoint(&checkpointer->own);
        if (checkpointer->stage != ASKED)
            continue;
        for (int pass = 0; pass < CATCH_UP_PASSES; pass++) {
            /* A checkpoint that stops short of the log's end would leave this to the writer's. */
            sync_file(checkpointer->own.db, SQLITE_FCNTL_FILE_POINTER);
            checkpoint(&checkpointer->own);
        }
        checkpointer->stage = COPIED;
    }
    return NULL;
}

static int note_commit(void *context, sqlite3 *handle, const char *name, int pages) {
    (void)handle;
    (void)name;
    struct checkpointer *checkpointer = context;
    if (pages < checkpointer->log_pages)
        checkpointer->ask_at_pages = CHECKPOINT_AT_PAGES;
    checkpointer->log_pages = pages;
    checkpointer->has_unsynced_commits = true;
    return SQLITE_OK;
}

static void destroy(struct checkpointer *checkpointer) {
    db_close(checkpointer->writer.guard);
    db_close(checkpointer->own.guard);
    db_close(checkpointer->own.db);
    free(checkpointer);
}

struct checkpointer *checkpointer_start(const char *path, struct db *writer, struct refusal *why) {
    struct checkpointer *checkpointer = alloc_zeroed(1, sizeof *checkpointer);
    checkpointer->writer.db = writer;
    if (!(checkpointer->own.db = data_file_open(path, DB_WRITE, why)) ||
        !(checkpointer->own.guard = data_file_open(path, DB_READ, why)) ||
        !(checkpointer->writer.guard = data_file_open(path, DB_READ, why))) {
        destroy(checkpointer);
        return NULL;
    }
    checkpointer->ask_at_pages = CHECKPOINT_AT_PAGES;
    checkpointer->has_unsynced_commits = true;
    uv_mutex_init(&checkpointer->lock);
    uv_cond_init(&checkpointer->wanted);
    sqlite3_wal_hook(db_handle(writer), note_commit, checkpointer);
    store_thread_start(&checkpointer->thread, run, checkpointer);
    return checkpointer;
}

void checkpointer_stop(struct checkpointer *checkpointer) {
    uv_mutex_lock(&checkpointer->lock);
    checkpointer->stopping = true;
    uv_cond_signal(&checkpointer->wanted);
    uv_mutex_unlock(&checkpointer->lock);
    pthread_join(checkpointer->thread, NULL);
    /* The last connection's close would do it, but that may be a backup's. */
    sync_log(checkpointer);
    sqlite3_wal_hook(db_handle(checkpointer->writer.db), NULL, NULL);
    uv_cond_destroy(&checkpointer->wanted);
    uv_mutex_destroy(&checkpointer->lock);
    destroy(checkpointer);
}

void checkpointer_copy_now(struct checkpointer *checkpointer) {
    checkpoint(&checkpointer->writer);
}

void checkpointer_after_commit(struct checkpointer *checkpointer) {
    if (checkpointer->stage == COPIED) {
        checkpointer_copy_now(checkpointer);
        checkpointer->ask_at_pages = checkpointer->log_pages + RETRY_AFTER_PAGES;
        checkpointer->stage = RESTING;
    } else if (checkpointer->stage == RESTING &&
               checkpointer->log_pages >= checkpointer->ask_at_pages) {
        uv_mutex_lock(&checkpointer->lock);
        checkpointer->stage = ASKED;
        uv_cond_signal(&checkpointer->wanted);
        uv_mutex_unlock(&checkpointer->lock);
    }
}
