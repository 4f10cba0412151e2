#include "store/period_ratings.h"

#include "store/days.h"

void period_ratings_note(struct db *db, const struct ranking_entry *entry, double rating) {
    int64_t day = days_at(db, entry->at);
    for (enum period period = PERIOD_MONTH; period <= PERIOD_WEEK; period++)
        db_run(db,
               "INSERT INTO period_ratings SELECT ?1, ?2, ?3, 1, ?4, ?5 WHERE ?2 ON CONFLICT"
               " DO UPDATE SET rating = ?3, played = played + 1, match = ?4, at = ?5",
               AS_TEXT(entry->player),
               AS_INT(rankings_find_list(db, entry->board, calendar_span(period, day))),
               AS_REAL(rating), AS_TEXT(entry->match), AS_INT(entry->at));
}

json_t *period_ratings_read(struct db *db, const char *player, int64_t list) {
    return db_row(db,
                  "SELECT match, CAST(round(rating) AS INTEGER) AS score, at, 1 AS 'is_rating?'"
                  " FROM period_ratings WHERE player = ? AND list = ? AND played > 0",
                  AS_TEXT(player), AS_INT(list));
}

json_t *period_ratings_strike(struct db *db, const char *match, int64_t seat) {
    int64_t at = db_number(db, "SELECT ended_at FROM matches WHERE id = ?", AS_TEXT(match));
    return db_rows(db,
                   "UPDATE period_ratings AS p"
                   " SET rating = rating - (r.rating_after - r.rating_before),"
                   " played = played - (l.first_day <= ?3)"
                   " FROM results r, matches m, lists l WHERE r.match = ?1 AND r.seat = ?2"
                   " AND r.rating_after NOTNULL AND m.id = ?1 AND p.player = r.player"
                   " AND p.at >= r.at AND l.id = p.list AND l.board = m.ratings RETURNING list",
                   AS_TEXT(match), AS_INT(seat), AS_INT(days_at(db, at)));
}

void period_ratings_delete(struct db *db, const char *player) {
    db_run(db, "DELETE FROM period_ratings WHERE player = ?", AS_TEXT(player));
}
