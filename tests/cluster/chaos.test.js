// Every game is played on all nodes while they are killed, frozen and restarted.
// CHAOS_SEED, CHAOS_FAULTS and CHAOS_NATS (1 or 3 servers) give other and longer runs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { get, signup } from "../support/http.js";
import { seededRandom } from "../support/random.js";
import { until } from "../support/wait.js";
import { Person, TABLES } from "./chaos.js";

const { CHAOS_SEED = "1", CHAOS_FAULTS = 3, CHAOS_NATS = 1 } = process.env;
const SHARED_TABLES = "players tokens matches replays results stats entries ratings meetings";

const verdicts = (nodes) => nodes.reduce((sum, { log }) => sum + log.split("silent").length, 0);

const FAULTS = [
  async function stop({ node }) {
    await node.stop();
    await node.start();
  },
  async function kill({ node }) {
    await node.restart();
  },
  async function freeze({ node, nodes }) {
    const before = verdicts(nodes);
    process.kill(node.pid, "SIGSTOP");
    await until(() => verdicts(nodes) > before);
    process.kill(node.pid, "SIGCONT");
  },
  async function rollingRestart({ nodes }) {
    for (const node of nodes) await FAULTS[0]({ node });
  },
  async function killNats({ nats, random }) {
    const server = random.pick(nats.servers);
    await server.kill();
    await server.start();
  },
];

/** Two players, a bot where there can be one, and a spectator. */
async function seatTable(nodes, table, number) {
  const accounts = await Promise.all(nodes.map((node, i) => signup(node, `P${number} ${i}`)));
  const host = await connectPlayer(nodes[number % nodes.length], accounts[0]);
  const room = await host.create(table.game, table.options, { password: "open" });
  if (host.room.bots && host.room.capacity > 2) await host.ok({ type: "add_bot" });
  await host.close();
  return accounts.map((account, i) => {
    const entry = { type: "join", room, password: "open", spectate: i === 2 };
    const random = seededRandom(`${CHAOS_SEED} ${number} ${i}`);
    return new Person({ nodes, table, account, entry, random });
  });
}

function everyonePlaysOn(people) {
  const before = people.map(({ confirmed }) => confirmed);
  return until(() => people.every(({ confirmed }, i) => confirmed > before[i] + 2));
}

const query = (node, sql) =>
  execFileSync("sqlite3", ["-readonly", join(node.data, "nolpan.db"), sql], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });

async function assertStoredOnce(nodes, people) {
  const ends = new Map(people.flatMap((person) => [...person.ends]));
  const scores = (results) => results.map(({ seat, rank, score }) => [seat, rank, score]);
  assert.ok(ends.size > 0);
  for (const [match, results] of ends) {
    const { json } = await get(nodes[0], `/api/matches/${match}`);
    assert.deepEqual(scores(json.results), scores(results));
  }
  const contents = (node) =>
    SHARED_TABLES.split(" ")
      .map((name) => query(node, `SELECT * FROM ${name}`))
      .join();
  await until(() => new Set(nodes.map(contents)).size === 1, "equal databases");
  const counted = `SELECT (SELECT sum(played) FROM stats) -
    (SELECT count(*) FROM results WHERE player IN (SELECT id FROM players))`;
  assert.equal(query(nodes[0], counted).trim(), "0");
  return ends.size;
}

test(`nothing is lost, doubled or left waiting (seed ${CHAOS_SEED})`, async (t) => {
  const random = seededRandom(CHAOS_SEED);
  const nats = await startNats(t, Number(CHAOS_NATS));
  const settings = { "rate-limits": "on", "cluster-snapshot-records": 100 };
  const nodes = await startNodes(t, nats, 3, settings);
  const people = [];
  for (const [i, table] of TABLES.entries()) people.push(...(await seatTable(nodes, table, i)));

  let ended = false;
  const play = async (person) => {
    while (!ended) await person.step();
    await person.client.drop();
  };
  const disturb = async () => {
    for (let i = 0; i < Number(CHAOS_FAULTS) && !ended; i++) {
      await everyonePlaysOn(people);
      const fault = FAULTS[i] ?? random.pick(FAULTS);
      t.diagnostic(`${new Date().toISOString()} ${fault.name}`);
      await fault({ node: random.pick(nodes), nodes, nats, random });
    }
    await everyonePlaysOn(people);
  };
  const end = () => {
    ended = true;
  };
  const runs = await Promise.allSettled(
    [disturb(), ...people.map(play)].map((run) => run.finally(end)),
  );
  const failures = runs.flatMap(({ reason }) => reason ?? []);
  if (failures.length > 0) {
    console.error(nodes.map(({ log }) => log.slice(-1500)).join("\n"));
    assert.fail(failures.map(({ message }) => message.slice(0, 600)).join("\n"));
  }
  t.diagnostic(`${await assertStoredOnce(nodes, people)} matches ended`);
});
