// An address has one allowance of wrong codes and passwords, whichever nodes it tries.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { get } from "../support/http.js";
import { until } from "../support/wait.js";

const LIMITS = { "rate-limits": "on" };
const WRONG_CODE = { type: "join", room: "222222" };

/** From new sockets, since a socket's own requests are limited too. Gives how many were judged. */
async function guessUntilLimited(node, guess, firstJoin) {
  for (let judged = 0; ; ) {
    const guesser = await connectPlayer(node, "Guesser");
    if (firstJoin) await guesser.join(firstJoin);
    for (let i = 0; i < 40; i++, judged++) {
      const { code, message } = await guesser.request(guess);
      if (code !== "rate_limited") continue;
      assert.match(message, /wrong codes/);
      return { guesser, judged };
    }
  }
}

/** One guess comes back every 2 s, so each try follows a miss that finds none left. */
async function assertKeptOut(missing, trying, wrong, right) {
  let answer;
  for (let tries = 0; tries < 3 && answer?.code !== "rate_limited"; tries++) {
    while ((await missing.request(wrong)).code !== "rate_limited");
    answer = await (await trying()).request(right);
  }
  assert.match(answer.message ?? "let in", /wrong codes/);
}

async function openRoom(node, fields) {
  return (await connectPlayer(node, "Host")).create("auction", {}, fields);
}

test("past the limit on codes, a right guess gets into no node's room", async (t) => {
  const nats = await startNats(t);
  const [home, other] = await startNodes(t, nats, 2, LIMITS);
  const room = await openRoom(other, { private: true });
  const { guesser } = await guessUntilLimited(home, WRONG_CODE);
  for (const node of [home, other])
    await assertKeptOut(guesser, () => connectPlayer(node, "Lucky"), WRONG_CODE, {
      ...WRONG_CODE,
      room,
    });

  // A node that has heard of none of those misses.
  const [fresh] = await startNodes(t, nats, 1, LIMITS);
  const right = { type: "join", room: await openRoom(fresh, { private: true }) };
  await assertKeptOut(guesser, () => connectPlayer(home, "Lucky"), WRONG_CODE, right);
});

test("wrong passwords at other nodes' rooms, and misses from inside one, count once", async (t) => {
  const nodes = await startNodes(t, await startNats(t), 3, LIMITS);
  const open = await openRoom(nodes[1]);
  const locked = await openRoom(nodes[2], { password: "sesame" });
  await until(async () => (await get(nodes[0], "/api/rooms")).json.rooms.length === 2);
  const began = performance.now();
  const wrong = { type: "join", room: locked, password: "barley" };
  const { guesser, judged } = await guessUntilLimited(nodes[0], wrong, open);
  assert.ok(judged >= 59 && judged <= 61 + (performance.now() - began) / 2000, `${judged} judged`);
  const right = { ...wrong, password: "sesame" };
  for (const node of nodes)
    await assertKeptOut(guesser, () => connectPlayer(node, "Lucky"), WRONG_CODE, right);
});
