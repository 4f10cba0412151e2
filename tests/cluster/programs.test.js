import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { signup } from "../support/http.js";
import { connectProgram, programsAmong } from "../support/programs.js";
import { until } from "../support/wait.js";

test("a program made on one node is one on the others", async (t) => {
  const [home, other] = await startNodes(t, await startNats(t), 2);
  const duel = { game: "minesweeper", options: { mode: "duel" } };
  const mina = await connectPlayer(home, await signup(home, "Mina"));
  const seeker = await connectProgram(other, "Seeker");
  for (const player of [mina, seeker]) await player.ok({ type: "quick_play", ...duel });
  assert.notEqual(seeker.room.code, mina.room.code);

  const deep = await connectPlayer(other, await signup(other, "Deep", { program: true }));
  await deep.join(await mina.create(duel.game, duel.options));
  await deep.ok({ type: "ready" });
  await mina.start();
  assert.deepEqual(programsAmong(mina.room.players), ["Deep"]);
  await deep.ok({ type: "leave" });
  const { match, why_unrated: why } = await mina.waitFor("over");
  assert.equal(why, "program");
  for (const node of [home, other]) {
    const { results } = await until(() => ask(node, `GET matches/${match}`).catch(() => null));
    assert.deepEqual(programsAmong(results.map(({ player }) => player)), ["Deep"]);
  }
});
