// The largest boards cost little to keep, and look the same to a client as the smallest.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { get } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

/** 8,000 mines in reading order, in no pattern that would compress. */
function largeLayout() {
  let seed = 1;
  const cells = Array.from({ length: 10_000 }, (_, cell) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return { cell, order: seed };
  });
  return cells
    .sort((a, b) => a.order - b.order)
    .slice(0, 8000)
    .sort((a, b) => a.cell - b.cell)
    .map(({ cell }) => [cell % 100, Math.floor(cell / 100)]);
}

const layout = largeLayout();
const options = { width: 100, height: 100, layout };
const fatalClick = { type: "click", x: layout[0][0], y: layout[0][1] };

const bytesIn = (folder) =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

test("a layout of 8,000 mines stays secret, outlives kill -9, and comes back as a list", async (t) => {
  const server = await startServer(t);
  const player = await connectPlayer(server, "Mina");
  await startGame(player, { ...options, layout: [...layout].reverse() });
  assert.deepEqual(player.room.options, {
    mode: "solo",
    level: "custom",
    width: 100,
    height: 100,
    mines: 8000,
  });

  await server.restart();
  const back = await connectPlayer(server, player);
  await back.join(player.room.code);
  await back.ok(fatalClick);
  const { summary } = await back.waitFor("over");
  assert.deepEqual([summary.layout, summary.fatal], [layout, layout[0]]);

  await server.restart();
  const again = await connectPlayer(server, player);
  await again.join(player.room.code);
  assert.deepEqual(again.all("room").at(-1).over.summary, summary);
  assert.deepEqual((await get(server, `/api/matches/${again.room.match}`)).json.summary, summary);
});

test("a match on such a layout adds under 7 KB to the file", async (t) => {
  const MATCHES = 40;
  const server = await startServer(t);
  const first = await connectPlayer(server, "Mina");
  await startGame(first, options);
  await server.stop();
  const before = bytesIn(server.data);

  await server.start();
  const player = await connectPlayer(server, first);
  await player.join(first.room.code);
  for (let i = 0; i < MATCHES; i++) {
    await player.start();
    await player.ok(fatalClick);
    assert.equal(player.state.status, "lost");
  }
  await server.stop();
  const each = (bytesIn(server.data) - before) / MATCHES;
  // At ten starts a second, that is under 250 MB an hour.
  assert.ok(each > 1000 && each < 6900, `${each} bytes a match`);
});
