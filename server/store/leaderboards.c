/* A page of a leaderboard: a seek, a short scan and two ranks, wherever in the list it lies. */
#include "base/calendar.h"
#include "base/text.h"
#include "store/days.h"
#include "store/figures.h"
#include "store/leaderboard_csv.h"
#include "store/named_players.h"
#include "store/operations.h"
#include "store/page_cursor.h"
#include "store/rankings.h"

#define ROW_COLUMNS                                                                                \
    "SELECT e.player AS 'player.id', e.name AS 'player.name', e.guest AS 'player.guest?',"         \
    " e.score, e.match, e.at, e.sort_key, " FIGURE_COLUMNS " FROM "
#define OF_EVERYONE "entries e" FIGURES_JOIN " WHERE e.list = ?1 AND ?6 IS NULL"
#define OF_CHOSEN                                                                                  \
    "(SELECT DISTINCT value FROM json_each(?6))"                                                   \
    " CROSS JOIN entries e INDEXED BY entries_by_player" FIGURES_JOIN                              \
    " WHERE e.player = value AND e.list = ?1"
#define SHOWN " AND e.player NOT IN (SELECT player FROM withdrawn_players)"
#define AFTER                                                                                      \
    " AND (e.sort_key, e.at, e.player) > (?2, ?3, ?4)"                                             \
    " ORDER BY e.sort_key, e.at, e.player LIMIT ?5"
#define BEFORE                                                                                     \
    " AND (e.sort_key, e.at, e.player) < (?2, ?3, ?4)"                                             \
    " ORDER BY e.sort_key DESC, e.at DESC, e.player DESC LIMIT ?5"

enum { WINNERS_A_PERIOD = 10 };

struct listing {
    struct db *db;
    int64_t list;
    json_t *chosen; /* Ids of players, or NULL for everyone. */
};

static const struct page_cursor TOP = {.key = -1};

static struct page_cursor cursor_at(const json_t *row, bool backward) {
    struct page_cursor cursor = {
        .backward = backward, .key = json_int_at(row, "sort_key"), .at = json_int_at(row, "at")};
    text_copy(cursor.id, sizeof cursor.id, json_text_at(json_object_get(row, "player"), "id"));
    return cursor;
}

/* Adds up to `count` rows beyond the cursor to that end of `page`. */
static void extend(const struct listing *listing, struct page_cursor cursor, size_t count,
                   json_t *page) {
    static const char *const queries[2][2] = {
        {ROW_COLUMNS OF_EVERYONE SHOWN AFTER, ROW_COLUMNS OF_EVERYONE SHOWN BEFORE},
        {ROW_COLUMNS OF_CHOSEN SHOWN AFTER, ROW_COLUMNS OF_CHOSEN SHOWN BEFORE}};
    json_t *rows = db_rows(listing->db, queries[listing->chosen != NULL][cursor.backward],
                           AS_INT(listing->list), AS_INT(cursor.key), AS_INT(cursor.at),
                           AS_TEXT(cursor.id), AS_INT((int64_t)count), AS_JSON(listing->chosen));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        figures_drop_if_absent(row);
        json_array_insert(page, cursor.backward ? 0 : json_array_size(page), row);
    }
    json_decref(rows);
}

static struct page_cursor edge_of(const json_t *page, bool backward) {
    return cursor_at(json_array_get(page, backward ? 0 : json_array_size(page) - 1), backward);
}

/* The cursor of what lies beyond one end of the page, or null. */
static json_t *cursor_beyond(const struct listing *listing, const json_t *page, bool backward) {
    if (json_array_size(page) == 0)
        return json_null();
    struct page_cursor edge = edge_of(page, backward);
    json_t *more = json_array();
    extend(listing, edge, 1, more);
    bool has_more = json_array_size(more) > 0;
    json_decref(more);
    return has_more ? page_cursor_to_json(&edge) : json_null();
}

/* Returns a refusal, or NULL. */
static json_t *fill_around(const struct listing *listing, const char *name, size_t limit,
                           json_t *page) {
    struct listing namesakes = {listing->db, listing->list, json_array()};
    bool exists = named_players_add(listing->db, name, namesakes.chosen);
    extend(&namesakes, TOP, 1, page);
    json_decref(namesakes.chosen);
    if (!exists)
        return operation_refusal("no_such_player", "around", "\"around\" names no player");
    if (json_array_size(page) == 0)
        return operation_refusal("not_ranked", "around", "\"around\" is not on this leaderboard");
    extend(listing, edge_of(page, true), (limit - 1) / 2, page);
    extend(listing, edge_of(page, false), limit - json_array_size(page), page);
    extend(listing, edge_of(page, true), limit - json_array_size(page), page);
    return NULL;
}

static json_t *fill(const struct listing *listing, const json_t *arguments, json_t *page) {
    size_t limit = (size_t)json_int_at(arguments, "limit");
    const char *cursor_text = json_text_at(arguments, "cursor");
    const char *around = json_text_at(arguments, "around");
    struct page_cursor cursor = TOP;
    if (cursor_text[0] && !page_cursor_read(cursor_text, &cursor))
        return page_cursor_refusal();
    if (around[0] && !cursor_text[0])
        return fill_around(listing, around, limit, page);
    extend(listing, cursor, limit, page);
    return NULL;
}

/* Only the first score's ties can begin before the page, so from the second on ranks are counted.
 */
static void add_ranks(const struct listing *listing, json_t *page) {
    int64_t rank = 0, sort_key = -1, ties = 0, scores_seen = 0;
    for (size_t i = 0; i < json_array_size(page); i++, ties++) {
        json_t *row = json_array_get(page, i);
        if (json_int_at(row, "sort_key") != sort_key) {
            sort_key = json_int_at(row, "sort_key");
            rank = listing->chosen || ++scores_seen <= 2
                       ? rankings_rank(listing->db, listing->list, sort_key)
                       : rank + ties;
            ties = 0;
        }
        json_object_del(row, "sort_key");
        json_object_set_new(row, "rank", json_integer(rank));
    }
}

static json_t *read_page(const struct listing *listing, const json_t *arguments) {
    json_t *page = json_array();
    json_t *answer = fill(listing, arguments, page);
    if (!answer) {
        answer =
            json_pack("{sO so so sI}", "rows", page, "next", cursor_beyond(listing, page, false),
                      "previous", cursor_beyond(listing, page, true), "total",
                      (json_int_t)rankings_total(listing->db, listing->list));
        add_ranks(listing, page);
    }
    json_decref(page);
    return answer;
}

static bool has_any_of(const struct listing *listing, const json_t *ids) {
    return db_number(listing->db,
                     "SELECT 1 FROM json_each(?) CROSS JOIN entries e INDEXED BY entries_by_player"
                     " WHERE e.player = value AND e.list = ?" SHOWN,
                     AS_JSON(ids), AS_INT(listing->list));
}

/* Also says which of the names have no row on any page, and why. */
static json_t *read_page_of_named(struct listing listing, const json_t *arguments) {
    json_t *names = named_players_read_list(listing.db, json_object_get(arguments, "players"));
    json_t *not_found = json_array(), *not_ranked = json_array();
    listing.chosen = json_array();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const json_t *name = json_array_get(names, i);
        json_t *ids = json_object_get(name, "ids");
        if (has_any_of(&listing, ids))
            json_array_extend(listing.chosen, ids);
        else
            json_array_append(json_array_size(ids) ? not_ranked : not_found,
                              json_object_get(name, "name"));
    }
    json_t *answer = read_page(&listing, arguments);
    json_object_set_new(answer, "not_found", not_found);
    json_object_set_new(answer, "not_ranked", not_ranked);
    json_decref(listing.chosen);
    json_decref(names);
    return answer;
}

/* Returns a refusal, or NULL. */
static json_t *read_span(struct db *db, const json_t *arguments, struct span *span) {
    int64_t day = days_at(db, json_int_at(arguments, "at"));
    const char *date = json_text_at(arguments, "date");
    if (date[0] && !calendar_read_date(date, &day))
        return operation_refusal("bad_field", "date", "\"date\" must be a day, as YYYY-MM-DD");
    int period = PERIOD_ALL;
    struct refusal why;
    if (!json_read_choice(arguments, "period", OPTIONAL, period_names, &period, &why))
        return operation_refusal(why.code, why.field, why.message);
    bool daily = json_bool_at(arguments, "daily");
    if (json_object_get(arguments, "date") && !daily && period != PERIOD_WEEK &&
        period != PERIOD_MONTH)
        return operation_refusal(
            "bad_field", "date",
            "\"date\" is for a daily board, or goes with the \"period\" week or month");
    *span = calendar_span(daily ? PERIOD_DAY : (enum period)period, day);
    return NULL;
}

static void describe_span(struct db *db, struct span span, json_t *out) {
    json_object_update_new(out, json_pack("{so so sI sI}", "first_date",
                                          calendar_date_to_json(span.first_day), "last_date",
                                          calendar_date_to_json(span.last_day), "starts_at",
                                          (json_int_t)days_start_ms(db, span.first_day), "ends_at",
                                          (json_int_t)days_end_ms(db, span.last_day)));
}

static json_t *leaderboard_page(const struct operation_context *context, const json_t *arguments) {
    struct span span = {0};
    json_t *refusal = read_span(context->db, arguments, &span);
    if (refusal)
        return refusal;
    int64_t list = rankings_find_list(context->db, json_text_at(arguments, "board"), span);
    struct listing listing = {context->db, list, NULL};
    json_t *answer = json_object_get(arguments, "players") ? read_page_of_named(listing, arguments)
                                                           : read_page(&listing, arguments);
    if (json_bool_at(arguments, "daily"))
        json_object_set_new(answer, "date", calendar_date_to_json(span.first_day));
    else if (span.period != PERIOD_ALL)
        describe_span(context->db, span, answer);
    return answer;
}

/* Those who share the first rank, or the earliest of them. */
static json_t *describe_winners(const struct listing *listing, struct span span) {
    json_t *rows = json_array();
    extend(listing, TOP, WINNERS_A_PERIOD, rows);
    add_ranks(listing, rows);
    while (json_int_at(json_array_get(rows, json_array_size(rows) - 1), "rank") > 1)
        json_array_remove(rows, json_array_size(rows) - 1);
    json_t *period = json_pack("{so sI}", "winners", rows, "total",
                               (json_int_t)rankings_total(listing->db, listing->list));
    describe_span(listing->db, span, period);
    return period;
}

/* The periods before the one that holds "date", newest first, but for those that are not over. */
static json_t *leaderboard_winners(const struct operation_context *context,
                                   const json_t *arguments) {
    struct db *db = context->db;
    struct span span = {0};
    json_t *refusal = read_span(db, arguments, &span);
    if (refusal)
        return refusal;
    int64_t open = calendar_span(span.period, days_at(db, json_int_at(arguments, "at"))).first_day;
    size_t limit = (size_t)json_int_at(arguments, "limit");
    json_t *lists = db_rows(db,
                            "SELECT id, first_day FROM lists l WHERE board = ? AND period = ?"
                            " AND first_day < min(?, ?) AND expires_at ISNULL AND EXISTS"
                            " (SELECT 1 FROM entries e WHERE e.list = l.id" SHOWN ")"
                            " ORDER BY first_day DESC LIMIT ?",
                            AS_FIELD(arguments, "board"), AS_TEXT(period_names[span.period]),
                            AS_INT(span.first_day), AS_INT(open), AS_INT((int64_t)limit + 1));
    bool more = json_array_remove(lists, limit) == 0;
    json_t *periods = json_array();
    for (size_t i = 0; i < json_array_size(lists); i++) {
        const json_t *list = json_array_get(lists, i);
        span = calendar_span(span.period, json_int_at(list, "first_day"));
        json_array_append_new(
            periods, describe_winners(&(struct listing){db, json_int_at(list, "id"), NULL}, span));
    }
    json_decref(lists);
    return json_pack("{so so?}", "periods", periods, "next",
                     more ? calendar_date_to_json(span.first_day) : NULL);
}

/* As text, since it may be too large to write on the loop. */
static json_t *leaderboard_csv(const struct operation_context *context, const json_t *arguments) {
    json_t *page = leaderboard_page(context, arguments);
    if (json_object_get(page, "error"))
        return page;
    struct buffer out = {0};
    leaderboard_csv_write(json_object_get(page, "rows"), json_bool_at(arguments, "spreadsheet"),
                          &out);
    json_t *answer = operation_text(&out);
    json_object_set(answer, "next", json_object_get(page, "next"));
    if (json_text_at(arguments, "date")[0])
        json_object_set(answer, "first_date", json_object_get(page, "first_date"));
    json_decref(page);
    return answer;
}

const struct operation leaderboard_operations[] = {
    {"leaderboard_page", OPERATION_QUERY, leaderboard_page},
    {"leaderboard_csv", OPERATION_QUERY, leaderboard_csv},
    {"leaderboard_winners", OPERATION_QUERY, leaderboard_winners},
    {0},
};
