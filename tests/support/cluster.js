// Real NATS servers, nodes and a real HAProxy, all on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { atEnd } from "./cleanup.js";
import { get } from "./http.js";
import { freePort, ROOT, startServer, temporaryFolder } from "./server.js";
import { until } from "./wait.js";

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

function accepts(port) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1");
    socket.on("error", () => resolve(false));
    socket.on("connect", () => resolve(socket.destroy()));
  });
}

/** A program that listens on `port`, and can be killed and started again, with more arguments. */
function daemon(t, command, args, port) {
  let child;
  const kill = async () => {
    if (!running.has(child)) return;
    child.kill("SIGKILL");
    await once(child, "close");
  };
  const start = async (moreArgs = []) => {
    const started = spawn(command, [...args, ...moreArgs], { stdio: "ignore" });
    child = started;
    running.add(started);
    started.on("close", () => running.delete(started));
    await until(() => accepts(port), `${command} to listen`);
  };
  atEnd(t, kill);
  return {
    start,
    kill,
    get pid() {
      return child.pid;
    },
  };
}

/**
 * `count` NATS servers as one JetStream: `{url, servers, streams()}`. TEST_NATS names another build
 * of nats-server, and `wrapper` is a command to run it under.
 */
export async function startNats(t, count = 1, extraArgs = [], wrapper = []) {
  const [command, ...firstArgs] = [...wrapper, process.env.TEST_NATS ?? "nats-server"];
  const folder = temporaryFolder(t);
  const ports = [];
  for (let i = 0; i < count; i++) {
    ports.push({ client: await freePort(), route: await freePort(), monitor: await freePort() });
  }
  const routeOf = ({ route }) => `nats://127.0.0.1:${route}`;
  const servers = ports.map((own, i) => {
    const args = ["-js", "-a", "127.0.0.1", "-p", own.client, "-m", own.monitor, "-n", `nats${i}`];
    args.push("-sd", join(folder, `nats${i}`), ...extraArgs);
    if (count > 1) {
      args.push("--cluster_name", "test", "--cluster", routeOf(own));
      args.push("--routes", ports.map(routeOf).join(","));
    }
    return daemon(t, command, [...firstArgs, ...args.map(String)], own.client);
  });
  await Promise.all(servers.map((server) => server.start()));
  /** Each stream's state and leader by name, as the first server sees them. */
  const streams = async () => {
    const monitor = { url: `http://127.0.0.1:${ports[0].monitor}/` };
    const [account] = (await get(monitor, "/jsz?streams=true")).json.account_details;
    return Object.fromEntries(account.stream_detail.map((stream) => [stream.name, stream]));
  };
  return {
    url: ports.map(({ client }) => `nats://127.0.0.1:${client}`).join(","),
    servers,
    streams,
  };
}

/** The name of the stream that a node keeps its rooms in, as of its last start. */
export const logOf = (node) =>
  `NOLPAN_LOG_${[...node.log.matchAll(/joined the cluster as node (\w+)/g)].at(-1)[1]}`;

/** Until then, a node writes each room to a subject of its own. */
export const awaitLogs = (nodes) =>
  until(() =>
    nodes.every(({ log }) => /keeps its rooms in/.test(log.slice(log.lastIndexOf("joined the")))),
  );

export function startNodes(t, nats, count, settings = {}, options = {}) {
  const start = () => startServer(t, { cluster: nats.url, ...settings }, options);
  return Promise.all(Array.from({ length: count }, start));
}

/** HAProxy on the example in config/, as `adapt` changes it. It has a server's `url` and `socketUrl`. */
export async function startHaproxy(t, adapt) {
  const port = await freePort();
  const file = join(temporaryFolder(t), "haproxy.cfg");
  const example = readFileSync(join(ROOT, "config/haproxy.cfg"), "utf8")
    .replace("maxconn 20000", "maxconn 400")
    .replace("bind :8080", `bind 127.0.0.1:${port}`);
  writeFileSync(file, adapt(example));
  await daemon(t, "haproxy", ["-db", "-n", "512", "-f", file], port).start();
  return { url: `http://127.0.0.1:${port}/`, socketUrl: `ws://127.0.0.1:${port}/ws` };
}

/** The same over three nodes, given by address, so that it looks up no name. */
export const startBalancer = (t, nodes) =>
  startHaproxy(t, (example) =>
    example
      .replace(/^resolvers system\n.*\n| resolvers system/gm, "")
      .replace(/node(\d):8080/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`),
  );
