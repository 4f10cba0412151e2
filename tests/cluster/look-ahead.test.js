import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { answersTo, OPENING, outlook, PROVED, STRIP } from "../support/look-ahead.js";
import { startGame } from "../support/minesweeper.js";

test("a socket's look-ahead follows it from node to node", async (t) => {
  const [far, near] = await startNodes(t, await startNats(t), 2);
  const host = await connectPlayer(far, "Host");
  await startGame(host, { mode: "coop", ...STRIP });
  const guests = await Promise.all(
    ["Early", "Late", "Roamer", "Quitter"].map((name) => connectPlayer(near, name)),
  );
  const [early, late, roamer, quitter] = guests;
  for (const guest of [early, quitter]) await guest.ok({ type: "look_ahead" });
  for (const guest of guests) await guest.join(host.room.code);
  await quitter.ok({ type: "look_ahead", on: false });
  await roamer.ok({ type: "look_ahead" });
  await roamer.refused({ type: "look_ahead", on: 0 }, "bad_field");
  await early.ok(OPENING);
  await late.ok({ type: "look_ahead" });
  assert.deepEqual([outlook(early), outlook(late)], [PROVED, PROVED]);

  await roamer.create("minesweeper", STRIP);
  await roamer.start();
  assert.deepEqual(await answersTo(roamer, OPENING), ["diff", "ahead", "ok"]);

  const stayers = [early, late, quitter];
  const moved = Promise.all(stayers.map((guest) => guest.next("room")));
  await far.kill();
  await moved;
  await Promise.all(stayers.map((guest) => guest.ok({ type: "ping" })));
  assert.deepEqual([outlook(early), outlook(late), quitter.all("ahead")], [PROVED, PROVED, []]);
});
