// A proxy in front of a test server, which can delay each direction and can speak TLS.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import tls from "node:tls";
import { atEnd } from "./cleanup.js";
import { temporaryFolder } from "./server.js";

/** A throwaway certificate for `localhost`; `file` is its path. */
export function makeCertificate(t) {
  const folder = temporaryFolder(t);
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1";
  const rest = "-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key -out cert";
  execFileSync("openssl", `${request} ${rest}`.split(" "), { cwd: folder, stdio: "ignore" });
  const file = join(folder, "cert");
  return { file, cert: readFileSync(file), key: readFileSync(join(folder, "key")) };
}

/**
 * For `listenBefore`. A new connection's first bytes wait a round trip, as they would for TCP's
 * handshake. Timers of one length fire in order, so bytes keep theirs.
 */
export function delayed(oneWayMs) {
  const later = (action) => setTimeout(action, oneWayMs);
  const relay = (from, to) => {
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
  };
  return (near, far) => {
    relay(near, far);
    relay(far, near);
    near.pause();
    setTimeout(() => near.resume(), 2 * oneWayMs);
  };
}

/** Calls `accept(near, far)` for each connection. `hangUp` ends them all, as time would. */
export async function listenBefore(t, server, accept, certificate) {
  const sockets = new Set();
  const pair = (near) => {
    const far = net.connect(server.port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.setNoDelay(true).on("error", () => {}));
    accept(near, far);
  };
  const proxy = certificate ? tls.createServer(certificate, pair) : net.createServer(pair);
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const hangUp = () => {
    for (const socket of sockets) socket.destroy();
  };
  atEnd(t, () => {
    proxy.close();
    hangUp();
  });
  return { port: proxy.address().port, hangUp };
}

/** Gives its port. */
export async function startProxy(t, server, { oneWayMs = 0, certificate } = {}) {
  return (await listenBefore(t, server, delayed(oneWayMs), certificate)).port;
}
