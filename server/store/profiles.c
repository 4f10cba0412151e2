/* Queries about one player's play. */
#include "base/json_write.h"
#include "store/daily.h"
#include "store/event_lists.h"
#include "store/figures.h"
#include "store/kept_rooms.h"
#include "store/page_cursor.h"
#include "store/players.h"
#include "store/rankings.h"
#include "store/replays.h"
#include "store/totals.h"

enum { RECENT_MATCHES = 10, PLOTTED_TIMES = 500, EXPORTED_MATCHES = 100000 };
enum { RECENT_LOSSES = 20, MATCHES_SEARCHED_FOR_LOSSES = 500 };

static const struct page_cursor NEWEST = {.at = INT64_MAX};

#define KEPT REPLAY_KEPT("r.match")
#define MATCH_COLUMNS                                                                              \
    "r.match, m.game, m.options AS 'options*', m.variant, r.at, r.seat, m.seats, r.rank, r.score," \
    " r.won AS 'won?', r.status, CAST(round(r.rating_before) AS INTEGER) AS rating_before,"        \
    " CAST(round(r.rating_after) AS INTEGER) AS rating_after, " FIGURE_COLUMNS ", " KEPT

static const char matches_sql[] =
    "SELECT " MATCH_COLUMNS " FROM results r CROSS JOIN matches m ON m.id = r.match"
    " WHERE r.player = ? AND (r.at, r.match, r.seat) < (?, ?, ?)"
    " ORDER BY r.at DESC, r.match DESC, r.seat DESC LIMIT ?";

/* Also moves the cursor past what it gives. */
static json_t *read_matches(struct db *db, const char *player, struct page_cursor *cursor,
                            int64_t count) {
    json_t *matches = db_rows(db, matches_sql, AS_TEXT(player), AS_INT(cursor->at),
                              AS_TEXT(cursor->id), AS_INT(cursor->key), AS_INT(count));
    const json_t *last = json_array_get(matches, json_array_size(matches) - 1);
    *cursor = (struct page_cursor){.key = json_int_at(last, "seat"), .at = json_int_at(last, "at")};
    text_copy(cursor->id, sizeof cursor->id, json_text_at(last, "match"));
    return matches;
}

static json_t *with_places(struct db *db, const char *player, json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        rankings_describe_place(db, rankings_main_list(db, json_text_at(row, "board"), ""), player,
                                row);
    }
    return rows;
}

static json_t *read_bests(struct db *db, const char *player) {
    json_t *bests = db_rows(db,
                            "SELECT l.board, r.score, r.match, r.at, " KEPT
                            " FROM entries r CROSS JOIN lists l ON l.id = r.list"
                            " WHERE r.player = ?1 AND l.period = 'all' AND l.board NOT IN"
                            " (SELECT board FROM ratings WHERE player = ?1) ORDER BY l.board",
                            AS_TEXT(player));
    for (size_t i = 0; i < json_array_size(bests); i++) {
        json_t *best = json_array_get(bests, i);
        figures_add(db, best);
        json_object_set_new(best, "by",
                            figures_read_bests(db, player, json_text_at(best, "board")));
    }
    return with_places(db, player, bests);
}

static json_t *read_ratings(struct db *db, const char *player) {
    return with_places(db, player,
                       db_rows(db,
                               "SELECT board, CAST(round(rating) AS INTEGER) AS rating,"
                               " CAST(round(deviation) AS INTEGER) AS deviation, played"
                               " FROM ratings WHERE player = ? AND played > 0 ORDER BY board",
                               AS_TEXT(player)));
}

static json_t *read_streaks(struct db *db, const char *player, int64_t today) {
    json_t *streaks =
        db_rows(db, "SELECT DISTINCT board FROM daily_attempts WHERE player = ?", AS_TEXT(player));
    for (size_t i = 0; i < json_array_size(streaks); i++) {
        json_t *streak = json_array_get(streaks, i);
        daily_describe_streak(db, player, json_text_at(streak, "board"), today, streak);
    }
    return streaks;
}

typedef json_t *player_query(struct db *db, const json_t *found, const json_t *arguments);

static const char *id_of(const json_t *found) {
    return json_text_at(json_object_get(found, "player"), "id");
}

static json_t *about_player(const struct operation_context *context, const json_t *arguments,
                            player_query *query) {
    json_t *found = players_find(context->db, json_text_at(arguments, "player"));
    if (!found)
        found = players_find_account(context->db, json_text_at(arguments, "name"));
    json_t *answer =
        found && !json_bool_at(found, "banned")
            ? query(context->db, found, arguments)
            : operation_refusal("no_such_player", NULL, "no player has that id or name");
    json_decref(found);
    return answer;
}

static json_t *read_profile(struct db *db, const json_t *found, const json_t *arguments) {
    const char *id = id_of(found);
    struct page_cursor cursor = NEWEST;
    return json_pack(
        "{sO sO so so so so so so}", "player", json_object_get(found, "player"), "created_at",
        json_object_get(found, "created_at"), "bests", read_bests(db, id), "ratings",
        read_ratings(db, id), "stats", totals_read(db, id), "daily",
        read_streaks(db, id, daily_today(db, json_int_at(arguments, "at"))), "recent",
        read_matches(db, id, &cursor, RECENT_MATCHES), "events", event_lists_profile(db, id));
}

static json_t *read_history(struct db *db, const json_t *found, const json_t *arguments) {
    struct page_cursor cursor = NEWEST;
    const char *cursor_text = json_text_at(arguments, "cursor");
    if (cursor_text[0] && (!page_cursor_read(cursor_text, &cursor) || cursor.backward))
        return page_cursor_refusal();
    json_t *matches = read_matches(db, id_of(found), &cursor, json_int_at(arguments, "limit"));
    struct page_cursor beyond = cursor;
    json_t *more = read_matches(db, id_of(found), &beyond, 1);
    json_t *next = json_array_size(more) ? page_cursor_to_json(&cursor) : json_null();
    json_decref(more);
    return json_pack("{so so}", "matches", matches, "next", next);
}

static json_t *read_times(struct db *db, const json_t *found, const json_t *arguments) {
    return json_pack(
        "{so}", "times",
        db_rows(db,
                "SELECT *, " KEPT " FROM (SELECT match, score, at, " FIGURE_COLUMNS
                " FROM results INDEXED BY records_by_time WHERE player = ? AND board = ?"
                " AND status = 'ranked' ORDER BY at DESC LIMIT ?) r ORDER BY at",
                AS_TEXT(id_of(found)), AS_FIELD(arguments, "board"), AS_INT(PLOTTED_TIMES)));
}

/* Those that can be reviewed: the replay is kept, and no secret any more. */
static json_t *read_losses(struct db *db, const json_t *found, const json_t *arguments) {
    return json_pack(
        "{so}", "losses",
        db_rows(db,
                "SELECT r.match, r.at FROM (SELECT match, at, won, status, details FROM results"
                " WHERE player = ? ORDER BY at DESC LIMIT ?) r"
                " CROSS JOIN matches m ON m.id = r.match"
                " WHERE NOT r.won AND r.status != 'struck' AND m.seats = 1"
                " AND json_extract(r.details, '$.practice') IS NULL"
                " AND m.game IN (SELECT value FROM json_each(?)) AND ifnull(m.sealed_until, 0) <= ?"
                " AND EXISTS (SELECT 1 FROM replays WHERE match = r.match)"
                " ORDER BY r.at DESC LIMIT ?",
                AS_TEXT(id_of(found)), AS_INT(MATCHES_SEARCHED_FOR_LOSSES),
                AS_FIELD(arguments, "games"), AS_FIELD(arguments, "at"), AS_INT(RECENT_LOSSES)));
}

static void write_all_matches(struct db *db, const char *player, struct buffer *out) {
    json_write_array(out, "matches");
    db_write_rows(db, out, matches_sql, AS_TEXT(player), AS_INT(NEWEST.at), AS_TEXT(NEWEST.id),
                  AS_INT(NEWEST.key), AS_INT(EXPORTED_MATCHES));
    json_end_array(out);
}

/* As text, since it may be too large to encode on the loop. */
static json_t *read_export(struct db *db, const json_t *found, const json_t *arguments) {
    (void)arguments;
    const char *id = id_of(found);
    json_t *head =
        db_row(db, "SELECT " PLAYER_COLUMNS ", role, email, created_at FROM players p WHERE id = ?",
               AS_TEXT(id));
    if (!head)
        return NULL;
    json_object_set_new(head, "stats", totals_read(db, id));
    json_object_set_new(head, "ratings", read_ratings(db, id));
    json_object_set_new(head, "kept_rooms", kept_rooms_list(db, id));
    json_object_set_new(head, "events", event_lists_export(db, id));
    json_object_set_new(head, "daily_attempts",
                        db_rows(db,
                                "SELECT board, date(day * 86400, 'unixepoch') AS date, match,"
                                " won AS 'won?', score FROM daily_attempts WHERE player = ?",
                                AS_TEXT(id)));
    struct buffer out = {0};
    json_write_value(&out, NULL, head);
    out.length--; /* Opens the object again. */
    write_all_matches(db, id, &out);
    json_end_object(&out);
    json_decref(head);
    return operation_text(&out);
}

static json_t *player_profile(const struct operation_context *context, const json_t *arguments) {
    return about_player(context, arguments, read_profile);
}

static json_t *player_matches(const struct operation_context *context, const json_t *arguments) {
    return about_player(context, arguments, read_history);
}

static json_t *player_times(const struct operation_context *context, const json_t *arguments) {
    return about_player(context, arguments, read_times);
}

static json_t *player_losses(const struct operation_context *context, const json_t *arguments) {
    return about_player(context, arguments, read_losses);
}

static json_t *player_export(const struct operation_context *context, const json_t *arguments) {
    return about_player(context, arguments, read_export);
}

const struct operation profile_operations[] = {
    {"player_profile", OPERATION_QUERY, player_profile},
    {"player_matches", OPERATION_QUERY, player_matches},
    {"player_times", OPERATION_QUERY, player_times},
    {"player_losses", OPERATION_QUERY, player_losses},
    {"player_export", OPERATION_QUERY, player_export},
    {0},
};
