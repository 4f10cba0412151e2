#include "store/saved_rooms.h"

#include "base/calendar.h"
#include "base/log.h"

void saved_rooms_drop_leftovers(struct db *db) {
    db_run(db, "DELETE FROM rooms WHERE state IS NULL", NO_VALUES);
    db_run(db,
           "DELETE FROM journal_parts"
           " WHERE match NOT IN (SELECT match FROM rooms WHERE match IS NOT NULL)"
           " AND match NOT IN (SELECT match FROM unpacked_replays)"
           " AND match NOT IN (SELECT match FROM dropped_journals)",
           NO_VALUES);
}

void saved_rooms_rest_all(struct db *db) {
    db_run(
        db,
        "UPDATE rooms SET saved_at = unixepoch() * 1000, resting ="
        " iif(code IN (SELECT code FROM kept_rooms WHERE owner NOTNULL), ?, ?) WHERE NOT resting",
        AS_INT(ROOM_RESTS_WHILE_KEPT), AS_INT(ROOM_RESTS_A_WEEK));
}

static json_t *read_room(const struct operation_context *context, const char *code) {
    json_t *room =
        db_row(context->db, "SELECT code, state, match FROM rooms WHERE code = ? AND state NOTNULL",
               AS_TEXT(code));
    if (!room)
        return NULL;
    struct buffer journal = {0};
    journal_log_read(context->journals, json_text_at(room, "match"), &journal);
    json_object_set_new(room, "journal",
                        journal.length ? json_stringn_nocheck(journal.data, journal.length)
                                       : json_null());
    buffer_free(&journal);
    return room;
}

void saved_rooms_each_live(const struct operation_context *context,
                           void (*visit)(void *context, const json_t *stored),
                           void *visit_context) {
    json_t *codes = db_rows(context->db, "SELECT code FROM rooms WHERE NOT resting", NO_VALUES);
    for (size_t i = 0; i < json_array_size(codes); i++) {
        json_t *room = read_room(context, json_text_at(json_array_get(codes, i), "code"));
        if (db_failed(context->db))
            log_error("a room cannot be read: %s", db_error_message(context->db));
        else if (room)
            visit(visit_context, room);
        db_forget_error(context->db);
        json_decref(room);
    }
    json_decref(codes);
}

static json_t *claim_room(const struct operation_context *context, const json_t *arguments) {
    if (db_run(context->db,
               "INSERT INTO rooms (code, saved_at) VALUES (?, ?) ON CONFLICT DO NOTHING",
               AS_FIELD(arguments, "code"), AS_FIELD(arguments, "at")))
        return NULL;
    return operation_refusal("code_taken", NULL, "another room has that code");
}

static void drop_journal_unless(const struct operation_context *context, json_t *room,
                                const char *kept_match) {
    const char *match = json_text_at(room, "match");
    if (match[0] && strcmp(match, kept_match) != 0 && !db_failed(context->db))
        journal_log_drop(context->journals, match);
    json_decref(room);
}

/* A room that says when it expires is stamped so that its rest ends then. */
static int64_t stamp_of(struct db *db, const json_t *arguments) {
    int64_t expires_at = json_bool_at(arguments, "resting")
                             ? db_number(db, "SELECT ?1 ->> 'expires_at' WHERE json_valid(?1)",
                                         AS_FIELD(arguments, "state"))
                             : 0;
    return expires_at ? expires_at - ROOM_REST_DAYS * DAY_MS : json_int_at(arguments, "at");
}

static enum room_rest rest_of(struct db *db, const json_t *arguments) {
    if (!json_bool_at(arguments, "resting"))
        return ROOM_IS_LIVE;
    return db_number(db, "SELECT owner NOTNULL FROM kept_rooms WHERE code = ?",
                     AS_FIELD(arguments, "code"))
               ? ROOM_RESTS_WHILE_KEPT
               : ROOM_RESTS_A_WEEK;
}

static json_t *save_room(const struct operation_context *context, const json_t *arguments) {
    json_t *before =
        db_row(context->db, "SELECT match FROM rooms WHERE code = ?", AS_FIELD(arguments, "code"));
    db_run(context->db,
           "INSERT INTO rooms (code, match, resting, saved_at, state) VALUES (?1, ?2, ?3, ?4, ?5)"
           " ON CONFLICT DO UPDATE SET match = ?2, resting = ?3, saved_at = ?4, state = ?5",
           AS_FIELD(arguments, "code"), AS_FIELD(arguments, "match"),
           AS_INT(rest_of(context->db, arguments)), AS_INT(stamp_of(context->db, arguments)),
           AS_FIELD(arguments, "state"));
    drop_journal_unless(context, before, json_text_at(arguments, "match"));
    return NULL;
}

static json_t *load_room(const struct operation_context *context, const json_t *arguments) {
    json_t *room = read_room(context, json_text_at(arguments, "code"));
    return room ? room : operation_refusal("no_such_room", "room", "no room has that code");
}

/* A room outstays its time until the next pruning, but does not wake after `expires_at`. */
static json_t *knock_at_room(const struct operation_context *context, const json_t *arguments) {
    json_t *room = db_row(context->db,
                          "SELECT instr(state ->> 'kicked', json_quote(?2)) AS kicked FROM rooms"
                          " WHERE code = ?1 AND instr(state, json_quote(?2)) AND json_valid(state)"
                          " AND coalesce(state ->> 'expires_at' > ?3, true)",
                          AS_FIELD(arguments, "code"), AS_FIELD(arguments, "player"),
                          AS_FIELD(arguments, "at"));
    if (!room)
        return operation_refusal("no_such_room", "room", "you were in no room of that code");
    bool kicked = json_int_at(room, "kicked") > 0;
    json_decref(room);
    return kicked ? operation_refusal("kicked", "room", "the host removed you from this room")
                  : json_object();
}

void saved_rooms_delete(const struct operation_context *context, const char *code) {
    json_t *room =
        db_row(context->db, "DELETE FROM rooms WHERE code = ? RETURNING match", AS_TEXT(code));
    drop_journal_unless(context, room, "");
}

static json_t *delete_room(const struct operation_context *context, const json_t *arguments) {
    saved_rooms_delete(context, json_text_at(arguments, "code"));
    return NULL;
}

const struct operation room_operations[] = {
    {"claim_room", OPERATION_WRITE, claim_room},
    {"save_room", OPERATION_WRITE, save_room},
    {"load_room", OPERATION_WRITE, load_room},
    {"knock_at_room", OPERATION_QUERY, knock_at_room},
    {"delete_room", OPERATION_WRITE, delete_room},
    {0},
};
