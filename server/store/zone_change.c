#include "store/zone_change.h"

#include "base/json_read.h"
#include "base/log.h"
#include "store/days.h"

/* Another node of a cluster may be this far ahead, and have unsealed the day's replays. */
enum { SKEW_MS = 10000 };

/* The last day that begins by the old calendar, and its end. */
struct handover {
    int64_t day, ends_at;
};

static bool is_unused(struct db *db) {
    return !db_number(db,
                      "SELECT 1 FROM matches UNION ALL SELECT 1 FROM daily_attempts"
                      " UNION ALL SELECT 1 FROM daily_deals",
                      NO_VALUES);
}

static bool has_deal_since(struct db *db, int64_t day) {
    return db_number(db, "SELECT 1 FROM daily_deals WHERE day >= ?", AS_INT(day));
}

/* A match is kept since its end or later, so the index of ages leads to the recent ones. */
static bool has_play_since(struct db *db, int64_t day) {
    return has_deal_since(db, day) ||
           db_number(db, "SELECT 1 FROM matches WHERE kept_since >= ? AND kept_since < ?",
                     AS_INT(days_start_ms(db, day)), AS_INT(INT64_MAX));
}

static struct handover plan_handover(struct db *db, const json_t *midnights, int64_t at) {
    int64_t open = days_at(db, at + SKEW_MS), due = days_end_ms(db, open);
    int64_t begun = days_start_ms(db, open), now = at > begun ? at : begun;
    int64_t local = calendar_day_among(midnights, now);
    int64_t next_midnight = calendar_start_among(midnights, local + 1);
    if (local > open && !has_deal_since(db, open))
        return (struct handover){open, now};
    if (local > open)
        return (struct handover){open, next_midnight < due ? next_midnight : due};
    if (local == open - 1 && !has_play_since(db, local))
        return (struct handover){local, next_midnight};
    return (struct handover){open, calendar_start_among(midnights, open + 1)};
}

static void set_start(struct db *db, int64_t day, int64_t start_ms) {
    db_run(db, "INSERT INTO midnights VALUES (?, ?)", AS_INT(day), AS_INT(start_ms - day * DAY_MS));
}

static void note_short(struct db *db, int64_t day) {
    db_run(db, "INSERT OR IGNORE INTO short_days VALUES (?)", AS_INT(day));
}

static void follow_zone_from(struct db *db, const json_t *midnights, int64_t day) {
    db_run(db, "DELETE FROM midnights WHERE first_day >= ?", AS_INT(day));
    set_start(db, day, calendar_start_among(midnights, day));
    db_run(db,
           "INSERT INTO midnights SELECT value ->> 0, value ->> 1 FROM json_each(?)"
           " WHERE value ->> 0 > ?",
           AS_JSON(midnights), AS_INT(day));
}

static void move_deadlines(struct db *db, struct handover handover) {
    char date[DATE_SIZE];
    calendar_write_date(handover.day, date);
    db_run(db, "UPDATE matches SET sealed_until = ? WHERE kept_since >= ? AND date = ?",
           AS_INT(handover.ends_at), AS_INT(days_start_ms(db, handover.day) - SKEW_MS),
           AS_TEXT(date));
    db_run(db,
           "UPDATE lists SET expires_at = ? WHERE expires_at NOTNULL AND period = 'day'"
           " AND first_day = ?",
           AS_INT(handover.ends_at), AS_INT(handover.day));
}

static void hand_over(struct db *db, const json_t *midnights, struct handover handover) {
    if (handover.ends_at < days_end_ms(db, handover.day))
        note_short(db, handover.day);
    db_run(db, "DELETE FROM midnights WHERE first_day > ?", AS_INT(handover.day));
    int64_t day = handover.day + 1;
    for (; calendar_start_among(midnights, day) < handover.ends_at; day++) {
        set_start(db, day, handover.ends_at);
        note_short(db, day);
    }
    follow_zone_from(db, midnights, day);
    move_deadlines(db, handover);
}

void zone_change_apply(struct db *db, const json_t *zone) {
    const json_t *midnights = json_object_get(zone, "midnights");
    int64_t at = json_int_at(zone, "at");
    if (!db_run(db,
                "UPDATE calendar SET zone = ?1, midnights = ?2 WHERE (zone, midnights) != (?1, ?2)",
                AS_FIELD(zone, "name"), AS_JSON(midnights)))
        return;
    if (is_unused(db)) {
        follow_zone_from(db, midnights, 0);
        return;
    }
    hand_over(db, midnights, plan_handover(db, midnights, at));
    char date[DATE_SIZE];
    int64_t today = days_at(db, at);
    calendar_write_date(today, date);
    log_info("days now turn over in %s; today is %s for another %d minutes",
             json_text_at(zone, "name"), date, (int)((days_end_ms(db, today) - at) / 60000));
}
