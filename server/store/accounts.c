/* Operations on accounts. A password is checked on a worker, between a query and a write; so each
 * write names the password_epoch that was checked, and refuses if that has moved on meanwhile.
 */
#include "store/deleted_players.h"
#include "store/invites.h"
#include "store/name_looks.h"
#include "store/players.h"
#include "store/usual_addresses.h"

static json_t *check_account_name(const struct operation_context *context,
                                  const json_t *arguments) {
    return players_refuse_account_name(context->db, arguments);
}

static json_t *bad_invite(void) {
    return operation_refusal("bad_invite", "invite",
                             "that invite is mistyped, used up, expired or revoked");
}

static json_t *check_invite(const struct operation_context *context, const json_t *arguments) {
    return invites_is_usable(context->db, json_text_at(arguments, "invite_hash"),
                             json_int_at(arguments, "at"))
               ? NULL
               : bad_invite();
}

static json_t *add_account(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const json_t *player = json_object_get(arguments, "player");
    const char *id = json_text_at(player, "id");
    if (deleted_players_has(db, id))
        return players_bad_token();
    json_t *name_key = players_key(json_text_at(player, "name"));
    json_t *email_key = players_key(json_text_at(arguments, "email"));
    json_t *refusal = players_refuse_account_name(db, arguments);
    if (!refusal && email_key && players_key_is_taken(db, email_key))
        refusal = operation_refusal("email_taken", "email", "an account has that address");
    if (!refusal &&
        !db_run(db,
                "INSERT INTO players (id, name, name_key, guest, email, email_key, password_hash,"
                " recovery_hash, created_at, seen_at, program)"
                " VALUES (?1, ?2, ?3, 0, ?4, ?5, ?6, ?7, ?8, ?8, ?9)"
                " ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, guest = 0, email = ?4,"
                " email_key = ?5, password_hash = ?6, recovery_hash = ?7, seen_at = ?8 WHERE guest",
                AS_TEXT(id), AS_FIELD(player, "name"), AS_JSON(name_key),
                AS_FIELD(arguments, "email"), AS_JSON(email_key),
                AS_FIELD(arguments, "password_hash"), AS_FIELD(arguments, "recovery_hash"),
                AS_FIELD(arguments, "at"), AS_FIELD(player, "program")))
        refusal = operation_refusal("not_guest", NULL, "this guest has signed up already");
    const char *invite = json_text_at(arguments, "invite_hash");
    if (!refusal && invite[0] && !invites_redeem(db, invite, id, json_int_at(arguments, "at")))
        refusal = bad_invite();
    if (!refusal) {
        players_add_token(db, id, json_text_at(arguments, "token_hash"),
                          json_int_at(arguments, "at"));
        players_update_entries(db, id);
        name_looks_add(db, id, json_text_at(player, "name"));
        usual_addresses_note(db, id, arguments);
    }
    json_decref(name_key);
    json_decref(email_key);
    return refusal;
}

/* {} if there is no such account: the caller must take as long over that as over a real one. */
static json_t *find_secrets(const struct operation_context *context, const json_t *arguments) {
    json_t *key = players_key(json_text_at(arguments, "login"));
    json_t *found = db_row(context->db,
                           "SELECT " PLAYER_COLUMNS ", password_hash, password_epoch, recovery_hash"
                           " FROM players p WHERE guest = 0 AND id = coalesce(?2,"
                           " (SELECT id FROM players WHERE name_key = ?1 AND guest = 0),"
                           " (SELECT id FROM players WHERE email_key = ?1))",
                           AS_JSON(key), AS_FIELD(arguments, "player"));
    json_decref(key);
    const char *id = json_text_at(json_object_get(found, "player"), "id");
    if (usual_addresses_have(context->db, id, arguments))
        json_object_set_new(found, "usual_address", json_true());
    return found;
}

static json_t *start_session(struct db *db, const json_t *arguments) {
    const char *player = json_text_at(arguments, "player");
    if (db_number(db, "SELECT banned FROM players WHERE id = ?", AS_TEXT(player)))
        return operation_refusal("banned", NULL, "this player is banned");
    usual_addresses_note(db, player, arguments);
    /* Someone whom a proxy names has no token. */
    const char *token_hash = json_text_at(arguments, "token_hash");
    if (token_hash[0])
        players_add_token(db, player, token_hash, json_int_at(arguments, "at"));
    return NULL;
}

static json_t *log_in(const struct operation_context *context, const json_t *arguments) {
    if (!db_run(context->db,
                "UPDATE players SET password_hash = ifnull(?, password_hash), seen_at = ?"
                " WHERE id = ? AND password_epoch = ?",
                AS_FIELD(arguments, "password_hash"), AS_FIELD(arguments, "at"),
                AS_FIELD(arguments, "player"), AS_FIELD(arguments, "password_epoch")))
        return operation_refusal("bad_login", NULL, "the password has just changed");
    return start_session(context->db, arguments);
}

static json_t *set_secrets(const struct operation_context *context, const json_t *arguments) {
    const char *player = json_text_at(arguments, "player");
    if (!db_run(context->db,
                "UPDATE players SET password_hash = ifnull(?1, password_hash),"
                " recovery_hash = ifnull(?2, recovery_hash),"
                " password_epoch = password_epoch + (?1 IS NOT NULL)"
                " WHERE id = ?3 AND password_epoch = ?4",
                AS_FIELD(arguments, "password_hash"), AS_FIELD(arguments, "recovery_hash"),
                AS_TEXT(player), AS_FIELD(arguments, "password_epoch")))
        return operation_refusal("wrong_password", "password", "the password has just changed");
    if (!json_text_at(arguments, "password_hash")[0])
        return NULL;
    players_drop_tokens(context->db, player, NULL);
    return start_session(context->db, arguments);
}

const struct operation account_operations[] = {
    {"check_account_name", OPERATION_QUERY, check_account_name},
    {"check_invite", OPERATION_QUERY, check_invite},
    {"add_account", OPERATION_WRITE, add_account},
    {"find_secrets", OPERATION_QUERY, find_secrets},
    {"log_in", OPERATION_WRITE, log_in},
    {"set_secrets", OPERATION_WRITE, set_secrets},
    {0},
};
