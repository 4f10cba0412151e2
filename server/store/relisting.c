#include "store/relisting.h"

#include "base/json_read.h"
#include "store/rankings.h"

static json_t *find_best(struct db *db, const char *player, const json_t *list) {
    bool is_for_all_time = json_is_null(json_object_get(list, "expires_at"));
    int64_t from = is_for_all_time ? INT64_MIN : json_int_at(list, "first_day") * DAY_MS;
    int64_t until = is_for_all_time ? INT64_MAX : json_int_at(list, "expires_at");
    json_t *rating = db_row(db,
                            "SELECT match, CAST(round(rating) AS INTEGER) AS score, at,"
                            " 1 AS 'is_rating?' FROM ratings WHERE player = ? AND board = ?"
                            " AND played > 0 AND at >= ? AND at < ?",
                            AS_TEXT(player), AS_FIELD(list, "board"), AS_INT(from), AS_INT(until));
    if (rating)
        return rating;
    if (is_for_all_time)
        return db_row(db,
                      "SELECT match, score, at FROM results INDEXED BY records_by_player"
                      " WHERE player = ? AND board = ? AND status = 'ranked'"
                      " ORDER BY sort_key, at LIMIT 1",
                      AS_TEXT(player), AS_FIELD(list, "board"));
    /* The best of each day's best. */
    return db_row(db,
                  "WITH RECURSIVE days(day) AS (SELECT ?3 UNION ALL SELECT day + 1 FROM days WHERE "
                  "day + 1 < ?4)"
                  " SELECT match, score, at FROM days CROSS JOIN results WHERE (match, seat) ="
                  " (SELECT match, seat FROM results INDEXED BY records_by_day WHERE player = ?1"
                  " AND board = ?2 AND status = 'ranked' AND at / 86400000 = day ORDER BY "
                  "sort_key, at LIMIT 1)"
                  " ORDER BY sort_key, at LIMIT 1",
                  AS_TEXT(player), AS_FIELD(list, "board"), AS_INT(from / DAY_MS),
                  AS_INT(until / DAY_MS));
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

/* By the lists that exist, and not by the clock, which may be wrong. */
void relisting_refresh(struct db *db, const char *player, const char *board) {
    json_t *lists = db_rows(db,
                            "SELECT id AS list, board, first_day, expires_at FROM lists"
                            " WHERE board = ifnull(?, board)"
                            " AND (period = 'all' OR expires_at NOTNULL)",
                            AS_TEXT(board));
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

void relisting_withdraw(struct db *db, const char *player, struct slice *slice) {
    db_run(db, "DELETE FROM returning_players WHERE player = ?", AS_TEXT(player));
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

void relisting_return(struct db *db, const char *player, struct slice *slice) {
    db_run(db, "DELETE FROM withdrawn_players WHERE player = ?", AS_TEXT(player));
    relisting_refresh(db, player, NULL);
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
}
