// A server with a time zone of its own, and one that is given another.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { admin, ask, assertRefused, call, RECORD_BOARD, winGame } from "../support/api.js";
import { calendarAt } from "../support/calendar.js";
import { connectPlayer } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { clearByDeduction, startGame } from "../support/minesweeper.js";
import { ROOT, runNolpan, startServer, temporaryFolder } from "../support/server.js";

const BOARD = `GET leaderboards/${RECORD_BOARD}`;
const names = (rows) => rows.map(({ player }) => player.name);

test("an unknown zone ends the start, and says what would do", async () => {
  const { code, stderr } = await runNolpan(["serve", "--time-zone", "UTC+9"]);
  assert.equal(code, 2);
  assert.match(stderr, /time-zone.*such as Asia\/Seoul.*not "UTC\+9"/);
});

test("weeks and months turn at the zone's midnight, and stay readable with their winners", async (t) => {
  // The last evening of a month and of a week, and the day on which Berlin's clocks go forward.
  const calendar = calendarAt(t, "2030-03-31T23:20:00+02:00");
  const env = { ...calendar.options.env, TZ: "America/Denver" };
  const server = await startServer(t, { "time-zone": "europe/berlin" }, { env });
  assert.equal((await get(server, "/api/config")).json.time_zone, "Europe/Berlin");
  assert.match(server.log, /2030-03-31T21:2\d:\d\dZ/);
  const day = await ask(server, `${BOARD}?period=day`);
  assert.equal(day.ends_at - day.starts_at, 23 * 3_600_000);
  const { match } = await winGame(await connectPlayer(server, "Ari"));
  assert.deepEqual(await ask(server, `${BOARD}/winners`), { periods: [], next: null });

  calendar.moveTo("2030-04-01T00:00:00+02:00");
  await winGame(await connectPlayer(server, "Bo"));
  await server.restart();
  assert.equal((await ask(server, "GET daily")).date, "2030-04-01");
  for (const [period, first] of [
    ["week", "2030-03-25"],
    ["month", "2030-03-01"],
  ]) {
    assert.deepEqual(names((await ask(server, `${BOARD}?period=${period}`)).rows), ["Bo"]);
    const { rows, next, previous, ...past } = await ask(
      server,
      `${BOARD}?period=${period}&date=2030-03-27`,
    );
    assert.deepEqual(names(rows), ["Ari"]);
    assert.deepEqual(past, {
      total: 1,
      first_date: first,
      last_date: "2030-03-31",
      starts_at: Date.parse(`${first}T00:00:00+01:00`),
      ends_at: Date.parse("2030-04-01T00:00:00+02:00"),
    });
    const { periods } = await ask(server, `${BOARD}/winners?period=${period}`);
    assert.deepEqual(periods, [{ ...past, winners: rows }]);
    const csv = await call(server, `${BOARD}?period=${period}&date=2030-03-27&format=csv`);
    assert.match(csv.bytes.toString(), new RegExp(`\r\n1,Ari,true,\\d+,${match},[^\n]*\n$`));
    assert.match(csv.headers["content-disposition"], new RegExp(`-${first}\\.csv`));
  }
  for (const query of ["?period=day&date=2030-03-31", "?period=week&date=2030-02-30"]) {
    await assertRefused(server, BOARD + query, {}, "400 bad_field date");
  }
  await assertRefused(server, `${BOARD}/winners?period=all`, {}, "400 bad_field period");
  await assertRefused(server, `${BOARD}/winners?date=monday`, {}, "400 bad_field date");
});

test("a change of zone gives no second attempt, opens no replay early and keeps a streak", async (t) => {
  const calendar = calendarAt(t, "2031-03-29T16:00:00Z");
  const server = await startServer(t, {}, calendar.options);
  const who = await signup(server, "Mina");
  const clearDaily = async () => {
    const player = await connectPlayer(server, who);
    await startGame(player, { daily: true });
    await clearByDeduction(player);
    return { date: player.state.date, ...(await player.until(() => player.over)) };
  };
  const { match } = await clearDaily();
  const assertStillPlayed = async (endsAt) => {
    const daily = await ask(server, "GET daily", { who });
    assert.deepEqual([daily.date, daily.ends_at], ["2031-03-29", Date.parse(endsAt)]);
    assert.equal((await ask(server, `GET matches/${match}`)).sealed_until, daily.ends_at);
    await assertRefused(server, `GET matches/${match}/replay`, { who }, "403 sealed");
    const player = await connectPlayer(server, who);
    await assert.rejects(startGame(player, { daily: true }), /already_played/);
  };

  await server.restart({ "time-zone": "Asia/Seoul" });
  await server.waitForLog(
    /days now turn over in Asia\/Seoul; today is 2031-03-29 for another 4\d\d/,
  );
  await assertStillPlayed("2031-03-30T00:00:00Z");
  await server.restart({ "time-zone": "Pacific/Honolulu" });
  await server.waitForLog(/days now turn over in Pacific\/Honolulu/);
  calendar.moveTo("2031-03-30T09:00:00Z");
  await assertStillPlayed("2031-03-30T10:00:00Z");

  await server.restart({ "time-zone": "Pacific/Kiritimati" });
  await server.waitForLog(/days now turn over in Pacific\/Kiritimati/);
  calendar.moveTo("2031-03-30T10:00:00Z");
  await ask(server, `GET matches/${match}/replay`);
  assert.equal((await clearDaily()).date, "2031-03-31");
  assert.equal((await ask(server, "GET players/Mina")).daily[0].streak, 2);
});

test("the last week of a folder of 0.1.0 stays, with its ratings, through a ban", async (t) => {
  const data = temporaryFolder(t);
  copyFileSync(join(ROOT, "tests/cases/releases/0.1.0/nolpan.db"), join(data, "nolpan.db"));
  const server = await startServer(t, { data, "time-zone": "Asia/Seoul" });
  const week = () => ask(server, "GET leaderboards/auction?period=week&date=2026-12-25");
  const before = await week();
  assert.deepEqual(names(before.rows), ["하늘", "Mina"]);
  await admin(server, "ban", "Mina");
  assert.deepEqual(names((await week()).rows), ["하늘"]);
  await admin(server, "unban", "Mina");
  assert.deepEqual(await week(), before);
});
