// Fills a leaderboard faster than games could.
import { copyRecord, sql } from "./past.js";

/**
 * Puts slower copies of the record `match` on its all-time list, one for each of `count` new guests.
 * They have the given `names`, and then "Runner 3" and so on. Once a server.
 */
export function crowdBoard(server, match, count, names = []) {
  copyRecord(server, match, count);
  const named = `'${JSON.stringify(names).replaceAll("'", "''")}' ->> (substr(match, 4) - 1)`;
  sql(
    server,
    `PRAGMA wal_autocheckpoint = 0; BEGIN;
    UPDATE results SET player = printf('%016d', substr(match, 4)) WHERE match GLOB 'old[0-9]*';
    CREATE TEMP TABLE crowd AS SELECT l.id AS list, sort_key, at, player,
        ifnull(${named}, 'Runner ' || substr(match, 4)) AS name, 1, score, match
      FROM results r JOIN lists l ON l.board = r.board AND period = 'all' WHERE match GLOB 'old[0-9]*';
    INSERT INTO players (id, name, name_key, guest, created_at, seen_at)
      SELECT player, name, lower(name), 1, at, at FROM crowd;
    INSERT INTO entries SELECT * FROM crowd;
    INSERT INTO tallies SELECT list, value, sort_key >> (6 * value), 1
      FROM crowd, generate_series(0, 4) WHERE true ON CONFLICT DO UPDATE SET count = count + 1;
    UPDATE lists SET total = total + ${count} WHERE id IN (SELECT list FROM crowd);
    COMMIT`,
  );
}
