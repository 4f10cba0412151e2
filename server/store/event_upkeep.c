#include "store/event_upkeep.h"

#include "base/alloc.h"
#include "base/calendar.h"
#include "store/event_endings.h"
#include "store/event_tables.h"
#include "store/results.h"

enum { UNATTENDED_PAUSE_S = 60, ROWS_A_UNIT = 8, TABLES_A_UNIT = 2 };

void events_note_player(struct db *db, const char *player) {
    db_run(db,
           "UPDATE events SET version = version + 1 WHERE code IN"
           " (SELECT event FROM event_players WHERE player = ?1 AND ended_at ISNULL"
           " UNION ALL SELECT code FROM events WHERE organiser = ?1 AND ended_at ISNULL)",
           AS_TEXT(player));
}

static void run_unattended(struct db *db, struct event *event) {
    if (event->pause_s != EVENT_UNSET)
        return;
    event->pause_s = UNATTENDED_PAUSE_S;
    if (event->phase == EVENT_BETWEEN)
        event->next_at =
            db_number(db, "SELECT ended_at FROM event_rounds WHERE event = ? AND number = ?",
                      AS_TEXT(event->code), AS_INT(event->round)) +
            event->pause_s * 1000;
    event_save(db, event);
}

void events_lose_player(struct db *db, const char *player, bool banned) {
    events_note_player(db, player);
    json_t *codes = db_rows(db, "SELECT code FROM events WHERE organiser = ? AND ended_at ISNULL",
                            AS_TEXT(player));
    for (size_t i = 0; i < json_array_size(codes); i++) {
        struct event event;
        if (!event_read(db, json_text_at(json_array_get(codes, i), "code"), &event))
            continue;
        if (event.phase == EVENT_WAITING && (banned || event.starts_at == EVENT_UNSET))
            json_decref(event_delete(db, event.code));
        else
            run_unattended(db, &event);
    }
    json_decref(codes);
}

static json_t *cut_short(struct db *db, struct event *event, const json_t *arguments) {
    int64_t at = json_int_at(arguments, "at");
    if (event->phase == EVENT_WAITING)
        return event_delete(db, event->code);
    if (event->phase == EVENT_PLAYING)
        event_tables_end_all(db, event, at);
    if (event->phase != EVENT_OVER)
        event_end(db, event, at);
    return NULL;
}

static json_t *stop_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, cut_short);
}

static json_t *delete_event(const struct operation_context *context, const json_t *arguments) {
    struct event event;
    return event_read(context->db, json_text_at(arguments, "code"), &event)
               ? event_delete(context->db, event.code)
               : event_refuse_unknown();
}

bool events_keep_match(struct db *db, const char *match) {
    return db_number(db, "SELECT 1 FROM event_tables WHERE match = ?", AS_TEXT(match));
}

/* Its match is from now on pruned as any other. */
static void sweep_table(struct db *db, const json_t *table) {
    db_run(db, "UPDATE matches SET kept_since = ended_at WHERE id = ? AND kept_since = ?",
           AS_FIELD(table, "match"), AS_INT(KEPT_FOR_GOOD));
    db_run(db, "DELETE FROM rooms WHERE code = ? AND " ROOM_IS_NEW_TABLE, AS_FIELD(table, "room"));
    db_run(db, "DELETE FROM event_tables WHERE room = ?", AS_FIELD(table, "room"));
}

static void sweep_event(struct db *db, const char *code, struct slice *slice) {
    static const char *const statements[] = {
        "DELETE FROM event_seats WHERE event = ?1 AND (round, number, seat) IN"
        " (SELECT round, number, seat FROM event_seats WHERE event = ?1 LIMIT ?2)",
        "DELETE FROM event_players WHERE event = ?1 AND player IN"
        " (SELECT player FROM event_players WHERE event = ?1 LIMIT ?2)"};
    json_t *tables = db_rows(db,
                             "SELECT room, match FROM event_tables WHERE event = ?"
                             " ORDER BY round DESC, number DESC LIMIT ?",
                             AS_TEXT(code), AS_INT(slice->left * TABLES_A_UNIT));
    for (size_t i = 0; i < json_array_size(tables); i++)
        sweep_table(db, json_array_get(tables, i));
    slice->left -= (int)json_array_size(tables) / TABLES_A_UNIT;
    json_decref(tables);
    for (size_t i = 0; i < COUNT_OF(statements) && slice->left > 0; i++)
        slice->left -= db_run(db, statements[i], AS_TEXT(code), AS_INT(slice->left * ROWS_A_UNIT)) /
                       ROWS_A_UNIT;
    if (slice->left > 0)
        db_run(db, "DELETE FROM deleted_events WHERE code = ?", AS_TEXT(code));
}

/* Ending one is work for its whole crowd, and takes the rest of the slice. */
static void prune_abandoned(struct db *db, int64_t now, struct slice *slice) {
    for (json_t *found;
         slice->left > 0 && (found = db_row(db,
                                            "SELECT code, ?1 AS at FROM events WHERE " EVENT_IS_OPEN
                                            " AND touched_at < ?2 AND ifnull(starts_at, 0) < ?2",
                                            AS_INT(now), AS_INT(now - EVENT_IDLE_DAYS * DAY_MS)));
         json_decref(found)) {
        json_t *answer = event_apply(db, found, cut_short);
        slice->left -= json_bool_at(answer, "gone") ? 1 : slice->left;
        json_decref(answer);
    }
}

void events_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    struct db *db = context->db;
    json_t *found;
    for (; slice->left > 0 && (found = db_row(db, "SELECT code FROM deleted_events", NO_VALUES));
         json_decref(found), slice->left--)
        sweep_event(db, json_text_at(found, "code"), slice);
    for (; slice->left > 0 && context->keep_event_days > 0 &&
           (found = db_row(db, "SELECT code FROM events WHERE phase = 'over' AND touched_at < ?",
                           AS_INT(now - context->keep_event_days * DAY_MS)));
         json_decref(found), slice->left--)
        json_decref(event_delete(db, json_text_at(found, "code")));
    prune_abandoned(db, now, slice);
}

const struct operation event_upkeep_operations[] = {
    {"stop_event", OPERATION_WRITE, stop_event},
    {"delete_event", OPERATION_WRITE, delete_event},
    {0},
};
