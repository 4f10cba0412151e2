#define STEP4_ADMIN                                                                                \
    /* See invites.h. A null maker is the command line. */                                         \
    "CREATE TABLE invites (id TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, note TEXT,"        \
    " uses INTEGER NOT NULL, used INTEGER NOT NULL DEFAULT 0, maker TEXT,"                         \
    " created_at INTEGER NOT NULL, expires_at INTEGER) STRICT, WITHOUT ROWID;" /* Null for one who \
                                                                                  came uninvited,  \
                                                                                  and '' for the   \
                                                                                  command line's   \
                                                                                  invite. */       \
    "ALTER TABLE players ADD COLUMN invited_by TEXT;" /* 1 once an admin has renamed them, which a \
                                                         resting room learns as it wakes. */       \
    "ALTER TABLE players ADD COLUMN renamed INTEGER;"                                              \
    "CREATE INDEX admins ON players (id) WHERE role = 'admin';" /* See admin_acts.h. */            \
    "CREATE TABLE admin_acts (id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL,"          \
    " kind TEXT NOT NULL, admin TEXT, player TEXT, subject TEXT, old_name TEXT, new_name TEXT)"    \
    " STRICT;"                                                                                     \
    "CREATE INDEX admin_acts_with_names ON admin_acts (player) WHERE new_name NOTNULL;"
