// `make bench BENCH="NAME ..."` runs these scenarios; docs/performance.md describes them.
import { cpus, loadavg } from "node:os";
import { browser } from "./board-frames.js";
import { churn } from "./churn.js";
import { ceilings } from "./cluster-ceilings.js";
import { cluster } from "./cluster-moves.js";
import { takeover } from "./cluster-upsets.js";
import { cpu, history, idle, latency, memory } from "./comparisons.js";
import { dropin } from "./dropin.js";
import { event } from "./event.js";
import { floods } from "./floods.js";
import { heavyGames } from "./heavy-games.js";
import { lookAhead } from "./look-ahead.js";
import { neighbours } from "./neighbours.js";
import { load } from "./page-load.js";
import { arenas, crowd, restart, stall } from "./stresses.js";

const DEFAULT = { cpu, latency, memory, idle, history, stall, arenas, crowd, restart, floods };
const SCENARIOS = {
  ...DEFAULT,
  cluster,
  takeover,
  ceilings,
  dropin,
  neighbours,
  event,
  churn,
  browser,
  load,
  "look-ahead": lookAhead,
  "heavy-games": heavyGames,
};

const names = process.argv
  .slice(2)
  .flatMap((name) => (name === "default" ? Object.keys(DEFAULT) : name));
const unknown = names.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown) {
  console.error(
    `no benchmark "${unknown}": the scenarios are ${Object.keys(SCENARIOS).join(", ")},`,
  );
  console.error("and each tests/bench/NAME_bench.c is one too");
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}; load average ${loadavg()[0].toFixed(2)}`);
for (const name of names) {
  console.log(`\n== ${name}`);
  await SCENARIOS[name]();
}
