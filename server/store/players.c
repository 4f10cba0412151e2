#include "store/players.h"

#include "base/text.h"
#include "store/deleted_players.h"
#include "store/event_upkeep.h"
#include "store/name_looks.h"
#include "store/room_erasures.h"
#include "store/trusted_time.h"
#include "store/usual_addresses.h"

#include <stdlib.h>

enum { MAX_TOKENS_A_PLAYER = 1000 };

json_t *players_key(const char *text) {
    char *folded = text[0] ? text_folded(text) : NULL;
    json_t *key = json_string(folded);
    free(folded);
    return key;
}

bool players_key_is_taken(struct db *db, const json_t *key) {
    return db_number(db,
                     "SELECT 1 FROM players WHERE name_key = ?1 AND guest = 0"
                     " UNION ALL SELECT 1 FROM players WHERE email_key = ?1",
                     AS_JSON(key));
}

json_t *players_name_taken(void) {
    return operation_refusal("name_taken", "name", "an account has that name");
}

json_t *players_bad_token(void) {
    return operation_refusal("bad_token", NULL, "the token is unknown or has expired");
}

#define FOUND_PLAYER                                                                               \
    "SELECT " PLAYER_COLUMNS ", created_at, role, banned AS 'banned?' FROM players p"

json_t *players_find(struct db *db, const char *id_or_name) {
    json_t *key = players_key(id_or_name);
    json_t *found =
        db_row(db,
               FOUND_PLAYER " WHERE id = coalesce("
                            " (SELECT id FROM players WHERE id = ?1),"
                            " (SELECT id FROM players WHERE name_key = ?1 AND guest = 0))",
               AS_JSON(key));
    json_decref(key);
    return found;
}

json_t *players_find_account(struct db *db, const char *name) {
    json_t *key = players_key(name);
    json_t *found = db_row(db, FOUND_PLAYER " WHERE name_key = ? AND guest = 0", AS_JSON(key));
    json_decref(key);
    return found;
}

json_t *players_describe(struct db *db, const char *id) {
    json_t *player =
        db_row(db,
               "SELECT id, name, guest AS 'guest?', program AS 'program!', banned AS 'hidden!'"
               " FROM players WHERE id = ?",
               AS_TEXT(id));
    return player ? player
                  : json_pack("{ss ss sb sb}", "id", id, "name", "?", "guest", 1, "deleted", 1);
}

void players_add_token(struct db *db, const char *player, const char *token_hash, int64_t at) {
    db_run(db,
           "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE player = ?"
           " ORDER BY used_at DESC LIMIT -1 OFFSET ?)",
           AS_TEXT(player), AS_INT(MAX_TOKENS_A_PLAYER - 1));
    db_run(db, "INSERT OR REPLACE INTO tokens (hash, player, used_at) VALUES (?, ?, ?)",
           AS_TEXT(token_hash), AS_TEXT(player), AS_INT(at));
}

void players_drop_tokens(struct db *db, const char *player, const char *kept_token_hash) {
    db_run(db, "DELETE FROM tokens WHERE player = ? AND hash IS NOT ?", AS_TEXT(player),
           AS_TEXT(kept_token_hash));
}

void players_update_entries(struct db *db, const char *id) {
    db_run(db,
           "UPDATE entries SET (name, guest) = (SELECT name, guest FROM players WHERE id = ?1)"
           " WHERE player = ?1",
           AS_TEXT(id));
    events_note_player(db, id);
}

/* The rule is the write's own, since a cluster's ledger also holds names that were taken without
 * it. */
json_t *players_refuse_look_alike(struct db *db, const json_t *arguments) {
    const char *name = json_text_at(json_object_get(arguments, "player"), "name");
    if (!json_bool_at(arguments, "distinct") || !name_looks_taken(db, name))
        return NULL;
    return operation_refusal("name_taken", "name", "that looks like a name that is taken");
}

json_t *players_refuse_account_name(struct db *db, const json_t *arguments) {
    const json_t *player = json_object_get(arguments, "player");
    json_t *key = players_key(json_text_at(player, "name"));
    bool is_taken = players_key_is_taken(db, key);
    /* Wherever either will do, that name would mean the other player. */
    bool is_an_id = json_bool_at(arguments, "distinct") &&
                    db_number(db, "SELECT 1 FROM players WHERE id = ? AND id IS NOT ?",
                              AS_JSON(key), AS_FIELD(player, "id"));
    json_decref(key);
    if (is_taken)
        return players_name_taken();
    if (is_an_id)
        return operation_refusal("name_taken", "name", "that name is another player's id");
    return players_refuse_look_alike(db, arguments);
}

static json_t *refusal_of_name(struct db *db, const json_t *key, const json_t *arguments) {
    if (db_number(db, "SELECT 1 FROM players WHERE name_key = ? AND guest = 0", AS_JSON(key)))
        return players_name_taken();
    return players_refuse_look_alike(db, arguments);
}

static json_t *check_guest_name(const struct operation_context *context, const json_t *arguments) {
    json_t *key = players_key(json_text_at(json_object_get(arguments, "player"), "name"));
    json_t *refusal = refusal_of_name(context->db, key, arguments);
    json_decref(key);
    return refusal;
}

static json_t *add_guest(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const json_t *player = json_object_get(arguments, "player");
    json_t *key = players_key(json_text_at(player, "name"));
    json_t *refusal = refusal_of_name(db, key, arguments);
    if (!refusal) {
        db_run(db,
               "INSERT INTO players (id, name, name_key, guest, created_at, seen_at, program)"
               " VALUES (?1, ?2, ?3, 1, ?4, ?4, ?5)",
               AS_FIELD(player, "id"), AS_FIELD(player, "name"), AS_JSON(key),
               AS_FIELD(arguments, "at"), AS_FIELD(player, "program"));
        players_add_token(db, json_text_at(player, "id"), json_text_at(arguments, "token_hash"),
                          json_int_at(arguments, "at"));
    }
    json_decref(key);
    return refusal;
}

static json_t *rename_guest(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const json_t *player = json_object_get(arguments, "player");
    json_t *key = players_key(json_text_at(player, "name"));
    json_t *refusal = refusal_of_name(db, key, arguments);
    if (!refusal && !db_run(db, "UPDATE players SET name = ?, name_key = ? WHERE id = ? AND guest",
                            AS_FIELD(player, "name"), AS_JSON(key), AS_FIELD(player, "id")))
        refusal = operation_refusal("not_guest", NULL, "only a guest can change name");
    if (!refusal)
        players_update_entries(db, json_text_at(player, "id"));
    json_decref(key);
    return refusal;
}

/* An account can log in again. A guest who is turned away is lost, so that takes the trusted time.
 */
static json_t *find_token(const struct operation_context *context, const json_t *arguments) {
    int64_t at = json_int_at(arguments, "at");
    json_t *found = db_row(context->db,
                           "SELECT " PLAYER_COLUMNS ", p.role, p.email, p.banned AS 'banned?',"
                           " t.used_at < ? AS 'stale?'"
                           " FROM tokens t JOIN players p ON p.id = t.player"
                           " WHERE t.hash = ? AND t.used_at > iif(p.guest, ?, ?)",
                           AS_INT(at - TOUCH_AFTER_MS), AS_FIELD(arguments, "token_hash"),
                           AS_INT(trusted_time_at(context->db, at) - TOKEN_IDLE_MS),
                           AS_INT(at - TOKEN_IDLE_MS));
    if (!found)
        return players_bad_token();
    const json_t *player = json_object_get(found, "player");
    if (usual_addresses_lack(context->db, json_text_at(player, "id"), arguments))
        json_object_set_new(found, "stale", json_true());
    if (!json_bool_at(found, "banned"))
        return found;
    json_decref(found);
    return operation_refusal("banned", NULL, "this player is banned");
}

static json_t *touch_token(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    json_t *token = db_row(
        db, "SELECT player, used_at < ? - ? AS 'stale?' FROM tokens WHERE hash = ?",
        AS_FIELD(arguments, "at"), AS_INT(TOUCH_AFTER_MS), AS_FIELD(arguments, "token_hash"));
    const char *player = json_text_at(token, "player");
    /* Skipping a recent one spares a stampede of reconnects its writes. */
    if (json_bool_at(token, "stale") || usual_addresses_lack(db, player, arguments)) {
        db_run(db, "UPDATE tokens SET used_at = max(used_at, ?) WHERE hash = ?",
               AS_FIELD(arguments, "at"), AS_FIELD(arguments, "token_hash"));
        db_run(db, "UPDATE players SET seen_at = ? WHERE id = ?", AS_FIELD(arguments, "at"),
               AS_TEXT(player));
        usual_addresses_note(db, player, arguments);
    }
    json_decref(token);
    return NULL;
}

static json_t *drop_token(const struct operation_context *context, const json_t *arguments) {
    return db_row(context->db, "DELETE FROM tokens WHERE hash = ? RETURNING player",
                  AS_FIELD(arguments, "token_hash"));
}

static json_t *find_players(const struct operation_context *context, const json_t *arguments) {
    return json_pack("{so}", "players",
                     db_rows(context->db,
                             "SELECT p.id, p.name, p.guest AS 'guest?', p.banned AS 'banned?',"
                             " p.program AS 'program!', p.renamed NOTNULL AS 'renamed?'"
                             " FROM json_each(?) AS ids CROSS JOIN players p ON p.id = ids.value",
                             AS_FIELD(arguments, "ids")));
}

static json_t *delete_player(const struct operation_context *context, const json_t *arguments) {
    room_erasures_add(context->db, json_text_at(arguments, "player"));
    deleted_players_add(context->db, json_text_at(arguments, "player"), NEW_SLICE);
    return NULL;
}

const struct operation player_operations[] = {
    {"find_token", OPERATION_QUERY, find_token},
    {"find_players", OPERATION_QUERY, find_players},
    {"touch_token", OPERATION_WRITE, touch_token},
    {"drop_token", OPERATION_WRITE, drop_token},
    {"check_guest_name", OPERATION_QUERY, check_guest_name},
    {"add_guest", OPERATION_WRITE, add_guest},
    {"rename_guest", OPERATION_WRITE, rename_guest},
    {"delete_player", OPERATION_WRITE, delete_player},
    {0},
};
