// Behind a balancer that hashes `near`, a room's players sit on the node that has it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { startBalancer, startNats, startNodes } from "../support/cluster.js";
import { get } from "../support/http.js";
import { until } from "../support/wait.js";

async function countOn(nodes, name) {
  const pattern = new RegExp(`^${name} (\\d+)`, "m");
  const read = async (node) => Number((await get(node, "/metrics")).text.match(pattern)[1]);
  return Promise.all(nodes.map(read));
}

test("a page opens its room on its own node, and an invite leads there", async (t) => {
  const nodes = await startNodes(t, await startNats(t), 3);
  const balancer = await startBalancer(t, nodes);
  const browser = await launchBrowser(t);
  const visit = async (query) => {
    const page = await openPage(t, browser);
    const socket = page.waitForEvent("websocket");
    await page.goto(`${balancer.url}${query}`);
    return { page, near: new URL((await socket).url()).searchParams.get("near") };
  };
  const host = await visit("?play=auction");
  await host.page.waitForURL(/room=/);
  const code = new URL(host.page.url()).searchParams.get("room");
  assert.equal(host.near, code[0]);
  assert.equal((await visit(`?room=${code.toLowerCase()}`)).near, code[0]);

  for (let i = 0; i < 4; i++) {
    const socketUrl = `${balancer.socketUrl}?near=${code[0]}`;
    await (await connectPlayer({ socketUrl }, "Friend")).join(code);
  }
  const rooms = await countOn(nodes, "nolpan_rooms");
  await until(async () => {
    const sockets = await countOn(nodes, "nolpan_websockets");
    return sockets.every((count, i) => count === 6 * rooms[i]);
  });

  // A letter that no room's code begins with is passed over.
  for (const near of ["Z", "0", "%ED%95%9C", ""]) {
    const player = await connectPlayer({ socketUrl: `${nodes[0].socketUrl}?near=${near}` }, "Odd");
    assert.match(await player.create("auction"), /^[2-9A-Y][2-9A-Z]{5}$/);
  }
});
