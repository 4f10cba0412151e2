import assert from "node:assert/strict";
import { test } from "node:test";
import { AUCTION, DUEL, Night } from "../crash/night.js";
import { startNats, startNodes } from "../support/cluster.js";
import { actOnEvent, quickMove } from "../support/events.js";
import { until } from "../support/wait.js";

test("a node that dies in mid-round loses no table, and seats nobody twice", async (t) => {
  const [doomed, ...others] = await startNodes(t, await startNats(t), 3);
  const night = await Night.open(t, others[0], 8, { rounds: [DUEL, AUCTION], pause_s: 1 });
  const { tables } = await actOnEvent(others[1], night.organiser, night.code, "next");
  const [finished, shared, deserted, gathering] = tables.map(({ players }) =>
    players.map((id) => night.people.find(({ player }) => player.id === id)),
  );

  // A table wakes on the node of whoever comes first. One plays to its end, and two make a move.
  const waiting = new Set(tables.slice(1).map(({ room }) => room));
  const hasMove = ({ state }) => /[^.]/.test(state.board.join(""));
  night.move = (player) => !(waiting.has(player.room.code) && hasMove(player)) && quickMove(player);
  const stranded = [...finished, shared[0], ...deserted, gathering[0]];
  const sockets = await night.connect(doomed, stranded);
  await Promise.all(sockets.map((socket) => socket.until(({ room }) => room)));
  const [relayed] = await night.connect(others[0], [shared[1]]);
  await sockets[0].until(({ over }) => over);
  for (const socket of [relayed, sockets[3]])
    await socket.until(() => socket.state && hasMove(socket));
  const { board } = relayed.state;

  const moved = relayed.next("room");
  await doomed.kill();
  assert.deepEqual((await moved).state.board, board);
  waiting.clear();
  await relayed.sync();
  await night.connect(others[1], stranded);
  await night.connect(others[0], [gathering[1]]);

  // Both nodes that are left see that the next round is due.
  await until(async () => (await night.read(others[0])).phase === "over", "the event's end");
  await doomed.start();
  for (const node of [...others, doomed]) await night.audit(node);
});
