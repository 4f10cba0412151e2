import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { clearByDeduction } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

async function seatRivals(t, mode, settings) {
  const server = await startServer(t, settings);
  const accounts = [await signup(server, "Ari"), await signup(server, "Bom")];
  return [server, ...(await seatPlayers(server, accounts, "minesweeper", { mode }))];
}

async function ratedNames(server, mode) {
  const { rows } = (await get(server, `/api/leaderboards/minesweeper-${mode}`)).json;
  return rows.map(({ rank, player }) => `${rank} ${player.name}`);
}

test("a racer who finishes and then leaves keeps the win", async (t) => {
  const [server, winner, straggler] = await seatRivals(t, "race");
  await winner.start();
  await winner.until(({ state }) => state.status === "playing");
  await clearByDeduction(winner);
  await winner.ok({ type: "leave" });
  await clearByDeduction(straggler);
  const [first, second] = straggler.over.results;
  assert.deepEqual([first.rank, first.won, first.left, second.won], [1, true, undefined, false]);
  assert.deepEqual(await ratedNames(server, "race"), ["1 Ari", "2 Bom"]);
});

test("the first to walk out of a race loses, though the rival goes too", async (t) => {
  const [server, quitter, rival] = await seatRivals(t, "race");
  await quitter.start();
  await quitter.ok({ type: "leave" });
  await rival.ok({ type: "leave" });
  assert.deepEqual(await ratedNames(server, "race"), ["1 Bom", "2 Ari"]);
});

for (const comes of [false, true]) {
  const outcome = comes ? "rated once they come" : "unrated if they never come";
  test(`a match begun while a player is away is ${outcome}`, async (t) => {
    const [server, host, absent] = await seatRivals(t, "duel");
    await absent.drop();
    await host.until(({ room }) => room.players[1]?.online === false);
    await host.start();
    await server.kill("SIGKILL");
    await server.start();
    const back = await connectPlayer(server, host);
    await back.join(host.room.code);
    if (comes) await (await connectPlayer(server, absent)).join(host.room.code);
    await back.ok({ type: "leave" });
    assert.deepEqual(await ratedNames(server, "duel"), comes ? ["1 Bom", "2 Ari"] : []);
  });
}
