// An event is watched from the socket's own node, wherever the player's room is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { actOnEvent, createEvent } from "../support/events.js";

const DUEL = { game: "minesweeper", options: { mode: "duel" } };

test("a watch begun in another node's room outlasts that node", async (t) => {
  const [home, doomed] = await startNodes(t, await startNats(t), 2);
  const joon = await connectPlayer(doomed, "Joon");
  const mina = await connectPlayer(home, "Mina");
  const { code } = await createEvent(doomed, joon, { rounds: [DUEL, DUEL], wait_s: 600 });
  for (const player of [joon, mina]) await actOnEvent(doomed, player, code, "join");

  await mina.join(await joon.create("minesweeper", { mode: "coop" }));
  await mina.ok({ type: "watch_event", event: code });
  assert.equal(mina.all("event")[0].players, 2);
  await mina.ok({ type: "chat", text: "still here" });
  await joon.waitFor("chat");

  const [{ room }] = (await actOnEvent(doomed, joon, code, "next")).tables;
  await joon.join(room);
  await mina.waitFor("event", ({ you }) => you.table?.room === room);
  await mina.join(room);
  await mina.waitFor("event", ({ you }) => you.table?.state === "playing");

  const moved = mina.next("room");
  await doomed.kill();
  await moved;
  await actOnEvent(home, joon, code, "end-table", { room });
  await mina.waitFor("event", ({ phase }) => phase === "between");
});
