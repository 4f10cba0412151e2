import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { startNats, startNodes } from "../support/cluster.js";
import { ROOT } from "../support/server.js";
import { playAcross } from "./table.js";

test("a void match is told on every node, and stays void when its room moves", async (t) => {
  const games = join(ROOT, "tests/cases/faulty-games");
  const nodes = await startNodes(t, await startNats(t), 2, { games });
  const [host, relayed] = await playAcross(nodes, "brittle");
  const { match } = relayed.room;
  await host.ok({ type: "step" });
  await relayed.refused({ type: "crash" }, "game_failed");
  for (const player of [host, relayed]) assert.equal((await player.waitFor("void")).match, match);

  const moved = relayed.next("room");
  await nodes[0].stop();
  const { room } = await moved;
  assert.deepEqual([room.phase, room.match, room.voided], ["waiting", null, true]);
  assert.doesNotMatch(nodes[1].log, /damaged|is void/);
});
