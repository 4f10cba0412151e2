import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { steerThroughFood } from "../snake/route.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get } from "../support/http.js";
import { startServer } from "../support/server.js";

async function startSolo(server, name, options = {}) {
  const [player] = await seatPlayers(server, [name], "snake", options, FOLLOWS_SNAKE);
  await player.start();
  return player;
}

describe("Snake's pause, and what sets no record", { concurrency: true }, () => {
  test("a pause outlasts a friend's coming and kill -9, and is in the replay", async (t) => {
    const server = await startServer(t);
    const player = await startSolo(server, "Mina", { width: 10, height: 100, tick_ms: 50 });
    await player.waitFor("diff", ({ tick }) => tick === 2);
    await player.ok({ type: "pause" });
    const atPause = player.state;
    assert.equal(atPause.paused, true);
    await player.refused({ type: "steer", dir: "left" }, "paused");
    const friend = await connectPlayer(server, "Jun", FOLLOWS_SNAKE);
    await friend.join(player.room.code);
    assert.deepEqual(friend.state, atPause);
    await friend.refused({ type: "resume" }, "not_seated");
    await server.restart();

    const back = await connectPlayer(server, player, FOLLOWS_SNAKE);
    await back.join(player.room.code);
    assert.deepEqual(back.state, atPause);
    await back.ok({ type: "resume" });
    assert.deepEqual(back.state, { ...atPause, paused: false, starts_in_ms: 3000 });
    await back.ok({ type: "steer", dir: "left" });
    const { unranked, match, results } = await back.waitFor("over");
    assert.deepEqual([unranked, results[0].ticks], ["paused", atPause.tick + 6]);
    const { state, frames } = (await get(server, `/api/matches/${match}/replay`)).json;
    assert.deepEqual(frames.reduce(FOLLOWS_SNAKE.fold, state), back.state);
  });

  test("an arena refuses it, even where the rivals are bots", async (t) => {
    const [player] = await seatPlayers(await startServer(t), ["Mina"], "snake");
    await player.ok({ type: "add_bot" });
    await player.start();
    for (const type of ["pause", "resume"]) await player.refused({ type }, "wrong_mode");
  });

  test("no game that was paused or untouched is on the leaderboard", async (t) => {
    const server = await startServer(t);
    const ways = {
      async paused(player) {
        await Promise.all(["pause", "resume"].map((type) => player.ok({ type })));
        await steerThroughFood(player);
      },
      not_steered() {},
    };
    const games = Object.entries(ways).map(async ([reason, play]) => {
      const player = await startSolo(server, reason);
      await play(player);
      const { unranked, board, match } = await player.waitFor("over");
      assert.deepEqual([unranked, board], [reason, undefined]);
      const { standing } = (await get(server, `/api/matches/${match}`)).json.results[0];
      assert.deepEqual([standing.status, standing.new_best], ["unranked", false]);
    });
    await Promise.all(games);
    assert.deepEqual((await get(server, "/api/leaderboards/snake")).json.rows, []);
  });
});
