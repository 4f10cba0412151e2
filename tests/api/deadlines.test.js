// Everything that takes a real timeout to show. The tests run at once, so they take one between them.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { atEnd } from "../support/cleanup.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { BEHIND_NGINX, startNginx } from "../support/nginx.js";
import {
  frame,
  head,
  metric,
  OPCODE,
  openRaw,
  openRawWebSocket,
  refusals,
} from "../support/raw.js";
import { startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

function everySecond(t, action) {
  const timer = setInterval(action, 1000);
  atEnd(t, () => clearInterval(timer));
}

/** A socket that says nothing is closed after 15 s: a clock that the server's own load cannot skew. */
async function outlastSilence(t, server) {
  const silent = await openRawWebSocket(t, server);
  assert.equal(await silent.waitForCloseCode(), 4003);
  return silent;
}

describe("deadlines", { concurrency: true }, () => {
  test("a silent socket is pinged, then closed; any frame at all keeps one open", async (t) => {
    const server = await startServer(t);
    const ponging = await connectPlayer(server, "Pong");
    const talking = await openRawWebSocket(t, server);
    const pinging = await openRawWebSocket(t, server);
    everySecond(t, () => talking.write(frame(OPCODE.text, '{"type":"ping"}')));
    everySecond(t, () => pinging.write(frame(OPCODE.ping)));
    const racing = await openRawWebSocket(t, server, { noDelay: true });
    const racer = setInterval(() => racing.write(frame(OPCODE.ping)), 1);
    atEnd(t, () => clearInterval(racer));
    const notEchoing = await openRawWebSocket(t, server);
    notEchoing.socket.on("data", () => notEchoing.write(frame(OPCODE.pong)));
    const began = Date.now();
    const silent = await outlastSilence(t, server);
    assert.ok(Date.now() - began >= 14_900, "closed early");
    assert.deepEqual(
      silent.frames.map(({ opcode }) => opcode),
      [OPCODE.ping, OPCODE.close],
    );
    assert.ok(silent.frames[0].payload.length > 0);
    await ponging.ok({ type: "ping" });
    assert.equal(await refusals(server, "silent"), 1);
  });

  test("a player who goes silent is shown away", async (t) => {
    const server = await startServer(t);
    const [host, friend] = await seatPlayers(server, ["Host", "Friend"], "minesweeper", {
      mode: "coop",
    });
    host.socket.pause();
    atEnd(t, () => host.socket.terminate());
    await friend.until(() => !friend.room.players[0].online);
  });

  test("requests that never end are closed, however they drip", async (t) => {
    const server = await startServer(t);
    const mute = await openRaw(t, server);
    const headers = (await openRaw(t, server)).write("GET / HTTP/1.1\r\n");
    const body = (await openRaw(t, server)).write(head("POST /api/guest", "Content-Length: 999"));
    everySecond(t, () => headers.write("X-More: 1\r\n"));
    everySecond(t, () => body.write(" "));
    await Promise.all([mute, headers, body].map((raw) => raw.waitForEnd()));
    assert.deepEqual(body.statuses, [408]);
    assert.equal(await refusals(server, "slow_request"), 3);
  });

  test("a download that is not read, and a Close that is not answered, are given up", async (t) => {
    const folder = temporaryFolder(t);
    writeFileSync(join(folder, "large.bin"), Buffer.alloc(12 << 20));
    const server = await startServer(t, { "web-client": folder });
    (await openRaw(t, server)).socket.pause().write(head("GET /large.bin"));
    const deaf = await openRawWebSocket(t, server, { allowHalfOpen: true });
    assert.equal(await deaf.write(frame(OPCODE.binary, "x")).waitForCloseCode(), 1003);
    await until(async () => {
      await new Promise((resolve) => setTimeout(resolve, 250));
      return (await metric(server, "nolpan_connections")) === 1;
    });
    assert.equal(await refusals(server, "slow_reader"), 1);
  });

  test("an idle player stays connected behind nginx, even one that waits only 14 s", async (t) => {
    const server = await startServer(t, BEHIND_NGINX);
    const proxy = await startNginx(t, server, "proxy_read_timeout 14s;");
    const idle = await connectPlayer(proxy, "Idle", { ca: proxy.ca });
    await outlastSilence(t, server);
    await idle.ok({ type: "ping" });
  });
});
