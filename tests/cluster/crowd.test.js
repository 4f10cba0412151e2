// A crowd's spectators get the same messages as its players, in fewer writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { startServer } from "../support/server.js";
import { playAcross } from "./table.js";

const MOVES = 200;
const GATHER_MS = 100;

async function assertGathered(owner, seats) {
  const [player] = await playAcross([owner], "minesweeper", { mode: "coop", level: "expert" });
  const crowd = await Promise.all(Array.from({ length: 130 }, () => connectPlayer(seats, "Fan")));
  await Promise.all(crowd.map((fan) => fan.join(player.room.code, { spectate: true })));
  const [fan] = crowd;
  await fan.sync();
  let reads = 0;
  fan.socket._socket.on("data", () => reads++);
  const began = performance.now();
  for (let i = 0; i < MOVES; i++) await player.ok({ type: "flag", x: i % 30, y: i % 7 });
  for (const one of crowd) await one.until(() => one.all("diff").length === MOVES);
  assert.ok(reads <= 3 + (performance.now() - began) / GATHER_MS, `${reads} reads`);
  for (const one of crowd) assert.deepEqual(one.all("diff"), player.all("diff"));

  // An answer waits for nothing, and brings along all before it.
  await player.ok({ type: "flag", x: 0, y: 15 });
  await fan.ok({ type: "ping" });
  assert.equal(fan.state.board[15][0], "F");
}

test("on a single server", async (t) => {
  const server = await startServer(t);
  await assertGathered(server, server);
});

test("through the relay", async (t) => {
  await assertGathered(...(await startNodes(t, await startNats(t), 2)));
});
