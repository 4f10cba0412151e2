/* See kept_rooms.h. A null `owner` is a room that was closed; a null `title` is the owner's name.
 */
#define STEP4_ROOMS                                                                                \
    "CREATE TABLE kept_rooms (code TEXT PRIMARY KEY, owner TEXT, title TEXT, game TEXT,"           \
    " private INTEGER NOT NULL DEFAULT 0, contested INTEGER NOT NULL DEFAULT 0,"                   \
    " visited_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;"                                         \
    "CREATE INDEX kept_rooms_by_owner ON kept_rooms (owner, visited_at);"                          \
    "CREATE INDEX kept_rooms_by_visit ON kept_rooms (visited_at);"
