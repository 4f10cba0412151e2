// kill -9 all through an event. The seed fixes the moments, but not the deals or the scheduler.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { AUCTION, DICE, DUEL, Night, OMOK, SOLO } from "../crash/night.js";
import { post } from "../support/http.js";
import { seededRandom } from "../support/random.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const NIGHTS = Number(process.env.KILL_NIGHTS ?? 1);
const SEED = process.env.KILL_SEED ?? "1";
const ROUNDS = [DUEL, AUCTION, SOLO, OMOK, DICE];
const PLAYERS = 8;
const KILLS_IN_PLAY = 2;

async function playNight(t, moments) {
  const server = await startServer(t);
  const night = await Night.open(t, server, PLAYERS, { rounds: ROUNDS });
  const { token } = night.organiser;
  const next = (round) => post(server, `/api/events/${night.code}/next`, { round }, { token });
  const isOver = async () => (await night.read(server)).phase !== "playing";
  const crash = async () => {
    await server.restart();
    await night.connect(server);
  };
  await night.connect(server);

  for (let round = 1; round <= ROUNDS.length; round++) {
    const starting = next(round).catch(() => null);
    await sleep(moments.below(8));
    await crash();
    const confirmed = (await starting)?.json;
    const found = await night.read(server);
    if (confirmed) {
      const seatingOf = ({ tables }) => tables.map(({ room, players }) => [room, players]);
      assert.deepEqual([found.round, seatingOf(found)], [round, seatingOf(confirmed)]);
    }
    // The organiser cannot know whether it started, and so presses again.
    await next(round);
    assert.equal((await night.read(server)).round, round);

    for (let kill = 0; kill < KILLS_IN_PLAY && !(await isOver()); kill++) {
      const moment = night.heard + moments.below(30 * PLAYERS);
      await until(() => night.heard >= moment || isOver(), "play to go on");
      await crash();
    }
    await until(isOver, `the end of round ${round}`);
  }
  await night.audit(server);
}

for (let number = 1; number <= NIGHTS; number++) {
  test(`kills in an event lose nothing and seat nobody twice (seed ${SEED}, night ${number})`, (t) =>
    playNight(t, seededRandom(`${SEED} ${number}`)));
}
