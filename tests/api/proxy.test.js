// Behind a proxy: real nginx, Caddy and HAProxy, and whose forwarded headers count.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { test } from "node:test";
import { startCaddy } from "../support/caddy.js";
import { connect, seatPlayers } from "../support/client.js";
import { startBalancer, startHaproxy } from "../support/cluster.js";
import { startNameServer } from "../support/dns.js";
import { get, post, signup } from "../support/http.js";
import { BEHIND_NGINX, startNginx } from "../support/nginx.js";
import { head, openRaw, statusOf, upgradeHead } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const cookieFrom = async (server, options) =>
  (await post(server, "/api/guest", { name: "Mina" }, options)).headers["set-cookie"][0];

test("two friends finish a game through nginx, with TLS and under a sub-path", async (t) => {
  const server = await startServer(t, { ...BEHIND_NGINX, "rate-limits": "on" });
  const proxy = await startNginx(t, server);
  const { ca, origin } = proxy;

  const page = await get(proxy, "/", { ca });
  const links = [...page.text.matchAll(/(?:src|href)="([^"#:]+)"/g)].map((match) => match[1]);
  assert.ok(links.length > 0);
  for (const link of links) {
    assert.doesNotMatch(link, /^\//);
    assert.equal((await get(proxy, link, { ca })).status, 200, link);
  }
  assert.equal((await get(proxy, "/metrics", { ca })).status, 404);

  const cookie = await cookieFrom(proxy, { ca, headers: { origin } });
  assert.match(cookie, /; Secure/);
  assert.match(cookie, /; Path=\/games\b/);
  const byCookie = await connect(proxy, { ca, origin, headers: { cookie: cookie.split(";")[0] } });
  assert.equal((await byCookie.hello({})).player.name, "Mina");
  await assert.rejects(connect(proxy, { ca, origin: "https://other.example" }), /403/);
  await assert.rejects(connect(proxy, { ca, origin: origin.replace("https", "http") }), /403/);

  const board = { mode: "coop", width: 3, height: 1, layout: [[1, 0]] };
  const [host, friend] = await seatPlayers(proxy, ["Host", "Friend"], "minesweeper", board, {
    ca,
    origin,
  });
  await host.start();
  await host.ok({ type: "click", x: 0, y: 0 });
  await friend.ok({ type: "click", x: 2, y: 0 });
  for (const player of [host, friend]) assert.ok((await player.waitFor("over")).results[0].won);
});

test("two friends play through Caddy, which hides the metrics", async (t) => {
  const server = await startServer(t, { "trusted-proxies": "127.0.0.1", "rate-limits": "on" });
  const proxy = await startCaddy(t, server);
  const { ca, origin } = proxy;
  assert.equal((await get(proxy, "/", { ca })).status, 200);
  for (const path of ["/metrics", "//metrics", "/%6detrics", "/a/../metrics"]) {
    assert.equal((await get(proxy, "/", { ca, path })).status, 404, path);
  }
  assert.match(await cookieFrom(proxy, { ca, headers: { origin } }), /; Secure/);
  const [host, friend] = await seatPlayers(
    proxy,
    ["A", "B"],
    "minesweeper",
    { mode: "coop" },
    { ca, origin },
  );
  await host.start();
  await Promise.all([friend.next("diff"), host.ok({ type: "flag", x: 0, y: 0 })]);
});

const PROXIES = {
  nginx: [BEHIND_NGINX, startNginx],
  Caddy: [{ "trusted-proxies": "127.0.0.1" }, startCaddy],
  HAProxy: [
    { "trusted-proxies": "127.0.0.1" },
    (t, server) => startBalancer(t, [server, server, server]),
  ],
};

for (const [name, [settings, startProxy]] of Object.entries(PROXIES)) {
  test(`${name} passes chunks and large cookies, but no URL reaches the metrics`, async (t) => {
    const server = await startServer(t, settings);
    const proxy = await startProxy(t, server);
    const { ca } = proxy;
    const base = new URL(proxy.url).pathname;
    const disguises = [
      ...["metrics", "metrics?a", "/metrics", "./metrics", "%6detrics", "a/../metrics"],
      ...["a%2f%2e%2e%2fmetrics", "api/players/../../metrics", "a#/../metrics", "metrics#a"],
      ...["metrics%0d%0aX:", "metrics%0aX:", "metrics%0D", "metrics%00", "metrics;a", "metrics/."],
    ];
    for (const path of disguises) {
      const { status } = await get(proxy, "/", { ca, path: base + path });
      assert.ok(status === 400 || status === 404, `${path}: ${status}`);
    }
    await signup(server, "metrics");
    assert.equal((await get(proxy, "/api/players/metrics", { ca })).status, 200);

    const cookie = `sign_on=${"x".repeat(17_000)}`;
    assert.equal((await get(proxy, "/", { ca, headers: { cookie } })).status, 200);
    const chunks = { ca, method: "POST", headers: { "transfer-encoding": "chunked" } };
    const sending = (ca ? https : http).request(`${proxy.url}api/guest`, {
      ...chunks,
      agent: false,
    });
    sending.write('{"name":');
    const [response] = await once(sending.end('"Mina"}'), "response");
    assert.equal(response.resume().statusCode, 201);
  });
}

test("a foreign page cannot forge its Origin in a URL, through nginx", async (t) => {
  const server = await startServer(t, BEHIND_NGINX);
  const proxy = await startNginx(t, server);
  const { ca } = proxy;
  const origin = "https://other.example";
  // The first of these headers would be believed, and would make that Origin the server's own.
  const forged = "%0d%0aX-Forwarded-Host:other.example%0d%0aX:";
  await assert.rejects(connect({ socketUrl: proxy.socketUrl + forged }, { ca, origin }), /400/);
  const written = await post(
    proxy,
    `/api/guest${forged}`,
    { name: "Eve" },
    { ca, headers: { origin } },
  );
  assert.equal(written.json.error.code, "bad_url");
});

test("HAProxy finds a node again that comes back at another address", async (t) => {
  const server = await startServer(t);
  const addresses = { node1: "127.0.0.1" };
  const dnsPort = await startNameServer(t, addresses);
  const proxy = await startHaproxy(t, (example) =>
    example
      .replace("parse-resolv-conf", `nameserver test 127.0.0.1:${dnsPort}`)
      .replace("libc,none", "none")
      .replaceAll(":8080", `:${server.port}`),
  );
  const serves = async () => (await get(proxy, "/healthz")).status === 200;
  await until(serves, "the node to be found");
  await server.restart({ host: "127.0.0.2" });
  addresses.node1 = "127.0.0.2";
  await until(serves, "the node to be found again");
});

test("from anyone but a named proxy, forwarded headers count for nothing", async (t) => {
  const server = await startServer(t, {
    "rate-limits": "on",
    "max-connections-per-address": 2,
    "trusted-proxies": "10.0.0.0/8",
  });
  const as = (address) => statusOf(t, server, upgradeHead("/ws", `X-Forwarded-For: ${address}`));
  const headers = { "x-forwarded-proto": "https" };
  assert.doesNotMatch(await cookieFrom(server, { headers }), /Secure/);
  assert.deepEqual([await as("192.0.2.1"), await as("192.0.2.2")], [101, 101]);
  assert.equal(await as("192.0.2.3"), 429);
  await server.waitForLog(/ignoring X-Forwarded-For from 127\.0\.0\.1.*trusted-proxies/);
});

test("behind a named proxy, limits go by the client's address, and IPv6 by /64", async (t) => {
  const server = await startServer(t, {
    "rate-limits": "on",
    "max-connections-per-address": 1,
    "trusted-proxies": "127.0.0.1, 10.0.0.0/8",
  });
  const cases = [
    [["192.0.2.1"], 101],
    [["192.0.2.2"], 101],
    [["192.0.2.1"], 429],
    [["198.51.100.7, 192.0.2.1, 10.1.1.1"], 429],
    [["198.51.100.7", "192.0.2.1"], 429],
    [["2001:db8:0:1::1"], 101],
    [["2001:db8:0:1:ffff::2"], 429],
    [["2001:db8:0:2::1"], 101],
  ];
  for (const [values, status] of cases) {
    const lines = values.map((value) => `X-Forwarded-For: ${value}`);
    assert.equal(await statusOf(t, server, upgradeHead("/ws", ...lines)), status, String(values));
  }
  const renamed = ["Origin: https://games.example", "X-Forwarded-Host: games.example"];
  assert.equal(await statusOf(t, server, upgradeHead("/ws", ...renamed)), 101);
});

test("a body cannot pass for a second request on a proxy's connection", async (t) => {
  const server = await startServer(t, { "trusted-proxies": "127.0.0.1" });
  const body = head("GET /none");
  const raw = await openRaw(t, server);
  raw.write(head("GET /healthz", "Content: x", `Content-Length: ${body.length}`) + body);
  assert.deepEqual(await raw.waitForStatuses(2), [200]);
});
