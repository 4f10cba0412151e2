// HTTP byte by byte: pipelining, chunks, odd lengths and URLs, upgrades and clients that leave.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { get, guest, PASSWORD, request } from "../support/http.js";
import { head, metric, openRaw, statusOf, upgradeHead, waitUntilAsleep } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

let server;
before(async () => {
  server = await startServer(null);
});
after(() => server.stop());

function post(path, fields, ...headers) {
  const body = JSON.stringify(fields);
  const length = `Content-Length: ${Buffer.byteLength(body)}`;
  return head(`POST ${path}`, "Content-Type: application/json", length, ...headers) + body;
}
const NEW_GUEST = post("/api/guest", { name: "Mina" });
const chunked = (body, ...headers) =>
  head("POST /api/guest", "Transfer-Encoding: chunked", ...headers) + body;
const CHUNKED_GUEST = chunked('8;a=b\r\n{"name":\r\nA\r\n"Chunky"} \r\n0\r\nSum: 1\r\n\r\n');
const HEALTH = head("GET /healthz");

test("one connection serves request after request, with and without bodies", async (t) => {
  const raw = await openRaw(t, server);
  const requests = [HEALTH, NEW_GUEST, NEW_GUEST, head("GET /none"), HEALTH, upgradeHead()];
  for (const [index, bytes] of requests.entries())
    await raw.write(bytes).waitForStatuses(index + 1);
  assert.deepEqual(raw.statuses, [200, 201, 201, 404, 200, 101]);
});

test("pipelined GETs are answered in order", async (t) => {
  const raw = await openRaw(t, server);
  raw.write(HEALTH + head("GET /none") + head("GET /api/leaderboards/snake") + head("GET /ws"));
  assert.deepEqual(await raw.waitForStatuses(4), [200, 404, 200, 426]);
});

test("a POST pipelined behind a GET is refused, and hangs nothing", async (t) => {
  const raw = await openRaw(t, server);
  await raw.write(HEALTH + NEW_GUEST).waitForEnd();
  assert.deepEqual(raw.statuses, [200, 400]);
  assert.match(raw.text, /pipelined_body/);
  assert.equal((await get(server, "/healthz")).status, 200);
});

test("a POST is answered whatever is pipelined behind it", async (t) => {
  for (const next of [head("GET /healthz", "Connection: close"), NEW_GUEST]) {
    const raw = await openRaw(t, server);
    await raw.write(NEW_GUEST + next).waitForEnd();
    assert.equal(raw.statuses[0], 201);
    assert.match(raw.text, /Connection: close/);
  }
});

async function drip(t, bytes) {
  const raw = await openRaw(t, server, { noDelay: true });
  for (const byte of bytes) await new Promise((resolve) => raw.socket.write(byte, resolve));
  return raw.waitForStatuses(1);
}

test("a request that arrives a byte at a time is whole", async (t) => {
  assert.deepEqual(await drip(t, NEW_GUEST), [201]);
  assert.deepEqual(await drip(t, CHUNKED_GUEST), [201]);
});

test("a body may come in chunks, to 16 KB a byte at a time, and the connection goes on", async (t) => {
  const bytes = [...'{"name":"Mina"}'.padEnd(16384)];
  const raw = await openRaw(t, server);
  await raw.write(CHUNKED_GUEST).waitForStatuses(1);
  raw.write(chunked(`${bytes.map((byte) => `1\r\n${byte}\r\n`).join("")}0\r\n\r\n`) + HEALTH);
  assert.deepEqual(await raw.waitForStatuses(3), [201, 201, 200]);
  assert.match(raw.text, /"name":"Chunky".*"name":"Mina"/s);
});

test("a control character in a URL is refused, however the request arrives", async (t) => {
  for (const character of ["%0a", "%0A", "%0d", "%0D%0A", "%00", "%1b", "%7F", "\t", "\x01"]) {
    for (const path of [`/metrics${character}x:`, `/healthz?a=${character}x:`]) {
      assert.equal(await statusOf(t, server, head(`GET ${path}`)), 400, path);
    }
    assert.equal(await statusOf(t, server, upgradeHead(`/ws${character}x:`)), 400, character);
  }
  const forged = head("GET /metrics%0d%0ax:");
  assert.deepEqual(await drip(t, forged), [400]);
  const raw = await openRaw(t, server);
  await raw.write(HEALTH).waitForStatuses(1);
  await raw.write(forged).waitForStatuses(2);
  assert.deepEqual(await raw.write(HEALTH + forged).waitForStatuses(4), [200, 400, 200, 400]);
  assert.match(raw.text, /bad_url/);
});

test("a path is decoded once, and then its dots and doubled slashes are resolved", async (t) => {
  const found = ["//healthz", "/./healthz", "/a/b/../../../healthz", "/a%2F%2e%2E/%68ealthz?%09"];
  const missing = ["/%2568ealthz", "/healthz/.", "/healthz%3F", "/.../healthz", "/healthz%250a"];
  for (const path of [...found, ...missing]) {
    const status = await statusOf(t, server, head(`GET ${path}`));
    assert.equal(status, found.includes(path) ? 200 : 404, path);
  }
});

test("answers are dated, refusals and upgrades too", async (t) => {
  for (const bytes of [HEALTH, head("BREW /"), upgradeHead()]) {
    const raw = await openRaw(t, server);
    const before = Date.now();
    await raw.write(bytes).waitForStatuses(1);
    const [, date] = raw.text.match(/\r\nDate: (.*)\r\n/);
    assert.equal(new Date(date).toUTCString(), date);
    assert.ok(Date.parse(date) > before - 2000 && Date.parse(date) <= Date.now(), date);
  }
});

test("31 KB of cookies get the page; past 32 KB there is a 431, and a few lines in the log", async (t) => {
  const own = await startServer(t);
  const { token } = await guest(own, "Mina");
  const cookies = (size) => `Cookie: sign_on=${"x".repeat(size)}; nolpan_token=${token}`;
  for (const size of [17_000, 31_000]) {
    assert.equal(await statusOf(t, own, head("GET /", cookies(size))), 200);
    assert.equal(await statusOf(t, own, head("GET /api/me", cookies(size))), 200);
    assert.equal(await statusOf(t, own, upgradeHead("/ws", cookies(size))), 101);
  }
  for (let count = 0; count < 60; count++) {
    assert.equal(await statusOf(t, own, head("GET /", cookies(33_000))), 431);
  }
  await own.stop();
  const lines = own.log.match(/127\.0\.0\.1, whose URL and headers are over 32 KB/g);
  assert.ok(lines.length >= 20 && lines.length < 30, own.log);
});

test("one address's unfinished requests leave room for another's", async (t) => {
  const own = await startServer(t, { "rate-limits": "on" });
  const unfinished = `GET /healthz HTTP/1.1\r\nCookie: a=${"x".repeat(30_000)}`;
  const held = [];
  for (let count = 0; count < 300; count++) {
    held.push((await openRaw(t, own, { localAddress: "127.0.0.2" })).write(unfinished));
  }
  const refused = () => held.filter((raw) => raw.statuses[0] === 503).length;
  await until(() => refused() >= 44, "those past 8 MB to be refused");
  const other = (await openRaw(t, own)).write(unfinished);
  assert.equal(await statusOf(t, own, HEALTH), 200);
  assert.deepEqual(await other.write("\r\n\r\n").waitForStatuses(1), [200]);
  assert.ok(refused() < 50, `${refused()} were refused`);
});

test("odd requests get a quick answer that names the fault", async (t) => {
  const guestHead = (...headers) => head("POST /api/guest", ...headers);
  const manyArguments = Array.from({ length: 17 }, (_, index) => `a${index}=1`).join("&");
  const cases = [
    [chunked("2\r\n{}\r\n0\r\n\r\n", "Content-Length: 2"), 400, "bad_length"],
    [chunked("0\r\n\r\n", "Transfer-Encoding: chunked"), 400, "bad_chunks"],
    [chunked("0\r\n\r\n").replace("chunked", "gzip, chunked"), 400, "bad_chunks"],
    [chunked("0\r\n\r\n").replace("1.1", "1.0"), 400, "bad_chunks"],
    ...[
      "x\r\n",
      "-2\r\n",
      "0x2\r\n",
      "\r\n",
      "2\n",
      "2;a\rb\r\n",
      "2\r\n{}}\r\n",
      "0\r\nx\r\n",
    ].map((body) => [chunked(body), 400, "bad_chunks"]),
    [chunked(`1;${"x".repeat(3000)}\r\n \r\n`.repeat(2)), 400, "bad_chunks"],
    [chunked(`0\r\n${"a:\r\n".repeat(2000)}`), 400, "bad_chunks"],
    [chunked("10000000000000002\r\n"), 413, "too_large"],
    [chunked(`4000\r\n${" ".repeat(16384)}\r\n1\r\n`), 413, "too_large"],
    [guestHead("Content-Length : 2"), 400, "bad_header"],
    [guestHead("A: b", " Content-Length: 2"), 400, "bad_header"],
    [guestHead("A: b\rContent-Length: 2"), 400, "bad_header"],
    [guestHead("A: b\0"), 400, "bad_header"],
    [head("GET /x#/../metrics"), 400, "bad_url"],
    [head("GET /100%"), 400, "bad_url"],
    [head("GET http://localhost/"), 400, "bad_url"],
    [guestHead("Content-Length: -5"), 400, "bad_length"],
    [guestHead("Content-Length: 2x"), 400, "bad_length"],
    [guestHead("Content-Length: 99999999999999999999999999"), 400, "bad_length"],
    [`${guestHead("Content-Length: 2", "Content-Length: 3")}{} `, 400, "bad_length"],
    [guestHead("Content-Length: 16385"), 413, "too_large"],
    [head("POST /healthz"), 405, "bad_method"],
    [head("POST /healthz", "Content-Length: 0"), 405, "bad_method"],
    [head("PUT /healthz", "Content-Length: 0"), 405, "bad_method"],
    [`${head("DELETE /healthz", "Content-Length: 2")}{}`, 405, "bad_method"],
    [head(`GET /${"a".repeat(2000)}`), 414, "too_long"],
    [head(`GET /healthz?${manyArguments}`), 400, "too_many_arguments"],
    [upgradeHead("/elsewhere"), 404, "not_found"],
  ];
  for (const [bytes, status, code] of cases) {
    const raw = await openRaw(t, server);
    raw.write(bytes);
    await until(() => raw.text.endsWith("}}") || raw.ended, `an answer to ${bytes.slice(0, 80)}`);
    assert.deepEqual(raw.statuses, [status], bytes.slice(0, 80));
    assert.equal(JSON.parse(raw.text.split("\r\n\r\n")[1]).error.code, code);
  }
});

test("a client that sends all of a huge body before it reads still gets its 413", async () => {
  const response = await request(server, "POST", "/api/guest", { body: "x".repeat(1 << 20) });
  assert.equal(response.status, 413);
});

test("Expect: 100-continue is answered", async (t) => {
  const [requestHead, body] = post("/api/guest", { name: "Jo" }, "Expect: 100-continue").split("{");
  const raw = await openRaw(t, server);
  assert.deepEqual(await raw.write(requestHead).waitForStatuses(1), [100]);
  assert.deepEqual(await raw.write(`{${body}`).waitForStatuses(2), [100, 201]);
});

test("HEAD has the length but no body, and HTTP/1.0 is closed after its answer", async (t) => {
  const raw = await openRaw(t, server);
  await raw.write("HEAD /healthz HTTP/1.0\r\n\r\n").waitForEnd();
  assert.match(raw.text, /^HTTP\/1.1 200 .*Content-Length: [1-9].*\r\n\r\n$/s);
});

test("the cookie is found among 12 KB of others, and in a second Cookie header", async (t) => {
  const { token } = await guest(server, "Mina");
  const ours = `nolpan_token=${token}`;
  const me = (...headers) => statusOf(t, server, head("GET /api/me", ...headers));
  assert.equal(await me(`Cookie: other=${"x".repeat(12_000)}; ${ours}`), 200);
  assert.equal(await me("Cookie: other=1", `Cookie: ${ours}`), 200);
  assert.equal(await me(`Cookie: not_${ours}`), 401);
});

test("an offer of HTTP/2 is declined, and the request is served", async (t) => {
  const offer = ["Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk"];
  assert.equal(await statusOf(t, server, head("GET /healthz", ...offer)), 200);
  assert.equal(await statusOf(t, server, post("/api/guest", { name: "Java" }, ...offer)), 201);
});

test("what is not HTTP for this server is hung up on, and leaves nothing behind", async (t) => {
  const own = await startServer(t);
  const nonsense = [
    head(`CONNECT 127.0.0.1:${own.port}`),
    head("GET /healthz", "Upgrade: gopher"),
    head("GET /ws", "Connection: Upgrade", "Upgrade: websocket"),
    head("GET /healthz", `X-Long: ${"x".repeat(40_000)}`),
    head("BREW /"),
    "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    Buffer.from([0x16, 3, 1, 0, 0xa5, 1, 0, 0, 0xa1, 3, 3, 13, 10, 13, 10]),
  ];
  for (const reused of [false, true]) {
    for (const bytes of nonsense) {
      const raw = await openRaw(t, own);
      if (reused) await raw.write(head("GET /none")).waitForStatuses(1);
      await raw.write(bytes).waitForEnd();
      assert.ok(
        raw.statuses.every((status) => status >= 400),
        `${bytes}: ${raw.text}`,
      );
    }
  }
  await until(async () => (await metric(own, "nolpan_connections")) === 1);
});

test("clients that leave while their answers are on a worker do not spin the loop", async (t) => {
  const own = await startServer(t, { "password-passes": 6 });
  const pending = () => metric(own, 'nolpan_jobs_pending{lane="password"}');
  const leavers = [];
  for (let index = 0; index < 100; index++) {
    const raw = await openRaw(t, own);
    leavers.push(raw.write(post("/api/signup", { name: `Gone${index}`, password: PASSWORD })));
  }
  await until(async () => (await pending()) > 50);
  for (const raw of leavers) raw.socket.destroy();
  await waitUntilAsleep(own);
  assert.ok((await pending()) > 0, "it slept only when the work was over");
});
