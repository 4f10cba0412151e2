#include "store/event.h"

static const char *const phase_names[] = {[EVENT_WAITING] = "waiting",
                                          [EVENT_PLAYING] = "playing",
                                          [EVENT_BETWEEN] = "between",
                                          [EVENT_OVER] = "over"};

const char *event_phase_name(enum event_phase phase) {
    return phase_names[phase];
}

void event_copy_column(sqlite3_stmt *row, int column, char *out, size_t size) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    text_copy(out, size, text ? text : "");
}

static int64_t read_setting(sqlite3_stmt *row, int column) {
    return sqlite3_column_type(row, column) == SQLITE_NULL ? EVENT_UNSET
                                                           : sqlite3_column_int64(row, column);
}

static enum event_phase read_phase(sqlite3_stmt *row, int column) {
    char name[16];
    event_copy_column(row, column, name, sizeof name);
    enum event_phase phase = EVENT_WAITING;
    while (phase < EVENT_OVER && strcmp(phase_names[phase], name) != 0)
        phase++;
    return phase;
}

bool event_read(struct db *db, const char *code, struct event *event) {
    sqlite3_stmt *row =
        db_start(db,
                 "SELECT code, title, organiser, phase, round, rounds, players, arrivals, tables,"
                 " tables_over, wait_s, version, pause_s, starts_at, next_at, created_at, ended_at"
                 " FROM events WHERE code = ?",
                 AS_TEXT(code));
    struct event found = {0};
    while (db_next(db, row)) {
        found = (struct event){.phase = read_phase(row, 3),
                               .round = sqlite3_column_int(row, 4),
                               .rounds = sqlite3_column_int(row, 5),
                               .players = sqlite3_column_int(row, 6),
                               .arrivals = sqlite3_column_int(row, 7),
                               .tables = sqlite3_column_int(row, 8),
                               .tables_over = sqlite3_column_int(row, 9),
                               .wait_s = sqlite3_column_int(row, 10),
                               .version = sqlite3_column_int64(row, 11),
                               .pause_s = read_setting(row, 12),
                               .starts_at = read_setting(row, 13),
                               .next_at = read_setting(row, 14),
                               .created_at = read_setting(row, 15),
                               .ended_at = read_setting(row, 16)};
        event_copy_column(row, 0, found.code, sizeof found.code);
        event_copy_column(row, 1, found.title, sizeof found.title);
        event_copy_column(row, 2, found.organiser, sizeof found.organiser);
    }
    *event = found;
    return found.code[0];
}

void event_save(struct db *db, struct event *event) {
    db_run(db,
           "UPDATE events SET title = ?, organiser = ?, phase = ?, round = ?, rounds = ?,"
           " players = ?, arrivals = ?, tables = ?, tables_over = ?, version = ?, pause_s = ?,"
           " starts_at = ?, next_at = ?, ended_at = ? WHERE code = ?",
           AS_TEXT(event->title), AS_TEXT(event->organiser), AS_TEXT(phase_names[event->phase]),
           AS_INT(event->round), AS_INT(event->rounds), AS_INT(event->players),
           AS_INT(event->arrivals), AS_INT(event->tables), AS_INT(event->tables_over),
           AS_INT(++event->version), AS_SETTING(event->pause_s), AS_SETTING(event->starts_at),
           AS_SETTING(event->next_at), AS_SETTING(event->ended_at), AS_TEXT(event->code));
}

void event_touch(struct db *db, const struct event *event, int64_t at) {
    db_run(db, "UPDATE events SET touched_at = ? WHERE code = ?", AS_INT(at), AS_TEXT(event->code));
}

json_t *event_brief(const struct event *event) {
    return json_pack("{ss ss si}", "code", event->code, "phase", phase_names[event->phase], "round",
                     event->round);
}

json_t *event_refuse_unknown(void) {
    return operation_refusal("no_such_event", NULL, "no event has that code");
}

json_t *event_refuse_over(void) {
    return operation_refusal("event_over", NULL, "this event is over");
}

json_t *event_apply(struct db *db, const json_t *arguments, event_change *change) {
    const char *by = json_text_at(arguments, "by");
    struct event event;
    if (!event_read(db, json_text_at(arguments, "code"), &event))
        return event_refuse_unknown();
    if (by[0] && strcmp(by, event.organiser) != 0)
        return operation_refusal("not_organiser", NULL, "only the organiser may do this");
    if (event.phase == EVENT_OVER)
        return event_refuse_over();
    json_t *answer = change(db, &event, arguments);
    if (answer)
        return answer;
    event_save(db, &event);
    if (by[0])
        event_touch(db, &event, json_int_at(arguments, "at"));
    return event_brief(&event);
}
