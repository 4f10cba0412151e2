#include "store/admin_acts.h"

#include "base/calendar.h"
#include "base/json_read.h"

enum { KEPT_ACTS = 10000, KEPT_DAYS = 365, ACTS_AT_ONCE = 100 };

static int64_t last_id(struct db *db) {
    return db_number(db, "SELECT max(id) FROM admin_acts", NO_VALUES);
}

/* An invite's note is copied, since its row goes when it is used up or revoked. */
void admin_acts_add(struct db *db, const json_t *act, int64_t at) {
    db_run(db,
           "INSERT INTO admin_acts (at, kind, admin, player, subject, old_name, new_name, note)"
           " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, CASE ?2"
           " WHEN 'invite' THEN (SELECT note FROM invites WHERE id = ?5)"
           " WHEN 'revoke' THEN (SELECT note FROM admin_acts WHERE kind = 'invite'"
           " AND subject = ?5 ORDER BY id DESC) END)",
           AS_INT(at), AS_FIELD(act, "kind"), AS_FIELD(act, "admin"), AS_FIELD(act, "player"),
           AS_FIELD(act, "subject"), AS_FIELD(act, "old_name"), AS_FIELD(act, "new_name"));
    db_run(db, "DELETE FROM admin_acts WHERE id <= ?", AS_INT(last_id(db) - KEPT_ACTS));
}

void admin_acts_erase_names(struct db *db, const char *player) {
    db_run(db,
           "UPDATE admin_acts SET old_name = NULL, new_name = NULL"
           " WHERE player = ? AND new_name NOTNULL",
           AS_TEXT(player));
}

void admin_acts_prune(struct db *db, int64_t now) {
    db_run(db,
           "DELETE FROM admin_acts WHERE id IN (SELECT id FROM admin_acts ORDER BY id LIMIT ?)"
           " AND at < ?",
           AS_INT(ACTS_AT_ONCE), AS_INT(now - KEPT_DAYS * DAY_MS));
}

void admin_acts_list_new(struct db *db, const json_t *after, json_t *answer) {
    int64_t last = after ? json_integer_value(after) : last_id(db);
    json_t *acts = db_rows(db,
                           "SELECT a.id, kind, admin, player, subject, p.id AS 'renamed.id',"
                           " p.name AS 'renamed.name', p.guest AS 'renamed.guest?',"
                           " p.program AS 'renamed.program!'"
                           " FROM admin_acts a LEFT JOIN players p"
                           " ON kind = 'rename' AND p.id = player"
                           " WHERE a.id > ? ORDER BY a.id LIMIT ?",
                           AS_INT(last), AS_INT(ACTS_AT_ONCE));
    if (json_array_size(acts) > 0)
        last = json_int_at(json_array_get(acts, json_array_size(acts) - 1), "id");
    json_object_set_new(answer, "acts", acts);
    json_object_set_new(answer, "last_act", json_integer(last));
}
