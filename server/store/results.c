#include "store/results.h"

#include "store/daily.h"
#include "store/event_tables.h"
#include "store/feed.h"
#include "store/operations.h"
#include "store/rankings.h"
#include "store/ratings.h"
#include "store/replays.h"
#include "store/totals.h"
#include "store/zone_change.h"

json_t *results_best(struct db *db, const char *player, const char *board) {
    json_t *row =
        db_row(db,
               "SELECT score FROM results INDEXED BY records_by_player"
               " WHERE player = ? AND board = ? AND status = 'ranked' ORDER BY sort_key LIMIT 1",
               AS_TEXT(player), AS_TEXT(board));
    json_t *best = row ? json_integer(json_int_at(row, "score")) : json_null();
    json_decref(row);
    return best;
}

void results_delete_match(struct db *db, const char *match, struct slice *slice) {
    db_run(db, "DELETE FROM results WHERE match = ?", AS_TEXT(match));
    replays_delete(db, match, slice);
    feed_delete_match(db, match);
    db_run(db, "DELETE FROM matches WHERE id = ?", AS_TEXT(match));
}

static void end_daily_attempt(struct db *db, const json_t *finished, const char *player,
                              const json_t *result) {
    int64_t day = 0;
    if (calendar_read_date(json_text_at(finished, "date"), &day))
        db_run(db,
               "UPDATE daily_attempts SET match = ?, won = ?, score = ?, room = NULL"
               " WHERE player = ? AND board = ? AND day = ? AND match IS NULL",
               AS_FIELD(finished, "match"), AS_INT(json_bool_at(result, "won")),
               AS_INT(json_int_at(result, "score")), AS_TEXT(player), AS_FIELD(finished, "variant"),
               AS_INT(day));
}

static void set_record(struct db *db, const json_t *finished, const json_t *result,
                       const json_t *previous_best) {
    struct ranking_entry entry = {.board = json_text_at(finished, "board"),
                                  .player = json_text_at(json_object_get(result, "player"), "id"),
                                  .match = json_text_at(finished, "match"),
                                  .score = json_int_at(result, "score"),
                                  .at = json_int_at(finished, "ended_at"),
                                  .date = json_text_at(finished, "date")};
    int64_t sort_key = rankings_record_key(entry.board, entry.score);
    bool new_best = !json_is_integer(previous_best) ||
                    sort_key < rankings_record_key(entry.board, json_integer_value(previous_best));
    bool held = json_bool_at(finished, "held");
    db_run(db,
           "UPDATE results SET status = ?, board = ?, sort_key = ?, new_best = ?"
           " WHERE match = ? AND seat = ?",
           AS_TEXT(held ? "held" : "ranked"), AS_TEXT(entry.board), AS_INT(sort_key),
           AS_INT(new_best), AS_TEXT(entry.match), AS_FIELD(result, "seat"));
    if (held)
        return;
    feed_offer_record(db, &entry, entry.at);
    rankings_enter(db, &entry, entry.at);
}

static void store_result(struct db *db, const json_t *finished, json_t *result, bool is_record) {
    const char *player = json_text_at(json_object_get(result, "player"), "id");
    bool is_known = db_number(db, "SELECT 1 FROM players WHERE id = ?", AS_TEXT(player));
    bool is_person = is_known || !json_bool_at(result, "bot");
    json_t *previous_best = results_best(db, player, json_text_at(finished, "variant"));
    int64_t number = is_known && !json_bool_at(result, "practice")
                         ? totals_count_finished(db, finished, player, result)
                         : 0;
    json_t *details = json_copy(result);
    if (is_person)
        json_object_del(details, "player");
    db_run(db,
           "INSERT INTO results (match, seat, player, at, rank, score, won, status, previous_best,"
           " details, number) VALUES (?, ?, ?, ?, ?, ?, ?, 'unranked', ?, ?, ?)",
           AS_FIELD(finished, "match"), AS_FIELD(result, "seat"),
           AS_TEXT(is_person ? player : NULL), AS_FIELD(finished, "ended_at"),
           AS_INT(json_int_at(result, "rank")), AS_INT(json_int_at(result, "score")),
           AS_INT(json_bool_at(result, "won")), AS_JSON(previous_best), AS_JSON(details),
           AS_INT(number));
    if (is_known) {
        end_daily_attempt(db, finished, player, result);
        if (is_record)
            set_record(db, finished, result, previous_best);
    }
    json_decref(details);
    json_decref(previous_best);
}

/* The match ended after they were deleted, or a cluster's node is storing it a second time. */
static bool is_solo_of_the_deleted(struct db *db, const json_t *results) {
    const json_t *result = json_array_get(results, 0);
    return json_array_size(results) == 1 && !json_bool_at(result, "bot") &&
           !db_number(db, "SELECT 1 FROM players WHERE id = ?",
                      AS_FIELD(json_object_get(result, "player"), "id"));
}

static json_t *finish_match(const struct operation_context *context, const json_t *finished) {
    struct db *db = context->db;
    const json_t *results = json_object_get(finished, "results");
    event_tables_score_match(db, finished);
    if (is_solo_of_the_deleted(db, results))
        return NULL;
    bool is_record = json_text_at(finished, "board")[0] && json_array_size(results) == 1;
    bool is_new = db_run(
        db,
        "INSERT INTO matches (id, game, options, started_at, ended_at, kept_since, seats,"
        " variant, board, unranked, ratings, date, sealed_until, summary, why_unrated, edition)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8, ?9, ?10, ?11, nullif(?12, 0), ?13, ?14, ?15)"
        " ON CONFLICT DO NOTHING",
        AS_FIELD(finished, "match"), AS_FIELD(finished, "game"), AS_FIELD(finished, "options"),
        AS_FIELD(finished, "started_at"), AS_FIELD(finished, "ended_at"),
        AS_INT((int64_t)json_array_size(results)), AS_FIELD(finished, "variant"),
        is_record ? AS_FIELD(finished, "board") : AS_NULL, AS_FIELD(finished, "unranked"),
        AS_FIELD(finished, "ratings"), AS_FIELD(finished, "date"),
        AS_INT(daily_sealed_until(db, json_text_at(finished, "date"))),
        AS_FIELD(finished, "summary"), AS_FIELD(finished, "why_unrated"),
        AS_FIELD(finished, "edition"));
    if (!is_new)
        return NULL;
    feed_add_match(db, finished);
    for (size_t i = 0; i < json_array_size(results); i++)
        store_result(db, finished, json_array_get(results, i), is_record);
    if (json_text_at(finished, "ratings")[0])
        ratings_apply(db, finished);
    const json_t *journal = json_object_get(finished, "journal");
    if (json_is_string(journal))
        replays_store_lines(db, json_text_at(finished, "match"), json_string_value(journal),
                            json_string_length(journal));
    else
        replays_store(context, json_text_at(finished, "match"));
    return NULL;
}

/* Its answer says that every earlier write is committed. It also carries an abandoned match, or
 * a zone: a cluster's node of release 0.1.0 passes over those, where an unknown operation would
 * stop it. */
static json_t *barrier(const struct operation_context *context, const json_t *arguments) {
    const json_t *abandoned = json_object_get(arguments, "abandoned");
    if (abandoned)
        totals_count_abandoned(context->db, abandoned);
    const json_t *zone = json_object_get(arguments, "zone");
    if (zone)
        zone_change_apply(context->db, zone);
    return NULL;
}

const struct operation result_operations[] = {
    {"barrier", OPERATION_WRITE, barrier},
    {"finish_match", OPERATION_WRITE, finish_match},
    {0},
};
