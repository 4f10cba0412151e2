// Too much of everything, each refused while an ordinary room plays on. Limits are as shipped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { times } from "../bench/rounds.js";
import { connect, connectPlayer, seatPlayers } from "../support/client.js";
import { get, post } from "../support/http.js";
import { head, metric, openRaw, refusals, waitUntilAsleep } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

// The room's players come from an address of their own.
const ELSEWHERE = { localAddress: "127.0.0.2" };

/** Gives the server, and a function that fails unless a move still reaches the other player. */
async function startWithRoom(t, settings, options) {
  const server = await startServer(t, { "rate-limits": "on", ...settings }, options);
  const names = ["Mina", "Jo"];
  const [mina, jo] = await seatPlayers(server, names, "minesweeper", { mode: "coop" }, ELSEWHERE);
  await mina.start();
  const play = () => Promise.all([jo.next("diff"), mina.ok({ type: "flag", x: 0, y: 0 })]);
  return { server, play };
}

async function openMany(t, server, count, bytes = "") {
  const sockets = [];
  for (let index = 0; index < count; index++) sockets.push((await openRaw(t, server)).write(bytes));
  return sockets;
}

const healthy = async (server) => (await get(server, "/healthz").catch(() => ({}))).status === 200;

test("20 friends on one address all get in, with a browser's connections each", async (t) => {
  const server = await startServer(t, { "rate-limits": null });
  const browsers = await openMany(t, server, 20 * 6, head("GET /healthz"));
  for (const raw of browsers) assert.deepEqual(await raw.waitForStatuses(1), [200]);
  const names = Array.from({ length: 20 }, (_, index) => `Friend ${index}`);
  const friends = await seatPlayers(server, names, "minesweeper", { mode: "coop" });
  assert.equal(friends.at(-1).room.players.length, 20);
});

test("half-sent requests fill only their own address's share", async (t) => {
  const { server, play } = await startWithRoom(t);
  const sockets = await openMany(t, server, 2100, "GET / HTTP/1.1\r\nX-Slow: ");
  await until(() => sockets.filter((raw) => raw.ended).length >= 2100 - 2048);
  assert.deepEqual(sockets.at(-1).statuses, [429]);
  await play();
  await (await connectPlayer(server, "Late", ELSEWHERE)).close();
  assert.ok(server.log.split("\n").length < 30, "a flood must not fill the log");
  for (const raw of sockets) raw.socket.destroy();
  await until(() => healthy(server));
});

test("with rate limits off, an address has no share", async (t) => {
  const server = await startServer(t, { "max-connections-per-address": 1 });
  await openMany(t, server, 5);
  assert.equal(await metric(server, "nolpan_connections"), 6);
});

test("at the limit on open files, newcomers are told and the database has its own", async (t) => {
  const wrapper = ["prlimit", "--nofile=64:200"];
  const { server, play } = await startWithRoom(t, { "rate-limits": "off" }, { wrapper });
  const sockets = await openMany(t, server, 300);
  await sockets.at(-1).waitForEnd();
  assert.deepEqual(sockets.at(-1).statuses, [503]);
  assert.ok(!sockets[120].ended, "the soft limit was not raised");
  await play();
  await waitUntilAsleep(server);
  for (const raw of sockets) raw.socket.destroy();
  await until(() => healthy(server));
});

test("when accept itself fails, the loop sleeps, and takes up again later", async (t) => {
  const { server, play } = await startWithRoom(t);
  const setLimit = (files) =>
    execFileSync("prlimit", [`--pid=${server.pid}`, `--nofile=${files}:`]);
  setLimit(readdirSync(`/proc/${server.pid}/fd`).length);
  const sockets = await openMany(t, server, 20, head("GET /healthz"));
  await server.waitForLog(/cannot accept connections/);
  await waitUntilAsleep(server);
  await play();
  setLimit(256);
  for (const raw of sockets) assert.deepEqual(await raw.waitForStatuses(1), [200]);
});

test("a flood of requests is refused", async (t) => {
  const { server, play } = await startWithRoom(t);
  const raw = await openRaw(t, server);
  let refused = false;
  raw.socket.on("data", (chunk) => {
    refused ||= chunk.includes("rate_limited");
  });
  raw.write(head("HEAD /none").repeat(5000)).write(head("GET /none").repeat(15_000));
  await play();
  await until(() => refused);
  await play();
  raw.socket.destroy();
  assert.equal((await get(server, "/healthz", ELSEWHERE)).status, 200);
  await until(() => refusals(server, "rate_limited").catch(() => 0));
});

test("a flood of messages closes its socket", async (t) => {
  const { server, play } = await startWithRoom(t);
  const flooder = await connectPlayer(server, "Flood");
  for (let index = 0; index < 5000; index++) flooder.send({ type: "ping" });
  await play();
  assert.equal((await flooder.waitForClose()).code, 1008);
  await play();
});

test("floods of guests are refused, by either door", async (t) => {
  const { server, play } = await startWithRoom(t);
  const repeatUntilRefused = async (attempt) => {
    for (let count = 0; count < 2000; count += 50) {
      const code = (await times(50, attempt)).find(Boolean);
      if (code) return code;
    }
  };
  const overHttp = async () => (await post(server, "/api/guest", { name: "G" })).json.error?.code;
  const overSocket = async () => {
    const client = await connect(server);
    const { code } = await client.request({ type: "hello", name: "G" });
    await client.drop();
    return code;
  };
  assert.equal(await repeatUntilRefused(overHttp), "rate_limited");
  assert.equal(await repeatUntilRefused(overSocket), "rate_limited");
  await play();
});

test("a flood of rooms is refused", async (t) => {
  const { server, play } = await startWithRoom(t);
  const flooder = await connectPlayer(server, "Flood");
  for (let id = 1000; id < 1200; id++) flooder.send({ type: "create", game: "minesweeper", id });
  assert.match((await flooder.waitFor("error")).code, /^(rate_limited|too_many_rooms)$/);
  await play();
  assert.ok((await metric(server, "nolpan_rooms")) < 100);
});
