/* The store's own work, a slice at a time: finishes what deletions, bans and long matches have
 * left, and deletes what has outlived its use. Ages are counted on the trusted time.
 */
#include "store/prune.h"

#include "base/alloc.h"
#include "store/days.h"
#include "store/deleted_players.h"
#include "store/event_upkeep.h"
#include "store/feed.h"
#include "store/figures.h"
#include "store/invites.h"
#include "store/kept_rooms.h"
#include "store/members.h"
#include "store/players.h"
#include "store/relisting.h"
#include "store/replays.h"
#include "store/results.h"
#include "store/room_erasures.h"
#include "store/saved_rooms.h"
#include "store/streaks.h"
#include "store/trusted_time.h"

enum { ROWS_A_UNIT = 4 };

struct pruning {
    const struct operation_context *context;
    struct db *db;
    int64_t reading;
    struct trusted_time time;
    struct slice slice;
};

typedef void prune_one(struct pruning *pruning, const char *id);

/* Takes `rows`. */
static void prune_each(struct pruning *pruning, json_t *rows, prune_one *prune) {
    for (size_t i = 0; i < json_array_size(rows) && pruning->slice.left > 0; i++) {
        prune(pruning, json_text_at(json_array_get(rows, i), "id"));
        pruning->slice.left--;
    }
    json_decref(rows);
}

/* Runs a statement on small rows, whose values are a number and a limit; true if it got them all.
 */
static bool run_on_rows(struct pruning *pruning, const char *sql, int64_t number) {
    if (pruning->slice.left <= 0)
        return false;
    int rows = db_run(pruning->db, sql, AS_INT(number), AS_INT(pruning->slice.left * ROWS_A_UNIT));
    pruning->slice.left -= rows / ROWS_A_UNIT;
    return pruning->slice.left > 0;
}

/* With 0 days, only what was marked with time 0 is older. */
static int64_t days_ago(const struct pruning *pruning, int days) {
    return days > 0 ? pruning->time.now - days * DAY_MS : 1;
}

static void finish_earlier_work(struct pruning *pruning) {
    relisting_continue(pruning->db, &pruning->slice);
    deleted_players_sweep(pruning->db, &pruning->slice);
}

/* A banned guest cannot visit, and has only that token to log in with; so neither expires during
 * the ban. */
static void prune_small_rows(struct pruning *pruning) {
    int64_t now = pruning->time.now, today = days_at(pruning->db, now);
    db_run(pruning->db, "DELETE FROM notices WHERE at < ?", AS_INT(now - DAY_MS));
    db_run(pruning->db, "DELETE FROM daily_deals WHERE day < ?", AS_INT(today - 1));
    run_on_rows(pruning,
                "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens t WHERE used_at <= ?"
                " AND NOT EXISTS (SELECT 1 FROM players WHERE id = t.player AND guest AND banned)"
                " LIMIT ?)",
                now - TOKEN_IDLE_MS);
    run_on_rows(
        pruning,
        "DELETE FROM meetings WHERE rowid IN (SELECT rowid FROM meetings WHERE day < ? LIMIT ?)",
        today);
}

static void prune_lists(struct pruning *pruning) {
    for (int64_t list; pruning->slice.left > 0 &&
                       (list = db_number(pruning->db, "SELECT id FROM lists WHERE expires_at <= ?",
                                         AS_INT(pruning->time.now)));
         pruning->slice.left--)
        if (run_on_rows(pruning,
                        "DELETE FROM entries WHERE list = ?1 AND (sort_key, at, player) IN"
                        " (SELECT sort_key, at, player FROM entries WHERE list = ?1 LIMIT ?2)",
                        list) &&
            run_on_rows(pruning,
                        "DELETE FROM tallies WHERE list = ?1 AND (level, bucket) IN"
                        " (SELECT level, bucket FROM tallies WHERE list = ?1 LIMIT ?2)",
                        list))
            db_run(pruning->db, "DELETE FROM lists WHERE id = ?", AS_INT(list));
}

static void prune_guest(struct pruning *pruning, const char *id) {
    deleted_players_add(pruning->db, id, &pruning->slice);
}

static void prune_guests(struct pruning *pruning) {
    prune_each(pruning,
               db_rows(pruning->db,
                       "SELECT id FROM players WHERE guest = 1 AND seen_at < ? AND NOT banned"
                       " ORDER BY seen_at LIMIT ?",
                       AS_INT(days_ago(pruning, pruning->context->keep_guest_days)),
                       AS_INT(pruning->slice.left)),
               prune_guest);
}

/* An unban may put any result of a banned player back on a leaderboard. An event gives its matches
 * back when it goes. */
static void prune_match(struct pruning *pruning, const char *match) {
    struct db *db = pruning->db;
    if (events_keep_match(db, match)) {
        db_run(db, "UPDATE matches SET kept_since = ? WHERE id = ?", AS_INT(KEPT_FOR_GOOD),
               AS_TEXT(match));
        return;
    }
    int64_t day =
        days_at(db, db_number(db, "SELECT ended_at FROM matches WHERE id = ?", AS_TEXT(match)));
    json_t *found = db_row(
        db,
        "SELECT max(status = 'ranked' AND r.board NOTNULL) AS 'is_record?',"
        " max(new_best OR m.date NOTNULL) AS 'is_best?', max(status = 'held'"
        " OR iif(m.date NOTNULL, 0, EXISTS (SELECT 1"
        " FROM (VALUES ('all', 0), ('month', ?2), ('week', ?3), ('day', ?4))"
        " CROSS JOIN lists l ON l.period = column1 AND l.first_day = column2 CROSS JOIN entries e"
        " INDEXED BY entries_by_player ON e.player = r.player AND e.list = l.id"
        " WHERE l.board = ifnull(m.board, m.ratings) AND e.match = ?1))"
        " OR status != 'unranked' AND (SELECT banned FROM players WHERE id = r.player))"
        " AS 'is_shown?' FROM matches m CROSS JOIN results r ON r.match = m.id WHERE m.id = ?1",
        AS_TEXT(match), AS_INT(calendar_span(PERIOD_MONTH, day).first_day),
        AS_INT(calendar_span(PERIOD_WEEK, day).first_day), AS_INT(day));
    bool is_record = json_bool_at(found, "is_record"), is_shown = json_bool_at(found, "is_shown");
    bool keeps_replay_for_good = is_record && json_bool_at(found, "is_best");
    json_decref(found);
    is_shown = is_shown || (is_record && !keeps_replay_for_good && figures_is_best(db, match));
    if (!is_record && !is_shown) {
        results_delete_match(db, match, &pruning->slice);
        return;
    }
    if (!is_shown && !keeps_replay_for_good)
        replays_delete(db, match, &pruning->slice);
    db_run(db, "UPDATE matches SET kept_since = ? WHERE id = ?",
           AS_INT(is_shown && !keeps_replay_for_good ? pruning->time.now : KEPT_FOR_GOOD),
           AS_TEXT(match));
}

static void prune_matches(struct pruning *pruning) {
    prune_each(pruning,
               db_rows(pruning->db, "SELECT id FROM matches WHERE kept_since < ? LIMIT ?",
                       AS_INT(days_ago(pruning, pruning->context->keep_replay_days)),
                       AS_INT(pruning->slice.left)),
               prune_match);
}

static void prune_room(struct pruning *pruning, const char *code) {
    saved_rooms_delete(pruning->context, code);
}

static void prune_rooms(struct pruning *pruning) {
    prune_each(pruning,
               db_rows(pruning->db,
                       "SELECT code AS id FROM rooms WHERE resting = 1 AND saved_at < ? LIMIT ?",
                       AS_INT(days_ago(pruning, ROOM_REST_DAYS)), AS_INT(pruning->slice.left)),
               prune_room);
}

/* A row that was stamped while the clock was ahead would otherwise expire that much too late. */
static void mend_future_stamps(struct pruning *pruning) {
    static const char *const statements[] = {
        "UPDATE tokens SET used_at = ?1 WHERE hash IN"
        " (SELECT hash FROM tokens WHERE used_at > ?1 + 86400000 LIMIT ?2)",
        "UPDATE players SET seen_at = ?1 WHERE id IN"
        " (SELECT id FROM players WHERE guest = 1 AND seen_at > ?1 + 86400000 LIMIT ?2)",
        "UPDATE rooms SET saved_at = ?1 WHERE rowid IN"
        " (SELECT rowid FROM rooms WHERE resting = 1 AND saved_at > ?1 + 86400000 LIMIT ?2)",
        "UPDATE kept_rooms SET visited_at = ?1 WHERE code IN"
        " (SELECT code FROM kept_rooms WHERE visited_at > ?1 + 86400000 LIMIT ?2)",
        "UPDATE events SET touched_at = ?1 WHERE code IN (SELECT code FROM events WHERE phase IN"
        " ('waiting', 'playing', 'between', 'over') AND touched_at > ?1 + 86400000 LIMIT ?2)",
        "UPDATE matches SET kept_since = ?1 WHERE rowid IN (SELECT rowid FROM matches"
        " WHERE kept_since > ?1 + 86400000 AND kept_since < 0x7FFFFFFFFFFFFFFF LIMIT ?2)"};
    for (size_t i = 0; i < COUNT_OF(statements) && pruning->time.is_steady; i++)
        run_on_rows(pruning, statements[i], pruning->reading);
}

static json_t *prune(const struct operation_context *context, const json_t *arguments) {
    static void (*const steps[])(struct pruning *) = {
        finish_earlier_work, prune_small_rows, prune_lists,       prune_guests,
        prune_matches,       prune_rooms,      mend_future_stamps};
    int64_t reading = json_int_at(arguments, "at");
    /* A ledger's record from release 0.1.0 has none, and must take the same time on every node. */
    int64_t ran_ms =
        json_object_get(arguments, "ran_ms") ? json_int_at(arguments, "ran_ms") : INT64_MAX;
    struct pruning pruning = {context, context->db, reading,
                              trusted_time_advance(context->db, reading, ran_ms), *NEW_SLICE};
    for (size_t i = 0; i < COUNT_OF(steps) && pruning.slice.left > 0; i++)
        steps[i](&pruning);
    /* These do not count against the slice, whose work must be the same on every node of a cluster:
     * each node splits a journal into parts differently. */
    replays_pack_some(context->db);
    journal_log_sweep(context->journals);
    /* Nor these, which a node that is not upgraded yet does not do. */
    room_erasures_continue(context->db);
    streaks_sweep(context->db);
    kept_rooms_prune(context, pruning.time.now, &pruning.slice);
    invites_prune(context, pruning.time.now, &pruning.slice);
    members_prune(context, pruning.time.now, &pruning.slice);
    events_prune(context, pruning.time.now, &pruning.slice);
    feed_close_dailies(context->db, reading);
    feed_prune(context->db, pruning.time.now);
    return json_pack("{sb}", "more", pruning.slice.left <= 0 || prune_has_work(context->db));
}

bool prune_has_work(struct db *db) {
    return db_number(
        db,
        "SELECT 1 FROM deleted_players UNION ALL SELECT 1 FROM withdrawn_players"
        " UNION ALL SELECT 1 FROM returning_players UNION ALL SELECT 1 FROM room_erasures"
        " UNION ALL SELECT 1 FROM unpacked_replays UNION ALL SELECT 1 FROM dropped_journals"
        " UNION ALL SELECT 1 FROM dropped_streaks UNION ALL SELECT 1 FROM returning_to_periods"
        " UNION ALL SELECT 1 FROM deleted_events",
        NO_VALUES);
}

const struct operation prune_operations[] = {
    {"prune", OPERATION_WRITE, prune},
    {0},
};
