#include "store/totals.h"

#include "base/json_read.h"
#include "store/streaks.h"

/* How many of a player's abandoned matches are noted: those in resting rooms, and the others. */
enum { NOTED_RESTING = 50, NOTED_GONE = 1 };

static struct stats_key key_of(const char *player, const json_t *match) {
    return (struct stats_key){player, json_text_at(match, "game"), json_text_at(match, "variant")};
}

enum counted_as { COUNTED_WIN, COUNTED_LOSS, COUNTED_ABANDONED };

/* Gives the game's number. */
static int64_t add_game(struct db *db, const struct stats_key *key, enum counted_as outcome) {
    int64_t number =
        db_number(db,
                  "INSERT INTO stats (player, game, variant, played, won, abandoned, last_number)"
                  " VALUES (?1, ?2, ?3, NOT ?5, ?4, ?5, 1) ON CONFLICT DO UPDATE SET"
                  " played = played + (NOT ?5), won = won + ?4, abandoned = abandoned + ?5,"
                  " last_number = last_number + 1 RETURNING last_number",
                  STATS_KEY_VALUES(key), AS_INT(outcome == COUNTED_WIN),
                  AS_INT(outcome == COUNTED_ABANDONED));
    if (outcome == COUNTED_WIN)
        streaks_add_win(db, key, number);
    return number;
}

static void remove_game(struct db *db, const struct stats_key *key, enum counted_as outcome,
                        int64_t number) {
    db_run(db,
           "UPDATE stats SET played = played - (NOT ?5), won = won - ?4, abandoned = abandoned - ?5"
           " WHERE " STATS_KEY_IS,
           STATS_KEY_VALUES(key), AS_INT(outcome == COUNTED_WIN),
           AS_INT(outcome == COUNTED_ABANDONED));
    if (outcome == COUNTED_WIN)
        streaks_remove_win(db, key, number);
    else
        streaks_remove_loss(db, key, number);
}

static void take_back_abandoned(struct db *db, const char *player, const char *match) {
    json_t *noted =
        db_row(db, "DELETE FROM abandoned_matches WHERE player = ? AND match = ? RETURNING *",
               AS_TEXT(player), AS_TEXT(match));
    if (!noted)
        return;
    struct stats_key key = key_of(player, noted);
    remove_game(db, &key, COUNTED_ABANDONED, json_int_at(noted, "number"));
    json_decref(noted);
}

/* `result` is as it was sent. */
static enum counted_as how_it_counts(const json_t *result) {
    return json_bool_at(result, "won") && !json_bool_at(result, "left") ? COUNTED_WIN
                                                                        : COUNTED_LOSS;
}

int64_t totals_count_finished(struct db *db, const json_t *finished, const char *player,
                              const json_t *result) {
    take_back_abandoned(db, player, json_text_at(finished, "match"));
    struct stats_key key = key_of(player, finished);
    return add_game(db, &key, how_it_counts(result));
}

void totals_strike(struct db *db, const char *match, int64_t seat) {
    json_t *struck = db_row(db,
                            "SELECT player, game, variant, number, details AS 'details*'"
                            " FROM results CROSS JOIN matches ON id = match"
                            " WHERE match = ? AND seat = ? AND number > 0",
                            AS_TEXT(match), AS_INT(seat));
    if (!struck)
        return;
    struct stats_key key = key_of(json_text_at(struck, "player"), struck);
    remove_game(db, &key, how_it_counts(json_object_get(struck, "details")),
                json_int_at(struck, "number"));
    json_decref(struck);
}

static void count_loss(struct db *db, const json_t *abandoned) {
    struct stats_key key = key_of(json_text_at(abandoned, "player"), abandoned);
    int64_t number = add_game(db, &key, COUNTED_ABANDONED);
    db_run(db, "INSERT INTO abandoned_matches VALUES (?1, ?4, ?2, ?3, ?5, ?6, ?7)",
           STATS_KEY_VALUES(&key), AS_FIELD(abandoned, "match"), AS_INT(number),
           AS_INT(json_bool_at(abandoned, "may_return")), AS_FIELD(abandoned, "at"));
}

void totals_count_abandoned(struct db *db, const json_t *abandoned) {
    struct db_value player = AS_FIELD(abandoned, "player"), match = AS_FIELD(abandoned, "match");
    bool may_return = json_bool_at(abandoned, "may_return");
    /* A cluster's node that has lost its rooms does not know what became of them. */
    if (!db_number(db,
                   "SELECT 1 FROM players WHERE id = ?"
                   " AND NOT EXISTS (SELECT 1 FROM matches WHERE id = ?)",
                   player, match))
        return;
    if (!db_run(
            db,
            "UPDATE abandoned_matches SET may_return = ?, at = ? WHERE player = ? AND match = ?",
            AS_INT(may_return), AS_FIELD(abandoned, "at"), player, match))
        count_loss(db, abandoned);
    db_run(db,
           "DELETE FROM abandoned_matches WHERE player = ?1 AND match IN (SELECT match"
           " FROM abandoned_matches WHERE player = ?1 AND may_return = ?2"
           " ORDER BY match = ?3 DESC, at DESC, match LIMIT -1 OFFSET ?4)",
           player, AS_INT(may_return), match, AS_INT(may_return ? NOTED_RESTING : NOTED_GONE));
}

static void add_streaks(struct db *db, const char *player, json_t *totals) {
    struct stats_key key = key_of(player, totals);
    int64_t present = streaks_length_at(db, &key, json_int_at(totals, "last_number"));
    /* No strike reaches a best streak whose place the migration could not find. */
    int64_t best = streaks_longest(db, &key), won = json_int_at(totals, "won");
    json_object_del(totals, "last_number");
    json_object_set_new(totals, "streak", json_integer(present));
    json_object_set_new(totals, "best_streak", json_integer(best < won ? best : won));
}

json_t *totals_read(struct db *db, const char *player) {
    json_t *rows =
        db_rows(db,
                "SELECT game, nullif(variant, '') AS variant, played + abandoned AS played, won,"
                " abandoned, last_number FROM stats WHERE player = ? AND played + abandoned > 0"
                " ORDER BY 1, 3 DESC",
                AS_TEXT(player));
    for (size_t i = 0; i < json_array_size(rows); i++)
        add_streaks(db, player, json_array_get(rows, i));
    return rows;
}

void totals_delete(struct db *db, const char *player) {
    db_run(db, "DELETE FROM stats WHERE player = ?", AS_TEXT(player));
    db_run(db, "DELETE FROM abandoned_matches WHERE player = ?", AS_TEXT(player));
    streaks_delete(db, player);
}
