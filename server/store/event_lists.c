#include "store/event_lists.h"

#include "store/editions.h"
#include "store/event.h"
#include "store/feed.h"
#include "store/page_cursor.h"
#include "store/players.h"

#include <ctype.h>

enum { EVENTS_A_PROFILE = 20, OWN_EVENTS = 50 };

json_t *event_lists_profile(struct db *db, const char *player) {
    return db_rows(db,
                   "SELECT code, title, e.ended_at AS at, rank, points, players"
                   " FROM event_players j CROSS JOIN events e ON code = event WHERE player = ?"
                   " AND j.ended_at NOTNULL AND rank NOTNULL ORDER BY j.ended_at DESC LIMIT ?",
                   AS_TEXT(player), AS_INT(EVENTS_A_PROFILE));
}

json_t *event_lists_export(struct db *db, const char *player) {
    return db_rows(db,
                   "SELECT code, title, phase, created_at, e.ended_at,"
                   " organiser = ?1 AS 'organises?', player NOTNULL AS 'joined?', rank, points"
                   " FROM events e LEFT JOIN event_players ON event = code AND player = ?1"
                   " WHERE code IN (SELECT event FROM event_players WHERE player = ?1"
                   " UNION ALL SELECT code FROM events WHERE organiser = ?1) ORDER BY created_at",
                   AS_TEXT(player));
}

bool event_lists_describe_news(struct db *db, json_t *data) {
    json_t *event = db_row(db,
                           "SELECT title, players, rounds FROM events WHERE code = ? AND NOT EXISTS"
                           " (SELECT 1 FROM players WHERE id = organiser AND banned)",
                           AS_FIELD(data, "event"));
    if (!event)
        return false;
    json_t *winners =
        db_rows(db,
                "SELECT rank, " PLAYER_COLUMNS ", points"
                " FROM event_players CROSS JOIN players p ON p.id = player"
                " WHERE event = ? AND rank <= ? AND points > 0 AND NOT banned"
                " ORDER BY rank, arrival LIMIT ?",
                AS_FIELD(data, "event"), AS_INT(LAST_WINNING_RANK), AS_INT(MAX_WINNERS));
    json_object_update_new(data, event);
    json_object_set_new(data, "winners", winners);
    return json_array_size(winners) > 0;
}

/* Open ones first, and then the last to end. */
static json_t *list_own_events(const struct operation_context *context, const json_t *arguments) {
    return json_pack(
        "{so}", "events",
        db_rows(context->db,
                "SELECT code, title, phase, starts_at, ended_at, organiser = ?1 AS 'organises?',"
                " players FROM events WHERE code IN"
                " (SELECT event FROM event_players WHERE player = ?1 AND NOT removed"
                " UNION ALL SELECT code FROM events WHERE organiser = ?1)"
                " ORDER BY ended_at DESC NULLS FIRST, created_at DESC LIMIT ?2",
                AS_FIELD(arguments, "player"), AS_INT(OWN_EVENTS)));
}

static json_t *list_all_events(const struct operation_context *context, const json_t *arguments) {
    struct page_cursor cursor = {.at = INT64_MAX};
    const char *cursor_text = json_text_at(arguments, "cursor");
    if (cursor_text[0] && (!page_cursor_read(cursor_text, &cursor) || cursor.backward))
        return page_cursor_refusal();
    size_t limit = (size_t)json_int_at(arguments, "limit");
    json_t *events = db_rows(context->db,
                             "SELECT code, title, phase, round, rounds, players, organiser,"
                             " created_at, starts_at, ended_at FROM events"
                             " WHERE (created_at, code) < (?, upper(?))"
                             " ORDER BY created_at DESC, code DESC LIMIT ?",
                             AS_INT(cursor.at), AS_TEXT(cursor.id), AS_INT((int64_t)limit + 1));
    bool has_more = json_array_remove(events, limit) == 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        json_object_set_new(event, "organiser",
                            players_describe(context->db, json_text_at(event, "organiser")));
        cursor.at = json_int_at(event, "created_at");
        text_copy(cursor.id, sizeof cursor.id, json_text_at(event, "code"));
    }
    for (char *letter = cursor.id; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return json_pack("{so so}", "events", events, "next",
                     has_more ? page_cursor_to_json(&cursor) : json_null());
}

/* What a link's preview may show; {} if that is nothing. Its "game" is the first round's. */
static json_t *preview_event(const struct operation_context *context, const json_t *arguments) {
    json_t *event = db_row(context->db,
                           "SELECT title, phase = 'over' AS 'over?', game,"
                           " (SELECT json_group_array(game) FROM (SELECT game FROM event_rounds"
                           "  WHERE event = ?1 GROUP BY game ORDER BY min(number))) AS 'games*'"
                           " FROM events CROSS JOIN event_rounds ON event = code AND number = 1"
                           " WHERE code = ?1 AND NOT EXISTS"
                           " (SELECT 1 FROM players WHERE id = organiser AND banned)",
                           AS_FIELD(arguments, "code"));
    const json_t *games = json_object_get(event, "games");
    for (size_t i = 0; i < json_array_size(games); i++)
        editions_add_titles(context->db, json_string_value(json_array_get(games, i)), event);
    return event;
}

const struct operation event_list_operations[] = {
    {"list_own_events", OPERATION_QUERY, list_own_events},
    {"list_all_events", OPERATION_QUERY, list_all_events},
    {"preview_event", OPERATION_QUERY, preview_event},
    {0},
};
