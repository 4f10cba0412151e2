#include "store/relisting.h"

#include "base/json_read.h"
#include "store/days.h"
#include "store/period_ratings.h"
#include "store/rankings.h"

#define LISTS "SELECT id AS list, board, period, first_day FROM lists"

static struct span span_of(const json_t *list) {
    int period = PERIOD_ALL;
    json_read_choice(list, "period", OPTIONAL, period_names, &period, &(struct refusal){0});
    return calendar_span((enum period)period, json_int_at(list, "first_day"));
}

static json_t *find_rating(struct db *db, const char *player, const json_t *list, int64_t from,
                           int64_t until) {
    return db_row(db,
                  "SELECT match, CAST(round(rating) AS INTEGER) AS score, at,"
                  " 1 AS 'is_rating?' FROM ratings WHERE player = ? AND board = ?"
                  " AND played > 0 AND at >= ? AND at < ?",
                  AS_TEXT(player), AS_FIELD(list, "board"), AS_INT(from), AS_INT(until));
}

/* The index groups records by 24 hours, whatever the zone: this is the best of each group's best.
 */
static json_t *find_record(struct db *db, const char *player, const json_t *list, int64_t from,
                           int64_t until) {
    return db_row(db,
                  "WITH RECURSIVE days(day) AS (SELECT ?3 / 86400000"
                  " UNION ALL SELECT day + 1 FROM days WHERE (day + 1) * 86400000 < ?4)"
                  " SELECT match, score, at FROM days CROSS JOIN results WHERE (match, seat) ="
                  " (SELECT match, seat FROM results INDEXED BY records_by_day WHERE player = ?1"
                  " AND board = ?2 AND status = 'ranked' AND at / 86400000 = day"
                  " AND at >= ?3 AND at < ?4 ORDER BY sort_key, at LIMIT 1)"
                  " ORDER BY sort_key, at LIMIT 1",
                  AS_TEXT(player), AS_FIELD(list, "board"), AS_INT(from), AS_INT(until));
}

static json_t *find_best_ever(struct db *db, const char *player, const json_t *list) {
    json_t *rating = find_rating(db, player, list, INT64_MIN, INT64_MAX);
    return rating ? rating
                  : db_row(db,
                           "SELECT match, score, at FROM results INDEXED BY records_by_player"
                           " WHERE player = ? AND board = ? AND status = 'ranked'"
                           " ORDER BY sort_key, at LIMIT 1",
                           AS_TEXT(player), AS_FIELD(list, "board"));
}

static json_t *find_best(struct db *db, const char *player, const json_t *list) {
    struct span span = span_of(list);
    if (span.period == PERIOD_ALL)
        return find_best_ever(db, player, list);
    int64_t from = days_start_ms(db, span.first_day), until = days_end_ms(db, span.last_day);
    json_t *rating = span.period == PERIOD_DAY
                         ? find_rating(db, player, list, from, until)
                         : period_ratings_read(db, player, json_int_at(list, "list"));
    return rating ? rating : find_record(db, player, list, from, until);
}

static void enter(struct db *db, const char *player, const json_t *list, const json_t *best) {
    rankings_enter_list(db, json_int_at(list, "list"),
                        &(struct ranking_entry){.board = json_text_at(list, "board"),
                                                .player = player,
                                                .match = json_text_at(best, "match"),
                                                .score = json_int_at(best, "score"),
                                                .at = json_int_at(best, "at"),
                                                .is_rating = json_bool_at(best, "is_rating")});
}

/* Takes `lists`, which are rows of LISTS. */
static void refresh(struct db *db, const char *player, json_t *lists) {
    for (size_t i = 0; i < json_array_size(lists); i++) {
        const json_t *list = json_array_get(lists, i);
        rankings_remove(db, json_int_at(list, "list"), player);
        json_t *best = find_best(db, player, list);
        if (best)
            enter(db, player, list, best);
        json_decref(best);
    }
    json_decref(lists);
}

void relisting_strike(struct db *db, const char *player, const char *board, const char *match,
                      int64_t seat) {
    json_t *rated = period_ratings_strike(db, match, seat);
    refresh(db, player,
            db_rows(db,
                    LISTS " l WHERE board = ? AND (period IN ('all', 'day')"
                          " OR id IN (SELECT value ->> 'list' FROM json_each(?))"
                          " OR (SELECT match FROM entries WHERE player = ? AND list = l.id) = ?)",
                    AS_TEXT(board), AS_JSON(rated), AS_TEXT(player), AS_TEXT(match)));
    json_decref(rated);
}

void relisting_withdraw(struct db *db, const char *player, struct slice *slice) {
    db_run(db, "DELETE FROM returning_players WHERE player = ?", AS_TEXT(player));
    db_run(db, "DELETE FROM returning_to_periods WHERE player = ?", AS_TEXT(player));
    json_t *entries = db_rows(db, "SELECT list FROM entries WHERE player = ? LIMIT max(?, 0)",
                              AS_TEXT(player), AS_INT(slice->left));
    for (size_t i = 0; i < json_array_size(entries); i++, slice->left--)
        rankings_remove(db, json_int_at(json_array_get(entries, i), "list"), player);
    json_decref(entries);
    if (db_number(db, "SELECT 1 FROM entries WHERE player = ?", AS_TEXT(player)))
        db_run(db, "INSERT OR IGNORE INTO withdrawn_players VALUES (?)", AS_TEXT(player));
    else
        db_run(db, "DELETE FROM withdrawn_players WHERE player = ?", AS_TEXT(player));
}

/* Newest first, from just before `place`, a row of returning_players that may lack a board. */
static void return_to_dailies(struct db *db, const json_t *place, struct slice *slice) {
    const char *player = json_text_at(place, "player");
    json_t *attempts = db_rows(
        db,
        "SELECT a.board, a.day, l.id AS list, r.match, r.score, r.at FROM daily_attempts a"
        " LEFT JOIN results r ON r.match = a.match AND +r.player = ?1 AND +r.status = 'ranked'"
        " LEFT JOIN lists l ON l.board = r.board AND l.period = 'day' AND l.first_day = a.day"
        " WHERE a.player = ?1 AND (a.board, a.day) < (ifnull(?2, char(0x10FFFF)), ?3)"
        " ORDER BY a.board DESC, a.day DESC LIMIT ?4",
        AS_TEXT(player), AS_FIELD(place, "board"), AS_FIELD(place, "day"), AS_INT(slice->left));
    for (size_t i = 0; i < json_array_size(attempts); i++, slice->left--) {
        const json_t *attempt = json_array_get(attempts, i);
        if (json_int_at(attempt, "list"))
            enter(db, player, attempt, attempt);
    }
    const json_t *last = json_array_get(attempts, json_array_size(attempts) - 1);
    if (slice->left > 0)
        db_run(db, "DELETE FROM returning_players WHERE player = ?", AS_TEXT(player));
    else
        db_run(db, "REPLACE INTO returning_players VALUES (?, ?, ?)", AS_TEXT(player),
               AS_FIELD(last, "board"), AS_FIELD(last, "day"));
    json_decref(attempts);
}

/* Newest first, from just before the list with that id. */
static void return_to_periods(struct db *db, const char *player, int64_t before,
                              struct slice *slice) {
    json_t *lists =
        db_rows(db, LISTS " WHERE id < ? AND +period IN ('month', 'week') ORDER BY id DESC LIMIT ?",
                AS_INT(before), AS_INT(slice->left));
    slice->left -= (int)json_array_size(lists);
    if (slice->left > 0)
        db_run(db, "DELETE FROM returning_to_periods WHERE player = ?", AS_TEXT(player));
    else
        db_run(db, "REPLACE INTO returning_to_periods VALUES (?, ?)", AS_TEXT(player),
               AS_FIELD(json_array_get(lists, json_array_size(lists) - 1), "list"));
    refresh(db, player, lists);
}

/* By the lists that exist, and not by the clock, which may be wrong. */
static void return_to_latest(struct db *db, const char *player) {
    refresh(db, player,
            db_rows(db,
                    LISTS
                    " WHERE expires_at NOTNULL UNION ALL " LISTS " WHERE id IN"
                    " (SELECT (SELECT id FROM lists WHERE board = a.board AND period = column1"
                    " ORDER BY first_day DESC LIMIT 1)"
                    " FROM lists a, (VALUES ('all'), ('month'), ('week')) WHERE a.period = 'all')",
                    NO_VALUES));
}

void relisting_return(struct db *db, const char *player, struct slice *slice) {
    db_run(db, "DELETE FROM withdrawn_players WHERE player = ?", AS_TEXT(player));
    return_to_latest(db, player);
    return_to_periods(db, player, INT64_MAX, NEW_SLICE);
    json_t *start = json_pack("{ss si}", "player", player, "day", 0);
    return_to_dailies(db, start, slice);
    json_decref(start);
}

void relisting_continue(struct db *db, struct slice *slice) {
    for (json_t *row;
         slice->left > 0 && (row = db_row(db, "SELECT player FROM withdrawn_players", NO_VALUES));
         json_decref(row), slice->left--)
        relisting_withdraw(db, json_text_at(row, "player"), slice);
    for (json_t *row;
         slice->left > 0 && (row = db_row(db, "SELECT * FROM returning_players", NO_VALUES));
         json_decref(row), slice->left--)
        return_to_dailies(db, row, slice);
    for (json_t *row;
         slice->left > 0 && (row = db_row(db, "SELECT * FROM returning_to_periods", NO_VALUES));
         json_decref(row), slice->left--)
        return_to_periods(db, json_text_at(row, "player"), json_int_at(row, "list"), slice);
}
