// kill -9 at random moments, under load from every game. The seed fixes the moments, but not the
// deals or the scheduler, so a failure may take a few runs to come again.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertResultsStored, auditDatabase } from "../crash/audit.js";
import { TABLES } from "../crash/games.js";
import { Table } from "../crash/table.js";
import { connectPlayer } from "../support/client.js";
import { get, guest, PASSWORD, post, signup } from "../support/http.js";
import { seededRandom } from "../support/random.js";
import { startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 6);
const SEED = process.env.KILL_SEED ?? "1";
/** Only the first few meetings of the same players in a day are rated. */
const ROUNDS_A_SEATING = 10;

/** Guests, sign-ups and new rooms until the server dies. Gives a check for each that was confirmed. */
async function arrive(server, prefix, isKilled) {
  const checks = [];
  const assertKnown = async ({ token, player }) =>
    assert.equal((await get(server, "/api/me", { token })).json.player?.id, player.id);
  try {
    for (let count = 0; ; count++) {
      const name = `${prefix}-${count}`;
      const visitor = await connectPlayer(server, name);
      checks.push(() => assertKnown(visitor));
      const code = await visitor.create("auction", {}, { title: name });
      checks.push(async () => {
        const back = await connectPlayer(server, visitor);
        await back.join(code);
        assert.equal(back.room.title, name);
        await back.ok({ type: "leave" });
        await back.close();
      });
      const other = await guest(server, "Passer-by");
      checks.push(() => assertKnown(other));
      if (count % 4 === 0) {
        const { token } = await signup(server, name, {}, count % 8 ? {} : { token: other.token });
        checks.push(async () => {
          const { player } = (await get(server, "/api/me", { token })).json;
          assert.deepEqual([player?.name, player?.guest], [name, false]);
          if (count > 0) return;
          const login = await post(server, "/api/login", { login: name, password: PASSWORD });
          assert.equal(login.status, 200);
        });
      }
      await sleep(50);
    }
  } catch (error) {
    if (!isKilled() || error instanceof assert.AssertionError) throw error;
  }
  return checks;
}

async function seatEveryone(server, tables, prefix) {
  const accounts = await Promise.all([..."abc"].map((name) => signup(server, `${prefix}${name}`)));
  for (const table of tables) await table.seat(accounts.slice(0, table.plan.people));
}

async function killWhileStarting(server, delayMs) {
  const starting = server.start().catch(() => {});
  await sleep(delayMs);
  await server.kill();
  await starting;
}

test(`${ROUNDS} kills under load lose nothing that was shown (seed ${SEED})`, async (t) => {
  const server = await startServer(t);
  const scratch = join(temporaryFolder(t), "copy");
  const moments = seededRandom(SEED);
  const tables = Object.entries(TABLES).map(
    ([name, plan]) => new Table(name, plan, server, seededRandom(SEED + name)),
  );
  let arrivals = 0;

  for (let round = 0; round < ROUNDS; round++) {
    if (round % ROUNDS_A_SEATING === 0) await seatEveryone(server, tables, `Player${round}`);
    let killed = false;
    const kill = async () => {
      // Real-time games count down after a restart, so every third round waits for all to move.
      if (round % 3 === 1) {
        const targets = tables.map((table) => table.diffs + 8);
        await until(() => tables.every((table, i) => table.diffs >= targets[i]), "play everywhere");
      }
      await sleep(moments.below(round % 3 === 1 ? 1500 : 500));
      killed = true;
      await server.kill();
    };
    const [checks] = await Promise.all([
      arrive(server, `New${round}`, () => killed),
      kill(),
      ...tables.map((table) => table.play()),
    ]);

    if (moments.below(4) === 0) await killWhileStarting(server, moments.below(80));
    const stored = auditDatabase(server.data, scratch);
    await server.start();
    for (const table of tables) {
      try {
        assertResultsStored(stored, table.overs);
        await table.comeBack();
      } catch (cause) {
        assert.fail(`round ${round}, ${table.name}: ${cause.stack}`);
      }
    }
    await Promise.all(checks.map((check) => check()));
    arrivals += checks.length;
  }

  assert.doesNotMatch(server.log, /damaged|cannot be read/);
  assert.ok(arrivals > 0 && tables.some((table) => table.overs.size > 0), "there was no load");
  t.diagnostic(`${arrivals} guests, rooms and sign-ups`);
  for (const { name, diffs, overs } of tables) {
    t.diagnostic(`${name}: ${diffs} diffs, ${overs.size} matches finished`);
  }
});
