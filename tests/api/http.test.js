// HTTP as libwebsockets leaves it to us: pipelining, odd lengths, upgrades and clients that leave.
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

// Whether what follows is served, or left for the client to send again, depends on libwebsockets.
test("a POST is answered whatever is pipelined behind it", async (t) => {
  for (const next of [head("GET /healthz", "Connection: close"), NEW_GUEST]) {
    const raw = await openRaw(t, server);
    await raw.write(NEW_GUEST + next).waitForEnd();
    assert.equal(raw.statuses[0], 201);
    assert.match(raw.text, /Connection: close/);
  }
});

test("a request that arrives a byte at a time is whole", async (t) => {
  const raw = await openRaw(t, server, { noDelay: true });
  for (const byte of NEW_GUEST) await new Promise((resolve) => raw.socket.write(byte, resolve));
  assert.deepEqual(await raw.waitForStatuses(1), [201]);
});

test("odd requests get a quick answer that names the fault", async (t) => {
  const guestHead = (...headers) => head("POST /api/guest", ...headers);
  const manyArguments = Array.from({ length: 17 }, (_, index) => `a${index}=1`).join("&");
  const cases = [
    [`${guestHead("Transfer-Encoding: chunked")}2\r\n{}\r\n0\r\n\r\n`, 411, "length_required"],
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
    head("GET /healthz", `X-Long: ${"x".repeat(20_000)}`),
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
