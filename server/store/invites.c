#include "store/invites.h"

#include "base/calendar.h"
#include "store/players.h"

enum { MAX_OPEN_INVITES = 1000 };

/* At the time ?1. */
#define IS_OPEN "ifnull(expires_at > ?1, 1)"

bool invites_is_usable(struct db *db, const char *code_hash, int64_t at) {
    return db_number(db, "SELECT 1 FROM invites WHERE " IS_OPEN " AND code_hash = ?2", AS_INT(at),
                     AS_TEXT(code_hash));
}

bool invites_redeem(struct db *db, const char *code_hash, const char *player_id, int64_t at) {
    if (!db_run(db, "UPDATE invites SET used = used + 1 WHERE " IS_OPEN " AND code_hash = ?2",
                AS_INT(at), AS_TEXT(code_hash)))
        return false;
    db_run(db,
           "UPDATE players SET invited_by ="
           " (SELECT ifnull(maker, '') FROM invites WHERE code_hash = ?) WHERE id = ?",
           AS_TEXT(code_hash), AS_TEXT(player_id));
    db_run(db, "DELETE FROM invites WHERE code_hash = ? AND used >= uses", AS_TEXT(code_hash));
    return true;
}

void invites_revoke_made_by(struct db *db, const char *player_id) {
    db_run(db, "DELETE FROM invites WHERE maker = ?", AS_TEXT(player_id));
}

/* There are too few to count against the slice. */
void invites_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    (void)slice;
    db_run(context->db, "DELETE FROM invites WHERE NOT " IS_OPEN, AS_INT(now));
}

static json_t *add_invite(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    if (db_number(db, "SELECT count(*) FROM invites WHERE " IS_OPEN, AS_FIELD(arguments, "at")) >=
        MAX_OPEN_INVITES)
        return operation_refusal("too_many_invites", NULL,
                                 "1000 invites are open already; revoke some first");
    return db_row(db,
                  "INSERT INTO invites (id, code_hash, note, uses, maker, created_at, expires_at)"
                  " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6 + ?7 * ?8) RETURNING id, uses, expires_at",
                  AS_FIELD(arguments, "id"), AS_FIELD(arguments, "code_hash"),
                  AS_FIELD(arguments, "note"), AS_FIELD(arguments, "uses"),
                  AS_FIELD(json_object_get(arguments, "admin_act"), "admin"),
                  AS_FIELD(arguments, "at"), AS_FIELD(arguments, "days"), AS_INT(DAY_MS));
}

static json_t *revoke_invite(const struct operation_context *context, const json_t *arguments) {
    if (db_run(context->db, "DELETE FROM invites WHERE id = ?", AS_FIELD(arguments, "id")))
        return NULL;
    return operation_refusal("no_such_invite", NULL, "no open invite has that id");
}

static json_t *list_invites(const struct operation_context *context, const json_t *arguments) {
    json_t *invites = db_rows(context->db,
                              "SELECT id, note, uses, used, maker, created_at, expires_at"
                              " FROM invites WHERE " IS_OPEN " ORDER BY created_at DESC, id",
                              AS_FIELD(arguments, "at"));
    for (size_t i = 0; i < json_array_size(invites); i++) {
        json_t *invite = json_array_get(invites, i);
        const char *maker = json_text_at(invite, "maker");
        if (maker[0])
            json_object_set_new(invite, "maker", players_describe(context->db, maker));
    }
    return json_pack("{so}", "invites", invites);
}

const struct operation invite_operations[] = {
    {"add_invite", OPERATION_WRITE, add_invite},
    {"revoke_invite", OPERATION_WRITE, revoke_invite},
    {"list_invites", OPERATION_QUERY, list_invites},
    {0},
};
