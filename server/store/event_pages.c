/* One event as the API gives it, written out as text on the reader's thread. */
#include "base/json_write.h"
#include "store/csv.h"
#include "store/deleted_players.h"
#include "store/event_standings.h"

#include <stdlib.h>

static void write_unless(struct buffer *out, const char *key, int64_t value, int64_t none) {
    if (value == none)
        json_write_null(out, key);
    else
        json_write_int(out, key, value);
}

static void write_results(struct buffer *out, const struct event_seat *seat,
                          const struct event_seat *end) {
    json_write_array(out, "results");
    for (; seat < end; seat++) {
        json_write_object(out, NULL);
        json_write_text(out, "player", seat->player);
        json_write_int(out, "rank", seat->rank);
        json_write_int(out, "points", seat->points);
        json_write_bool(out, "absent", seat->absent);
        write_unless(out, "score", seat->has_score ? seat->score : INT64_MIN, INT64_MIN);
        json_write_bool(out, "won", seat->won);
        json_end_object(out);
    }
    json_end_array(out);
}

static const char *text_of(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

/* Once a table is over, its seats have the last word. */
static void write_comers(struct buffer *out, const char *reported, const struct event_seat *seat,
                         const struct event_seat *end) {
    if (reported) {
        json_write_raw(out, "came", reported, strlen(reported));
        return;
    }
    json_write_array(out, "came");
    for (; seat < end; seat++)
        if (seat->finished && !seat->absent)
            json_write_text(out, NULL, seat->player);
    json_end_array(out);
}

static void write_table(struct buffer *out, sqlite3_stmt *row, const struct event_seat *first,
                        const struct event_seat *end) {
    const char *progress = text_of(row, 5);
    json_write_object(out, NULL);
    json_write_text(out, "room", text_of(row, 1));
    json_write_int(out, "number", sqlite3_column_int(row, 0));
    json_write_array(out, "players");
    for (const struct event_seat *seat = first; seat < end; seat++)
        json_write_text(out, NULL, seat->player);
    json_end_array(out);
    json_write_int(out, "bots", sqlite3_column_int(row, 2));
    json_write_text(out, "state", text_of(row, 3));
    write_comers(out, text_of(row, 6), first, end);
    write_unless(out, "starts_at", sqlite3_column_int64(row, 7), 0);
    write_unless(out, "ends_at", sqlite3_column_int64(row, 8), 0);
    json_write_text(out, "match", text_of(row, 4));
    json_write_raw(out, "progress", progress, strlen(progress));
    if (first < end && first->why_void[0])
        json_write_text(out, "void", first->why_void);
    if (first < end && first->finished)
        write_results(out, first, end);
    else
        json_write_null(out, "results");
    json_end_object(out);
}

/* A deleted player's solo match goes with them. */
static void write_tables(struct db *db, struct buffer *out, const char *code, int round,
                         const struct event_seats *seats) {
    const struct event_seat *next = seats->seats, *last = next + seats->count;
    sqlite3_stmt *row = db_start(
        db,
        "SELECT number, room, bots, state, (SELECT id FROM matches m WHERE id = t.match"
        " AND (NOT EXISTS (SELECT 1 FROM deleted_players) OR " MATCH_IS_VISIBLE ")),"
        " ifnull(progress, 'null'), nullif(came, 'null'), iif(state = 'gathering', starts_at, 0),"
        " iif(state = 'playing', ends_at, 0)"
        " FROM event_tables t WHERE event = ? AND round = ? ORDER BY number",
        AS_TEXT(code), AS_INT(round));
    json_write_array(out, "tables");
    while (db_next(db, row)) {
        const struct event_seat *first = next;
        while (next < last && next->table == sqlite3_column_int(row, 0))
            next++;
        write_table(out, row, first, next);
    }
    json_end_array(out);
}

static void write_standing(struct buffer *out, const struct event_standing *row, int rounds) {
    json_write_object(out, NULL);
    json_write_int(out, "rank", row->rank);
    event_write_player(out, "player", row);
    json_write_int(out, "points", row->points);
    write_unless(out, "previous_rank", row->previous_rank, 0);
    json_write_array(out, "scores");
    for (int round = 0; round < rounds; round++)
        write_unless(out, NULL, row->scores[round], NO_SCORE);
    json_end_array(out);
    json_write_bool(out, "away", row->away);
    json_end_object(out);
}

static void write_removed(struct buffer *out, const struct event_standings *standings) {
    json_write_array(out, "removed");
    for (int i = standings->listed; i < standings->count; i++)
        if (standings->rows[i].removed && !standings->rows[i].deleted)
            event_write_player(out, NULL, &standings->rows[i]);
    json_end_array(out);
}

static void write_plan(struct db *db, struct buffer *out, const struct event *event) {
    json_write_text(out, "code", event->code);
    json_write_text(out, "title", event->title);
    json_write_text(out, "phase", event_phase_name(event->phase));
    json_write_int(out, "round", event->round);
    event_write_organiser(db, out, event);
    write_unless(out, "starts_at", event->starts_at, EVENT_UNSET);
    write_unless(out, "pause_s", event->pause_s, EVENT_UNSET);
    json_write_int(out, "wait_s", event->wait_s);
    write_unless(out, "next_at", event->next_at, EVENT_UNSET);
    json_write_int(out, "created_at", event->created_at);
    write_unless(out, "ended_at", event->ended_at, EVENT_UNSET);
    json_write_array(out, "rounds");
    db_write_rows(db, out,
                  "SELECT game, public_options AS 'options*', max_seats = 1 AS 'solo?', limit_s,"
                  " started_at, ended_at FROM event_rounds WHERE event = ? ORDER BY number",
                  AS_TEXT(event->code));
    json_end_array(out);
}

static void write_url(struct buffer *out, const char *home, const char *code) {
    struct buffer url = {0};
    buffer_printf(&url, "%s?event=%s", home, code);
    json_write_text(out, "url", buffer_text(&url));
    buffer_free(&url);
}

static json_t *event_text(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    struct event event;
    if (!event_read(db, json_text_at(arguments, "code"), &event))
        return event_refuse_unknown();
    struct event_standings standings = event_standings_read(db, &event);
    struct buffer out = {0};
    json_write_object(&out, NULL);
    write_plan(db, &out, &event);
    write_url(&out, json_text_at(arguments, "home"), event.code);
    json_write_int(&out, "now", json_int_at(arguments, "at"));
    write_tables(db, &out, event.code, event.round, &standings.seats);
    json_write_array(&out, "standings");
    for (int i = 0; i < standings.listed; i++)
        write_standing(&out, &standings.rows[i], event.round);
    json_end_array(&out);
    if (strcmp(json_text_at(arguments, "player"), event.organiser) == 0)
        write_removed(&out, &standings);
    json_end_object(&out);
    event_standings_free(&standings);
    return operation_text(&out);
}

static json_t *event_round_text(const struct operation_context *context, const json_t *arguments) {
    struct event event;
    if (!event_read(context->db, json_text_at(arguments, "code"), &event))
        return event_refuse_unknown();
    int round = (int)json_int_at(arguments, "round");
    if (round < 1 || round > event.round)
        return operation_refusal("bad_field", "number",
                                 "\"number\" must be that of a round which has begun");
    struct event_seats seats = event_seats_read(context->db, event.code, round);
    struct buffer out = {0};
    json_write_object(&out, NULL);
    write_tables(context->db, &out, event.code, round, &seats);
    json_end_object(&out);
    free(seats.seats);
    return operation_text(&out);
}

static void write_csv_row(struct buffer *out, const struct event_standing *row, int rounds,
                          bool for_spreadsheet) {
    buffer_printf(out, "%d,", row->rank);
    csv_write_text(row->player.name, for_spreadsheet, out);
    buffer_printf(out, ",%s,%d", row->player.guest ? "true" : "false", row->points);
    for (int round = 0; round < rounds; round++) {
        buffer_append_char(out, ',');
        if (row->scores[round] != NO_SCORE)
            buffer_append_int(out, row->scores[round]);
    }
    buffer_append_char(out, ',');
    csv_write_text(row->player.id, for_spreadsheet, out);
}

static bool has_programs(const struct event_standings *standings) {
    for (int i = 0; i < standings->listed; i++)
        if (standings->rows[i].player.program)
            return true;
    return false;
}

static json_t *event_csv(const struct operation_context *context, const json_t *arguments) {
    struct event event;
    if (!event_read(context->db, json_text_at(arguments, "code"), &event))
        return event_refuse_unknown();
    bool for_spreadsheet = json_bool_at(arguments, "spreadsheet");
    struct event_standings standings = event_standings_read(context->db, &event);
    struct buffer out = {0};
    buffer_printf(&out, "%srank,name,guest,points", for_spreadsheet ? CSV_BYTE_ORDER_MARK : "");
    for (int round = 1; round <= event.round; round++)
        buffer_printf(&out, ",round_%d", round);
    bool marks_programs = has_programs(&standings);
    buffer_append_text(&out, marks_programs ? ",id,program\r\n" : ",id\r\n");
    for (int i = 0; i < standings.listed; i++) {
        write_csv_row(&out, &standings.rows[i], event.round, for_spreadsheet);
        if (marks_programs)
            buffer_append_text(&out, standings.rows[i].player.program ? ",true" : ",false");
        buffer_append_text(&out, "\r\n");
    }
    event_standings_free(&standings);
    return operation_text(&out);
}

static json_t *find_event(const struct operation_context *context, const json_t *arguments) {
    struct event event;
    return event_read(context->db, json_text_at(arguments, "code"), &event)
               ? event_brief(&event)
               : event_refuse_unknown();
}

const struct operation event_page_operations[] = {
    {"find_event", OPERATION_QUERY, find_event},
    {"event_text", OPERATION_QUERY, event_text},
    {"event_round_text", OPERATION_QUERY, event_round_text},
    {"event_csv", OPERATION_QUERY, event_csv},
    {0},
};
