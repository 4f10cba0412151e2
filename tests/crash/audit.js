import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Each query lists what is wrong. */
const FAULTS = {
  damage: "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
  "a match without one result a seat, or without its replay": `
    SELECT id FROM matches WHERE seats != (SELECT count(*) FROM results WHERE match = id)
      OR id NOT IN (SELECT match FROM replays)`,
  "a total that is not the sum of the results": `
    SELECT id FROM players WHERE (SELECT count(*) FROM results WHERE player = id)
      != (SELECT total(played) FROM stats WHERE player = id)`,
  "a rating that did not count each rated match once": `
    SELECT id FROM players WHERE (SELECT count(rating_after) FROM results WHERE player = id)
      != (SELECT total(played) FROM ratings WHERE player = id)`,
  "a leaderboard whose counts are not its rows": `
    SELECT board FROM lists WHERE total != (SELECT count(*) FROM entries WHERE list = id)
      OR total != (SELECT total(count) FROM tallies WHERE list = id AND level = 0)`,
  "a record that is not on its leaderboard": `
    SELECT match FROM results AS r WHERE status = 'ranked' AND board IS NOT NULL AND NOT EXISTS (
      SELECT 1 FROM entries AS e JOIN lists ON id = list WHERE lists.board = r.board
        AND period = 'all' AND e.player = r.player AND e.sort_key <= r.sort_key)`,
};

/**
 * Checks the database of a server that is not running, and gives its ranks and scores by match. It
 * reads a copy, so that recovering the write-ahead log is still left to the server.
 */
export function auditDatabase(data, scratch) {
  rmSync(scratch, { recursive: true, force: true });
  cpSync(data, scratch, { recursive: true });
  const ask = (sql) =>
    execFileSync("sqlite3", ["-init", "/dev/null", join(scratch, "nolpan.db"), sql], {
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    });
  const faults = Object.entries(FAULTS).map(([what, sql]) => `SELECT '${what}', * FROM (${sql})`);
  assert.equal(ask(faults.join(";")), "");
  return JSON.parse(
    ask(`SELECT json_group_object(match, json(seats)) FROM (
      SELECT match, json_group_object(seat, json_array(rank, score)) AS seats
      FROM results GROUP BY match)`),
  );
}

export function assertResultsStored(stored, overs) {
  for (const [match, results] of overs) {
    const shown = Object.fromEntries(results.map(({ seat, rank, score }) => [seat, [rank, score]]));
    assert.deepEqual(stored[match], shown, `the results of ${match} are not as they were shown`);
  }
}
