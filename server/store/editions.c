/* The editions of drop-in games: each one's rules, and the files last seen with them.
 *
 * A file is named by its hash, so editions share what did not change, and comes in parts, so no
 * write is large. The rules are such a file, whose hash is the edition. Nothing here is deleted:
 * it grows only when the host edits a game.
 */
#include "store/editions.h"

#include <sodium.h>

static json_t *no_such_edition(void) {
    return operation_refusal("not_found", NULL, "this server has no such game or edition");
}

static json_t *add_game_file_part(const struct operation_context *context,
                                  const json_t *arguments) {
    const char *encoded = json_text_at(arguments, "base64");
    size_t length = strlen(encoded);
    struct buffer bytes = {0};
    bool sound =
        sodium_base642bin((uint8_t *)buffer_reserve(&bytes, length), length, encoded, length, NULL,
                          &length, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    if (sound)
        db_run(context->db, "INSERT INTO game_file_parts VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
               AS_FIELD(arguments, "hash"), AS_FIELD(arguments, "start"),
               AS_BLOB(bytes.data, length));
    buffer_free(&bytes);
    return sound ? NULL : operation_refusal("bad_field", "base64", "that is not base64");
}

static json_t *keep_edition(const struct operation_context *context, const json_t *arguments) {
    db_run(context->db, "INSERT OR REPLACE INTO editions VALUES (?, ?, ?, ?, ?, ?, ?)",
           AS_FIELD(arguments, "game"), AS_FIELD(arguments, "edition"), AS_FIELD(arguments, "at"),
           AS_FIELD(arguments, "rules_length"), AS_FIELD(arguments, "files"),
           AS_FIELD(arguments, "title"), AS_FIELD(arguments, "korean_title"));
    return json_pack(
        "{so}", "missing",
        db_rows(context->db,
                "SELECT min(value ->> 'path') AS path FROM json_each(?)"
                " WHERE value ->> 'length' > (SELECT ifnull(sum(length(bytes)), 0)"
                " FROM game_file_parts WHERE hash = value ->> 'hash') GROUP BY value ->> 'hash'",
                AS_FIELD(arguments, "files")));
}

/* Any bytes, in a string that is never written as JSON. NULL unless all of them are there. */
static json_t *read_file(struct db *db, const char *hash, int64_t length) {
    struct buffer bytes = {0};
    sqlite3_stmt *parts = db_start(
        db, "SELECT bytes FROM game_file_parts WHERE hash = ? ORDER BY start", AS_TEXT(hash));
    while (db_next(db, parts))
        db_append_blob(parts, 0, &bytes);
    json_t *file = (int64_t)bytes.length == length
                       ? json_stringn_nocheck(buffer_text(&bytes), bytes.length)
                       : NULL;
    buffer_free(&bytes);
    return file;
}

static json_t *find_edition(const struct operation_context *context, const json_t *arguments) {
    json_t *found = db_row(context->db,
                           "SELECT game, edition, (SELECT json_group_array(value ->> 'path')"
                           " FROM json_each(files)) AS 'files*' FROM editions"
                           " WHERE game = lower(?1) AND edition = ifnull(?2, edition)"
                           " ORDER BY kept_at DESC, edition LIMIT 1",
                           AS_FIELD(arguments, "game"), AS_FIELD(arguments, "edition"));
    return found ? found : no_such_edition();
}

void editions_add_titles(struct db *db, const char *game, json_t *answer) {
    json_t *titles = db_row(db,
                            "SELECT title, korean_title FROM editions WHERE game = ?"
                            " ORDER BY kept_at DESC, edition LIMIT 1",
                            AS_TEXT(game));
    if (!titles)
        return;
    if (!json_object_get(answer, "titles"))
        json_object_set_new(answer, "titles", json_object());
    json_object_set_new(json_object_get(answer, "titles"), game, titles);
}

static json_t *find_rules(const struct operation_context *context, const json_t *arguments) {
    int64_t length =
        db_number(context->db, "SELECT rules_length FROM editions WHERE game = ? AND edition = ?",
                  AS_FIELD(arguments, "game"), AS_FIELD(arguments, "edition"));
    json_t *text =
        length ? read_file(context->db, json_text_at(arguments, "edition"), length) : NULL;
    return text ? json_pack("{so}", "text", text) : no_such_edition();
}

static json_t *find_game_file(const struct operation_context *context, const json_t *arguments) {
    json_t *file = db_row(context->db,
                          "SELECT value ->> 'hash' AS hash, value ->> 'length' AS length"
                          " FROM editions, json_each(files)"
                          " WHERE game = ? AND edition = ? AND value ->> 'path' = ?",
                          AS_FIELD(arguments, "game"), AS_FIELD(arguments, "edition"),
                          AS_FIELD(arguments, "path"));
    if (file && strstr(json_text_at(arguments, "if_none_match"), json_text_at(file, "hash")))
        return file;
    json_t *bytes =
        file ? read_file(context->db, json_text_at(file, "hash"), json_int_at(file, "length"))
             : NULL;
    if (bytes) {
        json_object_set_new(file, "bytes", bytes);
        return file;
    }
    json_decref(file);
    return operation_refusal("not_found", NULL, "that edition has no such file");
}

const struct operation edition_operations[] = {
    {"add_game_file_part", OPERATION_WRITE, add_game_file_part},
    {"keep_edition", OPERATION_WRITE, keep_edition},
    {"find_edition", OPERATION_QUERY, find_edition},
    {"find_rules", OPERATION_QUERY, find_rules},
    {"find_game_file", OPERATION_QUERY, find_game_file},
    {0},
};
