#include "store/totals.h"

#include "base/json_read.h"

/* How many of a player's abandoned matches are noted: those in resting rooms, and the others. */
enum { NOTED_RESTING = 50, NOTED_GONE = 1 };

/* The streak that the match broke goes on, if every game since then was won. */
static void take_back(struct db *db, const char *player, const char *match) {
    json_t *noted =
        db_row(db, "DELETE FROM abandoned_matches WHERE player = ? AND match = ? RETURNING *",
               AS_TEXT(player), AS_TEXT(match));
    if (!noted)
        return;
    db_run(db,
           "UPDATE stats SET abandoned = abandoned - 1,"
           " streak = streak + ?4 * (played + abandoned - ?5 = streak),"
           " best_streak = max(best_streak, streak + ?4 * (played + abandoned - ?5 = streak))"
           " WHERE player = ?1 AND game = ?2 AND variant = ?3",
           AS_TEXT(player), AS_FIELD(noted, "game"), AS_FIELD(noted, "variant"),
           AS_FIELD(noted, "streak"), AS_FIELD(noted, "games"));
    db_run(db, "DELETE FROM stats WHERE player = ? AND played + abandoned = 0", AS_TEXT(player));
    json_decref(noted);
}

void totals_count_finished(struct db *db, const json_t *finished, const char *player, bool won) {
    take_back(db, player, json_text_at(finished, "match"));
    db_run(db,
           "INSERT INTO stats (player, game, variant, played, won, streak, best_streak)"
           " VALUES (?1, ?2, ?3, 1, ?4, ?4, ?4) ON CONFLICT DO UPDATE SET"
           " played = played + 1, won = won + ?4, streak = (streak + 1) * ?4,"
           " best_streak = max(best_streak, (streak + 1) * ?4)",
           AS_TEXT(player), AS_FIELD(finished, "game"), AS_TEXT(json_text_at(finished, "variant")),
           AS_INT(won));
}

static void count_loss(struct db *db, const json_t *abandoned) {
    struct db_value player = AS_FIELD(abandoned, "player"), game = AS_FIELD(abandoned, "game");
    struct db_value variant = AS_TEXT(json_text_at(abandoned, "variant"));
    db_run(db,
           "INSERT INTO stats (player, game, variant, played, won, streak, best_streak, abandoned)"
           " VALUES (?, ?, ?, 0, 0, 0, 0, 1) ON CONFLICT DO UPDATE SET abandoned = abandoned + 1",
           player, game, variant);
    db_run(
        db,
        "INSERT INTO abandoned_matches SELECT player, ?4, game, variant, streak,"
        " played + abandoned, ?5, ?6 FROM stats WHERE player = ?1 AND game = ?2 AND variant = ?3",
        player, game, variant, AS_FIELD(abandoned, "match"),
        AS_INT(json_bool_at(abandoned, "may_return")), AS_FIELD(abandoned, "at"));
    db_run(db, "UPDATE stats SET streak = 0 WHERE player = ? AND game = ? AND variant = ?", player,
           game, variant);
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

json_t *totals_read(struct db *db, const char *player) {
    return db_rows(db,
                   "SELECT game, nullif(variant, '') AS variant, played + abandoned AS played, won,"
                   " abandoned, streak, best_streak FROM stats WHERE player = ? ORDER BY 1, 3 DESC",
                   AS_TEXT(player));
}

void totals_delete(struct db *db, const char *player) {
    db_run(db, "DELETE FROM stats WHERE player = ?", AS_TEXT(player));
    db_run(db, "DELETE FROM abandoned_matches WHERE player = ?", AS_TEXT(player));
}
