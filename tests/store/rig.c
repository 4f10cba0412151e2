#include "store/rig.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/thread_time.h"

#include <ftw.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

static void wake(void *context) {
    static _Thread_local int64_t earlier_ns;
    struct rig *rig = context;
    int64_t cpu_ns = thread_time_ns();
    rig->last_cpu_ns = cpu_ns - earlier_ns;
    earlier_ns = cpu_ns;
    pthread_mutex_lock(&rig->lock);
    rig->has_mail = true;
    pthread_mutex_unlock(&rig->lock);
    pthread_cond_signal(&rig->woken);
}

bool rig_open(struct rig *rig, struct refusal *why) {
    struct store_settings settings = {.folder = rig->folder,
                                      .keep_replay_days = RIG_KEEP_REPLAY_DAYS,
                                      .keep_guest_days = RIG_KEEP_GUEST_DAYS,
                                      .keep_event_days = RIG_KEEP_EVENT_DAYS,
                                      .wake = wake,
                                      .wake_context = rig};
    struct store *store = store_open(&settings, why);
    if (store) {
        rig->store = store;
        rig->port = store_port(store);
    }
    return store != NULL;
}

void rig_close(struct rig *rig) {
    store_close(rig->store);
    rig->store = NULL;
}

void rig_reopen(struct rig *rig) {
    struct refusal why;
    rig_close(rig);
    require(rig_open(rig, &why), why.message);
}

struct rig *rig_create(void) {
    require(sodium_init() >= 0, "libsodium does not start");
    struct rig *rig = alloc_zeroed(1, sizeof *rig);
    const char *parent = getenv("TMPDIR");
    rig->folder = data_file_path(parent ? parent : "/tmp", "nolpan-store-XXXXXX");
    require(mkdtemp(rig->folder), "cannot make a temporary folder");
    rig->path = data_file_path(rig->folder, DATA_FILE_NAME);
    rig->answers = json_array();
    pthread_mutex_init(&rig->lock, NULL);
    pthread_cond_init(&rig->woken, NULL);
    rig_reopen(rig);
    return rig;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void rig_destroy(struct rig *rig) {
    rig_close(rig);
    nftw(rig->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    json_decref(rig->answers);
    pthread_cond_destroy(&rig->woken);
    pthread_mutex_destroy(&rig->lock);
    free(rig->path);
    free(rig->folder);
    free(rig);
}

int rig_setup(void **state) {
    *state = rig_create();
    return 0;
}

int rig_teardown(void **state) {
    rig_destroy(*state);
    return 0;
}

void rig_turn(struct rig *rig) {
    store_flush(rig->store);
    pthread_mutex_lock(&rig->lock);
    while (!rig->has_mail)
        pthread_cond_wait(&rig->woken, &rig->lock);
    rig->has_mail = false;
    pthread_mutex_unlock(&rig->lock);
    store_deliver(rig->store);
}

void rig_commit(struct rig *rig) {
    while (rig->port.committed(rig->store) < rig->port.written(rig->store))
        rig_turn(rig);
}

static json_t *parse(const char *format, va_list values) {
    char *text = NULL;
    require(vasprintf(&text, format, values) >= 0, format);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *arguments = json_loads(text, 0, NULL);
    require(arguments, text);
    free(text);
    return arguments;
}

json_t *rig_json(const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *value = parse(format, values);
    va_end(values);
    return value;
}

static void keep_answer(void *owner, uint64_t id, const json_t *answer) {
    (void)id;
    json_array_append(((struct rig *)owner)->answers, (json_t *)answer);
}

static const json_t *next_answer(struct rig *rig) {
    size_t count = json_array_size(rig->answers);
    while (json_array_size(rig->answers) == count)
        rig_turn(rig);
    return json_array_get(rig->answers, count);
}

const json_t *rig_write(struct rig *rig, const char *operation, const char *format, ...) {
    va_list values;
    va_start(values, format);
    rig->port.write(rig->store, operation, parse(format, values),
                    (struct store_reply){keep_answer, rig, 0});
    va_end(values);
    return next_answer(rig);
}

const json_t *rig_query(struct rig *rig, const char *operation, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *arguments = parse(format, values);
    va_end(values);
    require(rig->port.query(rig->store, operation, arguments,
                            (struct store_reply){keep_answer, rig, 0}),
            "the queue of queries is full");
    return next_answer(rig);
}

static void require_success(void *owner, uint64_t id, const json_t *answer) {
    (void)owner;
    (void)id;
    require(!rig_code(answer)[0], rig_code(answer));
}

void rig_send(struct rig *rig, const char *operation, const char *format, ...) {
    va_list values;
    va_start(values, format);
    rig->port.write(rig->store, operation, parse(format, values),
                    (struct store_reply){require_success, rig, 0});
    va_end(values);
}

static struct db *connect_to(const struct rig *rig) {
    struct refusal why;
    struct db *db = db_open(rig->path, DB_CREATE, &why);
    require(db, why.message);
    return db;
}

static void disconnect(struct db *db) {
    require(!db_failed(db), db_error_message(db));
    db_close(db);
}

int64_t rig_number(const struct rig *rig, const char *sql) {
    struct db *db = connect_to(rig);
    int64_t number = db_number(db, sql, NO_VALUES);
    disconnect(db);
    return number;
}

void rig_script(const struct rig *rig, const char *sql) {
    struct db *db = connect_to(rig);
    db_script(db, sql);
    disconnect(db);
}

const json_t *rig_at(const json_t *value, const char *path) {
    while (*path) {
        size_t length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
        path += length + (path[length] == '.');
    }
    return value;
}

const char *rig_code(const json_t *answer) {
    return json_text_at(json_object_get(answer, "error"), "code");
}
