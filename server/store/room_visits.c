#include "store/room_visits.h"

#include "base/json_read.h"

enum { MAX_VISITED_ROOMS = 10 };

/* An owner's visit is noted too, in case they give the room away, but crowds out no other. */
static json_t *visit_kept_room(const struct operation_context *context, const json_t *arguments) {
    db_run(context->db,
           "REPLACE INTO room_visits (player, code, at) SELECT p.id, code, ?3"
           " FROM kept_rooms CROSS JOIN players p WHERE code = ?2 AND owner NOTNULL AND p.id = ?1",
           AS_FIELD(arguments, "player"), AS_FIELD(arguments, "code"), AS_FIELD(arguments, "at"));
    db_run(context->db,
           "DELETE FROM room_visits WHERE player = ?1 AND code IN (SELECT code FROM room_visits"
           " CROSS JOIN kept_rooms USING (code) WHERE player = ?1 AND owner != ?1"
           " ORDER BY at DESC, code DESC LIMIT -1 OFFSET ?2)",
           AS_FIELD(arguments, "player"), AS_INT(MAX_VISITED_ROOMS));
    return NULL;
}

static json_t *bar_from_kept_room(const struct operation_context *context,
                                  const json_t *arguments) {
    db_run(context->db, "UPDATE room_visits SET removed = ? WHERE player = ? AND code = ?",
           AS_INT(json_bool_at(arguments, "removed")), AS_FIELD(arguments, "player"),
           AS_FIELD(arguments, "code"));
    return NULL;
}

json_t *room_visits_list(struct db *db, const char *player) {
    return db_rows(db,
                   "SELECT " OWNED_ROOM_COLUMNS
                   " FROM room_visits v CROSS JOIN kept_rooms USING (code)"
                   " CROSS JOIN players p ON p.id = owner"
                   " WHERE v.player = ?1 AND owner != ?1 AND NOT removed AND NOT p.banned"
                   " ORDER BY v.at DESC, code DESC LIMIT ?2",
                   AS_TEXT(player), AS_INT(MAX_VISITED_ROOMS));
}

void room_visits_forget_room(struct db *db, const char *code) {
    db_run(db, "DELETE FROM room_visits WHERE code = ?", AS_TEXT(code));
}

void room_visits_forget_player(struct db *db, const char *player) {
    db_run(db, "DELETE FROM room_visits WHERE player = ?", AS_TEXT(player));
}

const struct operation room_visit_operations[] = {
    {"visit_kept_room", OPERATION_WRITE, visit_kept_room},
    {"bar_from_kept_room", OPERATION_WRITE, bar_from_kept_room},
    {0},
};
