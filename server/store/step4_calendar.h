#define STEP4_CALENDAR                                                                             \
    /* See days.h and zone_change.h. */                                                            \
    "CREATE TABLE midnights (first_day INTEGER PRIMARY KEY, shift_ms INTEGER NOT NULL) STRICT;"    \
    "CREATE TABLE short_days (day INTEGER PRIMARY KEY) STRICT;"                                    \
    "CREATE TABLE calendar (only INTEGER PRIMARY KEY CHECK (only = 1), zone TEXT NOT NULL,"        \
    " midnights TEXT NOT NULL, lists_kept_from INTEGER NOT NULL) STRICT;"                          \
    "INSERT INTO calendar VALUES (1, 'UTC', '[]', ifnull((SELECT trusted FROM clock), 0));"        \
                                                                                                   \
    /* See period_ratings.h. */                                                                    \
    "CREATE TABLE period_ratings (player TEXT NOT NULL, list INTEGER NOT NULL,"                    \
    " rating REAL NOT NULL, played INTEGER NOT NULL, match TEXT NOT NULL, at INTEGER NOT NULL,"    \
    " PRIMARY KEY (player, list)) STRICT, WITHOUT ROWID;"                                          \
    "INSERT INTO period_ratings SELECT g.player, l.id, g.rating, (SELECT count(*) FROM results r"  \
    " CROSS JOIN matches m ON m.id = r.match WHERE r.player = g.player AND m.ratings = g.board"    \
    " AND r.status = 'ranked' AND r.at >= l.first_day * 86400000), g.match, g.at"                  \
    " FROM ratings g CROSS JOIN lists l ON l.board = g.board AND l.period IN ('month', 'week')"    \
    " WHERE g.played > 0 AND g.at >= l.first_day * 86400000 AND g.at < l.expires_at"               \
    " AND l.expires_at > (SELECT lists_kept_from FROM calendar);"                                  \
                                                                                                   \
    /* Weeks and months stay from now on. See also relisting.h. */                                 \
    "UPDATE lists SET expires_at = NULL WHERE period IN ('month', 'week')"                         \
    " AND expires_at > (SELECT lists_kept_from FROM calendar);"                                    \
    "CREATE TABLE returning_to_periods (player TEXT PRIMARY KEY, list INTEGER NOT NULL)"           \
    " STRICT, WITHOUT ROWID;"
