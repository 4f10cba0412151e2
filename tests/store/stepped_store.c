#include "store/stepped_store.h"

#include "base/alloc.h"
#include "store/data_file.h"
#include "store/log_entry.h"
#include "store/migrations.h"
#include "store/operation_table.h"
#include "store/saved_rooms.h"
#include "support/check.h"

static void assert_no_failure(const struct db *db) {
    if (db_failed(db))
        fail_msg("the database failed: %s", db_error_message(db));
}

static void recover(struct stepped_store *store) {
    struct db *db = store->context.db;
    store->context.journals = journal_log_create(db);
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    journal_log_rebuild(store->context.journals);
    saved_rooms_drop_leftovers(db);
    db_run(db, "COMMIT", NO_VALUES);
    assert_no_failure(db);
}

static void forget_memory(struct stepped_store *store) {
    request_list_free(&store->this_turn);
    request_list_free(&store->flushed);
    request_list_free(&store->queries);
    request_list_free(&store->answered);
    journal_log_destroy(store->context.journals);
    store->written = store->stored = store->committed = 0;
    store->failing = false;
}

void stepped_store_open(struct stepped_store *store) {
    struct refusal why;
    *store = (struct stepped_store){.context.db = db_open(":memory:", DB_CREATE, &why)};
    assert_non_null(store->context.db);
    data_file_migrate(store->context.db, migration_steps, SCHEMA_VERSION);
    recover(store);
}

void stepped_store_close(struct stepped_store *store) {
    forget_memory(store);
    db_close(store->context.db);
}

void stepped_store_crash(struct stepped_store *store) {
    forget_memory(store);
    recover(store);
}

static void add_request(struct request_list *list, const struct operation *operation,
                        json_t *arguments, struct store_reply reply) {
    struct store_request *request = alloc_zeroed(1, sizeof *request);
    *request =
        (struct store_request){.operation = operation, .arguments = arguments, .reply = reply};
    request_list_add(list, request);
}

static void port_append(void *self, const char *match_id, const char *rows, size_t length) {
    struct stepped_store *store = self;
    struct buffer entry = {0};
    if (length)
        log_entry_write(&entry, match_id, rows, length);
    add_request(&store->this_turn, NULL,
                length ? json_stringn_nocheck(entry.data, entry.length) : NULL,
                (struct store_reply){0});
    buffer_free(&entry);
    store->written++;
}

static void port_write(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    struct stepped_store *store = self;
    add_request(&store->this_turn, operation_find(operation, OPERATION_WRITE), arguments, reply);
    store->written++;
}

static bool port_query(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    struct stepped_store *store = self;
    add_request(&store->queries, operation_find(operation, OPERATION_QUERY), arguments, reply);
    return true;
}

static uint64_t port_written(void *store) {
    return ((const struct stepped_store *)store)->written;
}

static uint64_t port_committed(void *store) {
    return ((const struct stepped_store *)store)->committed;
}

static bool port_failing(void *store) {
    return ((const struct stepped_store *)store)->failing;
}

struct store_port stepped_store_port(struct stepped_store *store) {
    return (struct store_port){store,        port_append,    port_write,   port_query,
                               port_written, port_committed, port_failing, NULL};
}

void stepped_store_flush(struct stepped_store *store) {
    request_list_move(&store->flushed, &store->this_turn);
}

/* A fault in a statement is only logged, and would pass for a refusal. */
static json_t *checked(json_t *answer) {
    assert_string_not_equal(json_text_at(json_object_get(answer, "error"), "code"), "internal");
    return answer;
}

static void commit(struct stepped_store *store, const struct request_list *writes) {
    const struct operation_context *context = &store->context;
    db_run(context->db, "BEGIN IMMEDIATE", NO_VALUES);
    for (struct store_request *write = writes->first; write; write = write->next) {
        if (write->operation)
            write->answer = checked(operation_write(context, write->operation, write->arguments));
        else if (write->arguments)
            journal_log_add(context->journals, json_string_value(write->arguments),
                            json_string_length(write->arguments));
    }
    journal_log_save(context->journals);
    db_run(context->db, "COMMIT", NO_VALUES);
    assert_no_failure(context->db);
}

bool stepped_store_commit(struct stepped_store *store) {
    if (store->failing || store->flushed.count == 0)
        return false;
    commit(store, &store->flushed);
    store->stored += store->flushed.count;
    request_list_move(&store->answered, &store->flushed);
    return true;
}

static json_t *run_query(const struct stepped_store *store, const struct operation *operation,
                         const json_t *arguments) {
    struct operation_context reader = {.db = store->context.db};
    return checked(operation_query(&reader, operation, arguments));
}

bool stepped_store_run_queries(struct stepped_store *store) {
    bool any = store->queries.count > 0;
    for (struct store_request *query = store->queries.first; query; query = query->next)
        query->answer = run_query(store, query->operation, query->arguments);
    request_list_move(&store->answered, &store->queries);
    return any;
}

bool stepped_store_deliver(struct stepped_store *store) {
    bool any = store->answered.count > 0;
    store->committed = store->stored;
    for (struct store_request *request; (request = request_list_take(&store->answered));) {
        if (request->reply.call)
            request->reply.call(request->reply.owner, request->reply.id, request->answer);
        request_free(request);
    }
    return any;
}

json_t *stepped_store_write(struct stepped_store *store, const char *operation, json_t *arguments) {
    struct request_list one = {0};
    add_request(&one, operation_find(operation, OPERATION_WRITE), arguments,
                (struct store_reply){0});
    commit(store, &one);
    json_t *answer = json_incref(one.first->answer);
    request_list_free(&one);
    return answer;
}

json_t *stepped_store_query(struct stepped_store *store, const char *operation, json_t *arguments) {
    json_t *answer = run_query(store, operation_find(operation, OPERATION_QUERY), arguments);
    json_decref(arguments);
    return answer;
}
