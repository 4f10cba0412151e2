/* One SQLite connection, for one thread at a time.
 *
 * The first error sticks: every later call does nothing and gives nothing, until db_rollback. So an
 * operation is written as if it could not fail, and whoever runs it asks db_failed once.
 */
#ifndef STORE_DB_H
#define STORE_DB_H

#include "base/buffer.h"
#include "base/refusal.h"

#include <jansson.h>
#include <sqlite3.h>

struct db;

enum db_access { DB_READ, DB_WRITE, DB_CREATE };

/* NULL when refused, with SQLite's own words. */
struct db *db_open(const char *path, enum db_access access, struct refusal *why);
void db_close(struct db *db);
sqlite3 *db_handle(struct db *db);

bool db_failed(const struct db *db);
/* A primary result code, such as SQLITE_FULL. */
int db_error_code(const struct db *db);
const char *db_error_message(const struct db *db);
void db_fail(struct db *db, int code, const char *message);
void db_forget_error(struct db *db);
/* Ends the transaction, if there is one, and forgets the error. */
void db_rollback(struct db *db);

struct db_value {
    enum { DB_END, DB_INT, DB_REAL, DB_TEXT, DB_BLOB, DB_JSON } kind;
    int64_t number; /* Also the length of a blob. */
    double real;
    const void *pointer;
};

/* A NULL pointer is bound as NULL. AS_JSON binds a scalar as itself, and the rest as JSON text. */
#define AS_INT(value) ((struct db_value){.kind = DB_INT, .number = (value)})
#define AS_REAL(value) ((struct db_value){.kind = DB_REAL, .real = (value)})
#define AS_TEXT(text) ((struct db_value){.kind = DB_TEXT, .pointer = (text)})
#define AS_BLOB(bytes, length)                                                                     \
    ((struct db_value){.kind = DB_BLOB, .pointer = (bytes), .number = (int64_t)(length)})
#define AS_JSON(value) ((struct db_value){.kind = DB_JSON, .pointer = (value)})
#define AS_FIELD(object, key) AS_JSON(json_object_get(object, key))
#define AS_NULL AS_TEXT(NULL)
#define NO_VALUES ((struct db_value){.kind = DB_END})
#define DB_VALUES(...) ((const struct db_value[]){__VA_ARGS__, NO_VALUES})

/* `sql` is a literal: it is prepared once, and found again by its address. */

/* How many rows it changed. */
#define db_run(db, sql, ...) db_run_with(db, sql, DB_VALUES(__VA_ARGS__))
/* The first column of the first row; 0 if there is none. */
#define db_number(db, sql, ...) db_number_with(db, sql, DB_VALUES(__VA_ARGS__))
/* The first row as an object, or NULL; and all rows as an array. A column's name is its key, and
 * shapes it: "a.b" is nested, "a?" is a boolean, "a!" is true or else left out, and "a*" is JSON
 * text to be parsed. */
#define db_row(db, sql, ...) db_row_with(db, sql, DB_VALUES(__VA_ARGS__))
#define db_rows(db, sql, ...) db_rows_with(db, sql, DB_VALUES(__VA_ARGS__))
/* Appends each row to an open array, as db_rows would give it but for "a.b" and "a!": for very
 * many. */
#define db_write_rows(db, out, sql, ...) db_write_rows_with(db, out, sql, DB_VALUES(__VA_ARGS__))
/* For blobs: follow it with db_next until that is false. The values must live as long. */
#define db_start(db, sql, ...) db_start_with(db, sql, DB_VALUES(__VA_ARGS__))

int db_run_with(struct db *db, const char *sql, const struct db_value *values);
int64_t db_number_with(struct db *db, const char *sql, const struct db_value *values);
json_t *db_row_with(struct db *db, const char *sql, const struct db_value *values);
json_t *db_rows_with(struct db *db, const char *sql, const struct db_value *values);
void db_write_rows_with(struct db *db, struct buffer *out, const char *sql,
                        const struct db_value *values);
sqlite3_stmt *db_start_with(struct db *db, const char *sql, const struct db_value *values);
bool db_next(struct db *db, sqlite3_stmt *statement);
void db_append_blob(sqlite3_stmt *statement, int column, struct buffer *out);

/* Several statements, from any string. */
void db_script(struct db *db, const char *sql);

#endif
