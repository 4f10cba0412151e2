#include "store/room_erasures.h"

#include "base/json_read.h"
#include "base/player.h"

enum {
    PLAYERS_A_PASS = 32,
    /* Work is counted in bytes that are searched. */
    WORK_A_SLICE = 256 << 10,
    WORK_A_ROOM = 1 << 10,
    WORK_A_REWRITTEN_BYTE = 8
};

/* With a hash of the name, which must not reach a snapshot or a backup that is taken meanwhile. */
void room_erasures_add(struct db *db, const char *player) {
    json_t *row = db_row(db, "SELECT name FROM players WHERE id = ?", AS_TEXT(player));
    char name_hash[TOKEN_HASH_SIZE];
    token_hash(json_text_at(row, "name"), name_hash);
    json_decref(row);
    db_run(db,
           "INSERT OR IGNORE INTO room_erasures (player, name_hash, guest)"
           " SELECT id, ?, guest FROM players WHERE id = ?",
           AS_TEXT(name_hash), AS_TEXT(player));
}

static bool is_player(const json_t *value, const char *id) {
    return strcmp(json_text_at(value, "id"), id) == 0;
}

static void erase_title(json_t *room, const char *name) {
    if (strcmp(json_text_at(room, "title"), name) == 0)
        json_object_set_new(room, "title", json_string(""));
}

/* Wherever the document has an {id, name}, so that it need not be of any one version. */
static void erase_names(json_t *room, json_t *value, const char *id) {
    if (is_player(value, id) && json_text_at(value, "name")[0]) {
        erase_title(room, json_text_at(value, "name"));
        json_object_set_new(value, "name", json_string(""));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        erase_names(room, json_array_get(value, i), id);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        erase_names(room, json_object_iter_value(at), id);
}

static void erase_chat(json_t *chat, const char *id) {
    for (size_t i = json_array_size(chat); i-- > 0;)
        if (is_player(json_object_get(json_array_get(chat, i), "player"), id))
            json_array_remove(chat, i);
}

/* Returns the work that it took. */
static size_t erase_from_room(struct db *db, const json_t *row, const json_t *erasures) {
    const char *state = json_text_at(row, "state");
    size_t length = strlen(state), work = WORK_A_ROOM + length;
    char title_hash[TOKEN_HASH_SIZE];
    token_hash(json_text_at(row, "title"), title_hash);
    json_t *room = NULL;
    for (size_t i = 0; i < json_array_size(erasures); i++) {
        const json_t *erasure = json_array_get(erasures, i);
        bool is_title = strcmp(title_hash, json_text_at(erasure, "name_hash")) == 0;
        /* A title may be all that is left of whoever opened the room. Guests share names, though.
         */
        bool is_known = strstr(state, json_text_at(erasure, "player")) ||
                        (is_title && !json_bool_at(erasure, "guest"));
        if (!is_known || !(room || (room = json_loads(state, 0, NULL))))
            continue;
        if (is_title)
            erase_title(room, json_text_at(row, "title"));
        erase_names(room, room, json_text_at(erasure, "player"));
        erase_chat(json_object_get(room, "chat"), json_text_at(erasure, "player"));
        work += length * WORK_A_REWRITTEN_BYTE;
    }
    if (room)
        db_run(db, "UPDATE rooms SET state = ? WHERE code = ?", AS_JSON(room),
               AS_FIELD(row, "code"));
    json_decref(room);
    return work;
}

/* Takes `last`. Gives the last room that it has done, or NULL once there are no more. */
static json_t *erase_from_rooms(struct db *db, json_t *last, const json_t *erasures) {
    for (size_t work = 0; last && work < WORK_A_SLICE;) {
        json_t *row = db_row(db,
                             "SELECT code, state, iif(json_valid(state), state ->> 'title', '')"
                             " AS title FROM rooms WHERE code > ? ORDER BY code LIMIT 1",
                             AS_FIELD(last, "code"));
        json_decref(last);
        last = row;
        work += row ? erase_from_room(db, row, erasures) : 0;
    }
    return last;
}

/* Those who are furthest go on together; later ones gather for the next pass. */
void room_erasures_continue(struct db *db) {
    json_t *erasures = db_rows(db,
                               "SELECT player, name_hash, guest AS 'guest?', after_code AS code"
                               " FROM room_erasures"
                               " WHERE after_code = (SELECT max(after_code) FROM room_erasures)"
                               " ORDER BY guest, player LIMIT ?",
                               AS_INT(PLAYERS_A_PASS));
    json_t *last = erase_from_rooms(db, json_incref(json_array_get(erasures, 0)), erasures);
    for (size_t i = 0; i < json_array_size(erasures); i++) {
        const json_t *erasure = json_array_get(erasures, i);
        if (last)
            db_run(db, "UPDATE room_erasures SET after_code = ? WHERE player = ?",
                   AS_FIELD(last, "code"), AS_FIELD(erasure, "player"));
        else
            db_run(db, "DELETE FROM room_erasures WHERE player = ?", AS_FIELD(erasure, "player"));
    }
    json_decref(last);
    json_decref(erasures);
}
