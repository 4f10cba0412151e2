/* What admins do, from the page or with `nolpan admin`. */
#include "store/players.h"
#include "store/rankings.h"

enum { HELD_A_PAGE = 100, NOTICES_A_PAGE = 100 };

static json_t *list_held(const struct operation_context *context, const json_t *arguments) {
    (void)arguments;
    return json_pack("{so}", "held",
                     db_rows(context->db,
                             "SELECT r.match, r.board, " PLAYER_COLUMNS ", r.score, r.at"
                             " FROM results r CROSS JOIN players p ON p.id = r.player"
                             " WHERE r.status = 'held' AND NOT p.banned ORDER BY r.at LIMIT ?",
                             AS_INT(HELD_A_PAGE)));
}

/* Takes `changed`, the rows of the players whose results were just judged. */
static json_t *settle(struct db *db, const json_t *arguments, json_t *changed, const char *code,
                      const char *message) {
    size_t count = json_array_size(changed);
    for (size_t i = 0; i < count; i++)
        rankings_rebuild_player(db, json_text_at(json_array_get(changed, i), "player"),
                                json_int_at(arguments, "at"));
    json_decref(changed);
    if (count)
        return NULL;
    if (!db_number(db, "SELECT 1 FROM matches WHERE id = ?", AS_FIELD(arguments, "match")))
        return operation_refusal("no_such_match", NULL, "no finished match has that id");
    return operation_refusal(code, NULL, message);
}

static json_t *approve_result(const struct operation_context *context, const json_t *arguments) {
    json_t *changed = db_rows(context->db,
                              "UPDATE results SET status = 'ranked'"
                              " WHERE match = ? AND status = 'held' RETURNING player",
                              AS_FIELD(arguments, "match"));
    return settle(context->db, arguments, changed, "not_held", "that match has no held result");
}

static json_t *strike_result(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    db_run(
        db,
        "UPDATE ratings SET rating = rating - (r.rating_after - r.rating_before),"
        " played = played - 1 FROM results r JOIN matches m ON m.id = r.match"
        " WHERE r.match = ?1 AND r.seat = ifnull(?2, r.seat) AND r.status = 'ranked'"
        " AND r.rating_after NOTNULL AND ratings.player = r.player AND ratings.board = m.ratings",
        AS_FIELD(arguments, "match"), AS_FIELD(arguments, "seat"));
    json_t *changed = db_rows(db,
                              "UPDATE results SET status = 'struck' WHERE match = ?1"
                              " AND seat = ifnull(?2, seat) AND status IN ('ranked', 'held')"
                              " RETURNING player",
                              AS_FIELD(arguments, "match"), AS_FIELD(arguments, "seat"));
    return settle(db, arguments, changed, "not_counted", "no such result counts for a leaderboard");
}

static void add_notice(struct db *db, const char *kind, const json_t *arguments) {
    db_run(db, "INSERT INTO notices (kind, player, at) VALUES (?, ?, ?)", AS_TEXT(kind),
           AS_FIELD(arguments, "player"), AS_FIELD(arguments, "at"));
}

static json_t *list_notices(const struct operation_context *context, const json_t *arguments) {
    return json_pack(
        "{so}", "notices",
        db_rows(context->db,
                "SELECT id, kind, player FROM notices WHERE id > ? ORDER BY id LIMIT ?",
                AS_FIELD(arguments, "after"), AS_INT(NOTICES_A_PAGE)));
}

static json_t *set_role(const struct operation_context *context, const json_t *arguments) {
    db_run(context->db, "UPDATE players SET role = ? WHERE id = ? AND NOT guest",
           AS_FIELD(arguments, "role"), AS_FIELD(arguments, "player"));
    return NULL;
}

static json_t *set_banned(const struct operation_context *context, const json_t *arguments) {
    const char *player = json_text_at(arguments, "player");
    bool banned = json_bool_at(arguments, "banned");
    db_run(context->db, "UPDATE players SET banned = ? WHERE id = ?", AS_INT(banned),
           AS_TEXT(player));
    if (banned) {
        rankings_remove_player(context->db, player);
        add_notice(context->db, "banned", arguments);
    } else {
        rankings_rebuild_player(context->db, player, json_int_at(arguments, "at"));
    }
    return NULL;
}

static json_t *reset_password(const struct operation_context *context, const json_t *arguments) {
    /* Whoever had taken the account may hold its recovery code too. */
    db_run(context->db,
           "UPDATE players SET password_hash = ?, password_epoch = password_epoch + 1,"
           " recovery_hash = NULL WHERE id = ? AND NOT guest",
           AS_FIELD(arguments, "password_hash"), AS_FIELD(arguments, "player"));
    players_drop_tokens(context->db, json_text_at(arguments, "player"), NULL);
    add_notice(context->db, "logged_out", arguments);
    return NULL;
}

/* Its answer says that every earlier write is committed. */
static json_t *barrier(const struct operation_context *context, const json_t *arguments) {
    (void)context;
    (void)arguments;
    return NULL;
}

const struct operation moderation_operations[] = {
    {"barrier", OPERATION_WRITE, barrier},
    {"list_held", OPERATION_QUERY, list_held},
    {"approve_result", OPERATION_WRITE, approve_result},
    {"strike_result", OPERATION_WRITE, strike_result},
    {"list_notices", OPERATION_QUERY, list_notices},
    {"set_role", OPERATION_WRITE, set_role},
    {"set_banned", OPERATION_WRITE, set_banned},
    {"reset_password", OPERATION_WRITE, reset_password},
    {0},
};
