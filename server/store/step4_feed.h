#define STEP4_FEED                                                                                 \
    /* See feed.h and news_queue.c. */                                                             \
    "CREATE TABLE feed (id INTEGER PRIMARY KEY AUTOINCREMENT, type TEXT NOT NULL,"                 \
    " at INTEGER NOT NULL, subject TEXT NOT NULL, game TEXT, player TEXT, data TEXT) STRICT;"      \
    "INSERT INTO feed (id, type, at, subject, game) SELECT number + max(ended_at * 1000 - number)" \
    " OVER (ORDER BY number), 'match.finished', ended_at, id, game FROM (SELECT id, game, "        \
    "ended_at,"                                                                                    \
    " row_number() OVER (ORDER BY ended_at, id) AS number FROM matches);"                          \
    "CREATE INDEX feed_by_subject ON feed (subject);"                                              \
    "CREATE INDEX feed_by_game ON feed (game) WHERE game NOTNULL;"                                 \
    "CREATE INDEX news ON feed (id) WHERE data NOTNULL;"                                           \
    "CREATE INDEX open_attempts ON daily_attempts (day) WHERE match ISNULL;"                       \
    "CREATE TABLE webhook (only INTEGER PRIMARY KEY CHECK (only = 1), delivered INTEGER NOT NULL," \
    " sender TEXT, free_at INTEGER NOT NULL, failures INTEGER NOT NULL) STRICT;"
