/* What admins do, from the page or with `nolpan admin`. */
#include "store/admin_acts.h"
#include "store/daily.h"
#include "store/deleted_players.h"
#include "store/event_upkeep.h"
#include "store/feed.h"
#include "store/invites.h"
#include "store/players.h"
#include "store/prune.h"
#include "store/rankings.h"
#include "store/relisting.h"
#include "store/results.h"
#include "store/totals.h"
#include "store/trusted_time.h"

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

static json_t *refuse_verdict(struct db *db, const json_t *arguments, const char *code,
                              const char *message) {
    if (!db_number(db, "SELECT 1 FROM matches m WHERE id = ? AND " MATCH_IS_VISIBLE,
                   AS_FIELD(arguments, "match")))
        return operation_refusal("no_such_match", NULL, "no finished match has that id");
    return operation_refusal(code, NULL, message);
}

#define NOT_DELETED " AND player NOT IN (SELECT player FROM deleted_players)"
#define MATCH_DATE "(SELECT date FROM matches WHERE id = ?1) AS date"

static json_t *approve_result(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    json_t *record = db_row(
        db,
        "UPDATE results SET status = 'ranked' WHERE match = ?1 AND status = 'held'" NOT_DELETED
        " RETURNING player, board, score, at, " MATCH_DATE,
        AS_FIELD(arguments, "match"));
    if (!record)
        return refuse_verdict(db, arguments, "not_held", "that match has no held result");
    struct ranking_entry entry = {.board = json_text_at(record, "board"),
                                  .player = json_text_at(record, "player"),
                                  .match = json_text_at(arguments, "match"),
                                  .score = json_int_at(record, "score"),
                                  .at = json_int_at(record, "at"),
                                  .date = json_text_at(record, "date")};
    feed_offer_record(db, &entry, json_int_at(arguments, "at"));
    rankings_enter(db, &entry, trusted_time_at(db, json_int_at(arguments, "at")));
    json_decref(record);
    return NULL;
}

static void stop_counting(struct db *db, const char *match, const json_t *struck) {
    const char *player = json_text_at(struck, "player"), *board = json_text_at(struck, "board");
    const char *date = json_text_at(struck, "date");
    totals_strike(db, match, json_int_at(struck, "seat"));
    if (date[0]) {
        rankings_remove(db, rankings_main_list(db, board, date), player);
        daily_strike(db, player, board, date);
    } else {
        relisting_strike(db, player, board, match, json_int_at(struck, "seat"));
    }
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
    json_t *struck = db_rows(
        db,
        "UPDATE results SET status = 'struck' WHERE match = ?1"
        " AND seat = ifnull(?2, seat) AND status IN ('ranked', 'held')" NOT_DELETED
        " RETURNING seat, player, (SELECT ifnull(board, ratings) FROM matches WHERE id = ?1)"
        " AS board, " MATCH_DATE,
        AS_FIELD(arguments, "match"), AS_FIELD(arguments, "seat"));
    size_t count = json_array_size(struck);
    for (size_t i = 0; i < count; i++)
        stop_counting(db, json_text_at(arguments, "match"), json_array_get(struck, i));
    json_decref(struck);
    if (count == 0)
        return refuse_verdict(db, arguments, "not_counted",
                              "no such result counts for a leaderboard");
    db_run(db, "UPDATE matches SET kept_since = ? WHERE id = ? AND kept_since = ?",
           AS_FIELD(arguments, "at"), AS_FIELD(arguments, "match"), AS_INT(KEPT_FOR_GOOD));
    return NULL;
}

static void add_notice(struct db *db, const char *kind, const json_t *arguments) {
    db_run(db, "INSERT INTO notices (kind, player, at) VALUES (?, ?, ?)", AS_TEXT(kind),
           AS_FIELD(arguments, "player"), AS_FIELD(arguments, "at"));
}

/* A ban that was lifted before its notice is read must not put the player out afterwards. */
static json_t *list_notices(const struct operation_context *context, const json_t *arguments) {
    json_t *answer = json_pack(
        "{sb so}", "prune",
        prune_has_work(context->db) ||
            feed_has_daily_to_close(context->db, json_int_at(arguments, "at")),
        "notices",
        db_rows(context->db,
                "SELECT id, kind, player FROM notices n WHERE id > ? AND NOT EXISTS"
                " (SELECT 1 FROM players WHERE id = n.player AND kind = 'banned' AND NOT banned)"
                " ORDER BY id LIMIT ?",
                AS_FIELD(arguments, "after"), AS_INT(NOTICES_A_PAGE)));
    admin_acts_list_new(context->db, json_object_get(arguments, "after_act"), answer);
    return answer;
}

static json_t *set_role(const struct operation_context *context, const json_t *arguments) {
    db_run(context->db, "UPDATE players SET role = ? WHERE id = ? AND NOT guest",
           AS_FIELD(arguments, "role"), AS_FIELD(arguments, "player"));
    return NULL;
}

/* Time under a ban does not count towards an idle guest's deletion. */
static void count_guest_as_seen(struct db *db, const json_t *arguments) {
    if (db_run(db, "UPDATE players SET seen_at = max(seen_at, ?) WHERE id = ? AND guest AND banned",
               AS_FIELD(arguments, "at"), AS_FIELD(arguments, "player")))
        db_run(db, "UPDATE tokens SET used_at = max(used_at, ?) WHERE player = ?",
               AS_FIELD(arguments, "at"), AS_FIELD(arguments, "player"));
}

static json_t *set_banned(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const char *player = json_text_at(arguments, "player");
    bool banned = json_bool_at(arguments, "banned");
    if (!banned)
        count_guest_as_seen(db, arguments);
    if (!db_run(db, "UPDATE players SET banned = ? WHERE id = ?", AS_INT(banned), AS_TEXT(player)))
        return NULL;
    if (banned) {
        relisting_withdraw(db, player, NEW_SLICE);
        invites_revoke_made_by(db, player);
        events_lose_player(db, player, true);
        add_notice(db, "banned", arguments);
    } else {
        relisting_return(db, player, NEW_SLICE);
        events_note_player(db, player);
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

const struct operation moderation_operations[] = {
    {"list_held", OPERATION_QUERY, list_held},
    {"approve_result", OPERATION_WRITE, approve_result},
    {"strike_result", OPERATION_WRITE, strike_result},
    {"list_notices", OPERATION_QUERY, list_notices},
    {"set_role", OPERATION_WRITE, set_role},
    {"set_banned", OPERATION_WRITE, set_banned},
    {"reset_password", OPERATION_WRITE, reset_password},
    {0},
};
