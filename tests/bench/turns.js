// CPU a move of saturated servers that take short turns on one core, the others frozen meanwhile.
// A virtual machine's speed drifts by a third within seconds, and this way it drifts for all alike.
import { setTimeout as sleep } from "node:timers/promises";
import { ROUNDS } from "./rounds.js";
import { cpuOf, startLoad } from "./servers.js";

const TURN_MS = 200;
const TURNS = 15;
const WARM_UP_MS = 1000;
const DRAIN_MS = 15;

/** A frozen node would be given up for dead, so of a cluster only the players freeze. */
function signal({ server, load }, name) {
  if (!server.nodes) process.kill(server.pid, name);
  process.kill(load.pid, name);
}

/** All warm up together, since one that waited frozen for the rest would miss its pings. */
async function warmUp({ start, flags }, ms) {
  const server = await start();
  const load = startLoad(server, { ...flags, ...server.flags, seconds: 3600, "warm-up-ms": ms });
  await load.playing;
  signal({ server, load }, "SIGSTOP");
  return { server, load, spent: { nodes: 0, nats: 0 } };
}

async function takeTurn(pair) {
  const { nodes = [], nats } = pair.server;
  const meter = (sign) => {
    pair.spent.nodes += sign * cpuOf(nodes);
    pair.spent.nats += sign * cpuOf(nats?.servers ?? []);
  };
  meter(-1);
  signal(pair, "SIGCONT");
  await sleep(TURN_MS);
  signal(pair, "SIGSTOP");
  if (nats) await sleep(DRAIN_MS);
  meter(1);
}

async function finish(pair) {
  process.kill(pair.load.pid, "SIGINT");
  signal(pair, "SIGCONT");
  const result = await pair.load.result;
  if (!pair.server.nodes) return result;
  const { nodes, nats } = pair.spent;
  return { ...result, cpu_us: nodes / result.moves, nats_us: nats / result.moves };
}

/** Takes `{label: {start, flags}}`, and gives `{label: results}`, with fresh servers each round. */
export async function takeTurns(entrants, warmUpMs = WARM_UP_MS) {
  const labels = Object.keys(entrants);
  const results = Object.fromEntries(labels.map((label) => [label, []]));
  for (let round = 0; round < ROUNDS; round++) {
    const pairs = await Promise.all(
      labels.map((label) => warmUp(entrants[label], warmUpMs * labels.length)),
    );
    for (let turn = 0; turn < TURNS * pairs.length; turn++)
      await takeTurn(pairs[(round + turn) % pairs.length]);
    for (const [at, label] of labels.entries()) results[label].push(await finish(pairs[at]));
    for (const { server } of pairs) await server.kill();
  }
  return results;
}
