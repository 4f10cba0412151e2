/* Deletes what has outlived its use, a slice at a time, since commits wait meanwhile. Each step
 * says whether it filled its slice.
 */
#include "store/players.h"
#include "store/results.h"
#include "store/saved_rooms.h"

enum { ROWS_A_SLICE = 200, THINGS_A_SLICE = 20, ROOM_REST_DAYS = 7 };

typedef void prune_one(const struct operation_context *context, const char *id, int64_t now);

static bool prune_each(const struct operation_context *context, json_t *rows, prune_one *prune,
                       int64_t now) {
    size_t count = json_array_size(rows);
    for (size_t i = 0; i < count; i++)
        prune(context, json_text_at(json_array_get(rows, i), "id"), now);
    json_decref(rows);
    return count == THINGS_A_SLICE;
}

/* With 0 days, only what was marked with time 0 is older. */
static int64_t days_before(int64_t now, int days) {
    return days > 0 ? now - days * DAY_MS : 1;
}

static void prune_room(const struct operation_context *context, const char *code, int64_t now) {
    (void)now;
    saved_rooms_delete(context, code);
}

static bool prune_rooms(const struct operation_context *context, int64_t now) {
    json_t *rooms = db_rows(
        context->db, "SELECT code AS id FROM rooms WHERE resting = 1 AND saved_at < ? LIMIT ?",
        AS_INT(days_before(now, ROOM_REST_DAYS)), AS_INT(THINGS_A_SLICE));
    return prune_each(context, rooms, prune_room, now);
}

static void prune_guest(const struct operation_context *context, const char *id, int64_t now) {
    (void)now;
    players_delete(context->db, id);
}

static bool prune_guests(const struct operation_context *context, int64_t now) {
    json_t *guests =
        db_rows(context->db,
                "SELECT id FROM players WHERE guest = 1 AND seen_at < ? ORDER BY seen_at LIMIT ?",
                AS_INT(days_before(now, context->keep_guest_days)), AS_INT(THINGS_A_SLICE));
    return prune_each(context, guests, prune_guest, now);
}

/* Past bests stay too: one of them returns to the leaderboard if a better one is struck. */
static void prune_match(const struct operation_context *context, const char *match, int64_t now) {
    if (db_number(context->db,
                  "SELECT 1 FROM results r WHERE match = ?1 AND (status = 'held'"
                  " OR status = 'ranked' AND new_best"
                  " OR EXISTS (SELECT 1 FROM entries WHERE player = r.player AND match = ?1))",
                  AS_TEXT(match)))
        db_run(context->db, "UPDATE matches SET kept_since = ? WHERE id = ?", AS_INT(now),
               AS_TEXT(match));
    else
        results_delete_match(context->db, match);
}

static bool prune_matches(const struct operation_context *context, int64_t now) {
    json_t *matches =
        db_rows(context->db, "SELECT id FROM matches WHERE kept_since < ? LIMIT ?",
                AS_INT(days_before(now, context->keep_replay_days)), AS_INT(THINGS_A_SLICE));
    return prune_each(context, matches, prune_match, now);
}

static bool prune_lists(struct db *db, int64_t now) {
    int64_t list = db_number(db, "SELECT id FROM lists WHERE expires_at <= ? LIMIT 1", AS_INT(now));
    if (!list)
        return false;
    if (db_run(db,
               "DELETE FROM entries WHERE list = ?1 AND (sort_key, at, player) IN"
               " (SELECT sort_key, at, player FROM entries WHERE list = ?1 LIMIT ?2)",
               AS_INT(list), AS_INT(ROWS_A_SLICE)) < ROWS_A_SLICE &&
        db_run(db,
               "DELETE FROM tallies WHERE list = ?1 AND (level, bucket) IN"
               " (SELECT level, bucket FROM tallies WHERE list = ?1 LIMIT ?2)",
               AS_INT(list), AS_INT(ROWS_A_SLICE)) < ROWS_A_SLICE)
        db_run(db, "DELETE FROM lists WHERE id = ?", AS_INT(list));
    return true;
}

static bool prune_small_rows(struct db *db, int64_t now) {
    int64_t today = now / DAY_MS;
    db_run(db, "DELETE FROM notices WHERE at < ?", AS_INT(now - DAY_MS));
    db_run(db, "DELETE FROM daily_deals WHERE day < ?", AS_INT(today - 1));
    int tokens = db_run(
        db, "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE used_at <= ? LIMIT ?)",
        AS_INT(now - TOKEN_IDLE_MS), AS_INT(ROWS_A_SLICE));
    int meetings = db_run(
        db,
        "DELETE FROM meetings WHERE rowid IN (SELECT rowid FROM meetings WHERE day < ? LIMIT ?)",
        AS_INT(today), AS_INT(ROWS_A_SLICE));
    return tokens == ROWS_A_SLICE || meetings == ROWS_A_SLICE;
}

static json_t *prune(const struct operation_context *context, const json_t *arguments) {
    int64_t now = json_int_at(arguments, "at");
    bool more = prune_small_rows(context->db, now) || prune_lists(context->db, now) ||
                prune_guests(context, now) || prune_matches(context, now) ||
                prune_rooms(context, now);
    return json_pack("{sb}", "more", more);
}

const struct operation prune_operations[] = {
    {"prune", OPERATION_WRITE, prune},
    {0},
};
