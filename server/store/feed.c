#include "store/feed.h"

#include "base/log.h"
#include "games/built_in.h"
#include "store/daily.h"

#define NEWS_KEPT_MS (4 * DAY_MS)
enum {
    MAX_NEWS = 1000,
    CLOSING_DAYS = 2, /* A daily's news outlives these, and so says that it was announced. */
    LAST_ATTEMPT_MS = 10 * 60000,
    ROOM_QUIET_MS = 3600000,
    ROOMS_AN_OWNER = 3 /* In that time. */
};

struct happening {
    const char *type, *subject, *game, *player;
    int64_t at;
    const json_t *data;
};

static void add(struct db *db, struct happening happening) {
    db_run(db,
           "INSERT INTO feed VALUES (max(?1 * 1000,"
           " ifnull((SELECT seq + 1 FROM sqlite_sequence WHERE name = 'feed'), 1)),"
           " ?2, ?1, ?3, ?4, ?5, ?6)",
           AS_INT(happening.at), AS_TEXT(happening.type), AS_TEXT(happening.subject),
           AS_TEXT(happening.game), AS_TEXT(happening.player), AS_JSON(happening.data));
}

#define RETURNING_UNSENT " RETURNING id > (SELECT delivered FROM webhook) AS 'unsent?'"

/* Takes `deleted`. */
static void note_unsent(json_t *deleted) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(deleted); i++)
        count += json_bool_at(json_array_get(deleted, i), "unsent");
    if (count)
        log_warning("webhook: dropped %d of the oldest messages, which were never delivered",
                    count);
    json_decref(deleted);
}

static void add_news(struct db *db, struct happening news) {
    add(db, news);
    note_unsent(db_rows(db,
                        "DELETE FROM feed INDEXED BY news WHERE data NOTNULL AND id <= (SELECT id"
                        " FROM feed INDEXED BY news WHERE data NOTNULL ORDER BY id DESC LIMIT 1"
                        " OFFSET ?) AND type != 'daily.closed'" RETURNING_UNSENT,
                        AS_INT(MAX_NEWS)));
}

void feed_add_match(struct db *db, const json_t *finished) {
    add(db, (struct happening){.type = "match.finished",
                               .subject = json_text_at(finished, "match"),
                               .game = json_text_at(finished, "game"),
                               .at = json_int_at(finished, "ended_at")});
}

void feed_delete_match(struct db *db, const char *match) {
    db_run(db, "DELETE FROM feed WHERE subject = ?", AS_TEXT(match));
}

void feed_offer_record(struct db *db, const struct ranking_entry *entry, int64_t at) {
    if (entry->date[0] || entry->score == 0)
        return;
    json_t *leader = db_row(db,
                            "SELECT score, sort_key FROM entries WHERE list = ? AND player NOT IN"
                            " (SELECT player FROM withdrawn_players) ORDER BY sort_key LIMIT 1",
                            AS_INT(rankings_main_list(db, entry->board, "")));
    if (!leader ||
        rankings_record_key(entry->board, entry->score) < json_int_at(leader, "sort_key")) {
        json_t *data =
            json_pack("{ss ss sI sO?}", "board", entry->board, "match", entry->match, "score",
                      (json_int_t)entry->score, "previous_score", json_object_get(leader, "score"));
        add_news(db, (struct happening){.type = "record.set",
                                        .subject = entry->match,
                                        .player = entry->player,
                                        .at = at,
                                        .data = data});
        json_decref(data);
    }
    json_decref(leader);
}

void feed_add_event(struct db *db, const char *code, int64_t at) {
    json_t *data = json_pack("{ss}", "event", code);
    add_news(db,
             (struct happening){.type = "event.finished", .subject = code, .at = at, .data = data});
    json_decref(data);
}

/* An attempt that was begun before midnight counts, so it is given a little time to end. */
static bool is_to_close(struct db *db, const char *board, int64_t day, int64_t at) {
    char date[DATE_SIZE];
    calendar_write_date(day, date);
    return rankings_total(db, rankings_main_list(db, board, date)) > 0 &&
           !db_number(db, "SELECT 1 FROM feed WHERE subject = ? AND data ->> 'date' = ?",
                      AS_TEXT(board), AS_TEXT(date)) &&
           (day < daily_today(db, at - LAST_ATTEMPT_MS) ||
            !db_number(db,
                       "SELECT 1 FROM daily_attempts INDEXED BY open_attempts"
                       " WHERE day = ? AND match ISNULL AND board = ?",
                       AS_INT(day), AS_TEXT(board)));
}

/* {board, date} of the first one, or NULL. */
static json_t *find_daily_to_close(struct db *db, int64_t at) {
    int64_t today = daily_today(db, at);
    for (int64_t day = today - CLOSING_DAYS; day < today; day++) {
        for (size_t i = 0; built_in_game_at(i); i++) {
            for (const struct leaderboard *board = built_in_game_at(i)->boards; board->id;
                 board++) {
                if (board->kind != BOARD_DAILY || !is_to_close(db, board->id, day, at))
                    continue;
                char date[DATE_SIZE];
                calendar_write_date(day, date);
                return json_pack("{ss ss}", "board", board->id, "date", date);
            }
        }
    }
    return NULL;
}

bool feed_has_daily_to_close(struct db *db, int64_t at) {
    json_t *daily = find_daily_to_close(db, at);
    bool found = daily != NULL;
    json_decref(daily);
    return found;
}

void feed_close_dailies(struct db *db, int64_t at) {
    for (json_t *daily; (daily = find_daily_to_close(db, at)); json_decref(daily))
        add_news(db, (struct happening){.type = "daily.closed",
                                        .subject = json_text_at(daily, "board"),
                                        .at = at,
                                        .data = daily});
}

void feed_prune(struct db *db, int64_t now) {
    note_unsent(db_rows(
        db, "DELETE FROM feed INDEXED BY news WHERE data NOTNULL AND at < ?" RETURNING_UNSENT,
        AS_INT(now - NEWS_KEPT_MS)));
}

/* News of a room. Coming and going, or keeping one room after another, must not flood a channel. */
static json_t *add_to_feed(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const char *room = json_text_at(arguments, "subject");
    int64_t at = json_int_at(arguments, "at");
    json_t *data = json_copy(json_object_get(arguments, "data"));
    json_t *recent =
        db_row(db,
               "SELECT max(subject = ?1) AS 'repeats?', count(*) AS count FROM feed"
               " INDEXED BY news WHERE data NOTNULL AND id > (?2 - ?3) * 1000"
               " AND abs(at - ?2) < ?3 AND (subject = ?1 OR data ->> 'owner' = ?4)",
               AS_TEXT(room), AS_INT(at), AS_INT(ROOM_QUIET_MS), AS_FIELD(data, "owner"));
    const json_t *player = json_object_get(json_object_get(arguments, "data"), "player");
    json_object_del(data, "player");
    if (!json_bool_at(recent, "repeats") && json_int_at(recent, "count") < ROOMS_AN_OWNER)
        add_news(db, (struct happening){.type = json_text_at(arguments, "type"),
                                        .subject = room,
                                        .player = json_text_at(player, "id"),
                                        .at = at,
                                        .data = data});
    json_decref(recent);
    json_decref(data);
    return NULL;
}

const struct operation feed_operations[] = {
    {"add_to_feed", OPERATION_WRITE, add_to_feed},
    {0},
};
