import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";

test("strangers on two nodes meet for omok with a timer", async (t) => {
  const rooms = [];
  for (const node of await startNodes(t, await startNats(t), 2)) {
    const player = await connectPlayer(node, "Ara");
    await player.ok({ type: "quick_play", game: "omok" });
    rooms.push(player.room);
  }
  assert.deepEqual([rooms[1].code, rooms[1].options], [rooms[0].code, { turn_seconds: 30 }]);
});
