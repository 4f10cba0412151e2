/* The webhook's place in the feed. Its one row says how far the news is delivered, and who may
 * send the next: the `sender` who has taken it, or from `free_at` on anybody. Every node of a
 * cluster applies these writes in one order, so one of them gets each attempt.
 */
#include "store/editions.h"
#include "store/event_lists.h"
#include "store/feed.h"
#include "store/players.h"
#include "store/rankings.h"

enum {
    FIRST_BACKOFF_MS = 1000,
    LONGEST_BACKOFF_MS = 300000,
    LONGEST_WAIT_MS = 3600000,
    SKIPS_A_WRITE = 25
};

/* A new webhook begins with what happens from now on. After a start, which may have mended the
 * address, a failed one is tried at once. */
static json_t *open_webhook(const struct operation_context *context, const json_t *arguments) {
    (void)arguments;
    db_run(context->db,
           "INSERT INTO webhook SELECT 1, ifnull(max(id), 0), NULL, 0, 0 FROM feed WHERE true"
           " ON CONFLICT DO UPDATE SET free_at = 0, failures = 0"
           " WHERE failures > 0 AND sender ISNULL",
           NO_VALUES);
    return NULL;
}

/* -1 if there is no news. A longer wait than any was set by a clock that was ahead. */
static int64_t wait_for_news_ms(struct db *db, const json_t *arguments) {
    return db_number(db,
                     "SELECT 1 + iif(sender IS ?1 OR free_at - ?2 > ?3, 0, max(free_at - ?2, 0))"
                     " FROM webhook WHERE EXISTS (SELECT 1 FROM feed INDEXED BY news"
                     " WHERE data NOTNULL AND id > delivered)",
                     AS_FIELD(arguments, "sender"), AS_FIELD(arguments, "at"),
                     AS_INT(LONGEST_WAIT_MS + LONGEST_BACKOFF_MS)) -
           1;
}

static json_t *peek_news(const struct operation_context *context, const json_t *arguments) {
    int64_t wait_ms = wait_for_news_ms(context->db, arguments);
    return wait_ms < 0 ? NULL : json_pack("{sI}", "wait_ms", (json_int_t)wait_ms);
}

static bool add_winners(struct db *db, json_t *data) {
    int64_t list = rankings_main_list(db, json_text_at(data, "board"), json_text_at(data, "date"));
    json_t *winners = db_rows(
        db,
        "SELECT * FROM (SELECT rank() OVER (ORDER BY sort_key) AS rank, player AS 'player.id',"
        " name AS 'player.name', guest AS 'player.guest?', score, match FROM (SELECT * FROM entries"
        " WHERE list = ? AND player NOT IN (SELECT player FROM withdrawn_players)"
        " ORDER BY sort_key, at, player LIMIT ?)) WHERE rank <= ?",
        AS_INT(list), AS_INT(MAX_WINNERS), AS_INT(LAST_WINNING_RANK));
    json_object_set_new(data, "total", json_integer(rankings_total(db, list)));
    json_object_set_new(data, "winners", winners);
    return json_array_size(winners) > 0;
}

/* A title may be a person's name, so the feed holds none. */
static bool add_room(struct db *db, json_t *data) {
    json_t *room = db_row(db,
                          "SELECT ifnull(title, p.name) AS title, private OR ?2 AS 'private?'"
                          " FROM kept_rooms CROSS JOIN players p ON p.id = owner"
                          " WHERE code = ?1 AND NOT p.banned",
                          AS_FIELD(data, "room"), AS_INT(json_bool_at(data, "private")));
    json_object_del(data, "owner");
    return json_object_update_new(data, room) == 0;
}

/* Names people as they are now. False if it is no longer true, or of someone banned or deleted. */
static bool bring_up_to_date(struct db *db, const json_t *row, json_t *data) {
    const char *type = json_text_at(row, "type");
    if (strcmp(type, "daily.closed") == 0)
        return add_winners(db, data);
    if (strcmp(type, "event.finished") == 0)
        return event_lists_describe_news(db, data);
    if (strcmp(type, "room.alive") == 0 && !add_room(db, data))
        return false;
    json_t *found =
        db_row(db, "SELECT " PLAYER_COLUMNS " FROM players p WHERE id = ? AND NOT banned",
               AS_FIELD(row, "player"));
    return json_object_update_new(data, found) == 0 &&
           (strcmp(type, "record.set") != 0 ||
            db_number(db, "SELECT 1 FROM results WHERE match = ? AND status = 'ranked'",
                      AS_FIELD(data, "match")));
}

/* For a record in a drop-in, which the sender may no longer have. */
static void add_titles(struct db *db, json_t *news) {
    json_t *match = db_row(db, "SELECT game FROM matches WHERE id = ?",
                           AS_FIELD(json_object_get(news, "data"), "match"));
    editions_add_titles(db, json_text_at(match, "game"), news);
    json_decref(match);
}

/* NULL if it is not to be sent after all. */
static json_t *take_next(struct db *db, const json_t *arguments) {
    json_t *row = db_row(db,
                         "SELECT id, type, at, player, data AS 'data*' FROM feed INDEXED BY news"
                         " WHERE data NOTNULL AND id > (SELECT delivered FROM webhook)"
                         " ORDER BY id LIMIT 1",
                         NO_VALUES);
    if (row && bring_up_to_date(db, row, json_object_get(row, "data"))) {
        db_run(db, "UPDATE webhook SET sender = ?, free_at = ? + ?", AS_FIELD(arguments, "sender"),
               AS_FIELD(arguments, "at"), AS_FIELD(arguments, "hold_ms"));
        json_object_del(row, "player");
        add_titles(db, row);
        return json_pack("{so}", "news", row);
    }
    db_run(db, "UPDATE webhook SET delivered = ?, failures = 0", AS_FIELD(row, "id"));
    json_decref(row);
    return NULL;
}

static json_t *take_news(const struct operation_context *context, const json_t *arguments) {
    json_t *taken = NULL;
    for (int i = 0; i < SKIPS_A_WRITE && !taken && wait_for_news_ms(context->db, arguments) == 0;
         i++)
        taken = take_next(context->db, arguments);
    return taken;
}

/* An attempt that outlasted its hold still moves the place on, but leaves the next sender alone. */
static json_t *settle_news(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    db_run(db, "UPDATE webhook SET delivered = max(delivered, ?)",
           AS_INT(json_int_at(arguments, "delivered")));
    return db_row(db,
                  "UPDATE webhook SET sender = NULL, failures = iif(?3, failures + 1, 0),"
                  " free_at = ?2 + max(min(?4, ?5), iif(?3, min(?6 << min(failures, 20), ?7), 0))"
                  " WHERE sender = ?1 RETURNING free_at - ?2 AS wait_ms",
                  AS_FIELD(arguments, "sender"), AS_FIELD(arguments, "at"),
                  AS_INT(json_bool_at(arguments, "failed")),
                  AS_INT(json_int_at(arguments, "wait_ms")), AS_INT(LONGEST_WAIT_MS),
                  AS_INT(FIRST_BACKOFF_MS), AS_INT(LONGEST_BACKOFF_MS));
}

const struct operation news_operations[] = {
    {"open_webhook", OPERATION_WRITE, open_webhook},
    {"peek_news", OPERATION_QUERY, peek_news},
    {"take_news", OPERATION_WRITE, take_news},
    {"settle_news", OPERATION_WRITE, settle_news},
    {0},
};
