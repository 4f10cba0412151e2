#include "store/writer.h"

#include "base/alloc.h"
#include "base/commit_pace.h"
#include "base/log.h"
#include "store/checkpointer.h"

#include <stdlib.h>
#include <time.h>

enum { RETRY_MS = 250, KEPT_BUFFER_BYTES = 1 << 20 };

struct writer {
    const struct operation_context *context;
    struct mailbox *mailbox;
    struct checkpointer *checkpointer;
    pthread_t thread;
    /* Only the thread touches these. */
    struct write_batch working;
    struct store_progress progress;
    struct commit_pace pace;

    uv_mutex_t lock; /* Guards the rest. */
    uv_cond_t work_came, went_idle;
    struct write_batch queued;
    bool idle, stopping;
};

void write_batch_free(struct write_batch *batch) {
    buffer_free(&batch->entries);
    request_list_free(&batch->requests);
}

static void move_batch(struct write_batch *to, struct write_batch *from) {
    if (to->count == 0) {
        struct write_batch spare = *to;
        *to = *from;
        *from = spare;
        return;
    }
    for (struct store_request *request = from->requests.first; request; request = request->next)
        request->entries_before += to->entries.length;
    buffer_append(&to->entries, from->entries.data, from->entries.length);
    request_list_move(&to->requests, &from->requests);
    to->count += from->count;
    from->entries.length = 0;
    from->count = 0;
}

static void add_entries(struct writer *writer, size_t from, size_t to) {
    if (to > from)
        journal_log_add(writer->context->journals, writer->working.entries.data + from, to - from);
}

static bool try_commit(struct writer *writer) {
    const struct operation_context *context = writer->context;
    struct db *db = context->db;
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    if (writer->progress.failing)
        journal_log_rebuild(context->journals);
    size_t added = 0;
    for (struct store_request *request = writer->working.requests.first; request && !db_failed(db);
         request = request->next) {
        add_entries(writer, added, request->entries_before);
        added = request->entries_before;
        json_decref(request->answer);
        request->answer = operation_write(context, request->operation, request->arguments);
    }
    add_entries(writer, added, writer->working.entries.length);
    journal_log_save(context->journals);
    db_run(db, "COMMIT", NO_VALUES);
    return !db_failed(db);
}

static void report_success(struct writer *writer, uint64_t took_ns) {
    struct write_batch *batch = &writer->working;
    if (writer->progress.failing)
        log_info("storage works again");
    writer->progress.failing = false;
    writer->progress.committed += batch->count;
    writer->progress.stats.commits++;
    writer->progress.stats.commit_ns_total += took_ns;
    mailbox_post(writer->mailbox, &batch->requests, &writer->progress);
    batch->count = 0;
    batch->entries.length = 0;
    if (batch->entries.capacity > KEPT_BUFFER_BYTES)
        buffer_free(&batch->entries);
    checkpointer_after_commit(writer->checkpointer);
}

static void report_failure(struct writer *writer) {
    struct db *db = writer->context->db;
    if (!writer->progress.failing)
        log_error("storage is failing: %s; nothing is confirmed until it works again",
                  db_error_message(db));
    db_rollback(db);
    /* On a full disk, a log that starts afresh has room again. */
    checkpointer_copy_now(writer->checkpointer);
    writer->progress.failing = true;
    writer->progress.stats.failed_commits++;
    mailbox_post(writer->mailbox, NULL, &writer->progress);
}

/* With the lock held. */
static void wait_for_work(struct writer *writer) {
    if (writer->progress.failing) {
        uint64_t deadline_ns = store_deadline_in(RETRY_MS);
        while (!writer->stopping &&
               store_wait_until(&writer->work_came, &writer->lock, deadline_ns))
            continue;
        return;
    }
    while (!writer->stopping && writer->queued.count == 0) {
        writer->idle = true;
        uv_cond_broadcast(&writer->went_idle);
        uv_cond_wait(&writer->work_came, &writer->lock);
    }
}

static void commit(struct writer *writer) {
    uint64_t began_ns = uv_hrtime(), writes = writer->working.count;
    if (!try_commit(writer)) {
        report_failure(writer);
        return;
    }
    report_success(writer, uv_hrtime() - began_ns);
    uint64_t pause_ns = commit_pace_pause_ns(&writer->pace, writes, began_ns, uv_hrtime());
    if (pause_ns)
        nanosleep(&(struct timespec){.tv_nsec = (long)pause_ns}, NULL);
}

static void *run(void *context) {
    struct writer *writer = context;
    for (bool last = false; !last;) {
        uv_mutex_lock(&writer->lock);
        wait_for_work(writer);
        last = writer->stopping;
        move_batch(&writer->working, &writer->queued);
        uv_mutex_unlock(&writer->lock);
        if (writer->working.count > 0)
            commit(writer);
    }
    return NULL;
}

struct writer *writer_start(const struct operation_context *context, const char *path,
                            struct mailbox *mailbox, struct refusal *why) {
    struct checkpointer *checkpointer = checkpointer_start(path, context->db, why);
    if (!checkpointer)
        return NULL;
    struct writer *writer = alloc_zeroed(1, sizeof *writer);
    writer->context = context;
    writer->mailbox = mailbox;
    writer->idle = true;
    uv_mutex_init(&writer->lock);
    uv_cond_init(&writer->work_came);
    uv_cond_init(&writer->went_idle);
    writer->checkpointer = checkpointer;
    store_thread_start(&writer->thread, run, writer);
    return writer;
}

void writer_submit(struct writer *writer, struct write_batch *batch) {
    uv_mutex_lock(&writer->lock);
    move_batch(&writer->queued, batch);
    bool was_idle = writer->idle;
    writer->idle = false;
    uv_mutex_unlock(&writer->lock);
    if (was_idle)
        uv_cond_signal(&writer->work_came);
}

bool writer_wait(struct writer *writer, int timeout_ms) {
    uint64_t deadline_ns = store_deadline_in(timeout_ms);
    uv_mutex_lock(&writer->lock);
    while (!writer->idle && store_wait_until(&writer->went_idle, &writer->lock, deadline_ns))
        continue;
    bool idle = writer->idle;
    uv_mutex_unlock(&writer->lock);
    return idle;
}

void writer_stop(struct writer *writer) {
    uv_mutex_lock(&writer->lock);
    writer->stopping = true;
    uv_cond_signal(&writer->work_came);
    uv_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    checkpointer_stop(writer->checkpointer);
    write_batch_free(&writer->working);
    write_batch_free(&writer->queued);
    uv_cond_destroy(&writer->work_came);
    uv_cond_destroy(&writer->went_idle);
    uv_mutex_destroy(&writer->lock);
    free(writer);
}
