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

/* Numbers the games that are kept from the newest backwards, since pruning takes the oldest. */
#define NUMBER_KEPT_GAMES                                                                          \
    "CREATE TEMP TABLE games AS SELECT player, game, variant, match, seat, status, is_win,"        \
    " later_losses, played + 1 - from_last AS number, from_last > streak AS is_past, best_streak"  \
    " FROM (SELECT *, row_number() OVER newer AS from_last, sum(NOT is_win) OVER newer AS "        \
    "later_losses"                                                                                 \
    " FROM (SELECT player, game, variant, match, seat, status, m.rowid AS stored,"                 \
    " won AND NOT ifnull(details ->> 'left', 0) AS is_win"                                         \
    " FROM results NOT INDEXED CROSS JOIN matches m ON m.id = match WHERE variant NOTNULL)"        \
    " WINDOW newer AS (PARTITION BY player, game, variant ORDER BY stored DESC"                    \
    " ROWS UNBOUNDED PRECEDING))"                                                                  \
    " CROSS JOIN stats USING (player, game, variant) WHERE from_last <= played;"                   \
    "UPDATE results SET number = g.number FROM (SELECT match, seat, number FROM games"             \
    " WHERE status != 'unranked' ORDER BY 1, 2 LIMIT -1) g"                                        \
    " WHERE results.match = g.match AND results.seat = g.seat;"                                    \
    "UPDATE stats SET last_number = played;"                                                       \
    "CREATE TEMP TABLE struck AS SELECT * FROM games WHERE status = 'struck';"

/* The streaks as they were counted, struck games included. The present one is known, and past ones
 * lie between the losses that are kept; one that looks longer than the best had losses that are
 * gone. If that leaves the best without a place, it is put before game 0. */
#define FIND_STREAKS                                                                               \
    "INSERT INTO streaks SELECT player, game, variant, played - streak + 1, played, streak"        \
    " FROM stats WHERE streak > 0;"                                                                \
    "INSERT INTO streaks SELECT player, game, variant, min(number), max(number), count(*)"         \
    " FROM games WHERE is_win AND is_past AND later_losses > 0"                                    \
    " GROUP BY player, game, variant, later_losses HAVING count(*) <= best_streak;"                \
    "INSERT INTO streaks SELECT player, game, variant, -1, -1, best_streak FROM stats s"           \
    " WHERE best_streak > 0 AND NOT EXISTS (SELECT 1 FROM streaks WHERE (player, game, variant,"   \
    " length) = (s.player, s.game, s.variant, s.best_streak));"

/* A struck win shortens its streak. A struck loss is a streak of no wins, and streaks that touch
 * become one. */
#define UNCOUNT_STRUCK_GAMES                                                                       \
    "UPDATE stats AS s SET played = played - games, won = won - wins FROM (SELECT player, game,"   \
    " variant, count(*) AS games, sum(is_win) AS wins FROM struck GROUP BY 1, 2, 3) x"             \
    " WHERE (s.player, s.game, s.variant) = (x.player, x.game, x.variant);"                        \
    "UPDATE daily_attempts SET won = 0 WHERE match IN (SELECT match FROM struck);"                 \
    "REPLACE INTO streaks SELECT player, game, variant, first, last, length - count(*)"            \
    " FROM struck CROSS JOIN streaks USING (player, game, variant)"                                \
    " WHERE is_win AND number BETWEEN first AND last GROUP BY 1, 2, 3, 4;"                         \
    "INSERT INTO streaks SELECT player, game, variant, number, number, 0 FROM struck"              \
    " WHERE NOT is_win AND is_past;"                                                               \
    "CREATE TEMP TABLE joined AS SELECT player, game, variant, min(first), max(last), sum(length)" \
    " FROM (SELECT *, last - sum(last - first + 1) OVER (PARTITION BY player, game, variant"       \
    " ORDER BY first) AS gaps FROM streaks WHERE player IN (SELECT player FROM struck))"           \
    " GROUP BY 1, 2, 3, gaps;"                                                                     \
    "DELETE FROM streaks WHERE player IN (SELECT player FROM struck);"                             \
    "INSERT INTO streaks SELECT * FROM joined;"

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

    /* See totals.h. */
    "ALTER TABLE stats ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE abandoned_matches (player TEXT NOT NULL, match TEXT NOT NULL,"
    " game TEXT NOT NULL, variant TEXT NOT NULL, number INTEGER NOT NULL,"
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
    " WHERE status = 'ranked' AND board IS NOT NULL AND details ->> 'flags' = 0;"

    "ALTER TABLE matches ADD COLUMN why_unrated TEXT;"
    "ALTER TABLE results ADD COLUMN why_unrated TEXT;"

    /* See streaks.h. */
    "ALTER TABLE stats ADD COLUMN last_number INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE results ADD COLUMN number INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE streaks (player TEXT NOT NULL, game TEXT NOT NULL, variant TEXT NOT NULL,"
    " first INTEGER NOT NULL, last INTEGER NOT NULL, length INTEGER NOT NULL,"
    " PRIMARY KEY (player, game, variant, first)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX streaks_by_length ON streaks (player, game, variant, length);"
    "CREATE TABLE dropped_streaks (player TEXT PRIMARY KEY) STRICT, WITHOUT "
    "ROWID;" NUMBER_KEPT_GAMES FIND_STREAKS UNCOUNT_STRUCK_GAMES
    "DROP TABLE games; DROP TABLE struck; DROP TABLE joined;"
    "ALTER TABLE stats DROP COLUMN streak; ALTER TABLE stats DROP COLUMN best_streak;";

static const char version_4[] =
    /* See kept_rooms.h. A null `owner` is a room that was closed; a null `title` is the owner's
     * name.
     */
    "CREATE TABLE kept_rooms (code TEXT PRIMARY KEY, owner TEXT, title TEXT, game TEXT,"
    " private INTEGER NOT NULL DEFAULT 0, contested INTEGER NOT NULL DEFAULT 0,"
    " visited_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;"
    "CREATE INDEX kept_rooms_by_owner ON kept_rooms (owner, visited_at);"
    "CREATE INDEX kept_rooms_by_visit ON kept_rooms (visited_at);"

    /* See room_visits.h. */
    "CREATE TABLE room_visits (player TEXT NOT NULL, code TEXT NOT NULL, at INTEGER NOT NULL,"
    " removed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (player, code)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX room_visits_by_room ON room_visits (code);"

    /* The user whom a sign-on proxy names for this account. */
    "ALTER TABLE players ADD COLUMN sign_on TEXT;"
    "CREATE UNIQUE INDEX accounts_by_sign_on ON players (sign_on) WHERE sign_on NOTNULL;"

    /* See invites.h. A null maker is the command line. */
    "CREATE TABLE invites (id TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, note TEXT,"
    " uses INTEGER NOT NULL, used INTEGER NOT NULL DEFAULT 0, maker TEXT,"
    " created_at INTEGER NOT NULL, expires_at INTEGER) STRICT, WITHOUT ROWID;"

    /* Null for one who came uninvited, and '' for the command line's invite. */
    "ALTER TABLE players ADD COLUMN invited_by TEXT;"

    /* 1 once an admin has renamed them, which a resting room learns as it wakes. */
    "ALTER TABLE players ADD COLUMN renamed INTEGER;"

    /* See admin_acts.h. */
    "CREATE INDEX admins ON players (id) WHERE role = 'admin';"
    "CREATE TABLE admin_acts (id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL,"
    " kind TEXT NOT NULL, admin TEXT, player TEXT, subject TEXT, old_name TEXT, new_name TEXT,"
    " note TEXT) STRICT;"
    "CREATE INDEX admin_acts_with_names ON admin_acts (player) WHERE new_name NOTNULL;"

    /* See days.h and zone_change.h. */
    "CREATE TABLE midnights (first_day INTEGER PRIMARY KEY, shift_ms INTEGER NOT NULL) STRICT;"
    "CREATE TABLE short_days (day INTEGER PRIMARY KEY) STRICT;"
    "CREATE TABLE calendar (only INTEGER PRIMARY KEY CHECK (only = 1), zone TEXT NOT NULL,"
    " midnights TEXT NOT NULL, lists_kept_from INTEGER NOT NULL) STRICT;"
    "INSERT INTO calendar VALUES (1, 'UTC', '[]', ifnull((SELECT trusted FROM clock), 0));"

    /* See period_ratings.h. */
    "CREATE TABLE period_ratings (player TEXT NOT NULL, list INTEGER NOT NULL,"
    " rating REAL NOT NULL, played INTEGER NOT NULL, match TEXT NOT NULL, at INTEGER NOT NULL,"
    " PRIMARY KEY (player, list)) STRICT, WITHOUT ROWID;"
    "INSERT INTO period_ratings SELECT g.player, l.id, g.rating, (SELECT count(*) FROM results r"
    " CROSS JOIN matches m ON m.id = r.match WHERE r.player = g.player AND m.ratings = g.board"
    " AND r.status = 'ranked' AND r.at >= l.first_day * 86400000), g.match, g.at"
    " FROM ratings g CROSS JOIN lists l ON l.board = g.board AND l.period IN ('month', 'week')"
    " WHERE g.played > 0 AND g.at >= l.first_day * 86400000 AND g.at < l.expires_at"
    " AND l.expires_at > (SELECT lists_kept_from FROM calendar);"

    /* Weeks and months stay from now on. See also relisting.h. */
    "UPDATE lists SET expires_at = NULL WHERE period IN ('month', 'week')"
    " AND expires_at > (SELECT lists_kept_from FROM calendar);"
    "CREATE TABLE returning_to_periods (player TEXT PRIMARY KEY, list INTEGER NOT NULL)"
    " STRICT, WITHOUT ROWID;"

    /* See feed.h and news_queue.c. */
    "CREATE TABLE feed (id INTEGER PRIMARY KEY AUTOINCREMENT, type TEXT NOT NULL,"
    " at INTEGER NOT NULL, subject TEXT NOT NULL, game TEXT, player TEXT, data TEXT) STRICT;"
    "INSERT INTO feed (id, type, at, subject, game) SELECT number + max(ended_at * 1000 - number)"
    " OVER (ORDER BY number), 'match.finished', ended_at, id, game FROM (SELECT id, game,"
    " ended_at, row_number() OVER (ORDER BY ended_at, id) AS number FROM matches);"
    "CREATE INDEX feed_by_subject ON feed (subject);"
    "CREATE INDEX feed_by_game ON feed (game) WHERE game NOTNULL;"
    "CREATE INDEX news ON feed (id) WHERE data NOTNULL;"
    "CREATE INDEX open_attempts ON daily_attempts (day) WHERE match ISNULL;"
    "CREATE TABLE webhook (only INTEGER PRIMARY KEY CHECK (only = 1), delivered INTEGER NOT NULL,"
    " sender TEXT, free_at INTEGER NOT NULL, failures INTEGER NOT NULL) STRICT;"

    /* See event.h. `touched_at` is what its age counts from. */
    "CREATE TABLE events (code TEXT PRIMARY KEY, title TEXT NOT NULL, organiser TEXT NOT NULL,"
    " seed TEXT NOT NULL, phase TEXT NOT NULL DEFAULT 'waiting', round INTEGER NOT NULL DEFAULT 0,"
    " rounds INTEGER NOT NULL, players INTEGER NOT NULL DEFAULT 0,"
    " arrivals INTEGER NOT NULL DEFAULT 0, tables INTEGER NOT NULL DEFAULT 0,"
    " tables_over INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 1,"
    " wait_s INTEGER NOT NULL, pause_s INTEGER, starts_at INTEGER, next_at INTEGER,"
    " created_at INTEGER NOT NULL, touched_at INTEGER NOT NULL, ended_at INTEGER)"
    " STRICT, WITHOUT ROWID;"
    "CREATE INDEX events_by_organiser ON events (organiser, ended_at);"
    "CREATE INDEX events_by_age ON events (phase, touched_at);"
    "CREATE INDEX events_by_creation ON events (created_at);"
    "CREATE INDEX due_events ON events (next_at) WHERE next_at NOTNULL;"
    "CREATE TABLE deleted_events (code TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"
    "CREATE TABLE event_rounds (event TEXT NOT NULL, number INTEGER NOT NULL, game TEXT NOT NULL,"
    " public_options TEXT NOT NULL, min_seats INTEGER NOT NULL, max_seats INTEGER NOT NULL,"
    " against_clock INTEGER NOT NULL, limit_s INTEGER NOT NULL, seated INTEGER NOT NULL DEFAULT 0,"
    " started_at INTEGER, ended_at INTEGER, options TEXT NOT NULL, PRIMARY KEY (event, number))"
    " STRICT;"

    /* See event_standings.h. The last three are null until the event is over. */
    "CREATE TABLE event_players (event TEXT NOT NULL, player TEXT NOT NULL,"
    " arrival INTEGER NOT NULL, away INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT "
    "0,"
    " bots_met INTEGER NOT NULL DEFAULT 0, past BLOB, ended_at INTEGER, rank INTEGER,"
    " points INTEGER, PRIMARY KEY (event, player)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX events_by_player ON event_players (player, ended_at);"

    /* See event_tables.h. A seat's last five are null until its table is over. */
    "CREATE TABLE event_tables (event TEXT NOT NULL, round INTEGER NOT NULL,"
    " number INTEGER NOT NULL, room TEXT NOT NULL UNIQUE, bots INTEGER NOT NULL,"
    " state TEXT NOT NULL DEFAULT 'gathering', starts_at INTEGER NOT NULL,"
    " reported_at INTEGER NOT NULL DEFAULT 0, has_removed INTEGER NOT NULL DEFAULT 0, match TEXT,"
    " ends_at INTEGER, came TEXT, places TEXT, progress TEXT,"
    " PRIMARY KEY (event, round, number)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX open_tables ON event_tables (starts_at) WHERE state != 'over';"
    "CREATE INDEX tables_by_match ON event_tables (match) WHERE match NOTNULL;"
    "CREATE TABLE event_seats (event TEXT NOT NULL, round INTEGER NOT NULL, number INTEGER NOT "
    "NULL,"
    " seat INTEGER NOT NULL, player TEXT NOT NULL, arrival INTEGER NOT NULL, absent INTEGER,"
    " won INTEGER, score INTEGER, rank INTEGER, points INTEGER,"
    " PRIMARY KEY (event, round, number, seat)) STRICT, WITHOUT ROWID;";

static const char version_5[] =
    /* 1 for a player who was made as a program, and else null. */
    "ALTER TABLE players ADD COLUMN program INTEGER;"

    /* A drop-in's; else null. */
    "ALTER TABLE matches ADD COLUMN edition TEXT;"
    /* Null unless the seat's table was void; then a code for why. */
    "ALTER TABLE event_seats ADD COLUMN void TEXT;"

    /* See editions.c. `files` is a list of {path, hash, length}. */
    "CREATE TABLE editions (game TEXT NOT NULL, edition TEXT NOT NULL, kept_at INTEGER NOT NULL,"
    " rules_length INTEGER NOT NULL, files TEXT NOT NULL, title TEXT, korean_title TEXT,"
    " PRIMARY KEY (game, edition)) STRICT;"
    "CREATE TABLE game_file_parts (hash TEXT NOT NULL, start INTEGER NOT NULL,"
    " bytes BLOB NOT NULL, PRIMARY KEY (hash, start)) STRICT;";

const char *const migration_steps[SCHEMA_VERSION] = {embedded_schema_sql, version_2, version_3,
                                                     version_4, version_5};
