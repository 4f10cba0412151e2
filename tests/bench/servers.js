// Starts the servers and the load generator. The generator has the last core, servers the others.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { awaitLogs, startNats } from "../support/cluster.js";
import { ROOT, startServer } from "../support/server.js";

const LAST_CORE = availableParallelism() - 1;
const onCores = (list) => (LAST_CORE > 0 ? ["taskset", "--cpu-list", list] : []);
const ON_SERVER_CORES = onCores(`0-${LAST_CORE - 1}`);
const ON_LOAD_CORE = onCores(`${LAST_CORE}`);

const peerFile = (name) => join(ROOT, "tests/bench/peers", name);
const BOARDGAME = [process.execPath, peerFile("boardgame-io.js")];
const PEERS = {
  floor: { dialect: "bare", command: [join(ROOT, "build/opt/floor")] },
  Bun: { dialect: "bare", command: [peerFile("node_modules/.bin/bun"), peerFile("bun.js")] },
  Colyseus: { dialect: "colyseus", command: [process.execPath, peerFile("colyseus.js")] },
  "socket.io": { dialect: "socket.io", command: [process.execPath, peerFile("socket-io.js")] },
  "boardgame.io": { dialect: "boardgame.io", command: BOARDGAME },
  "boardgame.io, no undo": { dialect: "boardgame.io", command: [...BOARDGAME, "--no-undo"] },
};

process.setMaxListeners(0); // each server leaves its folder to be removed at the exit
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGHUP"]) process.on(signal, () => process.exit(1));

/** `lineOf(stream)` waits for the first line, and fails if the program ends without one. */
function launch([command, ...args]) {
  const child = spawn(command, args, { env: { ...process.env, NODE_ENV: "production" } });
  children.add(child);
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  const ended = once(child, "close").finally(() => children.delete(child));
  const failure = async () => {
    await ended;
    throw new Error(`${[command, ...args].join(" ")} ended:\n${log}`);
  };
  const lineOf = async (input) =>
    (await Promise.race([once(createInterface({ input }), "line"), failure()]))[0];
  return { child, ended, lineOf };
}

export function startNolpan(settings = {}, env = {}) {
  return startServer(null, settings, { wrapper: ON_SERVER_CORES, env });
}

/** The nodes have the servers' cores, and NATS shares the generator's. It returns once all have logs. */
export async function startCluster(nodeCount, natsCount, settings = {}) {
  const nats = await startNats(null, natsCount, [], ON_LOAD_CORE);
  const start = () => startNolpan({ cluster: nats.url, ...settings });
  const nodes = await Promise.all(Array.from({ length: nodeCount }, start));
  await awaitLogs(nodes);
  const kill = () => Promise.all([...nodes, ...nats.servers].map((server) => server.kill()));
  return { nodes, nats, kill };
}

/** The CPU time of each thread of a process so far, in µs, by the thread's id. */
export function threadCpu({ pid }) {
  const read = (id) => readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8").split(" ")[0];
  return Object.fromEntries(readdirSync(`/proc/${pid}/task`).map((id) => [id, read(id) / 1000]));
}

export const cpuOf = (processes) =>
  processes.flatMap((one) => Object.values(threadCpu(one))).reduce((sum, us) => sum + us, 0);

/** `field` is "VmRSS" for the resident size now, or "VmHWM" for its peak. */
export function memoryBytes(server, field) {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  return status.match(`${field}:\\s*(\\d+)`)[1] * 1024;
}

async function startPeer({ dialect, command }) {
  const { child, ended, lineOf } = launch([...ON_SERVER_CORES, ...command]);
  const port = (await lineOf(child.stdout)).split(":").at(-1);
  return { port, dialect, pid: child.pid, kill: () => child.kill("SIGKILL") && ended };
}

/** `flags` lack their dashes. `playing` settles after the warm-up, and `result` at the end. */
export function startLoad(server, flags) {
  const { port, dialect, pid } = server;
  const all = { port, dialect, pid: flags.rejoin ? undefined : pid, json: true, ...flags };
  const args = Object.entries(all)
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value]) => (value === true ? [`--${name}`] : [`--${name}`, `${value}`]));
  const { child, lineOf } = launch([...ON_LOAD_CORE, join(ROOT, "build/nolpan-load"), ...args]);
  const [playing, result] = [lineOf(child.stderr), lineOf(child.stdout).then(JSON.parse)];
  return { pid: child.pid, playing, result };
}

export async function runLoad(server, flags) {
  const { playing, result } = startLoad(server, flags);
  return (await Promise.all([playing, result]))[1];
}

/** With these flags of the generator, Nolpan's limits can stay as shipped. */
export const LIKE_PAGES = { "like-pages": true };

export const start = (name, settings = {}) =>
  name === "Nolpan" ? startNolpan({ "rate-limits": "on", ...settings }) : startPeer(PEERS[name]);

/** Loads a fresh server. */
export async function measure(name, flags, settings = {}) {
  const server = await start(name, settings);
  try {
    return await runLoad(server, { ...LIKE_PAGES, ...flags });
  } finally {
    await server.kill();
  }
}
