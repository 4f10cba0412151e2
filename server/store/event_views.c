/* What the `event` message holds, written out on the reader's thread: one part for every watcher,
 * and one for each player. Neither grows with the crowd. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "base/payer.h"
#include "store/event_standings.h"

#include <stdlib.h>

enum { LEADERS = 10, TABLES_TO_WATCH = 6, NAMES_A_TABLE = 3, STATE_SIZE = 16 };

struct table {
    char room[EVENT_CODE_SIZE], state[STATE_SIZE];
};

struct sources {
    struct event event;
    struct event_standings standings;
    struct table *tables; /* Of the round in play or just played, by number; the first is unused. */
};

static struct table *read_tables(struct db *db, const struct event *event) {
    struct table *tables = alloc_zeroed((size_t)event->tables + 1, sizeof *tables);
    sqlite3_stmt *row = db_start(db,
                                 "SELECT number, room, state FROM event_tables"
                                 " WHERE event = ? AND round = ? AND number BETWEEN 1 AND ?",
                                 AS_TEXT(event->code), AS_INT(event->round), AS_INT(event->tables));
    while (db_next(db, row)) {
        struct table *table = &tables[sqlite3_column_int(row, 0)];
        event_copy_column(row, 1, table->room, sizeof table->room);
        event_copy_column(row, 2, table->state, sizeof table->state);
    }
    return tables;
}

static void write_unless(struct buffer *out, const char *key, int64_t value, int64_t none) {
    if (value == none)
        json_write_null(out, key);
    else
        json_write_int(out, key, value);
}

/* Before the first round all rank equal, in order of arrival, and the newest are of most interest.
 */
static void write_leaders(struct buffer *out, const struct sources *sources) {
    const struct event_standings *standings = &sources->standings;
    json_write_array(out, "leaders");
    for (int i = 0; i < standings->listed && i < LEADERS; i++) {
        const struct event_standing *row =
            &standings->rows[sources->event.round > 0 ? i : standings->listed - 1 - i];
        json_write_object(out, NULL);
        json_write_int(out, "rank", row->rank);
        event_write_player(out, "player", row);
        json_write_int(out, "points", row->points);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_table_to_watch(struct buffer *out, const struct sources *sources, int number) {
    const struct event_standings *standings = &sources->standings;
    json_write_object(out, NULL);
    json_write_text(out, "room", sources->tables[number].room);
    json_write_int(out, "number", number);
    json_write_array(out, "names");
    int programs[NAMES_A_TABLE], program_count = 0;
    for (int i = 0, named = 0; i < standings->listed && named < NAMES_A_TABLE; i++) {
        const struct event_standing *row = &standings->rows[i];
        if (row->seat && row->seat->table == number) {
            json_write_text(out, NULL, row->player.name);
            if (row->player.program)
                programs[program_count++] = named;
            named++;
        }
    }
    json_end_array(out);
    if (program_count) {
        json_write_array(out, "programs");
        for (int i = 0; i < program_count; i++)
            json_write_int(out, NULL, programs[i]);
        json_end_array(out);
    }
    json_end_object(out);
}

static void write_tables_to_watch(struct buffer *out, const struct sources *sources) {
    json_write_array(out, "watch");
    for (int number = 1, count = 0; number <= sources->event.tables && count < TABLES_TO_WATCH;
         number++) {
        if (strcmp(sources->tables[number].state, "playing") == 0) {
            write_table_to_watch(out, sources, number);
            count++;
        }
    }
    json_end_array(out);
}

/* Ends a part, of which the first `stage_length` bytes are what cannot wait. */
static json_t *pack_part(struct buffer *out, size_t stage_length) {
    json_t *part = json_pack("{so sI}", "text", json_stringn_nocheck(out->data, out->length),
                             "contents", (json_int_t)payer_key(buffer_text(out)));
    out->length = stage_length;
    json_object_set_new(part, "stage", json_integer((json_int_t)payer_key(buffer_text(out))));
    buffer_free(out);
    return part;
}

/* Its text is fields, without their object. */
static json_t *shared_part(struct db *db, const struct sources *sources) {
    const struct event *event = &sources->event;
    struct buffer out = {0};
    json_write_text(&out, "phase", event_phase_name(event->phase));
    json_write_int(&out, "round", event->round);
    event_write_organiser(db, &out, event);
    write_unless(&out, "next_at", event->next_at, EVENT_UNSET);
    size_t stage_length = out.length;
    json_write_text(&out, "title", event->title);
    write_unless(&out, "starts_at", event->starts_at, EVENT_UNSET);
    write_unless(&out, "pause_s", event->pause_s, EVENT_UNSET);
    json_write_array(&out, "rounds");
    db_write_rows(db, &out,
                  "SELECT game, public_options AS 'options*', max_seats = 1 AS 'solo?', limit_s"
                  " FROM event_rounds WHERE event = ? ORDER BY number",
                  AS_TEXT(event->code));
    json_end_array(&out);
    json_write_int(&out, "players", sources->standings.listed);
    json_write_int(&out, "tables", event->tables);
    json_write_int(&out, "tables_over", event->tables_over);
    write_leaders(&out, sources);
    write_tables_to_watch(&out, sources);
    return pack_part(&out, stage_length);
}

/* `table` may be NULL. */
static void write_own_table(struct buffer *out, const struct table *table,
                            const struct event_seat *seat) {
    if (!table) {
        json_write_null(out, "table");
        return;
    }
    json_write_object(out, "table");
    json_write_text(out, "room", table->room);
    json_write_int(out, "number", seat->table);
    json_write_text(out, "state", table->state);
    json_end_object(out);
}

static void write_last_result(struct buffer *out, const struct event_seat *seat, int round) {
    if (!seat || !seat->finished) {
        json_write_null(out, "last");
        return;
    }
    json_write_object(out, "last");
    json_write_int(out, "round", round);
    json_write_int(out, "rank", seat->rank);
    json_write_int(out, "points", seat->points);
    json_write_bool(out, "absent", seat->absent);
    if (seat->why_void[0])
        json_write_text(out, "void", seat->why_void);
    json_end_object(out);
}

static json_t *own_part(const struct sources *sources, const struct event_standing *row) {
    const struct table *table =
        row->seat && !row->removed ? &sources->tables[row->seat->table] : NULL;
    struct buffer out = {0};
    json_write_object(&out, NULL);
    json_write_bool(&out, "away", row->away);
    json_write_bool(&out, "removed", row->removed);
    write_own_table(&out, table, row->seat);
    size_t stage_length = out.length;
    write_unless(&out, "rank", row->rank, 0);
    json_write_int(&out, "points", row->points);
    write_unless(&out, "previous_rank", row->previous_rank, 0);
    write_last_result(&out, row->seat, sources->event.round);
    json_end_object(&out);
    json_t *part = pack_part(&out, stage_length);
    if (table && !row->seat->finished)
        json_object_set_new(part, "at_table", json_true());
    return part;
}

static json_t *event_views(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    struct sources sources;
    if (!event_read(db, json_text_at(arguments, "code"), &sources.event))
        return event_refuse_unknown();
    sources.standings = event_standings_read(db, &sources.event);
    sources.tables = read_tables(db, &sources.event);
    json_t *view = shared_part(db, &sources), *players = json_object();
    for (int i = 0; i < sources.standings.count; i++) {
        const struct event_standing *row = &sources.standings.rows[i];
        json_object_set_new(players, row->player.id, own_part(&sources, row));
    }
    json_object_set_new(view, "players", players);
    json_object_set_new(view, "version", json_integer(sources.event.version));
    free(sources.tables);
    event_standings_free(&sources.standings);
    return view;
}

static json_t *knock_at_event(const struct operation_context *context, const json_t *arguments) {
    json_t *event = db_row(context->db,
                           "SELECT code, version, organiser = ?2 OR EXISTS (SELECT 1"
                           " FROM event_players WHERE event = code AND player = ?2)"
                           " AS 'takes_part?' FROM events WHERE code = ?1",
                           AS_FIELD(arguments, "code"), AS_FIELD(arguments, "player"));
    return event ? event : event_refuse_unknown();
}

const struct operation event_view_operations[] = {
    {"event_views", OPERATION_QUERY, event_views},
    {"knock_at_event", OPERATION_QUERY, knock_at_event},
    {0},
};
