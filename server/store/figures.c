#include "store/figures.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "store/replays.h"

/* The condition and the order must be spelled as in the index, in migrations.c. */
#define BEST_BY(index, condition, order)                                                           \
    "SELECT match, score, at, " FIGURE_COLUMNS                                                     \
    ", " REPLAY_KEPT("r.match") " FROM results r INDEXED BY " index                                \
                                " WHERE player = ? AND board = ? AND status = 'ranked'"            \
                                " AND " condition " ORDER BY " order " LIMIT 1"
#define HAS_BBBV "details ->> 'bbbv' > 0"

static const struct {
    const char *name, *sql;
} bests[] = {
    {"bbbv", BEST_BY("records_by_bbbv", HAS_BBBV, "details ->> 'bbbv' DESC, sort_key")},
    {"bbbv_per_second",
     BEST_BY("records_by_speed", HAS_BBBV, "(details ->> 'bbbv') * 1.0 / score DESC, sort_key")},
    {"efficiency", BEST_BY("records_by_efficiency", HAS_BBBV,
                           "(details ->> 'bbbv') * 1.0 / (details ->> 'clicks') DESC, sort_key")},
    {"no_flag", BEST_BY("records_without_flags", "details ->> 'flags' = 0", "sort_key, at")},
};

void figures_drop_if_absent(json_t *row) {
    static const char *const keys[] = {"time_ms", "bbbv", "bbbv_done", "clicks", "flags"};
    if (json_int_at(row, "bbbv") <= 0)
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            json_object_del(row, keys[i]);
}

void figures_add(struct db *db, json_t *row) {
    json_t *figures = db_row(db,
                             "SELECT " FIGURE_COLUMNS " FROM results"
                             " WHERE match = ? AND board NOTNULL AND " HAS_BBBV,
                             AS_FIELD(row, "match"));
    if (figures)
        json_object_update_new(row, figures);
}

json_t *figures_read_bests(struct db *db, const char *player, const char *board) {
    json_t *found = json_object();
    for (size_t i = 0; i < COUNT_OF(bests); i++) {
        json_t *best = db_row(db, bests[i].sql, AS_TEXT(player), AS_TEXT(board));
        json_object_set_new(found, bests[i].name, best ? best : json_null());
    }
    return found;
}

bool figures_is_best(struct db *db, const char *match) {
    json_t *record = db_row(db, "SELECT player, board FROM results WHERE match = ? AND " HAS_BBBV,
                            AS_TEXT(match));
    bool is_best = false;
    for (size_t i = 0; record && !is_best && i < COUNT_OF(bests); i++) {
        json_t *best =
            db_row(db, bests[i].sql, AS_FIELD(record, "player"), AS_FIELD(record, "board"));
        is_best = strcmp(json_text_at(best, "match"), match) == 0;
        json_decref(best);
    }
    json_decref(record);
    return is_best;
}
