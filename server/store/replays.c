#include "store/replays.h"

#include <zlib.h>

#define MAX_JOURNAL_BYTES (INT64_C(1) << 28)

/* zlib's usual tables take 256 KB, and making them would be a third of what a result costs. */
static int window_bits_for(size_t length) {
    enum { LEAST_BITS = 10 };
    int bits = LEAST_BITS;
    while (bits < MAX_WBITS && (size_t)1 << bits < length)
        bits++;
    return bits;
}

/* At the fastest level, since every room's output waits for this commit. */
static struct buffer pack(struct db *db, const char *lines, size_t length) {
    enum { MEMORY_LEVEL_BELOW_BITS = 7 };
    struct buffer packed = {0};
    int bits = window_bits_for(length);
    z_stream stream = {.next_in = (Bytef *)lines, .avail_in = (uInt)length};
    bool is_packed = deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, bits,
                                  bits - MEMORY_LEVEL_BELOW_BITS, Z_DEFAULT_STRATEGY) == Z_OK;
    stream.avail_out = (uInt)deflateBound(&stream, length);
    stream.next_out = (Bytef *)buffer_reserve(&packed, stream.avail_out);
    if (is_packed && deflate(&stream, Z_FINISH) == Z_STREAM_END)
        packed.length = stream.total_out;
    else
        db_fail(db, SQLITE_NOMEM, "a replay cannot be compressed");
    deflateEnd(&stream);
    return packed;
}

static void add_replay(struct db *db, const char *match, int64_t length, struct buffer packed) {
    db_run(db, "INSERT INTO replays (match, length, journal) VALUES (?, ?, ?)", AS_TEXT(match),
           AS_INT(length), AS_BLOB(packed.data, packed.length));
    buffer_free(&packed);
}

void replays_store_lines(struct db *db, const char *match, const char *lines, size_t length) {
    add_replay(db, match, (int64_t)length, pack(db, lines, length));
}

void replays_store(const struct operation_context *context, const char *match) {
    int64_t length = journal_log_length(context->journals, match);
    if (length > JOURNAL_PART_BYTES) {
        add_replay(context->db, match, length, (struct buffer){0});
        journal_log_lend(context->journals, match);
        return;
    }
    struct buffer lines = {0};
    journal_log_read(context->journals, match, &lines);
    replays_store_lines(context->db, match, buffer_text(&lines), lines.length);
    buffer_free(&lines);
}

void replays_pack_some(struct db *db) {
    json_t *replay = db_row(db, "SELECT * FROM unpacked_replays LIMIT 1", NO_VALUES);
    if (!replay)
        return;
    const char *match = json_text_at(replay, "match");
    int64_t part = json_int_at(replay, "packed_part"), last_part = json_int_at(replay, "last_part");
    struct buffer lines = {0};
    while (part < last_part && lines.length < JOURNAL_PART_BYTES) {
        sqlite3_stmt *next = db_start(
            db,
            "SELECT id, lines FROM journal_parts WHERE match = ? AND id > ? ORDER BY id LIMIT 1",
            AS_TEXT(match), AS_INT(part));
        for (part = last_part; db_next(db, next);) {
            part = sqlite3_column_int64(next, 0);
            db_append_blob(next, 1, &lines);
        }
    }
    struct buffer packed = pack(db, buffer_text(&lines), lines.length);
    /* The replay may have been deleted meanwhile. */
    db_run(db,
           "INSERT INTO replay_pieces (match, length, journal)"
           " SELECT match, ?, ? FROM replays WHERE match = ?",
           AS_INT((int64_t)lines.length), AS_BLOB(packed.data, packed.length), AS_TEXT(match));
    if (part < last_part)
        db_run(db, "UPDATE unpacked_replays SET packed_part = ? WHERE match = ?", AS_INT(part),
               AS_TEXT(match));
    else
        db_run(db, "DELETE FROM unpacked_replays WHERE match = ?", AS_TEXT(match));
    buffer_free(&packed);
    buffer_free(&lines);
    json_decref(replay);
}

/* `rows` are lengths with their compressed lines. */
static void unpack(struct db *db, sqlite3_stmt *rows, struct buffer *out) {
    while (db_next(db, rows)) {
        int64_t stored_length = sqlite3_column_int64(rows, 0);
        const Bytef *packed = sqlite3_column_blob(rows, 1);
        uLongf length =
            stored_length > 0 && stored_length < MAX_JOURNAL_BYTES ? (uLongf)stored_length : 1;
        if (uncompress((Bytef *)buffer_reserve(out, length), &length, packed,
                       (uLong)sqlite3_column_bytes(rows, 1)) == Z_OK)
            out->length += length;
        else
            db_fail(db, SQLITE_MISMATCH, "a stored replay does not inflate");
    }
}

json_t *replays_read(struct db *db, const char *match) {
    if (!db_number(db, "SELECT 1 FROM replays WHERE match = ?", AS_TEXT(match)))
        return NULL;
    struct buffer lines = {0};
    unpack(db,
           db_start(db, "SELECT length, journal FROM replays WHERE match = ? AND length(journal)",
                    AS_TEXT(match)),
           &lines);
    unpack(db,
           db_start(db, "SELECT length, journal FROM replay_pieces WHERE match = ? ORDER BY id",
                    AS_TEXT(match)),
           &lines);
    sqlite3_stmt *parts =
        db_start(db,
                 "SELECT lines FROM unpacked_replays u CROSS JOIN journal_parts p USING (match)"
                 " WHERE u.match = ? AND p.id > packed_part AND p.id <= last_part ORDER BY p.id",
                 AS_TEXT(match));
    while (db_next(db, parts))
        db_append_blob(parts, 0, &lines);
    json_t *journal = json_stringn_nocheck(buffer_text(&lines), lines.length);
    buffer_free(&lines);
    return journal;
}

void replays_delete(struct db *db, const char *match, struct slice *slice) {
    int64_t length =
        db_number(db, "DELETE FROM replays WHERE match = ? RETURNING length", AS_TEXT(match));
    db_run(db, "DELETE FROM replay_pieces WHERE match = ?", AS_TEXT(match));
    slice->left -= (int)(length / SLICE_BYTES_A_UNIT);
}
