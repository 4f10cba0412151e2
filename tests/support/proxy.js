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

/** Gives its port. Timers of one length fire in order, so bytes keep theirs. */
export async function startProxy(t, server, { oneWayMs = 0, certificate } = {}) {
  const sockets = new Set();
  const relay = (from, to) => {
    sockets.add(from);
    from.setNoDelay(true);
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), oneWayMs));
    from.on("close", () => setTimeout(() => to.end(), oneWayMs));
    from.on("error", () => {});
  };
  const accept = (near) => {
    const far = net.connect(server.port, "127.0.0.1");
    relay(near, far);
    relay(far, near);
  };
  const proxy = certificate ? tls.createServer(certificate, accept) : net.createServer(accept);
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return proxy.address().port;
}
