#include "store/db.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "base/map.h"
#include "base/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { BUSY_TIMEOUT_MS = 5000, MAX_KEY_SIZE = 48, MAX_WRITTEN_COLUMNS = 24 };

struct db {
    sqlite3 *handle;
    struct map statements;
    int error_code;
    char error_message[160];
};

struct db *db_open(const char *path, enum db_access access, struct refusal *why) {
    static const int flags[] = {[DB_READ] = SQLITE_OPEN_READONLY,
                                [DB_WRITE] = SQLITE_OPEN_READWRITE,
                                [DB_CREATE] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE};
    sqlite3 *handle = NULL;
    if (sqlite3_open_v2(path, &handle, flags[access] | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        refuse(why, "cannot_open", NULL, "cannot open %s: %s", path, sqlite3_errmsg(handle));
        sqlite3_close(handle);
        return NULL;
    }
    sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS);
    /* SQLite's own checkpoints lack the guard of checkpointer.c. That of the last close is safe. */
    sqlite3_wal_autocheckpoint(handle, 0);
    /* Else a statement near a partial index may be compiled again for each new value. */
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_QPSG, 1, NULL);
    struct db *db = alloc_zeroed(1, sizeof *db);
    db->handle = handle;
    return db;
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

void db_close(struct db *db) {
    if (!db)
        return;
    map_free(&db->statements, finalize);
    sqlite3_close(db->handle);
    free(db);
}

sqlite3 *db_handle(struct db *db) {
    return db->handle;
}

bool db_failed(const struct db *db) {
    return db->error_code != SQLITE_OK;
}

int db_error_code(const struct db *db) {
    return db->error_code;
}

const char *db_error_message(const struct db *db) {
    return db->error_message;
}

void db_fail(struct db *db, int code, const char *message) {
    if (db_failed(db))
        return;
    db->error_code = code;
    text_copy(db->error_message, sizeof db->error_message, message);
}

void db_forget_error(struct db *db) {
    db->error_code = SQLITE_OK;
}

void db_rollback(struct db *db) {
    if (!sqlite3_get_autocommit(db->handle))
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    db_forget_error(db);
}

static void note(struct db *db, int code) {
    if (code != SQLITE_OK && code != SQLITE_DONE && code != SQLITE_ROW)
        db_fail(db, code, sqlite3_errmsg(db->handle));
}

void db_script(struct db *db, const char *sql) {
    if (!db_failed(db))
        note(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

static int bind_json(sqlite3_stmt *statement, int index, const json_t *value) {
    if (!value || json_is_null(value))
        return sqlite3_bind_null(statement, index);
    if (json_is_string(value))
        return sqlite3_bind_text(statement, index, json_string_value(value),
                                 (int)json_string_length(value), SQLITE_STATIC);
    if (json_is_integer(value))
        return sqlite3_bind_int64(statement, index, json_integer_value(value));
    if (json_is_real(value))
        return sqlite3_bind_double(statement, index, json_real_value(value));
    if (json_is_boolean(value))
        return sqlite3_bind_int(statement, index, json_is_true(value));
    return sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT), -1, free);
}

static int bind_value(sqlite3_stmt *statement, int index, const struct db_value *value) {
    switch (value->kind) {
    case DB_INT:
        return sqlite3_bind_int64(statement, index, value->number);
    case DB_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case DB_TEXT:
        return sqlite3_bind_text(statement, index, value->pointer, -1, SQLITE_STATIC);
    case DB_BLOB:
        return sqlite3_bind_blob64(statement, index, value->pointer ? value->pointer : "",
                                   (sqlite3_uint64)value->number, SQLITE_STATIC);
    default:
        return bind_json(statement, index, value->pointer);
    }
}

sqlite3_stmt *db_start_with(struct db *db, const char *sql, const struct db_value *values) {
    if (db_failed(db))
        return NULL;
    uintptr_t address = (uintptr_t)sql;
    sqlite3_stmt *statement = map_get(&db->statements, &address, sizeof address);
    if (!statement) {
        note(db,
             sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL));
        if (!statement)
            return NULL;
        map_add(&db->statements, &address, sizeof address, statement);
    }
    int count = 0;
    for (; values[count].kind != DB_END; count++)
        note(db, bind_value(statement, count + 1, &values[count]));
    assert(count == sqlite3_bind_parameter_count(statement));
    return statement;
}

bool db_next(struct db *db, sqlite3_stmt *statement) {
    if (!statement)
        return false;
    if (!db_failed(db)) {
        int code = sqlite3_step(statement);
        if (code == SQLITE_ROW)
            return true;
        note(db, code);
    }
    sqlite3_reset(statement);
    return false;
}

int db_run_with(struct db *db, const char *sql, const struct db_value *values) {
    sqlite3_stmt *statement = db_start_with(db, sql, values);
    while (db_next(db, statement))
        continue;
    return db_failed(db) ? 0 : sqlite3_changes(db->handle);
}

int64_t db_number_with(struct db *db, const char *sql, const struct db_value *values) {
    sqlite3_stmt *statement = db_start_with(db, sql, values);
    if (!db_next(db, statement))
        return 0;
    int64_t number = sqlite3_column_int64(statement, 0);
    note(db, sqlite3_reset(statement));
    return number;
}

static json_t *read_column(sqlite3_stmt *statement, int column, char shape) {
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL)
        return json_null();
    if (shape == '?' || shape == '!')
        return json_boolean(sqlite3_column_int(statement, column));
    if (type == SQLITE_INTEGER)
        return json_integer(sqlite3_column_int64(statement, column));
    if (type == SQLITE_FLOAT)
        return json_real(sqlite3_column_double(statement, column));
    const char *text = (const char *)sqlite3_column_text(statement, column);
    size_t length = (size_t)sqlite3_column_bytes(statement, column);
    return shape == '*' ? json_loadb(text, length, JSON_DECODE_ANY, NULL)
                        : json_stringn(text, length);
}

void db_append_blob(sqlite3_stmt *statement, int column, struct buffer *out) {
    const void *bytes = sqlite3_column_blob(statement, column);
    buffer_append(out, bytes, (size_t)sqlite3_column_bytes(statement, column));
}

struct column_name {
    char key[MAX_KEY_SIZE], shape;
};

static struct column_name name_column(sqlite3_stmt *statement, int column) {
    struct column_name name;
    text_copy(name.key, sizeof name.key, sqlite3_column_name(statement, column));
    char *suffix = name.key + strcspn(name.key, "?!*");
    name.shape = *suffix;
    *suffix = '\0';
    return name;
}

static void add_column(struct db *db, json_t *row, sqlite3_stmt *statement, int column) {
    struct column_name named = name_column(statement, column);
    if (named.shape == '!' && !sqlite3_column_int(statement, column))
        return;
    char *name = named.key;
    json_t *value = read_column(statement, column, named.shape);
    if (!value)
        db_fail(db, SQLITE_MISMATCH, "a stored value is not valid text or JSON");
    char *dot = strchr(name, '.');
    if (dot) {
        *dot = '\0';
        if (!json_object_get(row, name))
            json_object_set_new_nocheck(row, name, json_object());
        row = json_object_get(row, name);
    }
    json_object_set_new_nocheck(row, dot ? dot + 1 : name, value);
}

static json_t *read_row(struct db *db, sqlite3_stmt *statement) {
    json_t *row = json_object();
    for (int column = 0; column < sqlite3_column_count(statement); column++)
        add_column(db, row, statement, column);
    return row;
}

json_t *db_row_with(struct db *db, const char *sql, const struct db_value *values) {
    sqlite3_stmt *statement = db_start_with(db, sql, values);
    if (!db_next(db, statement))
        return NULL;
    json_t *row = read_row(db, statement);
    note(db, sqlite3_reset(statement));
    return row;
}

json_t *db_rows_with(struct db *db, const char *sql, const struct db_value *values) {
    json_t *rows = json_array();
    sqlite3_stmt *statement = db_start_with(db, sql, values);
    while (db_next(db, statement))
        json_array_append_new(rows, read_row(db, statement));
    return rows;
}

static void write_column(struct buffer *out, sqlite3_stmt *statement, int column,
                         const struct column_name *name) {
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) {
        json_write_null(out, name->key);
    } else if (name->shape == '?') {
        json_write_bool(out, name->key, sqlite3_column_int(statement, column));
    } else if (type == SQLITE_INTEGER) {
        json_write_int(out, name->key, sqlite3_column_int64(statement, column));
    } else if (type == SQLITE_FLOAT) {
        json_write_real(out, name->key, sqlite3_column_double(statement, column));
    } else {
        const char *text = (const char *)sqlite3_column_text(statement, column);
        size_t length = (size_t)sqlite3_column_bytes(statement, column);
        (name->shape == '*' ? json_write_raw : json_write_chars)(out, name->key, text, length);
    }
}

void db_write_rows_with(struct db *db, struct buffer *out, const char *sql,
                        const struct db_value *values) {
    sqlite3_stmt *statement = db_start_with(db, sql, values);
    struct column_name names[MAX_WRITTEN_COLUMNS];
    int count = sqlite3_column_count(statement);
    assert(count <= MAX_WRITTEN_COLUMNS);
    for (int column = 0; column < count; column++)
        names[column] = name_column(statement, column);
    while (db_next(db, statement)) {
        json_write_object(out, NULL);
        for (int column = 0; column < count; column++)
            write_column(out, statement, column, &names[column]);
        json_end_object(out);
    }
}
