import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyRecord, jumpClock, sql } from "../store/past.js";
import { ask, assertRefused, call, RECORD_BOARD, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { get, PASSWORD, signup } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const flag = (x) => ({ type: "flag", x, y: 0, mark: "flag" });

async function topRow(server, player) {
  const again = await connectPlayer(server, player);
  await again.join(player.room.code);
  return again.state.board[0];
}

async function assertFails(args, pattern) {
  const { code, stderr } = await runNolpan(args);
  assert.equal(code, 1, stderr);
  assert.match(stderr, pattern);
}

test("a backup of a running server restores accounts, records and the game in play", async (t) => {
  const server = await startServer(t);
  const folder = temporaryFolder(t);
  const file = join(folder, "백업 one.db");
  const run = async (command, data) => {
    const { code, stderr } = await runNolpan([command, "--data", data, file]);
    assert.equal(code, 0, stderr);
    if (command === "restore") assert.ok(stderr.includes(`into the data folder ${data}`), stderr);
  };
  const player = await connectPlayer(server, await signup(server, "Saver"));
  const { match } = await winGame(player);
  await run("backup", server.data);
  await startGame(player, {});
  await player.ok(flag(0));
  await run("backup", server.data);
  assert.deepEqual([readdirSync(folder), statSync(file).mode & 0o777], [["백업 one.db"], 0o600]);
  await player.ok(flag(1));
  await signup(server, "Latecomer");

  await assertFails(["restore", "--data", server.data, file], /another server is using/);
  // A kill leaves a write-ahead log, which must not be applied to the restored file.
  await server.kill();
  const elsewhere = join(folder, "new", "data");
  for (const data of [server.data, elsewhere]) await run("restore", data);
  assert.ok(readdirSync(server.data).some((name) => /^nolpan\.db\.before-.*-wal$/.test(name)));
  for (const restored of [await server.start(), await startServer(t, { data: elsewhere })]) {
    assert.equal(await topRow(restored, player), "F.......");
    await ask(restored, "POST login", { body: { login: "Saver", password: PASSWORD } });
    await ask(restored, `GET matches/${match}/replay`);
    assert.equal((await ask(restored, `GET leaderboards/${RECORD_BOARD}`)).total, 1);
    await assertRefused(restored, "GET players/Latecomer", {}, "404 no_such_player");
  }
});

test("a backup or restore that cannot be made says why, and harms nothing", async (t) => {
  const server = await startServer(t);
  await signup(server, "Kept");
  await server.stop();
  const folder = temporaryFolder(t);
  const database = join(server.data, "nolpan.db");
  const stored = readFileSync(database);
  const cut = join(folder, "cut.db");
  writeFileSync(cut, stored.subarray(0, stored.length / 2));
  writeFileSync(join(folder, "empty.db"), "");
  for (const [command, file, pattern] of [
    ["backup", database, /own database/],
    ["backup", folder, /not a plain file/],
    ["backup", join(folder, "no", "such.db"), /cannot write .*such\.db/],
    ["restore", cut, /cut\.db is damaged/],
    ["restore", join(folder, "empty.db"), /not a Nolpan database/],
    ["restore", join(folder, "absent.db"), /absent\.db/],
  ]) {
    await assertFails([command, "--data", server.data, file], pattern);
  }
  await assertFails(["backup", "--data", folder, join(folder, "copy.db")], /--data/);
  assert.deepEqual(readFileSync(database), stored);

  writeFileSync(database, readFileSync(cut));
  await assertFails(
    ["serve", "--host", "127.0.0.1", "--port", "0", "--data", server.data],
    /damaged.*nolpan restore/,
  );
});

test("a database from a newer version ends the start, and is left as it was", async (t) => {
  const server = await startServer(t);
  await server.stop();
  const database = join(server.data, "nolpan.db");
  execFileSync("sqlite3", [database, "PRAGMA user_version = 99"]);
  const stored = readFileSync(database);
  await assertFails(
    ["serve", "--host", "127.0.0.1", "--port", "0", "--data", server.data],
    /newer version.*upgrade/,
  );
  assert.deepEqual(readFileSync(database), stored);
});

test("on a full disk nothing unstored is confirmed, and play goes on when it is mended", async (t) => {
  const server = await startServer(t);
  const limitFiles = (bytes) =>
    execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const health = async () => (await get(server, "/healthz")).status;
  const player = await connectPlayer(server, "Patient");
  await startGame(player, {});
  await player.ok(flag(0));

  limitFiles(0);
  const stuck = player.ok(flag(1));
  await player.waitFor("notice", ({ code }) => code === "storage_failing");
  assert.equal(await health(), 503);
  await assertRefused(
    server,
    "POST guest",
    { body: { name: "Turned away" } },
    "503 storage_failing",
  );
  await ask(server, "GET me", { who: player });
  assert.equal(player.state.board[0], "F.......");

  limitFiles("unlimited");
  await stuck;
  await player.waitFor("notice", ({ code }) => code === "storage_ok");
  assert.equal(await health(), 200);
  await player.ok(flag(2));

  limitFiles(0);
  const caught = await call(server, "POST guest", { body: { name: "Caught" } });
  assert.deepEqual([caught.status, caught.headers["set-cookie"]], [503, undefined]);
  limitFiles("unlimited");
  await until(async () => (await health()) === 200);
  await server.restart();
  assert.equal(await topRow(server, player), "FFF.....");
});

/** A write's answer comes after that of the pruning with which the server began. */
const awaitFirstPruning = (server) => ask(server, "POST guest", { body: { name: "Witness" } });

test("a start under a clock that is a year ahead deletes nothing", async (t) => {
  const server = await startServer(t);
  const guest = await connectPlayer(server, "Guest");
  const account = await signup(server, "Account");
  const { match } = await winGame(guest);
  await server.stop();
  jumpClock(server, 365);
  await awaitFirstPruning(await server.start());
  await server.stop();
  jumpClock(server, -365);
  await server.start();
  for (const who of [guest, account]) await ask(server, "GET me", { who });
  await ask(server, `GET matches/${match}/replay`);
  assert.equal((await ask(server, `GET leaderboards/${RECORD_BOARD}?period=month`)).total, 1);
});

test("an old record outlives its replay, and a deletion outlives kill -9", async (t) => {
  const server = await startServer(t);
  const who = await connectPlayer(server, "Veteran");
  const { match } = await winGame(who);
  await server.stop();
  copyRecord(server, match, 600, 40);
  await server.start();
  await until(() => sql(server, "SELECT count(*) FROM replays") === "1");
  const { times } = await ask(server, `GET players/${who.player.id}/times?board=${RECORD_BOARD}`);
  assert.deepEqual(
    times.map((time) => time.replay_kept),
    [...Array(499).fill(false), true],
  );
  assert.equal((await ask(server, "GET matches/old1")).replay_kept, false);
  for (const part of ["replay", "review"]) {
    const error = await assertRefused(server, `GET matches/old1/${part}`, {}, "404 no_such_match");
    assert.match(error.message, /no longer kept/);
  }
  const { matches } = await ask(server, "GET me/export", { who });
  const page = await ask(server, `GET players/${who.player.id}/matches`);
  assert.deepEqual([matches.length, matches.slice(0, 20)], [601, page.matches]);

  await ask(server, "POST me/delete", { who });
  await server.kill();
  assert.notEqual(sql(server, "SELECT count(*) FROM matches"), "0");
  await server.start();
  await assertRefused(server, `GET matches/${match}`, {}, "404 no_such_match");
  await until(() => sql(server, "SELECT count(*) FROM matches") === "0");
});
