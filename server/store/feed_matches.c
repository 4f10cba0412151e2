/* A page of the feed's finished matches. */
#include "store/deleted_players.h"
#include "store/players.h"

#include <inttypes.h>

#define MATCH_COLUMNS                                                                              \
    "SELECT f.id AS position, m.id AS match, m.game, options AS 'options*', started_at, ended_at," \
    " variant, board, unranked, ratings, date FROM feed f"
#define AFTER_POSITION                                                                             \
    " CROSS JOIN matches m ON m.id = f.subject WHERE f.id > ?1 AND " MATCH_IS_VISIBLE

static json_t *list_results(struct db *db, const char *match) {
    json_t *rows = db_rows(db,
                           "SELECT player, details AS 'details*', iif(player IN (SELECT player"
                           " FROM deleted_players), 'unranked', status) AS status"
                           " FROM results WHERE match = ? ORDER BY seat",
                           AS_TEXT(match));
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        json_t *result = json_object_get(row, "details");
        if (json_text_at(row, "player")[0])
            json_object_set_new(result, "player",
                                players_describe(db, json_text_at(row, "player")));
        json_object_set(result, "status", json_object_get(row, "status"));
        json_array_append(results, result);
    }
    json_decref(rows);
    return results;
}

static json_t *list_matches(const struct operation_context *context, const json_t *arguments) {
    int64_t position = json_int_at(arguments, "after");
    json_t *matches = db_rows(
        context->db,
        json_object_get(arguments, "game") ? MATCH_COLUMNS " INDEXED BY feed_by_game" AFTER_POSITION
                                                           " AND f.game = ?2 ORDER BY f.id LIMIT ?3"
                                           : MATCH_COLUMNS
            " NOT INDEXED" AFTER_POSITION " AND f.game NOTNULL ORDER BY f.id LIMIT ?3",
        AS_INT(position), AS_FIELD(arguments, "game"), AS_FIELD(arguments, "limit"));
    for (size_t i = 0; i < json_array_size(matches); i++) {
        json_t *match = json_array_get(matches, i);
        position = json_int_at(match, "position");
        json_object_del(match, "position");
        json_object_set_new(match, "results",
                            list_results(context->db, json_text_at(match, "match")));
    }
    return json_pack("{so so}", "matches", matches, "next", json_sprintf("%" PRId64, position));
}

const struct operation feed_match_operations[] = {
    {"list_matches", OPERATION_QUERY, list_matches},
    {0},
};
