#include "store/streaks.h"

#include "base/json_read.h"

enum { DELETED_AT_ONCE = 100 };

struct streak {
    int64_t first, last, length;
};

/* Leaves `found` as it is if that game is in no streak. */
static bool find(struct db *db, const struct stats_key *key, int64_t number, struct streak *found) {
    json_t *row =
        db_row(db,
               "SELECT * FROM (SELECT first, last, length FROM streaks WHERE " STATS_KEY_IS
               " AND first <= ?4 ORDER BY first DESC LIMIT 1) WHERE last >= ?4",
               STATS_KEY_VALUES(key), AS_INT(number));
    if (!row)
        return false;
    *found = (struct streak){json_int_at(row, "first"), json_int_at(row, "last"),
                             json_int_at(row, "length")};
    json_decref(row);
    return true;
}

static void save(struct db *db, const struct stats_key *key, struct streak streak) {
    db_run(db, "REPLACE INTO streaks VALUES (?, ?, ?, ?, ?, ?)", STATS_KEY_VALUES(key),
           AS_INT(streak.first), AS_INT(streak.last), AS_INT(streak.length));
}

void streaks_add_win(struct db *db, const struct stats_key *key, int64_t number) {
    struct streak before = {.first = number};
    find(db, key, number - 1, &before);
    save(db, key, (struct streak){before.first, number, before.length + 1});
}

void streaks_remove_win(struct db *db, const struct stats_key *key, int64_t number) {
    struct streak around;
    if (find(db, key, number, &around))
        save(db, key, (struct streak){around.first, around.last, around.length - 1});
}

void streaks_remove_loss(struct db *db, const struct stats_key *key, int64_t number) {
    struct streak around, before = {.first = number}, after = {.last = number};
    /* The migration's number for an old game is too high if later ones had been pruned. */
    if (find(db, key, number, &around))
        return;
    find(db, key, number - 1, &before);
    if (find(db, key, number + 1, &after))
        db_run(db, "DELETE FROM streaks WHERE " STATS_KEY_IS " AND first = ?4",
               STATS_KEY_VALUES(key), AS_INT(after.first));
    save(db, key, (struct streak){before.first, after.last, before.length + after.length});
}

int64_t streaks_length_at(struct db *db, const struct stats_key *key, int64_t number) {
    struct streak around = {0};
    find(db, key, number, &around);
    return around.length;
}

int64_t streaks_longest(struct db *db, const struct stats_key *key) {
    return db_number(db, "SELECT max(length) FROM streaks WHERE " STATS_KEY_IS,
                     STATS_KEY_VALUES(key));
}

void streaks_delete(struct db *db, const char *player) {
    int deleted = db_run(db,
                         "DELETE FROM streaks WHERE (player, game, variant, first) IN (SELECT"
                         " player, game, variant, first FROM streaks WHERE player = ? LIMIT ?)",
                         AS_TEXT(player), AS_INT(DELETED_AT_ONCE));
    if (deleted == DELETED_AT_ONCE)
        db_run(db, "REPLACE INTO dropped_streaks VALUES (?)", AS_TEXT(player));
    else
        db_run(db, "DELETE FROM dropped_streaks WHERE player = ?", AS_TEXT(player));
}

void streaks_sweep(struct db *db) {
    json_t *dropped = db_row(db, "SELECT player FROM dropped_streaks LIMIT 1", NO_VALUES);
    if (dropped)
        streaks_delete(db, json_text_at(dropped, "player"));
    json_decref(dropped);
}
