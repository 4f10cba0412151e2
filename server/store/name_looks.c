#include "store/name_looks.h"

#include "base/names.h"

static void answer_name_look(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(values[0]);
    enum name_case letter_case = (enum name_case)sqlite3_value_int(values[1]);
    sqlite3_result_int64(call, (int64_t)name_look(name ? name : "", letter_case));
}

void name_looks_define_function(struct db *db) {
    sqlite3_create_function(db_handle(db), "name_look", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            answer_name_look, NULL, NULL);
}

#define AS_LOOK(name, letter_case) AS_INT((int64_t)name_look(name, letter_case))
#define AS_LOOKS(name)                                                                             \
    AS_LOOK(name, NAME_AS_WRITTEN), AS_LOOK(name, NAME_IN_LOWER_CASE),                             \
        AS_LOOK(name, NAME_IN_UPPER_CASE)

void name_looks_add(struct db *db, const char *player, const char *name) {
    db_run(db, "INSERT OR IGNORE INTO name_looks VALUES (?2, ?1), (?3, ?1), (?4, ?1)",
           AS_TEXT(player), AS_LOOKS(name));
}

void name_looks_remove(struct db *db, const char *player, const char *name) {
    db_run(db, "DELETE FROM name_looks WHERE player = ? AND look IN (?, ?, ?)", AS_TEXT(player),
           AS_LOOKS(name));
}

/* A row outlives its account if a newer utf8proc has come to know a character of the name. */
bool name_looks_taken(struct db *db, const char *name) {
    return db_number(db,
                     "SELECT 1 FROM name_looks l CROSS JOIN players p ON p.id = l.player"
                     " WHERE l.look IN (?, ?, ?)",
                     AS_LOOKS(name));
}
