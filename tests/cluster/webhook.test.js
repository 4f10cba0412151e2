import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { get } from "../support/http.js";
import { setRecord, startReceiver } from "../support/receiver.js";
import { until } from "../support/wait.js";

test("a cluster posts each piece of news once and in order, and another node takes over", async (t) => {
  const [nats, receiver] = await Promise.all([startNats(t), startReceiver(t)]);
  const nodes = await startNodes(t, nats, 2, { "webhook-url": receiver.url });
  const players = await Promise.all(nodes.map((node, i) => connectPlayer(node, `Player ${i}`)));
  const posted = () => receiver.taken.map(({ json }) => json.data.match);
  const matches = [(await setRecord(players[0])).match];
  matches.push((await setRecord(players[1], "intermediate")).match);
  await receiver.untilTaken(2);
  const [here, there] = await Promise.all(nodes.map((node) => ask(node, "GET matches")));
  assert.deepEqual(here, there);

  // The node that was refused is killed while it waits for its next try.
  receiver.answer = () => [503];
  matches.push((await setRecord(players[0], "classic")).match);
  const refused = await until(() => nodes.find(({ log }) => /answered 503/.test(log)));
  await refused.kill();
  receiver.answer = () => [204];
  await receiver.untilTaken(3);
  assert.deepEqual(posted(), matches);
  const { text } = await get(
    nodes.find((node) => node !== refused),
    "/metrics",
  );
  assert.match(text, /nolpan_webhook_deliveries_total [1-3]/);
});
