/* Queries about one finished match. */
#include "base/json_write.h"
#include "games/built_in.h"
#include "store/deleted_players.h"
#include "store/operations.h"
#include "store/players.h"
#include "store/rankings.h"
#include "store/replays.h"
#include "store/results.h"

static json_t *no_such_match(void) {
    return operation_refusal("no_such_match", NULL, "no finished match has that id");
}

/* Turns a row of results into the result as it was sent, with the rest of the row as its standing.
 */
static json_t *describe_result(struct db *db, const json_t *match, json_t *row) {
    json_t *result = json_incref(json_object_get(row, "details"));
    json_t *standing = json_object_get(row, "standing");
    const char *player = json_text_at(row, "player");
    const char *variant = json_text_at(match, "variant");
    if (player[0])
        json_object_set_new(result, "player", players_describe(db, player));
    rankings_describe_place(db, rankings_main_list(db, variant, json_text_at(match, "date")),
                            player, standing);
    json_object_set_new(standing, "best",
                        deleted_players_has(db, player) ? json_null()
                                                        : results_best(db, player, variant));
    json_object_set(result, "standing", standing);
    return result;
}

/* Only a drop-in's match has one. */
static void drop_null_edition(json_t *match) {
    if (json_is_null(json_object_get(match, "edition")))
        json_object_del(match, "edition");
}

static json_t *find_match(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    json_t *match =
        db_row(db,
               "SELECT id AS match, game, edition, options AS 'options*', started_at, ended_at,"
               " variant, board, unranked, ratings, why_unrated, date, sealed_until,"
               " ifnull(sealed_until > ?2, 0) AS 'sealed?',"
               " iif(sealed_until > ?2, NULL, summary) AS 'summary*'," REPLAY_KEPT(
                   "?1") " FROM matches m WHERE id = ?1 AND " MATCH_IS_VISIBLE,
               AS_FIELD(arguments, "match"), AS_FIELD(arguments, "at"));
    if (!match)
        return no_such_match();
    drop_null_edition(match);
    json_t *rows = db_rows(
        db,
        "SELECT player, details AS 'details*', status AS 'standing.status',"
        " status = 'held' AS 'standing.held?',"
        " previous_best AS 'standing.previous_best',"
        " new_best AND status = 'ranked' AS 'standing.new_best?',"
        " CAST(round(rating_before) AS INTEGER) AS 'standing.rating_before',"
        " CAST(round(rating_after) AS INTEGER) AS 'standing.rating_after',"
        " why_unrated AS 'standing.why_unrated'"
        " FROM (SELECT seat, player, details, previous_best, new_best, rating_before, rating_after,"
        " why_unrated,"
        " iif(player IN (SELECT player FROM deleted_players), 'unranked', status) AS status"
        " FROM results WHERE match = ?) ORDER BY seat",
        AS_FIELD(arguments, "match"));
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(results, describe_result(db, match, json_array_get(rows, i)));
    json_object_set_new(match, "results", results);
    json_decref(rows);
    return match;
}

/* With its summary as clients get it, which may be 30 times the size of the stored one. */
static json_t *match_text(const struct operation_context *context, const json_t *arguments) {
    json_t *match = find_match(context, arguments);
    if (json_object_get(match, "error"))
        return match;
    json_t *summary = json_incref(json_object_get(match, "summary"));
    json_object_del(match, "summary");
    struct buffer out = {0};
    json_write_value(&out, NULL, match);
    out.length--; /* Opens the object again. */
    game_write_summary(built_in_find_game(json_text_at(match, "game")), summary, "summary", &out);
    json_end_object(&out);
    json_decref(summary);
    json_decref(match);
    return operation_text(&out);
}

static json_t *find_replay(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    json_t *match = db_row(db,
                           "SELECT id AS match, game, edition, options AS 'options*', sealed_until,"
                           " (SELECT max(seat) FROM results WHERE match = ?1) AS last_seat"
                           " FROM matches m WHERE id = ?1 AND " MATCH_IS_VISIBLE,
                           AS_FIELD(arguments, "match"));
    if (!match)
        return no_such_match();
    if (json_int_at(match, "sealed_until") > json_int_at(arguments, "at")) {
        json_decref(match);
        return operation_refusal("sealed", NULL, "a daily board is secret until its day is over");
    }
    json_t *journal = replays_read(db, json_text_at(arguments, "match"));
    if (journal) {
        drop_null_edition(match);
        json_object_set_new(match, "journal", journal);
        return match;
    }
    json_decref(match);
    return operation_refusal("no_such_match", NULL, "the replay of that match is no longer kept");
}

const struct operation match_operations[] = {
    {"find_match", OPERATION_QUERY, find_match},
    {"match_text", OPERATION_QUERY, match_text},
    {"find_replay", OPERATION_QUERY, find_replay},
    {0},
};
