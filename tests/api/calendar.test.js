// A running server's calendar, moved across a midnight, a week and a month.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, assertRefused, RECORD_BOARD, winGame } from "../support/api.js";
import { calendarAt } from "../support/calendar.js";
import { comeBack, connectPlayer } from "../support/client.js";
import { signup } from "../support/http.js";
import { clearByDeduction, startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

const [SATURDAY, SUNDAY, MONDAY, APRIL] = ["2031-03-29", "2031-03-30", "2031-03-31", "2031-04-01"];
const DAILY = "minesweeper-daily";
const startOf = (date) => `${date}T00:00:00Z`;
// Late, but with more time left than a test may take.
const eveningOf = (date) => `${date}T23:30:00Z`;

async function startOnSaturday(t) {
  const calendar = calendarAt(t, eveningOf(SATURDAY));
  return { calendar, server: await startServer(t, {}, calendar.options) };
}

async function namesOn(server, board, query) {
  const { rows } = await ask(server, `GET leaderboards/${board}?${query}`);
  return rows.map(({ player }) => player.name).sort();
}

async function clearDaily(player) {
  await startGame(player, { daily: true });
  const { board } = structuredClone(player.state);
  await clearByDeduction(player);
  return { ...(await player.until(() => player.over)), opening: board };
}

test("a record leaves the day at midnight, the week on Monday and the month on the first", async (t) => {
  const { calendar, server } = await startOnSaturday(t);
  const periods = () =>
    Promise.all(
      ["day", "week", "month", "all"].map(async (period) =>
        (await namesOn(server, RECORD_BOARD, `period=${period}`)).join(" "),
      ),
    );
  await winGame(await connectPlayer(server, "Ari"));
  assert.deepEqual(await periods(), ["Ari", "Ari", "Ari", "Ari"]);
  calendar.moveTo(startOf(SUNDAY));
  assert.deepEqual(await periods(), ["", "Ari", "Ari", "Ari"]);
  calendar.moveTo(eveningOf(SUNDAY));
  assert.deepEqual(await periods(), ["", "Ari", "Ari", "Ari"]);
  calendar.moveTo(startOf(MONDAY));
  assert.deepEqual(await periods(), ["", "", "Ari", "Ari"]);
  await winGame(await connectPlayer(server, "Bo"));
  calendar.moveTo(eveningOf(MONDAY));
  assert.deepEqual(await periods(), ["Bo", "Bo", "Ari Bo", "Ari Bo"]);
  calendar.moveTo(startOf(APRIL));
  assert.deepEqual(await periods(), ["", "Bo", "", "Ari Bo"]);
  await server.restart();
  assert.deepEqual(await periods(), ["", "Bo", "", "Ari Bo"]);
});

test("midnight lifts the daily's seal and deals a new one, and a missed day ends a streak", async (t) => {
  const { calendar, server } = await startOnSaturday(t);
  const who = await connectPlayer(server, await signup(server, "Mina"));
  const daily = async () => {
    const { date, attempt, streak, best_streak } = await ask(server, "GET daily", { who });
    return [date, attempt?.state, streak, best_streak];
  };
  const first = await clearDaily(who);
  assert.deepEqual(await daily(), [SATURDAY, "won", 1, 1]);
  await assertRefused(server, `GET matches/${first.match}/replay`, { who }, "403 sealed");
  await who.refused({ type: "start" }, "already_played");

  calendar.moveTo(startOf(SUNDAY));
  assert.deepEqual(await daily(), [SUNDAY, undefined, 1, 1]);
  assert.ok((await ask(server, `GET matches/${first.match}`)).summary);
  await ask(server, `GET matches/${first.match}/replay`);
  assert.deepEqual(await namesOn(server, DAILY, ""), []);
  assert.deepEqual(await namesOn(server, DAILY, `date=${SATURDAY}`), ["Mina"]);
  assert.notDeepEqual((await clearDaily(who)).opening, first.opening);
  assert.deepEqual(await daily(), [SUNDAY, "won", 2, 2]);

  calendar.moveTo(eveningOf(MONDAY));
  assert.deepEqual(await daily(), [MONDAY, undefined, 2, 2]);
  calendar.moveTo(startOf(APRIL));
  assert.deepEqual(await daily(), [APRIL, undefined, 0, 2]);
});

test("a daily that is begun before midnight stays that day's, and leaves the next to play", async (t) => {
  const { calendar, server } = await startOnSaturday(t);
  const late = await connectPlayer(server, await signup(server, "Late"));
  await startGame(late, { daily: true });
  calendar.moveTo(startOf(SUNDAY));
  const who = await comeBack(server, late);
  await clearByDeduction(who);
  const { match } = await who.until(() => who.over);
  assert.equal((await ask(server, `GET matches/${match}`)).date, SATURDAY);
  assert.deepEqual(await namesOn(server, DAILY, `date=${SATURDAY}`), ["Late"]);
  assert.deepEqual(await namesOn(server, DAILY, ""), []);
  await clearDaily(who);
  assert.deepEqual(await namesOn(server, DAILY, ""), ["Late"]);
});
