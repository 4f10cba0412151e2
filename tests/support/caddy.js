// Real Caddy on the example file in config/, with a certificate from an authority of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { atEnd } from "./cleanup.js";
import { get } from "./http.js";
import { freePort, ROOT, temporaryFolder } from "./server.js";
import { until } from "./wait.js";

/** These keep it on one loopback port, and out of the machine's trust store. */
const OPTIONS = `{
  admin off
  default_bind 127.0.0.1
  auto_https disable_redirects
  skip_install_trust
}
`;

/** Gives `{origin, url, socketUrl, ca}`, which the other helpers take in place of a server. */
export async function startCaddy(t, server) {
  const folder = temporaryFolder(t);
  const site = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(folder, "Caddyfile"), OPTIONS + readFileSync(join(ROOT, "config/Caddyfile")));
  const caddy = spawn("caddy", ["run"], {
    cwd: folder,
    stdio: "ignore",
    env: {
      PATH: process.env.PATH,
      XDG_DATA_HOME: folder,
      XDG_CONFIG_HOME: folder,
      SITE: `https://${site}`,
      UPSTREAM: `127.0.0.1:${server.port}`,
    },
  });
  await once(caddy, "spawn");
  const ended = once(caddy, "close");
  atEnd(t, () => caddy.kill("SIGKILL") && ended);
  const origin = `https://${site}`;
  const proxy = { origin, url: `${origin}/`, socketUrl: `wss://${site}/ws` };
  const answers = async () => {
    proxy.ca = readFileSync(join(folder, "caddy/pki/authorities/local/root.crt"));
    return get(proxy, "/healthz", { ca: proxy.ca });
  };
  await until(() => answers().catch(() => null), "Caddy to listen");
  return proxy;
}
