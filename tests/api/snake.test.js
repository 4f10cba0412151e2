import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import { get } from "../support/http.js";
import { startServer } from "../support/server.js";

/** Sends, during the countdown, the turns that take a solo snake from its start to the food. */
async function steerToFood(player) {
  const [x, y] = player.state.snakes[0].body[0];
  const [foodX, foodY] = player.state.food[0];
  const [toward, back] = foodX < x ? ["left", "right"] : ["right", "left"];
  const across = Math.abs(foodX - x);
  const turns = [
    [toward, 1],
    [foodY < y ? "up" : "down", Math.max(across, 1) + 1],
    ...(across === 0 ? [[back, Math.abs(foodY - y) + 2]] : []),
  ];
  for (const [dir, tick] of turns) await player.ok({ type: "steer", dir, tick });
}

describe("Snake over a socket", { concurrency: true }, () => {
  test("solo: one diff a tick, a meal, the wall, and the leaderboard", async (t) => {
    const server = await startServer(t);
    const [player] = await seatPlayers(server, ["Mina"], "snake", {}, FOLLOWS_SNAKE);
    await player.start();
    const { food, starts_in_ms, ...start } = player.state;
    const snakes = [{ seat: 0, body: [[12, 12]], dir: "up", alive: true, score: 0 }];
    assert.deepEqual(start, { width: 25, height: 25, tick: 0, tick_ms: 100, snakes });
    assert.ok(food.length === 1 && starts_in_ms > 0);
    await player.refused({ type: "steer", dir: "north" });
    await player.refused({ type: "steer", dir: "left", tick: 5000 }, "out_of_range");
    await steerToFood(player);

    const { results, match } = await player.waitFor("over");
    const ticks = player.all("diff").map(({ tick }) => tick);
    assert.deepEqual(
      ticks,
      ticks.map((_, i) => i + 1),
    );
    assert.ok(results[0].score >= 1);
    assert.equal(results[0].cause, "wall");
    assert.deepEqual(player.state, await player.sync());
    const { rows } = (await get(server, "/api/leaderboards/snake")).json;
    assert.deepEqual(
      rows.map((row) => [row.player.name, row.score, row.match]),
      [["Mina", results[0].score, match]],
    );
  });

  test("an arena with bots ends, and a spectator's diffs add up to the last view", async (t) => {
    const server = await startServer(t);
    const options = { width: 8, height: 6, tick_ms: 50 };
    const [host] = await seatPlayers(server, ["Mina"], "snake", options, FOLLOWS_SNAKE);
    for (let bots = 0; bots < 7; bots++) await host.ok({ type: "add_bot", level: "easy" });
    await host.refused({ type: "add_bot" });
    await host.start();
    assert.deepEqual(
      host.state.snakes.map(({ body }) => body.length),
      Array(8).fill(3),
    );
    const watcher = await connectPlayer(server, "Jun", FOLLOWS_SNAKE);
    await watcher.join(host.room.code);
    await watcher.refused({ type: "steer", dir: "left" }, "not_seated");

    const { results, board } = await watcher.waitFor("over");
    assert.deepEqual(watcher.state, await watcher.sync());
    assert.ok(watcher.all("diff").some(({ steps }) => /[lr]/.test(steps)));
    for (const { seat, won } of results) assert.equal(won, watcher.state.snakes[seat].alive);
    assert.ok(results.filter(({ won }) => won).length <= 1);
    assert.equal(board, undefined);
  });

  test("after kill -9 the score stands, and play goes on after a countdown", async (t) => {
    const server = await startServer(t);
    const options = { width: 5, height: 5, tick_ms: 1000 };
    const [player] = await seatPlayers(server, ["Mina"], "snake", options, FOLLOWS_SNAKE);
    await player.start();
    await steerToFood(player);
    await player.waitFor("diff", ({ ate }) => ate);
    const atMeal = player.state;
    await server.restart();

    const back = await connectPlayer(server, player, FOLLOWS_SNAKE);
    await back.join(player.room.code);
    assert.equal(back.room.match, player.room.match);
    assert.ok(back.state.starts_in_ms > 0);
    assert.deepEqual(withoutClocks(back.state), withoutClocks(atMeal));
    assert.equal((await back.waitFor("diff", ({ steps }) => steps)).tick, atMeal.tick + 1);
  });
});
