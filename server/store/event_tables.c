#include "store/event_tables.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "events/points.h"
#include "store/event_endings.h"

#include <limits.h>
#include <stdlib.h>

enum { SILENCE_MS = 5000, OVERDUE_AT_ONCE = 200, DUE_AT_ONCE = 20 };

#define OPEN_TABLE                                                                                 \
    " FROM event_tables t WHERE room = ? AND state != 'over'"                                      \
    " AND EXISTS (SELECT 1 FROM events WHERE code = t.event)"

/* NULL if it is over, or there is none. */
static json_t *find_open_table(struct db *db, const char *room) {
    return db_row(db,
                  "SELECT event, round, number, room, bots, came AS 'came*', places AS 'places*',"
                  " progress ->> '$.seats[0].score' AS first_score, (SELECT max_seats = 1"
                  " FROM event_rounds r WHERE r.event = t.event AND r.number = t.round) AS "
                  "'solo?'" OPEN_TABLE,
                  AS_TEXT(room));
}

#define AT_TABLE " WHERE event = ? AND round = ? AND number = ?"
#define TABLE_KEY(table)                                                                           \
    AS_FIELD(table, "event"), AS_FIELD(table, "round"), AS_FIELD(table, "number")

static bool names(const json_t *ids, const char *id) {
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *named = json_string_value(json_array_get(ids, i));
        if (named && strcmp(named, id) == 0)
            return true;
    }
    return false;
}

static const char *player_of(const json_t *result) {
    return json_text_at(json_object_get(result, "player"), "id");
}

static const json_t *result_of(const json_t *results, const char *player) {
    for (size_t i = 0; i < json_array_size(results); i++)
        if (strcmp(player_of(json_array_get(results, i)), player) == 0)
            return json_array_get(results, i);
    return NULL;
}

/* Those with no result rank equal, after any who have one. */
static struct placing placing_of(const json_t *result) {
    return placing_at_table(result ? (int)json_int_at(result, "rank") : INT_MAX);
}

static bool is_seated(const json_t *seats, const char *player) {
    for (size_t i = 0; i < json_array_size(seats); i++)
        if (strcmp(json_text_at(json_array_get(seats, i), "player"), player) == 0)
            return true;
    return false;
}

/* The people by seat, and then the bots. */
static struct placing *place_rivals(const json_t *seats, size_t bots, const json_t *came,
                                    const json_t *results) {
    size_t people = json_array_size(seats), count = 0;
    struct placing *placings = alloc_zeroed(people + bots + 1, sizeof *placings);
    for (; count < people; count++) {
        const char *player = json_text_at(json_array_get(seats, count), "player");
        placings[count] =
            names(came, player) ? placing_of(result_of(results, player)) : placing_absent();
    }
    for (size_t i = 0; i < json_array_size(results) && count < people + bots; i++)
        if (!is_seated(seats, player_of(json_array_get(results, i))))
            placings[count++] = placing_of(json_array_get(results, i));
    while (count < people + bots)
        placings[count++] = placing_of(NULL);
    points_award(placings, count);
    return placings;
}

/* The rank and points of a solo table mean nothing; event_seats_read works those out. */
static void score_seats(struct db *db, const json_t *table, const json_t *came,
                        const json_t *results) {
    json_t *seats = db_rows(db, "SELECT seat, player FROM event_seats" AT_TABLE " ORDER BY seat",
                            TABLE_KEY(table));
    struct placing *placings =
        place_rivals(seats, (size_t)json_int_at(table, "bots"), came, results);
    for (size_t i = 0; i < json_array_size(seats); i++) {
        const json_t *seat = json_array_get(seats, i);
        bool absent = placings[i].tier == PLACING_ABSENT;
        const json_t *result = absent ? NULL : result_of(results, json_text_at(seat, "player"));
        db_run(
            db,
            "UPDATE event_seats SET absent = ?, won = ?, score = ?, rank = ?, points = ?" AT_TABLE
            " AND seat = ?",
            AS_INT(absent), AS_INT(json_bool_at(result, "won")), AS_FIELD(result, "score"),
            AS_INT(placings[i].rank), AS_INT(placings[i].points), TABLE_KEY(table),
            AS_FIELD(seat, "seat"));
    }
    free(placings);
    json_decref(seats);
}

/* Results as of its last report, in which `places` has those who came and then the bots. A bot's
 * is missing before the match. Only a lone player's score counts for anything. */
static json_t *results_so_far(const json_t *table) {
    const json_t *came = json_object_get(table, "came"), *places = json_object_get(table, "places");
    size_t rivals = json_array_size(came) + (size_t)json_int_at(table, "bots");
    json_t *score = json_bool_at(table, "solo") ? json_object_get(table, "first_score") : NULL;
    json_t *results = json_array();
    for (size_t i = 0; i < rivals; i++) {
        json_int_t place = json_integer_value(json_array_get(places, i));
        json_array_append_new(results,
                              json_pack("{s{sO*} sI sO*}", "player", "id", json_array_get(came, i),
                                        "rank", place ? place : 1, "score", score));
    }
    return results;
}

/* `finished` is NULL for a table that has no result. */
static void end_table(struct db *db, struct event *event, const json_t *table,
                      const json_t *finished, int64_t at) {
    json_t *results =
        finished ? json_incref(json_object_get(finished, "results")) : results_so_far(table);
    score_seats(db, table,
                json_object_get(finished ? json_object_get(finished, "table") : table, "came"),
                results);
    json_decref(results);
    db_run(db,
           "UPDATE event_tables SET state = 'over', came = NULL, places = NULL, match = ?,"
           " progress = ifnull(?, progress)" AT_TABLE,
           AS_FIELD(finished, "match"), AS_FIELD(json_object_get(finished, "table"), "progress"),
           TABLE_KEY(table));
    /* One that was ever woken is its hub's to delete. */
    db_run(db, "DELETE FROM rooms WHERE code = ? AND " ROOM_IS_NEW_TABLE, AS_FIELD(table, "room"));
    if (++event->tables_over == event->tables)
        event_close_round(db, event, at);
}

static void end_table_and_save(struct db *db, const json_t *table, const json_t *finished,
                               int64_t at) {
    struct event event;
    if (!event_read(db, json_text_at(table, "event"), &event))
        return;
    end_table(db, &event, table, finished, at);
    event_save(db, &event);
}

void event_tables_score_match(struct db *db, const json_t *finished) {
    const json_t *named = json_object_get(finished, "table");
    json_t *table = named ? find_open_table(db, json_text_at(named, "room")) : NULL;
    if (table)
        end_table_and_save(db, table, finished, json_int_at(finished, "ended_at"));
    json_decref(table);
}

static void end_without_result(struct db *db, struct event *event, const char *room, int64_t at) {
    json_t *table = find_open_table(db, room);
    if (table)
        end_table(db, event, table, NULL, at);
    json_decref(table);
}

void event_tables_end_all(struct db *db, struct event *event, int64_t at) {
    json_t *tables =
        db_rows(db, "SELECT room FROM event_tables WHERE event = ? AND round = ? ORDER BY number",
                AS_TEXT(event->code), AS_INT(event->round));
    for (size_t i = 0; i < json_array_size(tables); i++)
        end_without_result(db, event, json_text_at(json_array_get(tables, i), "room"), at);
    json_decref(tables);
}

/* It may have ended by itself while the organiser was deciding. */
static json_t *end_stuck_table(struct db *db, struct event *event, const json_t *arguments) {
    if (!db_number(db, "SELECT 1 FROM event_tables WHERE room = ? AND +event = ?",
                   AS_FIELD(arguments, "room"), AS_TEXT(event->code)))
        return operation_refusal("no_such_room", "room", "this event has no table of that code");
    end_without_result(db, event, json_text_at(arguments, "room"), json_int_at(arguments, "at"));
    return NULL;
}

static json_t *end_event_table(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, end_stuck_table);
}

static void note_start(struct db *db, const json_t *report) {
    db_run(db, "UPDATE event_tables SET state = 'playing' WHERE room = ?",
           AS_FIELD(report, "room"));
    db_run(db,
           "UPDATE events SET version = version + 1"
           " WHERE code = (SELECT event FROM event_tables WHERE room = ?)",
           AS_FIELD(report, "room"));
}

static void note_progress(struct db *db, const json_t *report, int64_t at) {
    struct buffer came = {0}, places = {0}, progress = {0};
    json_write_value(&came, NULL, json_object_get(report, "came"));
    json_write_value(&places, NULL, json_object_get(report, "places"));
    json_write_value(&progress, NULL, json_object_get(report, "progress"));
    db_run(
        db,
        "UPDATE event_tables SET came = ?, places = ?, progress = ?, ends_at = ?, reported_at = ?"
        " WHERE room = ?",
        AS_TEXT(buffer_text(&came)), AS_TEXT(buffer_text(&places)), AS_TEXT(buffer_text(&progress)),
        AS_FIELD(report, "ends_at"), AS_INT(at), AS_FIELD(report, "room"));
    buffer_free(&came);
    buffer_free(&places);
    buffer_free(&progress);
}

static void list_removed(struct db *db, const json_t *report, json_t *removals) {
    json_t *removed = db_rows(db,
                              "SELECT room, player FROM event_tables"
                              " CROSS JOIN event_seats USING (event, round, number)"
                              " CROSS JOIN event_players USING (event, player)"
                              " WHERE room = ? AND removed",
                              AS_FIELD(report, "room"));
    json_array_extend(removals, removed);
    json_decref(removed);
}

/* False if the table is not open. Each comes every second, so this builds no row. */
static bool follow_report(struct db *db, const json_t *report, int64_t at, json_t *removals) {
    enum { IS_OPEN = 1, IS_GATHERING = 2, HAS_REMOVED = 4 };
    int64_t flags =
        db_number(db, "SELECT 1 + 2 * (state = 'gathering') + 4 * has_removed" OPEN_TABLE,
                  AS_FIELD(report, "room"));
    if (flags & IS_OPEN)
        note_progress(db, report, at);
    if (flags & IS_GATHERING && strcmp(json_text_at(report, "state"), "playing") == 0)
        note_start(db, report);
    if (flags & HAS_REMOVED)
        list_removed(db, report, removals);
    return flags & IS_OPEN;
}

/* Nobody could come to a table that never opened, so nobody there is absent. */
static void count_all_as_come(struct db *db, const json_t *report) {
    db_run(db,
           "UPDATE event_tables AS t SET places = NULL, came = (SELECT json_group_array(player)"
           " FROM event_seats s WHERE (s.event, s.round, s.number) = (t.event, t.round, t.number))"
           " WHERE room = ?",
           AS_FIELD(report, "room"));
}

/* A hub that finds a table lost knows of nobody who came to it. */
static void end_void_table(struct db *db, const json_t *report, int64_t at) {
    if (!db_number(db, "SELECT 1" OPEN_TABLE, AS_FIELD(report, "room")))
        return;
    if (json_array_size(json_object_get(report, "came")))
        note_progress(db, report, at);
    else if (json_object_get(report, "why") && !json_object_get(report, "came"))
        count_all_as_come(db, report);
    json_t *table = find_open_table(db, json_text_at(report, "room"));
    if (json_object_get(report, "why"))
        db_run(db, "UPDATE event_seats SET void = ?" AT_TABLE, AS_FIELD(report, "why"),
               TABLE_KEY(table));
    end_table_and_save(db, table, NULL, at);
    json_decref(table);
}

static json_t *report_tables(const struct operation_context *context, const json_t *arguments) {
    const json_t *reports = json_object_get(arguments, "tables");
    int64_t at = json_int_at(arguments, "at");
    json_t *closures = json_array(), *removals = json_array();
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        if (json_bool_at(report, "void"))
            end_void_table(context->db, report, at);
        if (!follow_report(context->db, report, at, removals))
            json_array_append_new(closures, json_string(json_text_at(report, "room")));
    }
    return json_pack("{so so}", "close", closures, "remove", removals);
}

/* A time beyond the longest wait was stamped by a clock that was ahead. */
static json_t *poll_events(const struct operation_context *context, const json_t *arguments) {
    return db_row(
        context->db,
        "SELECT (SELECT json_group_object(code, version) FROM json_each(?1)"
        "  CROSS JOIN events ON code = value) AS 'versions*',"
        " (SELECT json_group_array(json_object('code', code, 'round', round + 1)) FROM (SELECT "
        "code,"
        "  round FROM events WHERE next_at <= ?2 ORDER BY next_at LIMIT ?3)) AS 'due*',"
        " (SELECT min(at) FROM (SELECT min(next_at) AS at FROM events WHERE next_at > ?2"
        "  UNION ALL SELECT min(starts_at) FROM event_tables INDEXED BY open_tables"
        "  WHERE state != 'over' AND starts_at > ?2)) AS next_due_at,"
        " (SELECT json_group_array(room) FROM (SELECT room FROM event_tables INDEXED BY open_tables"
        "  WHERE state != 'over' AND starts_at NOT BETWEEN ?2 + 1 AND ?2 + 3600000"
        "  AND abs(?2 - reported_at) >= ?4 ORDER BY reported_at LIMIT ?5)) AS 'overdue_tables*'",
        AS_FIELD(arguments, "watched"), AS_FIELD(arguments, "at"), AS_INT(DUE_AT_ONCE),
        AS_INT(SILENCE_MS), AS_INT(OVERDUE_AT_ONCE));
}

const struct operation event_table_operations[] = {
    {"report_tables", OPERATION_WRITE, report_tables},
    {"end_event_table", OPERATION_WRITE, end_event_table},
    {"poll_events", OPERATION_QUERY, poll_events},
    {0},
};
