// What a move costs in a cluster, beside a single server.
import { interleave, median, printTable, ratio } from "./rounds.js";
import { runLoad, startCluster, startNolpan } from "./servers.js";
import { takeTurns } from "./turns.js";

/** Its rooms are on node `owner`, and their players on node `seats`. */
function aimAt(group, owner, seats = owner) {
  const { port, pid } = group.nodes[owner];
  const flags = seats === owner ? {} : { "second-port": group.nodes[seats].port };
  return { ...group, port, pid, flags };
}

/** Entrants that share one cluster in each round. `ways` is `{label: [owner, seats]}`. */
function sharing(nodeCount, natsCount, ways) {
  let started;
  let users = 0;
  const start = async (way) => {
    if (users++ % Object.keys(ways).length === 0) started = startCluster(nodeCount, natsCount);
    return aimAt(await started, ...way);
  };
  return Object.fromEntries(
    Object.entries(ways).map(([label, way]) => [label, { start: () => start(way) }]),
  );
}

const mean = (runs, field) => runs.reduce((sum, run) => sum + run[field], 0) / runs.length;

async function printSaturated() {
  const fourNodes = Object.fromEntries([0, 1, 2, 3].map((node) => [`node ${node}`, [node]]));
  const runs = await takeTurns(
    {
      "a single server": { start: startNolpan },
      ...sharing(1, 1, { "1 node": [0] }),
      ...sharing(2, 1, { "every player relayed": [0, 1] }),
      ...sharing(1, 3, { "1 node, 3 NATS servers": [0] }),
      ...sharing(4, 1, fourNodes),
    },
    400,
  );
  const single = runs["a single server"];
  runs["4 nodes"] = single.map((_, round) => {
    const own = Object.keys(fourNodes).map((label) => runs[label][round]);
    return { cpu_us: mean(own, "cpu_us"), nats_us: mean(own, "nats_us") };
  });
  const asNats = (own) => own.map((run) => ({ cpu_us: run.nats_us ?? 0 }));
  printTable([
    ["250 rooms, saturated", "all nodes, µs", "over a single", "NATS, µs", "over a single"],
    ...Object.entries(runs)
      .filter(([label]) => !fourNodes[label])
      .map(([label, own]) => [
        label,
        median(own, "cpu_us", 1),
        ratio(own, single, "cpu_us"),
        median(asNats(own), "cpu_us", 1),
        ratio(asNats(own), single, "cpu_us"),
      ]),
  ]);
  console.log(`4 nodes, over 1: ${ratio(runs["4 nodes"], runs["1 node"], "cpu_us")}`);
}

/** Long enough for a node's log to be checkpointed and trimmed, and for a server's checkpoint. */
async function printDelays() {
  const timed = (start) => async () => {
    const server = await start();
    const run = await runLoad(server, { rate: 1000, seconds: 6, "warm-up-ms": 0, ...server.flags });
    await server.kill();
    return { ...run, spike: run.max_ms / run.p50_ms };
  };
  const runs = await interleave({
    "a single server": timed(startNolpan),
    "on the owner": timed(async () => aimAt(await startCluster(1, 1), 0)),
    "relayed, 3 NATS servers": timed(async () => aimAt(await startCluster(2, 3), 0, 1)),
  });
  printTable([
    ["250 rooms, 1,000 moves/s", "median ms", "p99 ms", "worst ms", "worst over median"],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      ...["p50_ms", "p99_ms", "max_ms"].map((field) => median(own, field, 2)),
      median(own, "spike", 0),
    ]),
  ]);
}

export async function cluster() {
  await printSaturated();
  await printDelays();
}
