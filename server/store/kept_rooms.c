#include "store/kept_rooms.h"

#include "base/calendar.h"
#include "store/room_visits.h"
#include "store/saved_rooms.h"
#include "store/trusted_time.h"

enum {
    MAX_KEPT_ROOMS = 10,
    KEPT_DAYS = 180,
    EVENING_MS = 12 * 60 * 60 * 1000,
    CLOSED_ROW_DAYS = 2 * ROOM_REST_DAYS,
    /* A room in play reports every hour, so one that is silent for longer was lost. */
    CONTEST_TRUSTED_MS = 2 * 60 * 60 * 1000
};

/* {code}, with `keeper`, `stale` and `evening_over` if it is kept, or `closed`. An evening goes by
 * the plain clock: a server that runs only on Fridays would not trust it in time. */
static json_t *find_kept_room(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    int64_t week_ago = trusted_time_at(db, json_int_at(arguments, "at")) - ROOM_REST_DAYS * DAY_MS;
    json_t *kept = db_row(db,
                          "SELECT code, p.id AS 'keeper.id', p.name AS 'keeper.name',"
                          " p.guest AS 'keeper.guest?', p.program AS 'keeper.program!',"
                          " visited_at < ?2 AS 'stale?',"
                          " visited_at < ?3 AS 'evening_over?'"
                          " FROM kept_rooms CROSS JOIN players p ON p.id = owner WHERE code = ?1",
                          AS_FIELD(arguments, "code"), AS_INT(week_ago),
                          AS_INT(json_int_at(arguments, "at") - EVENING_MS));
    return kept ? kept
                : db_row(db,
                         "SELECT ?1 AS code,"
                         " EXISTS (SELECT 1 FROM kept_rooms WHERE code = ?1) AS 'closed?'",
                         AS_FIELD(arguments, "code"));
}

static json_t *check_may_keep(struct db *db, const json_t *arguments) {
    const char *field = json_bool_at(arguments, "handover") ? "player" : "keep";
    if (!db_number(db, "SELECT 1 FROM players WHERE id = ? AND NOT guest",
                   AS_FIELD(arguments, "player")))
        return operation_refusal("account_needed", field, "only an account can keep a room");
    if (db_number(db, "SELECT count(*) FROM kept_rooms WHERE owner = ? AND code != ?",
                  AS_FIELD(arguments, "player"), AS_FIELD(arguments, "code")) < MAX_KEPT_ROOMS)
        return NULL;
    json_t *refusal = operation_refusal("too_many_kept_rooms", field,
                                        "that account keeps as many rooms as one may");
    json_object_set_new(json_object_get(refusal, "error"), "limit", json_integer(MAX_KEPT_ROOMS));
    return refusal;
}

/* A handover does not bring back a room that was closed meanwhile. */
static json_t *keep_room(const struct operation_context *context, const json_t *arguments) {
    json_t *refusal = check_may_keep(context->db, arguments);
    if (refusal)
        return refusal;
    bool handover = json_bool_at(arguments, "handover");
    if (handover)
        db_run(context->db, "UPDATE kept_rooms SET owner = ? WHERE code = ? AND owner NOTNULL",
               AS_FIELD(arguments, "player"), AS_FIELD(arguments, "code"));
    else
        db_run(context->db,
               "REPLACE INTO kept_rooms (code, owner, game, visited_at) VALUES (?, ?, ?, ?)",
               AS_FIELD(arguments, "code"), AS_FIELD(arguments, "player"),
               AS_FIELD(arguments, "game"), AS_FIELD(arguments, "at"));
    json_t *answer = find_kept_room(context, arguments);
    json_object_set_new(answer, "new", json_boolean(!handover));
    return answer;
}

static json_t *describe_kept_room(const struct operation_context *context,
                                  const json_t *arguments) {
    db_run(context->db,
           "UPDATE kept_rooms SET title = ?2, game = ?3, private = ?4, contested = ?5,"
           " visited_at = iif(?6, max(visited_at, ?7), visited_at)"
           " WHERE code = ?1 AND owner NOTNULL",
           AS_FIELD(arguments, "code"), AS_FIELD(arguments, "title"), AS_FIELD(arguments, "game"),
           AS_INT(json_bool_at(arguments, "private")), AS_INT(json_bool_at(arguments, "contested")),
           AS_INT(json_bool_at(arguments, "attended")), AS_FIELD(arguments, "at"));
    return find_kept_room(context, arguments);
}

static void release(struct db *db, const char *code) {
    db_run(db, "DELETE FROM kept_rooms WHERE code = ? AND owner NOTNULL", AS_TEXT(code));
    room_visits_forget_room(db, code);
    db_run(db, "UPDATE rooms SET resting = ? WHERE code = ? AND resting", AS_INT(ROOM_RESTS_A_WEEK),
           AS_TEXT(code));
}

static json_t *release_kept_room(const struct operation_context *context, const json_t *arguments) {
    release(context->db, json_text_at(arguments, "code"));
    return find_kept_room(context, arguments);
}

void kept_rooms_release_all(struct db *db, const char *player) {
    json_t *rooms = db_rows(db, "SELECT code FROM kept_rooms WHERE owner = ?", AS_TEXT(player));
    for (size_t i = 0; i < json_array_size(rooms); i++)
        release(db, json_text_at(json_array_get(rooms, i), "code"));
    json_decref(rooms);
}

/* A room in memory still writes to its journal, and is deleted by its hub. */
static void close_room(const struct operation_context *context, const char *code, int64_t at) {
    db_run(context->db, "REPLACE INTO kept_rooms (code, visited_at) VALUES (?, ?)", AS_TEXT(code),
           AS_INT(at));
    room_visits_forget_room(context->db, code);
    if (db_number(context->db, "SELECT resting FROM rooms WHERE code = ?", AS_TEXT(code)))
        saved_rooms_delete(context, code);
}

/* With `player`, it is the owner who asks, and may not get out of a match that way. */
static json_t *close_kept_room(const struct operation_context *context, const json_t *arguments) {
    int64_t at = json_int_at(arguments, "at");
    json_t *room = db_row(context->db,
                          "SELECT ?2 NOTNULL AND contested AND visited_at > ?3 AS 'contested?'"
                          " FROM kept_rooms WHERE code = ?1 AND owner = ifnull(?2, owner)",
                          AS_FIELD(arguments, "code"), AS_FIELD(arguments, "player"),
                          AS_INT(at - CONTEST_TRUSTED_MS));
    if (!room)
        return operation_refusal("no_such_room", NULL, "you keep no room of that code");
    bool contested = json_bool_at(room, "contested");
    json_decref(room);
    if (contested)
        return operation_refusal("match_in_play", NULL,
                                 "a rated match, or one among strangers, must end first");
    close_room(context, json_text_at(arguments, "code"), at);
    return NULL;
}

json_t *kept_rooms_list(struct db *db, const char *player) {
    return db_rows(db,
                   "SELECT code, ifnull(title, p.name) AS title, game,"
                   " private AS 'private?', visited_at, visited_at + ?2 AS expires_at"
                   " FROM kept_rooms CROSS JOIN players p ON p.id = owner"
                   " WHERE owner = ?1 ORDER BY visited_at DESC, code DESC",
                   AS_TEXT(player), AS_INT(KEPT_DAYS * DAY_MS));
}

static json_t *list_kept_rooms(const struct operation_context *context, const json_t *arguments) {
    const char *player = json_text_at(arguments, "player");
    return json_pack("{so si so}", "rooms", kept_rooms_list(context->db, player), "limit",
                     MAX_KEPT_ROOMS, "visited", room_visits_list(context->db, player));
}

/* By code, which no visit changes between two pages. */
static json_t *list_all_kept_rooms(const struct operation_context *context,
                                   const json_t *arguments) {
    size_t limit = (size_t)json_int_at(arguments, "limit");
    json_t *rooms =
        db_rows(context->db,
                "SELECT " OWNED_ROOM_COLUMNS " FROM kept_rooms CROSS JOIN players p ON p.id = owner"
                " WHERE code > ifnull(?1, '') ORDER BY code LIMIT ?2 + 1",
                AS_FIELD(arguments, "cursor"), AS_FIELD(arguments, "limit"));
    bool has_more = json_array_remove(rooms, limit) == 0;
    return json_pack("{so ss?}", "rooms", rooms, "next",
                     has_more ? json_text_at(json_array_get(rooms, limit - 1), "code") : NULL);
}

void kept_rooms_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    struct db *db = context->db;
    if (slice->left > 0)
        slice->left -= db_run(db,
                              "DELETE FROM kept_rooms WHERE code IN (SELECT code FROM kept_rooms"
                              " WHERE owner ISNULL AND visited_at < ? ORDER BY visited_at LIMIT ?)",
                              AS_INT(now - CLOSED_ROW_DAYS * DAY_MS), AS_INT(slice->left));
    if (slice->left <= 0)
        return;
    json_t *rooms = db_rows(
        db, "SELECT code FROM kept_rooms WHERE visited_at < ? ORDER BY visited_at, code LIMIT ?",
        AS_INT(now - KEPT_DAYS * DAY_MS), AS_INT(slice->left));
    for (size_t i = 0; i < json_array_size(rooms); i++, slice->left--)
        close_room(context, json_text_at(json_array_get(rooms, i), "code"), now);
    json_decref(rooms);
}

const struct operation kept_room_operations[] = {
    {"keep_room", OPERATION_WRITE, keep_room},
    {"describe_kept_room", OPERATION_WRITE, describe_kept_room},
    {"release_kept_room", OPERATION_WRITE, release_kept_room},
    {"close_kept_room", OPERATION_WRITE, close_kept_room},
    {"find_kept_room", OPERATION_QUERY, find_kept_room},
    {"list_kept_rooms", OPERATION_QUERY, list_kept_rooms},
    {"list_all_kept_rooms", OPERATION_QUERY, list_all_kept_rooms},
    {0},
};
