import assert from "node:assert/strict";
import { test } from "node:test";
import { atNoon } from "../support/calendar.js";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { until } from "../support/wait.js";
import { insist, playAcross, SMALL_COOP } from "./table.js";

test("a room's people outlast its node", async (t) => {
  const [home, other] = await startNodes(t, await startNats(t), 2, { "room-linger": 1 }, atNoon(t));
  const account = await signup(other, "Opener");
  const [solver] = await seatPlayers(home, [account], "minesweeper", { daily: true });
  await solver.start();
  const [pauser] = await seatPlayers(home, ["Pauser"], "snake", { height: 100, tick_ms: 1000 });
  await pauser.start();
  await pauser.ok({ type: "pause" });
  const atPause = await pauser.sync();
  const people = [account, "Watcher", "Pest"];
  const [owner, watcher, pest] = await playAcross(
    [home, other, other],
    "minesweeper",
    SMALL_COOP,
    people,
  );
  await owner.ok({ type: "click", x: 2, y: 2 });
  await owner.ok({ type: "mute", player: pest.player.id });
  await owner.ok({ type: "chat", text: "good game" });
  await owner.ok({ type: "edit_room", password: "open" });
  await pest.ok({ type: "leave" });
  await watcher.ok({ type: "stand" });

  const moved = watcher.next("room");
  await home.kill("SIGKILL");
  const { seat, chat } = await moved;
  assert.deepEqual([seat, chat.map(({ text }) => text)], [null, ["good game"]]);
  await pest.join(owner.room.code);
  await pest.refused({ type: "chat", text: "hi" }, "muted");
  const back = await comeBack(other, owner);
  assert.deepEqual(
    [back.room.host, back.room.players.map(({ points }) => points)],
    [owner.player.id, [1, 1, 1]],
  );

  const { attempt } = (await get(other, "/api/daily", { token: account.token })).json;
  const elsewhere = await connectPlayer(other, account);
  await insist(elsewhere, { type: "join", room: attempt.room });
  assert.equal(elsewhere.room.match, solver.room.match);
  await elsewhere.drop();
  const resumer = await connectPlayer(other, pauser);
  await insist(resumer, { type: "join", room: pauser.room.code });
  assert.deepEqual(resumer.state, atPause);
  await resumer.ok({ type: "resume" });
  assert.equal((await resumer.waitFor("diff")).starts_in_ms, 3000);
  await resumer.ok({ type: "leave" });

  await back.start();
  await back.ok({ type: "click", x: 1, y: 1 });
  await Promise.all([back, watcher, pest].map((player) => player.drop()));
  await until(async () => /^nolpan_rooms 0$/m.test((await get(other, "/metrics")).text));
  await post(other, "/api/me/delete", { password: PASSWORD }, { token: account.token });
  assert.doesNotMatch((await comeBack(other, pest)).frames.join(), /Opener|good game/);
});
