#include "store/daily.h"

#include "store/days.h"
#include "store/operations.h"
#include "store/rankings.h"

int64_t daily_today(struct db *db, int64_t at) {
    return days_at(db, at);
}

int64_t daily_sealed_until(struct db *db, const char *date) {
    int64_t day = 0;
    return calendar_read_date(date, &day) ? days_end_ms(db, day) : 0;
}

/* A later day was played under a clock that was ahead. */
void daily_describe_streak(struct db *db, const char *player, const char *board, int64_t today,
                           json_t *out) {
    int64_t run = 0, best = 0, last_day = 0;
    sqlite3_stmt *attempts =
        db_start(db,
                 "SELECT day, won FROM daily_attempts WHERE player = ?"
                 " AND board = ? AND day <= ? AND won IS NOT NULL ORDER BY day",
                 AS_TEXT(player), AS_TEXT(board), AS_INT(today));
    while (db_next(db, attempts)) {
        int64_t day = sqlite3_column_int64(attempts, 0);
        if (run > 0 && !days_are_short_between(db, last_day, day))
            run = 0;
        run = sqlite3_column_int(attempts, 1) ? run + 1 : 0;
        best = run > best ? run : best;
        last_day = day;
    }
    json_object_set_new(out, "streak",
                        json_integer(days_are_short_between(db, last_day, today) ? run : 0));
    json_object_set_new(out, "best_streak", json_integer(best));
}

void daily_strike(struct db *db, const char *player, const char *board, const char *date) {
    int64_t day = 0;
    if (calendar_read_date(date, &day))
        db_run(db, "UPDATE daily_attempts SET won = 0 WHERE player = ? AND board = ? AND day = ?",
               AS_TEXT(player), AS_TEXT(board), AS_INT(day));
}

static json_t *claim_daily(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    int64_t day = 0;
    if (!calendar_read_date(json_text_at(arguments, "date"), &day))
        return operation_refusal("bad_field", "date", "\"date\" must be YYYY-MM-DD");
    /* The hub goes by its own zone, which around a change of zone is not the store's. */
    if (json_object_get(arguments, "at"))
        day = days_at(db, json_int_at(arguments, "at"));
    if (!db_run(db,
                "INSERT INTO daily_attempts (player, board, day, room) VALUES (?, ?, ?, ?)"
                " ON CONFLICT DO NOTHING",
                AS_FIELD(arguments, "player"), AS_FIELD(arguments, "board"), AS_INT(day),
                AS_FIELD(arguments, "room")))
        return operation_refusal("already_played", NULL, "you have had today's attempt");
    char date[DATE_SIZE];
    calendar_write_date(day, date);
    db_run(db,
           "INSERT INTO daily_deals (day, board, deal) VALUES (?, ?, json_replace(?, '$.date', ?))"
           " ON CONFLICT DO NOTHING",
           AS_INT(day), AS_FIELD(arguments, "board"), AS_FIELD(arguments, "deal"), AS_TEXT(date));
    return db_row(db, "SELECT deal AS 'deal*' FROM daily_deals WHERE day = ? AND board = ?",
                  AS_INT(day), AS_FIELD(arguments, "board"));
}

static json_t *daily_status(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const char *board = json_text_at(arguments, "board");
    const char *player = json_text_at(arguments, "player");
    int64_t now = json_int_at(arguments, "at"), today = days_at(db, now);
    char date[DATE_SIZE];
    calendar_write_date(today, date);
    int64_t list = rankings_main_list(db, board, date);
    json_t *attempt = db_row(db,
                             "SELECT CASE won WHEN 1 THEN 'won' WHEN 0 THEN 'lost' ELSE 'started'"
                             " END AS state, match, score, room FROM daily_attempts"
                             " WHERE player = ? AND board = ? AND day = ?",
                             AS_TEXT(player), AS_TEXT(board), AS_INT(today));
    if (attempt) {
        rankings_describe_place(db, list, player, attempt);
        json_object_del(attempt, "total");
        if (!json_text_at(attempt, "room")[0])
            json_object_del(attempt, "room");
    }
    json_t *status = json_pack("{ss ss sI sI sI so?}", "board", board, "date", date, "now",
                               (json_int_t)now, "ends_at", (json_int_t)days_end_ms(db, today),
                               "total", (json_int_t)rankings_total(db, list), "attempt", attempt);
    daily_describe_streak(db, player, board, today, status);
    return status;
}

const struct operation daily_operations[] = {
    {"claim_daily", OPERATION_WRITE, claim_daily},
    {"daily_status", OPERATION_QUERY, daily_status},
    {0},
};
