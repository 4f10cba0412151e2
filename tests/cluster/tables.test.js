import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { actOnEvent, createEvent, eventReaches, readEvent } from "../support/events.js";
import { until } from "../support/wait.js";

/** An event of one solo board, begun on `node` with its organiser as the only player. */
async function beginAlone(node, player, waitS) {
  const rounds = [{ game: "minesweeper" }];
  const { code } = await createEvent(node, player, { rounds, wait_s: waitS });
  await actOnEvent(node, player, code, "join");
  const { tables } = await actOnEvent(node, player, code, "next");
  return { code, room: tables[0].room };
}

test("a table ends from any node, also with nobody there, and does not wake again", async (t) => {
  const nodes = await startNodes(t, await startNats(t), 2);
  const [leaver, stayer] = await Promise.all(nodes.map((node, i) => connectPlayer(node, `P${i}`)));
  const unvisited = await beginAlone(nodes[0], leaver, 1);
  const deserted = await beginAlone(nodes[1], leaver, 600);
  const stuck = await beginAlone(nodes[0], stayer, 600);

  await leaver.join(deserted.room);
  await leaver.until(({ room }) => room.phase === "playing");
  await leaver.ok({ type: "leave" });

  await stayer.join(stuck.room);
  await until(async () => (await readEvent(nodes[0], stuck.code)).tables[0].state === "playing");
  await stayer.refused({ type: "hint" }, "wrong_mode");
  const left = stayer.next("left");
  await actOnEvent(nodes[0], stayer, stuck.code, "end-table", { room: stuck.room });
  assert.equal((await left).reason, "closed");

  for (const table of [deserted, stuck, unvisited]) {
    const { tables } = await eventReaches(nodes[1], table.code, "over");
    assert.equal(tables[0].results[0].absent, table === unvisited);
    for (const player of [leaver, stayer])
      await until(
        async () =>
          (await player.request({ type: "join", room: table.room })).code === "no_such_room",
      );
  }
});
