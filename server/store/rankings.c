#include "store/rankings.h"

#include "games/built_in.h"
#include "store/days.h"

#define MAX_SCORE (INT64_C(1) << 44)

static int64_t sort_key_of(int64_t score, bool higher_wins) {
    int64_t bounded = score > MAX_SCORE ? MAX_SCORE : score < -MAX_SCORE ? -MAX_SCORE : score;
    return MAX_SCORE + (higher_wins ? -bounded : bounded);
}

/* A drop-in's records have their order in their id, so every node files them alike, whatever its
 * folder of games holds. */
static bool do_higher_scores_win(const char *board) {
    const struct leaderboard *built_in = built_in_find_board(board);
    const char *ending = strrchr(board, '-');
    return built_in ? built_in->order == HIGHER_WINS : ending && strcmp(ending, "-highest") == 0;
}

int64_t rankings_record_key(const char *board, int64_t score) {
    return sort_key_of(score, do_higher_scores_win(board));
}

int64_t rankings_find_list(struct db *db, const char *board, struct span span) {
    return db_number(db, "SELECT id FROM lists WHERE board = ? AND period = ? AND first_day = ?",
                     AS_TEXT(board), AS_TEXT(period_names[span.period]), AS_INT(span.first_day));
}

int64_t rankings_main_list(struct db *db, const char *board, const char *date) {
    int64_t day = 0;
    enum period period = calendar_read_date(date, &day) ? PERIOD_DAY : PERIOD_ALL;
    return rankings_find_list(db, board, calendar_span(period, day));
}

/* With an `expires_at` of 0 it stays. */
static int64_t find_or_add_list(struct db *db, const char *board, struct span span,
                                int64_t expires_at) {
    int64_t list = rankings_find_list(db, board, span);
    if (list)
        return list;
    return db_number(db,
                     "INSERT INTO lists (board, period, first_day, expires_at)"
                     " VALUES (?, ?, ?, nullif(?, 0)) RETURNING id",
                     AS_TEXT(board), AS_TEXT(period_names[span.period]), AS_INT(span.first_day),
                     AS_INT(expires_at));
}

static void tally(struct db *db, int64_t list, int64_t sort_key, int change) {
    db_run(db, "UPDATE lists SET total = total + ? WHERE id = ?", AS_INT(change), AS_INT(list));
    for (int level = 0; level < RANKINGS_LEVELS; level++) {
        int64_t bucket = sort_key >> (RANKINGS_BITS_A_LEVEL * level);
        db_run(db,
               "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4)"
               " ON CONFLICT DO UPDATE SET count = count + ?4",
               AS_INT(list), AS_INT(level), AS_INT(bucket), AS_INT(change));
        if (change < 0)
            db_run(db,
                   "DELETE FROM tallies WHERE list = ? AND level = ? AND bucket = ? AND count <= 0",
                   AS_INT(list), AS_INT(level), AS_INT(bucket));
    }
}

/* Entries that are still tallied, but no longer shown. */
static int64_t count_withdrawn(struct db *db, int64_t list, int64_t before_key) {
    return db_number(db,
                     "SELECT count(*) FROM withdrawn_players w CROSS JOIN entries e"
                     " INDEXED BY entries_by_player ON e.player = w.player"
                     " WHERE e.list = ? AND e.sort_key < ?",
                     AS_INT(list), AS_INT(before_key));
}

/* Whoever is ahead sits, at exactly one level, in an earlier bucket under the same parent. */
int64_t rankings_rank(struct db *db, int64_t list, int64_t sort_key) {
    int64_t ahead = 0;
    for (int level = 0; level < RANKINGS_LEVELS; level++) {
        int64_t bucket = sort_key >> (RANKINGS_BITS_A_LEVEL * level);
        int64_t first_sibling = level == RANKINGS_LEVELS - 1
                                    ? 0
                                    : bucket >> RANKINGS_BITS_A_LEVEL << RANKINGS_BITS_A_LEVEL;
        ahead += db_number(db,
                           "SELECT sum(count) FROM tallies"
                           " WHERE list = ? AND level = ? AND bucket >= ? AND bucket < ?",
                           AS_INT(list), AS_INT(level), AS_INT(first_sibling), AS_INT(bucket));
    }
    return ahead - count_withdrawn(db, list, sort_key) + 1;
}

int64_t rankings_total(struct db *db, int64_t list) {
    return db_number(db, "SELECT total FROM lists WHERE id = ?", AS_INT(list)) -
           count_withdrawn(db, list, INT64_MAX);
}

/* -1 if the player is not on the list. */
static int64_t find_sort_key(struct db *db, int64_t list, const char *player) {
    return db_number(db, "SELECT sort_key + 1 FROM entries WHERE player = ? AND list = ?",
                     AS_TEXT(player), AS_INT(list)) -
           1;
}

void rankings_describe_place(struct db *db, int64_t list, const char *player, json_t *out) {
    int64_t sort_key = find_sort_key(db, list, player);
    bool listed =
        sort_key >= 0 &&
        !db_number(db, "SELECT 1 FROM withdrawn_players WHERE player = ?", AS_TEXT(player));
    json_object_set_new(out, "rank",
                        listed ? json_integer(rankings_rank(db, list, sort_key)) : json_null());
    json_object_set_new(out, "total",
                        listed ? json_integer(rankings_total(db, list)) : json_null());
}

void rankings_remove(struct db *db, int64_t list, const char *player) {
    int64_t sort_key = find_sort_key(db, list, player);
    if (db_run(db, "DELETE FROM entries WHERE player = ? AND list = ?", AS_TEXT(player),
               AS_INT(list)))
        tally(db, list, sort_key, -1);
}

void rankings_enter_list(struct db *db, int64_t list, const struct ranking_entry *entry) {
    int64_t sort_key = entry->is_rating ? sort_key_of(entry->score, true)
                                        : rankings_record_key(entry->board, entry->score);
    if (!entry->is_rating &&
        db_number(db, "SELECT (sort_key, at) <= (?, ?) FROM entries WHERE player = ? AND list = ?",
                  AS_INT(sort_key), AS_INT(entry->at), AS_TEXT(entry->player), AS_INT(list)))
        return;
    rankings_remove(db, list, entry->player);
    if (db_run(db,
               "INSERT INTO entries (list, sort_key, at, player, name, guest, score, match)"
               " SELECT ?, ?, ?, id, name, guest, ?, ? FROM players WHERE id = ? AND NOT banned",
               AS_INT(list), AS_INT(sort_key), AS_INT(entry->at), AS_INT(entry->score),
               AS_TEXT(entry->match), AS_TEXT(entry->player)))
        tally(db, list, sort_key, 1);
}

static void enter_in(struct db *db, const struct ranking_entry *entry, struct span span,
                     int64_t expires_at) {
    rankings_enter_list(db, find_or_add_list(db, entry->board, span, expires_at), entry);
}

/* An earlier release deleted a list once it was over, and one late entry would look like its
 * winner. */
static bool is_kept(struct db *db, const char *board, struct span span) {
    return rankings_find_list(db, board, span) ||
           db_number(db, "SELECT lists_kept_from <= ? FROM calendar",
                     AS_INT(days_start_ms(db, span.first_day)));
}

void rankings_enter(struct db *db, const struct ranking_entry *entry, int64_t now) {
    int64_t day = 0;
    if (entry->date && calendar_read_date(entry->date, &day)) {
        enter_in(db, entry, calendar_span(PERIOD_DAY, day), 0);
        return;
    }
    day = days_at(db, entry->at);
    enter_in(db, entry, calendar_span(PERIOD_ALL, day), 0);
    for (enum period period = PERIOD_MONTH; period <= PERIOD_WEEK; period++) {
        struct span span = calendar_span(period, day);
        if (days_end_ms(db, span.last_day) > now || is_kept(db, entry->board, span))
            enter_in(db, entry, span, 0);
    }
    int64_t ends_at = days_end_ms(db, day);
    if (ends_at > now)
        enter_in(db, entry, calendar_span(PERIOD_DAY, day), ends_at);
}
