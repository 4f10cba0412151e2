#include "store/migrations.h"

#include "base/embedded.h"

static const char version_2[] =
    /* With its status, or SQLite would look up each row to check the index's own condition. */
    "CREATE INDEX records_by_time ON results (player, board, at, score, status)"
    " WHERE status = 'ranked' AND board IS NOT NULL;"
    "CREATE INDEX records_by_day ON results (player, board, at / 86400000, sort_key, at)"
    " WHERE status = 'ranked' AND board IS NOT NULL;"

    /* See trusted_time.h. The latest stamp in the file is the last time that is known. */
    "CREATE TABLE clock (only INTEGER PRIMARY KEY CHECK (only = 1), reading INTEGER NOT NULL,"
    " trusted INTEGER NOT NULL, latest_trusted INTEGER NOT NULL, claimed INTEGER NOT NULL,"
    " claim_age_ms INTEGER NOT NULL, forward_ms INTEGER NOT NULL) STRICT;"
    "INSERT INTO clock SELECT 1, at, at, at, at, 0, 0 FROM (SELECT max(at) AS at FROM ("
    " SELECT max(seen_at) AS at FROM players UNION ALL SELECT max(kept_since) FROM matches"
    " UNION ALL SELECT max(saved_at) FROM rooms)) WHERE at NOTNULL;"

    /* Work that goes on in slices, each row with the place that it has reached. */
    "CREATE TABLE deleted_players (player TEXT PRIMARY KEY, at INTEGER NOT NULL DEFAULT -1,"
    " match TEXT NOT NULL DEFAULT '', seat INTEGER NOT NULL DEFAULT 0) STRICT, WITHOUT ROWID;"
    "CREATE TABLE withdrawn_players (player TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"
    "CREATE TABLE returning_players (player TEXT PRIMARY KEY, board TEXT NOT NULL,"
    " day INTEGER NOT NULL) STRICT, WITHOUT ROWID;"

    /* See usual_addresses.h. */
    "CREATE TABLE usual_addresses (player TEXT NOT NULL, address INTEGER NOT NULL,"
    " used_at INTEGER NOT NULL, PRIMARY KEY (player, address)) STRICT, WITHOUT ROWID;"

    /* See journal_log.h and replays.h. */
    "CREATE TABLE dropped_journals (match TEXT PRIMARY KEY, last_part INTEGER NOT NULL)"
    " STRICT, WITHOUT ROWID;"
    "CREATE TABLE unpacked_replays (match TEXT PRIMARY KEY, last_part INTEGER NOT NULL,"
    " packed_part INTEGER NOT NULL) STRICT, WITHOUT ROWID;"
    "CREATE TABLE replay_pieces (id INTEGER PRIMARY KEY, match TEXT NOT NULL,"
    " length INTEGER NOT NULL, journal BLOB NOT NULL) STRICT;"
    "CREATE INDEX replay_pieces_by_match ON replay_pieces (match);";

static const char version_3[] =
    /* Where an attempt is being played. Null once it ends. */
    "ALTER TABLE daily_attempts ADD COLUMN room TEXT;"
    "UPDATE daily_attempts SET room = played.code FROM (SELECT code,"
    " state ->> '$.match.lineup[0].id' AS player,"
    " unixepoch(state ->> '$.match.date') / 86400 AS day FROM rooms"
    " WHERE iif(json_valid(state), state ->> '$.match.date' != '', 0) LIMIT -1) AS played"
    " WHERE daily_attempts.player = played.player AND daily_attempts.day = played.day"
    " AND match IS NULL;"

    /* See name_looks.h. Sorted rows are appended, which is several times as quick. */
    "CREATE TABLE name_looks (look INTEGER NOT NULL, player TEXT NOT NULL,"
    " PRIMARY KEY (look, player)) STRICT, WITHOUT ROWID;"
    "INSERT OR IGNORE INTO name_looks SELECT name_look(name, cases.column1), id"
    " FROM players NOT INDEXED CROSS JOIN (VALUES (0), (1), (2)) AS cases WHERE NOT guest"
    " ORDER BY 1;"

    /* See room_erasures.h. */
    "CREATE TABLE room_erasures (player TEXT PRIMARY KEY, name_hash TEXT NOT NULL,"
    " guest INTEGER NOT NULL, after_code TEXT NOT NULL DEFAULT '') STRICT, WITHOUT ROWID;"

    /* See totals.h. `streak` is the one that the match broke, and `games` the total with it. */
    "ALTER TABLE stats ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE abandoned_matches (player TEXT NOT NULL, match TEXT NOT NULL,"
    " game TEXT NOT NULL, variant TEXT NOT NULL, streak INTEGER NOT NULL, games INTEGER NOT NULL,"
    " may_return INTEGER NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (player, match))"
    " STRICT, WITHOUT ROWID;"

    /* See figures.h. */
    "CREATE INDEX records_by_bbbv ON results (player, board, details ->> 'bbbv' DESC, sort_key)"
    " WHERE status = 'ranked' AND board IS NOT NULL AND details ->> 'bbbv' > 0;"
    "CREATE INDEX records_by_speed ON results"
    " (player, board, (details ->> 'bbbv') * 1.0 / score DESC, sort_key)"
    " WHERE status = 'ranked' AND board IS NOT NULL AND details ->> 'bbbv' > 0;"
    "CREATE INDEX records_by_efficiency ON results"
    " (player, board, (details ->> 'bbbv') * 1.0 / (details ->> 'clicks') DESC, sort_key)"
    " WHERE status = 'ranked' AND board IS NOT NULL AND details ->> 'bbbv' > 0;"
    "CREATE INDEX records_without_flags ON results (player, board, sort_key, at)"
    " WHERE status = 'ranked' AND board IS NOT NULL AND details ->> 'flags' = 0;";

const char *const migration_steps[SCHEMA_VERSION] = {embedded_schema_sql, version_2, version_3};
