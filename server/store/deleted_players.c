#include "store/deleted_players.h"

#include "base/json_read.h"
#include "store/admin_acts.h"
#include "store/event_upkeep.h"
#include "store/kept_rooms.h"
#include "store/name_looks.h"
#include "store/period_ratings.h"
#include "store/relisting.h"
#include "store/results.h"
#include "store/room_visits.h"
#include "store/totals.h"

void deleted_players_add(struct db *db, const char *player, struct slice *slice) {
    json_t *account =
        db_row(db, "SELECT name FROM players WHERE id = ? AND NOT guest", AS_TEXT(player));
    if (account)
        name_looks_remove(db, player, json_text_at(account, "name"));
    json_decref(account);
    db_run(db, "DELETE FROM players WHERE id = ?", AS_TEXT(player));
    admin_acts_erase_names(db, player);
    totals_delete(db, player);
    kept_rooms_release_all(db, player);
    events_lose_player(db, player, false);
    room_visits_forget_player(db, player);
    db_run(db, "DELETE FROM ratings WHERE player = ?", AS_TEXT(player));
    period_ratings_delete(db, player);
    db_run(db, "DELETE FROM daily_attempts WHERE player = ?", AS_TEXT(player));
    db_run(db, "DELETE FROM usual_addresses WHERE player = ?", AS_TEXT(player));
    db_run(db, "REPLACE INTO deleted_players (player) VALUES (?)", AS_TEXT(player));
    slice->left--;
    relisting_withdraw(db, player, slice);
}

bool deleted_players_has(struct db *db, const char *player) {
    return db_number(db, "SELECT 1 FROM deleted_players WHERE player = ?", AS_TEXT(player));
}

/* `place` is a row of deleted_players. */
static void sweep_results(struct db *db, const json_t *place, struct slice *slice) {
    json_t *results =
        db_rows(db,
                "SELECT r.at, r.match, r.seat, m.seats"
                " FROM results r CROSS JOIN matches m ON m.id = r.match"
                " WHERE r.player = ? AND (r.at, r.match, r.seat) > (?, ?, ?)"
                " ORDER BY r.at, r.match, r.seat LIMIT ?",
                AS_FIELD(place, "player"), AS_FIELD(place, "at"), AS_FIELD(place, "match"),
                AS_FIELD(place, "seat"), AS_INT(slice->left));
    const json_t *result = NULL;
    for (size_t i = 0; i < json_array_size(results) && slice->left > 0; i++, slice->left--) {
        result = json_array_get(results, i);
        if (json_int_at(result, "seats") == 1)
            results_delete_match(db, json_text_at(result, "match"), slice);
        else
            db_run(db,
                   "UPDATE results SET status = 'unranked'"
                   " WHERE match = ? AND seat = ? AND status != 'unranked'",
                   AS_FIELD(result, "match"), AS_FIELD(result, "seat"));
    }
    if (slice->left > 0)
        db_run(db, "DELETE FROM deleted_players WHERE player = ?", AS_FIELD(place, "player"));
    else
        db_run(db, "UPDATE deleted_players SET at = ?, match = ?, seat = ? WHERE player = ?",
               AS_FIELD(result, "at"), AS_FIELD(result, "match"), AS_FIELD(result, "seat"),
               AS_FIELD(place, "player"));
    json_decref(results);
}

void deleted_players_sweep(struct db *db, struct slice *slice) {
    for (json_t *place;
         slice->left > 0 && (place = db_row(db, "SELECT * FROM deleted_players", NO_VALUES));
         json_decref(place), slice->left--) {
        slice->left -= db_run(
            db,
            "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE player = ? LIMIT ?)",
            AS_FIELD(place, "player"), AS_INT(slice->left));
        if (slice->left > 0)
            sweep_results(db, place, slice);
    }
}
