/* What the preview of a link may show to anyone. Both answer {} where that is nothing. */
#include "store/deleted_players.h"
#include "store/editions.h"
#include "store/replays.h"

/* A resting room hears of bans and new names only as it wakes, so a title that is a player's name
 * is taken from that player. A room of release 0.1.0 does not say whose name it bears. */
static json_t *preview_room(const struct operation_context *context, const json_t *arguments) {
    json_t *room = db_row(
        context->db,
        "WITH room AS (SELECT state, coalesce(state ->> 'namesake', (SELECT value ->> 'id'"
        "  FROM json_each(state, '$.members') WHERE value ->> 'name' = state ->> 'title'"
        "  AND state ->> 'people' ISNULL)) AS namesake"
        " FROM rooms WHERE code = ?1 AND json_valid(state) AND NOT state ->> 'private'"
        " AND state ->> 'password_hash' = '' AND coalesce(state ->> 'expires_at' > ?2, true))"
        " SELECT state ->> 'game' AS game, namesake NOTNULL AS 'namesake?',"
        " iif(namesake ISNULL, state ->> 'title',"
        "  (SELECT name FROM players WHERE id = namesake AND NOT banned)) AS title FROM room",
        AS_FIELD(arguments, "code"), AS_FIELD(arguments, "at"));
    editions_add_titles(context->db, json_text_at(room, "game"), room);
    return room;
}

static json_t *preview_match(const struct operation_context *context, const json_t *arguments) {
    json_t *match = db_row(context->db,
                           "SELECT game, variant, date, seats,"
                           " ifnull(sealed_until > ?2, 0) AS 'sealed?'," REPLAY_KEPT(
                               "?1") " FROM matches m WHERE id = ?1 AND " MATCH_IS_VISIBLE,
                           AS_FIELD(arguments, "match"), AS_FIELD(arguments, "at"));
    if (match && !json_bool_at(match, "sealed"))
        json_object_set_new(
            match, "players",
            db_rows(context->db,
                    "SELECT name, score, won AS 'won?', status = 'ranked' AS 'counts?'"
                    " FROM results r JOIN players p ON p.id = r.player"
                    " WHERE match = ? AND NOT banned ORDER BY rank, seat",
                    AS_FIELD(arguments, "match")));
    editions_add_titles(context->db, json_text_at(match, "game"), match);
    return match;
}

const struct operation preview_operations[] = {
    {"preview_room", OPERATION_QUERY, preview_room},
    {"preview_match", OPERATION_QUERY, preview_match},
    {0},
};
