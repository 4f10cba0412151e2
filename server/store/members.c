#include "store/members.h"

#include "store/admin_acts.h"
#include "store/name_looks.h"
#include "store/page_cursor.h"
#include "store/players.h"

void members_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    (void)slice;
    admin_acts_prune(context->db, now);
}

/* Where `row` has an id under `key`, puts that player in its place. */
static void describe_player(struct db *db, json_t *row, const char *key) {
    const char *id = json_text_at(row, key);
    json_object_set_new(row, key, id[0] ? players_describe(db, id) : json_null());
}

/* Of a search for ?1 among the players of kind ?2. */
#define IS_FOUND                                                                                   \
    "(?1 ISNULL OR id = ?1 OR instr(name_key, ?1)) AND CASE ?2 WHEN 'all' THEN 1"                  \
    " WHEN 'banned' THEN banned WHEN 'admins' THEN role = 'admin' AND NOT banned"                  \
    " ELSE guest = (?2 = 'guests') AND NOT banned END"
#define IS_EXACT "ifnull(?1 IN (id, name_key), 0)"

static json_t *cursor_after(const json_t *row) {
    struct page_cursor cursor = {.key = json_int_at(row, "exact"),
                                 .at = json_int_at(row, "seen_at")};
    text_copy(cursor.id, sizeof cursor.id, json_text_at(json_object_get(row, "player"), "id"));
    return page_cursor_to_json(&cursor);
}

/* It reads every player, which only an admin can ask for. */
static json_t *search_players(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    struct page_cursor cursor = {.key = INT64_MAX};
    const char *given = json_text_at(arguments, "cursor");
    if (given[0] && !page_cursor_read(given, &cursor))
        return page_cursor_refusal();
    size_t limit = (size_t)json_int_at(arguments, "limit");
    json_t *key = players_key(json_text_at(arguments, "search"));
    json_t *players =
        db_rows(db,
                "SELECT " PLAYER_COLUMNS ", role, banned AS 'banned?', created_at, seen_at,"
                " sign_on, password_hash NOTNULL AS 'has_password?',"
                " invited_by NOTNULL AS 'invited?', invited_by, " IS_EXACT " AS exact"
                " FROM players p WHERE " IS_FOUND " AND (exact, seen_at, id) < (?3, ?4, ?5)"
                " ORDER BY exact DESC, seen_at DESC, id DESC LIMIT ?6 + 1",
                AS_JSON(key), AS_FIELD(arguments, "show"), AS_INT(cursor.key), AS_INT(cursor.at),
                AS_TEXT(cursor.id), AS_FIELD(arguments, "limit"));
    json_int_t total = db_number(db, "SELECT count(*) FROM players WHERE " IS_FOUND, AS_JSON(key),
                                 AS_FIELD(arguments, "show"));
    json_decref(key);
    bool more = json_array_remove(players, limit) == 0;
    json_t *next = more ? cursor_after(json_array_get(players, limit - 1)) : NULL;
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_object_del(json_array_get(players, i), "exact");
        describe_player(db, json_array_get(players, i), "invited_by");
    }
    return json_pack("{so sb so? sI}", "players", players, "more", more, "next", next, "total",
                     total);
}

static json_t *no_such_player(void) {
    return operation_refusal("no_such_player", NULL, "no player has that id");
}

static json_t *find_member(const struct operation_context *context, const json_t *arguments) {
    json_t *found = db_row(context->db,
                           "SELECT " PLAYER_COLUMNS ", password_hash NOTNULL AS 'has_password?'"
                           " FROM players p WHERE id = ?",
                           AS_FIELD(arguments, "player"));
    return found ? found : no_such_player();
}

/* The old name is given up first, so that it is not in the way of a new spelling of itself. No name
 * has a control character, and a refusal undoes this. */
static void give_up_name(struct db *db, const char *id, const char *name) {
    name_looks_remove(db, id, name);
    db_run(db, "UPDATE players SET name_key = char(1) WHERE id = ?", AS_TEXT(id));
}

static json_t *rename_player(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const json_t *player = json_object_get(arguments, "player");
    const char *id = json_text_at(player, "id"), *name = json_text_at(player, "name");
    json_t *old =
        db_row(db, "SELECT name, guest AS 'guest?' FROM players WHERE id = ?", AS_TEXT(id));
    if (!old)
        return no_such_player();
    bool is_guest = json_bool_at(old, "guest");
    give_up_name(db, id, json_text_at(old, "name"));
    json_decref(old);
    json_t *refusal = players_refuse_account_name(db, arguments);
    if (refusal)
        return refusal;
    json_t *key = players_key(name);
    db_run(db, "UPDATE players SET name = ?, name_key = ?, renamed = 1 WHERE id = ?", AS_TEXT(name),
           AS_JSON(key), AS_TEXT(id));
    json_decref(key);
    if (!is_guest)
        name_looks_add(db, id, name);
    players_update_entries(db, id);
    return players_describe(db, id);
}

/* Newest first. */
static json_t *list_admin_acts(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    size_t limit = (size_t)json_int_at(arguments, "limit");
    json_t *acts =
        db_rows(db,
                "SELECT id, at, kind, admin, player, subject, old_name, new_name, note"
                " FROM admin_acts WHERE id < ifnull(?1, 0x7FFFFFFFFFFFFFFF) ORDER BY id DESC"
                " LIMIT ?2 + 1",
                AS_FIELD(arguments, "before"), AS_FIELD(arguments, "limit"));
    json_t *next = NULL;
    if (json_array_remove(acts, limit) == 0)
        next = json_sprintf("%" JSON_INTEGER_FORMAT,
                            (json_int_t)json_int_at(json_array_get(acts, limit - 1), "id"));
    for (size_t i = 0; i < json_array_size(acts); i++) {
        describe_player(db, json_array_get(acts, i), "admin");
        describe_player(db, json_array_get(acts, i), "player");
    }
    return json_pack("{so so?}", "acts", acts, "next", next);
}

const struct operation member_operations[] = {
    {"search_players", OPERATION_QUERY, search_players},
    {"find_member", OPERATION_QUERY, find_member},
    {"rename_player", OPERATION_WRITE, rename_player},
    {"list_admin_acts", OPERATION_QUERY, list_admin_acts},
    {0},
};
