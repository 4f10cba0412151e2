import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, RECORD_BOARD, winGame } from "../support/api.js";
import { calendarAt } from "../support/calendar.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { signup } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { until } from "../support/wait.js";

test("while a zone is rolled out, every node goes by that of the last one to start", async (t) => {
  // A Sunday in UTC, and already Monday in Seoul.
  const calendar = calendarAt(t, "2031-03-30T16:00:00Z");
  const nats = await startNats(t);
  const [old] = await startNodes(t, nats, 1, {}, calendar.options);
  const mina = await signup(old, "Mina");
  await startGame(await connectPlayer(old, mina), { daily: true });
  const [moved] = await startNodes(t, nats, 1, { "time-zone": "Asia/Seoul" }, calendar.options);
  await old.waitForLog(/days now turn over in Asia\/Seoul/);
  const onBoth = async (route) => {
    const answers = await Promise.all([old, moved].map((node) => ask(node, route)));
    assert.deepEqual({ ...answers[0], now: 0 }, { ...answers[1], now: 0 });
    return answers[0];
  };

  const again = startGame(await connectPlayer(moved, mina), { daily: true });
  await assert.rejects(again, /already_played/);
  assert.equal((await onBoth("GET daily")).date, "2031-03-30");

  calendar.moveTo("2031-03-31T15:00:00Z");
  const joon = await connectPlayer(old, "Joon");
  await startGame(joon, { daily: true });
  assert.equal(joon.state.date, "2031-04-01");
  await winGame(joon);
  const april = `GET leaderboards/${RECORD_BOARD}?period=month&date=2031-04-30`;
  await until(async () => (await ask(moved, april)).total === 1, "the record in April");
  assert.equal((await onBoth(april)).starts_at, Date.parse("2031-03-31T15:00:00Z"));
});
