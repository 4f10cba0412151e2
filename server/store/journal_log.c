#include "store/journal_log.h"

#include "base/alloc.h"
#include "base/map.h"
#include "store/log_entry.h"

#include <assert.h>
#include <stdlib.h>

enum {
    FOLD_AT_BYTES = 2 << 20,
    ROW_OVERHEAD_BYTES = 64, /* So that many small rows count as a large log too. */
    FOLDS_A_COMMIT = 48,
    DELETIONS_A_COMMIT = 512,
    SWEPT_BYTES_A_SLICE = 1 << 20,
    PART_OVERHEAD_BYTES = 16 << 10 /* The pages that deleting a part touches, however short. */
};

#define LAST_DROPPED_PART "ifnull((SELECT last_part FROM dropped_journals WHERE match = ?1), 0)"
#define ROOMS_PARTS " FROM journal_parts WHERE match = ?1 AND id > " LAST_DROPPED_PART

struct tail {
    struct tail *older, *newer;
    int64_t first_row;
    struct buffer lines;
    size_t match_length;
    char match[];
};

struct journal_log {
    struct db *db;
    struct map tails;
    struct tail *oldest, *newest;
    struct buffer row; /* Of the open transaction. */
    int64_t first_row, next_row;
    int64_t fold_before_row; /* A fold is under way while this is past first_row. */
    size_t bytes_since_fold;
};

struct journal_log *journal_log_create(struct db *db) {
    struct journal_log *log = alloc_zeroed(1, sizeof *log);
    log->db = db;
    return log;
}

static struct tail *add_tail(struct journal_log *log, const struct log_entry *entry) {
    struct tail *tail = alloc_zeroed(1, sizeof *tail + entry->match_length + 1);
    memcpy(tail->match, entry->match, entry->match_length);
    tail->match_length = entry->match_length;
    tail->first_row = log->next_row;
    tail->older = log->newest;
    *(log->newest ? &log->newest->newer : &log->oldest) = tail;
    log->newest = tail;
    map_add(&log->tails, tail->match, tail->match_length, tail);
    return tail;
}

static void free_tail(void *value) {
    struct tail *tail = value;
    buffer_free(&tail->lines);
    free(tail);
}

static void remove_tail(struct journal_log *log, struct tail *tail) {
    *(tail == log->oldest ? &log->oldest : &tail->older->newer) = tail->newer;
    *(tail == log->newest ? &log->newest : &tail->newer->older) = tail->older;
    map_remove(&log->tails, tail->match, tail->match_length);
    free_tail(tail);
}

static void forget_all(struct journal_log *log) {
    map_free(&log->tails, free_tail);
    buffer_free(&log->row);
    *log = (struct journal_log){.db = log->db};
}

void journal_log_destroy(struct journal_log *log) {
    if (log)
        forget_all(log);
    free(log);
}

static bool remember(struct journal_log *log, const char *entries, size_t length) {
    size_t offset = 0;
    for (struct log_entry entry; log_entry_read(entries, length, &offset, &entry);) {
        struct tail *tail = map_get(&log->tails, entry.match, entry.match_length);
        if (entry.length)
            buffer_append(&(tail ? tail : add_tail(log, &entry))->lines, entry.lines, entry.length);
        else if (tail)
            remove_tail(log, tail);
    }
    return offset == length;
}

void journal_log_rebuild(struct journal_log *log) {
    forget_all(log);
    log->first_row = db_number(log->db, "SELECT min(id) FROM journal_log", NO_VALUES);
    sqlite3_stmt *rows =
        db_start(log->db, "SELECT id, entries FROM journal_log ORDER BY id", NO_VALUES);
    while (db_next(log->db, rows)) {
        log->next_row = sqlite3_column_int64(rows, 0);
        const char *entries = sqlite3_column_blob(rows, 1);
        size_t length = (size_t)sqlite3_column_bytes(rows, 1);
        if (!remember(log, entries, length))
            db_fail(log->db, SQLITE_CORRUPT, "a row of the journal log is malformed");
        log->bytes_since_fold += length + ROW_OVERHEAD_BYTES;
        log->next_row++;
    }
}

void journal_log_add(struct journal_log *log, const char *entries, size_t length) {
    bool well_formed = remember(log, entries, length);
    assert(well_formed);
    (void)well_formed;
    buffer_append(&log->row, entries, length);
}

void journal_log_read(struct journal_log *log, const char *match, struct buffer *out) {
    sqlite3_stmt *parts =
        db_start(log->db, "SELECT lines" ROOMS_PARTS " ORDER BY id", AS_TEXT(match));
    while (db_next(log->db, parts))
        db_append_blob(parts, 0, out);
    const struct tail *tail = map_get_text(&log->tails, match);
    if (tail)
        buffer_append(out, tail->lines.data, tail->lines.length);
}

int64_t journal_log_length(struct journal_log *log, const char *match) {
    const struct tail *tail = map_get_text(&log->tails, match);
    return db_number(log->db, "SELECT sum(length(lines))" ROOMS_PARTS, AS_TEXT(match)) +
           (tail ? (int64_t)tail->lines.length : 0);
}

static void retire(struct journal_log *log, struct tail *tail) {
    log_entry_write(&log->row, tail->match, NULL, 0);
    remove_tail(log, tail);
}

static void copy_to_parts(struct journal_log *log, const struct tail *tail) {
    for (size_t done = 0; done < tail->lines.length; done += JOURNAL_PART_BYTES) {
        size_t left = tail->lines.length - done;
        db_run(log->db, "INSERT INTO journal_parts (match, lines) VALUES (?, ?)",
               AS_TEXT(tail->match),
               AS_BLOB(tail->lines.data + done,
                       left < JOURNAL_PART_BYTES ? left : JOURNAL_PART_BYTES));
    }
}

void journal_log_lend(struct journal_log *log, const char *match) {
    struct tail *tail = map_get_text(&log->tails, match);
    if (tail)
        copy_to_parts(log, tail);
    db_run(log->db,
           "INSERT INTO unpacked_replays (match, packed_part, last_part)"
           " SELECT ?1, " LAST_DROPPED_PART ", max(id)" ROOMS_PARTS,
           AS_TEXT(match));
    if (tail && !db_failed(log->db))
        retire(log, tail);
}

void journal_log_drop(struct journal_log *log, const char *match) {
    if (!db_run(log->db,
                "REPLACE INTO dropped_journals SELECT ?1, max(id)" ROOMS_PARTS " GROUP BY match"
                " HAVING sum(length(lines)) > ?2",
                AS_TEXT(match), AS_INT(JOURNAL_PART_BYTES)))
        db_run(log->db, "DELETE" ROOMS_PARTS, AS_TEXT(match));
    struct tail *tail = map_get_text(&log->tails, match);
    if (tail)
        retire(log, tail);
}

void journal_log_sweep(struct journal_log *log) {
    json_t *dropped = db_row(log->db,
                             "SELECT * FROM dropped_journals"
                             " WHERE match NOT IN (SELECT match FROM unpacked_replays)",
                             NO_VALUES);
    if (!dropped)
        return;
    int64_t bytes = 0, length = 0;
    do {
        length = db_number(log->db,
                           "DELETE FROM journal_parts WHERE id = (SELECT min(id) FROM journal_parts"
                           " WHERE match = ? AND id <= ?) RETURNING length(lines)",
                           AS_FIELD(dropped, "match"), AS_FIELD(dropped, "last_part"));
        bytes += length + PART_OVERHEAD_BYTES;
    } while (length && bytes < SWEPT_BYTES_A_SLICE);
    /* With its last part, whose id SQLite may give to another. */
    db_run(log->db,
           "DELETE FROM dropped_journals WHERE match = ?"
           " AND NOT EXISTS (SELECT 1 FROM journal_parts WHERE id = last_part)",
           AS_FIELD(dropped, "match"));
    json_decref(dropped);
}

static bool oldest_is_due(const struct journal_log *log) {
    return log->oldest && log->oldest->first_row < log->fold_before_row;
}

static void fold_some(struct journal_log *log) {
    /* A larger commit folds more, so that the fold ends however few commits there are. */
    size_t scale = 1 + log->row.length / (FOLD_AT_BYTES / 64);
    for (size_t i = 0; i < FOLDS_A_COMMIT * scale && oldest_is_due(log); i++) {
        copy_to_parts(log, log->oldest);
        retire(log, log->oldest);
    }
    if (oldest_is_due(log))
        return;
    log->first_row += DELETIONS_A_COMMIT;
    if (log->first_row > log->fold_before_row)
        log->first_row = log->fold_before_row;
    db_run(log->db, "DELETE FROM journal_log WHERE id < ?", AS_INT(log->first_row));
}

void journal_log_save(struct journal_log *log) {
    if (log->fold_before_row <= log->first_row && log->bytes_since_fold >= FOLD_AT_BYTES) {
        log->fold_before_row = log->next_row;
        log->bytes_since_fold = 0;
    }
    if (log->fold_before_row > log->first_row)
        fold_some(log);
    if (!log->row.length)
        return;
    db_run(log->db, "INSERT INTO journal_log (id, entries) VALUES (?, ?)", AS_INT(log->next_row),
           AS_BLOB(log->row.data, log->row.length));
    log->next_row++;
    log->bytes_since_fold += log->row.length + ROW_OVERHEAD_BYTES;
    log->row.length = 0;
    if (log->row.capacity > FOLD_AT_BYTES)
        buffer_free(&log->row);
}
