/* The store as the loop sees it. Nothing here takes a lock but once a turn, or for a query. */
#include "store/store.h"

#include "base/alloc.h"
#include "store/data_file.h"
#include "store/log_entry.h"
#include "store/operation_table.h"
#include "store/readers.h"
#include "store/saved_rooms.h"
#include "store/writer.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

struct store {
    int folder_lock;
    struct operation_context context; /* The writer's, from the first write on. */
    struct mailbox mailbox;
    struct writer *writer;
    struct readers *readers;
    struct write_batch this_turn;
    uint64_t written;
    struct store_progress progress;
};

static bool recover(struct store *store, const char *path, bool in_cluster, struct refusal *why) {
    struct db *db = store->context.db;
    store->context.journals = journal_log_create(db);
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    journal_log_rebuild(store->context.journals);
    saved_rooms_drop_leftovers(db);
    db_run(db, "DELETE FROM notices WHERE id > 0", NO_VALUES);
    if (!in_cluster)
        db_run(db, "DELETE FROM ledger WHERE only = 1", NO_VALUES);
    db_run(db, "COMMIT", NO_VALUES);
    return !db_failed(db) || data_file_refuse_failure(db, path, why);
}

static bool start(struct store *store, const char *path, const struct store_settings *settings,
                  struct refusal *why) {
    store->context.db = data_file_open_for_server(path, settings->sync_full, why);
    if (!store->context.db || !recover(store, path, settings->in_cluster, why))
        return false;
    store->readers = readers_start(path, &store->mailbox, why);
    if (store->readers)
        store->writer = writer_start(&store->context, path, &store->mailbox, why);
    return store->writer;
}

struct store *store_open(const struct store_settings *settings, struct refusal *why) {
    int folder_lock = data_file_lock_folder(settings->folder, why);
    if (folder_lock < 0)
        return NULL;
    struct store *store = alloc_zeroed(1, sizeof *store);
    store->folder_lock = folder_lock;
    store->context.keep_replay_days = settings->keep_replay_days;
    store->context.keep_guest_days = settings->keep_guest_days;
    store->context.keep_event_days = settings->keep_event_days;
    pthread_mutex_init(&store->mailbox.lock, NULL);
    store->mailbox.wake = settings->wake;
    store->mailbox.wake_context = settings->wake_context;
    char *path = data_file_path(settings->folder, DATA_FILE_NAME);
    bool started = start(store, path, settings, why);
    free(path);
    if (started)
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store) {
    if (!store)
        return;
    if (store->readers)
        readers_stop(store->readers);
    if (store->writer)
        writer_stop(store->writer);
    journal_log_destroy(store->context.journals);
    db_close(store->context.db);
    write_batch_free(&store->this_turn);
    request_list_free(&store->mailbox.answered);
    pthread_mutex_destroy(&store->mailbox.lock);
    close(store->folder_lock);
    free(store);
}

void store_each_live_room(struct store *store, void (*visit)(void *context, const json_t *stored),
                          void *context) {
    assert(store->progress.committed == 0 && store->written == store->this_turn.count);
    saved_rooms_each_live(&store->context, visit, context);
}

static void port_append(void *self, const char *match_id, const char *rows, size_t length) {
    struct store *store = self;
    if (length)
        log_entry_write(&store->this_turn.entries, match_id, rows, length);
    store->this_turn.count++;
    store->written++;
}

static struct store_request *new_request(const char *operation, enum operation_kind kind,
                                         json_t *arguments, struct store_reply reply) {
    struct store_request *request = alloc_zeroed(1, sizeof *request);
    request->operation = operation_find(operation, kind);
    request->arguments = arguments;
    request->reply = reply;
    return request;
}

static void port_write(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    struct store *store = self;
    struct store_request *request = new_request(operation, OPERATION_WRITE, arguments, reply);
    request->entries_before = store->this_turn.entries.length;
    request_list_add(&store->this_turn.requests, request);
    store->this_turn.count++;
    store->written++;
}

static bool port_query(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    struct store *store = self;
    struct store_request *request = new_request(operation, OPERATION_QUERY, arguments, reply);
    if (readers_submit(store->readers, request))
        return true;
    request_free(request);
    return false;
}

static uint64_t port_written(void *self) {
    return ((const struct store *)self)->written;
}

static uint64_t port_committed(void *self) {
    return ((const struct store *)self)->progress.committed;
}

static bool port_failing(void *self) {
    return ((const struct store *)self)->progress.failing;
}

struct store_port store_port(struct store *store) {
    return (struct store_port){.self = store,
                               .append = port_append,
                               .write = port_write,
                               .query = port_query,
                               .written = port_written,
                               .committed = port_committed,
                               .failing = port_failing};
}

void store_flush(struct store *store) {
    if (store->this_turn.count)
        writer_submit(store->writer, &store->this_turn);
}

void store_deliver(struct store *store) {
    struct request_list answered = {0};
    pthread_mutex_lock(&store->mailbox.lock);
    request_list_move(&answered, &store->mailbox.answered);
    store->progress = store->mailbox.progress;
    pthread_mutex_unlock(&store->mailbox.lock);
    for (struct store_request *request; (request = request_list_take(&answered));) {
        if (request->reply.call)
            request->reply.call(request->reply.owner, request->reply.id, request->answer);
        request_free(request);
    }
}

bool store_drain(struct store *store, int timeout_ms) {
    store_flush(store);
    bool drained = writer_wait(store->writer, timeout_ms);
    store_deliver(store);
    return drained;
}

struct store_stats store_stats(const struct store *store) {
    return store->progress.stats;
}
