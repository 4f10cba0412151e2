#include "store/event_endings.h"

#include "store/event_standings.h"
#include "store/feed.h"

void event_close_round(struct db *db, struct event *event, int64_t at) {
    event_standings_settle(db, event);
    db_run(db, "UPDATE event_rounds SET ended_at = ? WHERE event = ? AND number = ?", AS_INT(at),
           AS_TEXT(event->code), AS_INT(event->round));
    event->phase = EVENT_BETWEEN;
    event->next_at = event->pause_s == EVENT_UNSET ? EVENT_UNSET : at + event->pause_s * 1000;
    if (event->round == event->rounds)
        event_end(db, event, at);
}

void event_end(struct db *db, struct event *event, int64_t at) {
    event->phase = EVENT_OVER;
    struct event_standings standings = event_standings_read(db, event);
    for (const struct event_standing *row = standings.rows; row < standings.rows + standings.count;
         row++)
        db_run(db,
               "UPDATE event_players SET ended_at = ?, rank = nullif(?, 0), points = ?"
               " WHERE event = ? AND player = ?",
               AS_INT(at), AS_INT(row->rank), AS_INT(row->points), AS_TEXT(event->code),
               AS_TEXT(row->player.id));
    db_run(db, "DELETE FROM event_rounds WHERE event = ? AND number > ?", AS_TEXT(event->code),
           AS_INT(event->round));
    event->rounds = event->round;
    event->players = standings.listed;
    event->next_at = EVENT_UNSET;
    event->ended_at = at;
    event_touch(db, event, at);
    feed_add_event(db, event->code, at);
    event_standings_free(&standings);
}

json_t *event_delete(struct db *db, const char *code) {
    db_run(db, "INSERT INTO deleted_events VALUES (?)", AS_TEXT(code));
    db_run(db, "DELETE FROM events WHERE code = ?", AS_TEXT(code));
    db_run(db, "DELETE FROM event_rounds WHERE event = ?", AS_TEXT(code));
    return json_pack("{ss sb}", "code", code, "gone", 1);
}
