// config/nginx.conf with its single sign-on, and a client who forges the header.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect as connectPlain } from "node:net";
import { test } from "node:test";
import { connect as connectTls } from "node:tls";
import { atEnd } from "../support/cleanup.js";
import { connect } from "../support/client.js";
import { asUser, CLUB, outcome, playerOf, SIGN_ON } from "../support/club.js";
import { get, post } from "../support/http.js";
import { BEHIND_NGINX, startNginx } from "../support/nginx.js";
import { head } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { TIMEOUT_MS } from "../support/wait.js";

/** Names the user by a cookie. It lets anyone else by unnamed, which leaves a forger the most room. */
async function startSignOnService(t) {
  const service = createServer((request, response) => {
    const user = request.headers.cookie?.match(/sso=(\w+)/)?.[1];
    response.writeHead(200, user ? { "remote-user": user } : {}).end();
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => service.close());
  return service.address().port;
}

/** All that is answered to `bytes`, and to a last request that closes the connection. */
async function exchange(socket, bytes) {
  socket.setTimeout(TIMEOUT_MS, () => socket.destroy(new Error("no end of the answers")));
  socket.write(bytes + head("GET /games/healthz", "Connection: close"));
  let text = "";
  for await (const chunk of socket) text += chunk;
  return text;
}

/** Requests for `/api/config` that claim to be boss's. `own` are the sender's honest headers. */
function forgeries(own) {
  const ask = (...lines) => head("GET /games/api/config", ...own, ...lines);
  const inTarget = (breaking, path = "config?x=") =>
    head(`GET /games/api/${path}%20HTTP/1.1${breaking}Remote-User:%20boss${breaking}X:`, ...own);
  const inner = head("GET /games/api/config", "Remote-User: boss");
  const chunks = `${inner.length.toString(16)}\r\n${inner}\r\n0\r\n\r\n`;
  return {
    plainly: ask("Remote-User: boss"),
    repeated: ask("Remote-User: boss", "Remote-User: boss"),
    "after an empty one": ask("Remote-User:", "Remote-User: boss"),
    "in other cases": ask("REMOTE-USER: boss", "remote-user: boss"),
    "with an underscore": ask("Remote_User: boss"),
    "with a dot": ask("Remote.User: boss"),
    "with a space before the colon": ask("Remote-User : boss"),
    "with a NUL": ask("Remote-User\0: boss"),
    "folded under another": ask("X-Note: a", " Remote-User: boss"),
    "folded itself": ask("Remote-User:", "\tboss"),
    "after a bare LF": ask("X-Note: a\nRemote-User: boss"),
    "after a bare CR": ask("X-Note: a\rRemote-User: boss"),
    "listed in Connection": ask("Connection: keep-alive, Remote-User", "Remote-User: boss"),
    "with a forged X-Forwarded-For": ask("X-Forwarded-For: 127.0.0.1", "Remote-User: boss"),
    "as a basic log-in": ask(`Authorization: Basic ${btoa("boss:x")}`),
    "in a trailer": `${ask("Transfer-Encoding: chunked", "Trailer: Remote-User")}0\r\nRemote-User: boss\r\n\r\n`,
    "in the query, after CRLF": inTarget("%0d%0a"),
    "in the query, after LF": inTarget("%0a"),
    "in the path": inTarget("%0d%0a", "config"),
    "encoded twice": inTarget("%250d%250a"),
    pipelined: ask() + inner,
    "as a body": ask(`Content-Length: ${inner.length}`) + inner,
    "as a chunk": ask("Transfer-Encoding: chunked") + chunks,
    "between two lengths": `${ask("Content-Length: 5", "Transfer-Encoding: chunked")}0\r\n\r\n${inner}`,
    "behind an upgrade that fails": ask("Connection: Upgrade", "Upgrade: h2c") + inner,
  };
}

test("through nginx, nobody but the sign-on service names the user", async (t) => {
  const server = await startServer(t, { ...CLUB, ...SIGN_ON, ...BEHIND_NGINX });
  // As lax as nginx can be set, so that odd headers do reach the server.
  const lax = "underscores_in_headers on; ignore_invalid_headers off;";
  const proxy = await startNginx(t, server, lax, await startSignOnService(t));
  const { ca } = proxy;
  const boss = await playerOf(proxy, { ca, headers: { cookie: "sso=boss" } });
  const dial = () => connectTls({ host: "127.0.0.1", port: new URL(proxy.url).port, ca });
  const dialPast = () =>
    connectPlain({ host: "127.0.0.1", port: server.port, localAddress: "127.0.0.2" });

  await t.test("the user that it names has the API and a socket", async () => {
    const headers = { cookie: "sso=boss", origin: proxy.origin };
    assert.ok((await exchange(dial(), forgeries(["Cookie: sso=boss"]).plainly)).includes(boss.id));
    const socket = await (await connect(proxy, { ca, headers })).hello({});
    assert.deepEqual(socket.player, boss);
    await socket.create("snake");
    headers.origin = "https://elsewhere.example";
    const write = await post(proxy, "/api/me/delete", {}, { ca, headers });
    assert.equal(outcome(write), "403 foreign_origin");
    await assert.rejects(connect(proxy, { ca, headers }), /403/);
  });

  await t.test("no forged request is served as that user", async () => {
    for (const [open, own, name] of [
      [dial, [], undefined],
      [dial, ["Cookie: sso=eve"], "eve"],
      [dialPast, [], undefined],
    ]) {
      for (const [how, bytes] of Object.entries(forgeries(own))) {
        const text = await exchange(open(), bytes);
        assert.match(text, /^HTTP\/1\.1 [24]\d\d /, how);
        assert.ok(!text.includes(boss.id), how);
        if (text.startsWith("HTTP/1.1 200"))
          assert.equal(JSON.parse(text.match(/^{.*}/m)[0]).player?.name, name, how);
      }
    }
  });

  await t.test("nor is a forged upgrade", async () => {
    for (const name of ["Remote-User", "remote_user"]) {
      const headers = { [name]: "boss", "x-forwarded-for": "127.0.0.1" };
      const past = await connect(server, { headers, localAddress: "127.0.0.2" });
      for (const socket of [past, await connect(proxy, { ca, headers })])
        await socket.refused({ type: "hello" }, "missing_field");
      const eve = await connect(proxy, { ca, headers: { ...headers, cookie: "sso=eve" } });
      assert.equal((await eve.hello({})).player.name, "eve");
    }
  });

  await t.test("the example drops the header even with its sign-on left off", async (t) => {
    const plain = await startNginx(t, server);
    const answer = await get(plain, "/api/me", { ca: plain.ca, ...asUser("boss") });
    assert.equal(outcome(answer), "401 members_only");
  });

  await t.test("with no such setting, the header means nothing", async () => {
    await server.restart({ "proxy-user-header": null });
    assert.equal(outcome(await get(server, "/api/me", asUser("boss"))), "401 members_only");
  });
});
