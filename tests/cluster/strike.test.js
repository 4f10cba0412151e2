import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, ask, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { signup } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

test("a struck win leaves the totals of every node, and stays out after kill -9", async (t) => {
  const [nats, first] = await Promise.all([startNats(t), startServer(t)]);
  const boss = await signup(first, "Boss");
  await admin(first, "promote", "Boss");
  await first.stop();
  await first.start({ cluster: nats.url });
  const [second] = await startNodes(t, nats, 1);
  const player = await connectPlayer(second, boss);
  let over;
  do over = await winGame(player);
  while (!over.board);
  await winGame(player);
  const totalsOn = async (node) => {
    const [{ played, won, streak, best_streak: best }] = (await ask(node, "GET players/Boss"))
      .stats;
    return [played, won, streak, best];
  };
  const expected = (await totalsOn(second)).map((count) => count - 1);
  await ask(first, `POST admin/matches/${over.match}/strike`, { who: boss });
  await until(async () => (await totalsOn(second))[0] === expected[0]);
  await second.restart();
  for (const node of [first, second]) assert.deepEqual(await totalsOn(node), expected);
});
