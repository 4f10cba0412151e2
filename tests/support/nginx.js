// Real nginx on the example file in config/, with only its ports and certificate changed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { atEnd } from "./cleanup.js";
import { get } from "./http.js";
import { freePort, ROOT, temporaryFolder } from "./server.js";
import { until } from "./wait.js";

/** What config/nginx.conf says to run the server with. */
export const BEHIND_NGINX = { "base-path": "/games/", "trusted-proxies": "127.0.0.1" };

function makeCertificate(folder) {
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem";
  const subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1";
  const args = `req -x509 -days 1 ${key} ${subject} -out fullchain.pem`.split(" ");
  execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
  return readFileSync(join(folder, "fullchain.pem"));
}

/**
 * Gives `{origin, url, socketUrl, ca}`, which the other helpers take in place of a server.
 * `signOnPort` turns on the example's single sign-on, with the service on that port.
 */
export async function startNginx(t, server, directives = "", signOnPort = 0) {
  const folder = temporaryFolder(t);
  const ca = makeCertificate(folder);
  const port = await freePort();
  const site = readFileSync(join(ROOT, "config/nginx.conf"), "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/letsencrypt/live/example.com", folder)
    .replaceAll("127.0.0.1:8080", `127.0.0.1:${server.port}`)
    .replace("127.0.0.1:9091", `127.0.0.1:${signOnPort}`)
    .replaceAll("#sso ", signOnPort ? "" : "# ");
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join("\n");
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}
     http { access_log off; ${temporaryPaths} ${directives} ${site} }`,
  );
  const nginx = spawn("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  await once(nginx, "spawn");
  const ended = once(nginx, "close");
  atEnd(t, () => nginx.kill("SIGKILL") && ended);
  const origin = `https://127.0.0.1:${port}`;
  const proxy = {
    origin,
    ca,
    url: `${origin}/games/`,
    socketUrl: `wss://127.0.0.1:${port}/games/ws`,
  };
  await until(() => get(proxy, "/healthz", { ca }).catch(() => null), "nginx to listen");
  return proxy;
}
