import assert from "node:assert/strict";
import { test } from "node:test";
import { copyRecord, sql } from "../store/past.js";
import { ask, assertRefused, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

test("a deletion shows on every node at once, and goes on without the node that took it", async (t) => {
  const nats = await startNats(t);
  const first = await startServer(t);
  const who = await connectPlayer(first, "Veteran");
  const { match } = await winGame(who);
  await first.stop();
  copyRecord(first, match, 600);
  await first.start({ cluster: nats.url });
  const [second] = await startNodes(t, nats, 1);
  await ask(second, `GET matches/${match}`);

  await ask(first, "POST me/delete", { who });
  await first.kill();
  await assertRefused(second, `GET matches/${match}`, {}, "404 no_such_match");
  const matchesOn = (node) => Number(sql(node, "SELECT count(*) FROM matches"));
  assert.ok(matchesOn(first) > 0);
  await until(() => matchesOn(second) === 0);
  await first.start();
  await until(() => matchesOn(first) === 0);
});
