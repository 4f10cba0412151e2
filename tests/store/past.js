// Gives the data folder of a stopped server a past.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const DAY_MS = 86400000;

export function sql(server, script) {
  const args = [
    "-init",
    "/dev/null",
    "-cmd",
    ".timeout 5000",
    join(server.data, "nolpan.db"),
    script,
  ];
  return execFileSync("sqlite3", args, { encoding: "utf8" }).trim();
}

const STAMPS = {
  players: ["seen_at"],
  tokens: ["used_at"],
  rooms: ["saved_at"],
  matches: ["kept_since"],
  lists: ["expires_at"],
  clock: ["reading", "trusted", "latest_trusted", "claimed"],
};

/** To the server, stamps that move back are a clock that jumps ahead by as much. */
export function jumpClock(server, days) {
  const tables = sql(server, "SELECT name FROM sqlite_schema").split("\n");
  const updates = Object.entries(STAMPS)
    .filter(([table]) => tables.includes(table))
    .flatMap(([table, columns]) =>
      columns.map((column) => `UPDATE ${table} SET ${column} = ${column} - (${days * DAY_MS})`),
    );
  sql(server, updates.join(";"));
}

/** Copies a solo record `count` times, as `old1` and so on: slower, and `days` older. */
export function copyRecord(server, match, count, days = 0) {
  const copies = (table, where, changes) => `
    CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
      SELECT ${table}.* FROM ${table}, n WHERE ${where} = '${match}';
    UPDATE copies SET ${where} = 'old' || rowid ${changes};
    INSERT INTO ${table} SELECT * FROM copies;
    DROP TABLE copies;`;
  const age = `${days * DAY_MS} - rowid`;
  const slower = "1000 + rowid * 7919 % 5000";
  sql(
    server,
    `BEGIN;
    ${copies("matches", "id", `, ended_at = ended_at - ${age}, kept_since = kept_since - ${age}`)}
    ${copies("replays", "match", "")}
    ${copies("results", "match", `, at = at - ${age}, new_best = 0, score = score + ${slower}, sort_key = sort_key + ${slower}`)}
    COMMIT`,
  );
}
