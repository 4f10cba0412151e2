/* The accounts that a trusted proxy names. A proxy's user name is compared byte for byte, since
 * "mina" and "Mina" may be two people there, and it never finds an account by the account's name.
 */
#include "base/names.h"
#include "store/name_looks.h"
#include "store/players.h"

enum { LAST_NUMBERED_NAME = 9, ID_CHARACTERS_IN_NAME = 4 };

/* Answers as find_token does. */
static json_t *find_sign_on(const struct operation_context *context, const json_t *arguments) {
    json_t *found = db_row(
        context->db,
        "SELECT " PLAYER_COLUMNS ", role, email, banned AS 'banned?', seen_at < ? AS 'stale?',"
        " password_hash NOTNULL AS 'has_password?' FROM players p WHERE sign_on = ?",
        AS_INT(json_int_at(arguments, "at") - TOUCH_AFTER_MS), AS_FIELD(arguments, "user"));
    if (!found)
        return operation_refusal("no_such_player", NULL, "no account has that user name");
    if (!json_bool_at(found, "banned"))
        return found;
    json_decref(found);
    return operation_refusal("banned", NULL, "this player is banned");
}

/* "mina" of "CLUB\mina" and of "mina@example.org": the others are not to see an address. */
static void find_stem(const char *user, char stem[PROXY_USER_SIZE]) {
    const char *backslash = strrchr(user, '\\');
    text_copy(stem, PROXY_USER_SIZE, backslash ? backslash + 1 : user + (*user == '@'));
    stem[strcspn(stem, "@")] = '\0';
}

/* As much of `stem` as makes a valid name with `ending`. False if none of it does. */
static bool fit_name(const char *stem, const char *ending, struct player *player) {
    char start[sizeof player->name];
    for (size_t size = sizeof start; size > 1; size = strlen(start)) {
        struct refusal why;
        text_copy(start, size, stem);
        json_t *request = json_pack("{ss+}", "name", start, ending);
        bool fits = name_read(request, player, &why);
        json_decref(request);
        if (fits)
            return true;
    }
    return false;
}

static bool take_name(struct db *db, const char *stem, const char *ending, struct player *player) {
    if (!fit_name(stem, ending, player))
        return false;
    json_t *naming = json_pack("{so sb}", "player", player_to_json(player), "distinct", 1);
    json_t *refusal = players_refuse_account_name(db, naming);
    bool is_free = !refusal;
    json_decref(refusal);
    json_decref(naming);
    return is_free;
}

/* "Mina", then "Mina 2" and so on, and at last one with a part of the id, which nobody can foresee.
 */
static bool choose_name(struct db *db, const char *user, struct player *player) {
    char stem[PROXY_USER_SIZE], ending[ID_SIZE + 1] = "";
    find_stem(user, stem);
    if (!fit_name(stem, "", player))
        text_copy(stem, sizeof stem, "Player");
    for (int number = 2; number <= LAST_NUMBERED_NAME + 1; number++) {
        if (take_name(db, stem, ending, player))
            return true;
        snprintf(ending, sizeof ending, " %d", number);
    }
    for (int length = ID_CHARACTERS_IN_NAME; length < ID_SIZE; length++) {
        snprintf(ending, sizeof ending, " %.*s", length, player->id);
        if (take_name(db, stem, ending, player))
            return true;
    }
    return false;
}

static json_t *add_account(struct db *db, const json_t *arguments) {
    struct player player = {0};
    text_copy(player.id, sizeof player.id, json_text_at(arguments, "new_player"));
    if (!choose_name(db, json_text_at(arguments, "user"), &player))
        return players_name_taken();
    json_t *key = players_key(player.name);
    db_run(db,
           "INSERT INTO players (id, name, name_key, guest, sign_on, created_at, seen_at, program)"
           " VALUES (?1, ?2, ?3, 0, ?4, ?5, ?5, ?6)",
           AS_TEXT(player.id), AS_TEXT(player.name), AS_JSON(key), AS_FIELD(arguments, "user"),
           AS_FIELD(arguments, "at"), AS_FIELD(arguments, "program"));
    json_decref(key);
    name_looks_add(db, player.id, player.name);
    return NULL;
}

/* Of several first requests at once, the first makes the account and the others find it. */
static json_t *sign_on(const struct operation_context *context, const json_t *arguments) {
    bool is_known =
        db_run(context->db, "UPDATE players SET seen_at = max(seen_at, ?) WHERE sign_on = ?",
               AS_FIELD(arguments, "at"), AS_FIELD(arguments, "user"));
    return is_known || !json_text_at(arguments, "new_player")[0]
               ? NULL
               : add_account(context->db, arguments);
}

/* Whoever the proxy let in under the old name is not to stay on an open socket. */
static void unlink_account(struct db *db, const char *player, const json_t *arguments) {
    if (db_run(db, "UPDATE players SET sign_on = NULL WHERE id = ? AND sign_on NOTNULL",
               AS_TEXT(player)))
        db_run(db, "INSERT INTO notices (kind, player, at) VALUES ('logged_out', ?, ?)",
               AS_TEXT(player), AS_FIELD(arguments, "at"));
}

/* Someone who has an account, and comes through the proxy before it is linked, gets a second one.
 * That one has no password, and gives way: unlinked first, it would be made again at once. */
static json_t *link_sign_on(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const char *player = json_text_at(arguments, "player"), *user = json_text_at(arguments, "user");
    json_t *account =
        db_row(db, "SELECT guest AS 'guest?' FROM players WHERE id = ?", AS_TEXT(player));
    json_t *holder = db_row(
        db, "SELECT id, password_hash NOTNULL AS 'has_password?' FROM players WHERE sign_on = ?",
        AS_TEXT(user));
    bool is_linked = holder && strcmp(json_text_at(holder, "id"), player) == 0;
    json_t *refusal = NULL;
    if (!account) {
        refusal = operation_refusal("no_such_player", NULL, "no player has that id");
    } else if (json_bool_at(account, "guest")) {
        refusal = operation_refusal("account_needed", NULL, "a guest must sign up first");
    } else if (!is_linked && json_bool_at(holder, "has_password")) {
        refusal = operation_refusal("name_taken", "user",
                                    "another account is linked to that user: unlink it first");
    } else if (!is_linked) {
        unlink_account(db, json_text_at(holder, "id"), arguments);
        unlink_account(db, player, arguments);
        db_run(db, "UPDATE players SET sign_on = nullif(?, '') WHERE id = ?", AS_TEXT(user),
               AS_TEXT(player));
    }
    json_decref(account);
    json_decref(holder);
    return refusal;
}

const struct operation sign_on_operations[] = {
    {"find_sign_on", OPERATION_QUERY, find_sign_on},
    {"sign_on", OPERATION_WRITE, sign_on},
    {"link_sign_on", OPERATION_WRITE, link_sign_on},
    {0},
};
