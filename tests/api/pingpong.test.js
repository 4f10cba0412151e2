import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { OwnFlight } from "../../web-client/src/games/pingpong/flight.js";
import { steadyHand } from "../pingpong/script.js";
import { connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import { get } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

async function start(t) {
  const server = await startServer(t);
  const [player] = await seatPlayers(server, ["Mina"], "pingpong", {});
  await player.start();
  return { server, player };
}

/** Streams in real time until `isDone` or the end, and gives the rally as JavaScript has it. */
async function stream(player, hand, isDone = () => false) {
  const answers = [];
  const send = (move) => answers.push(player.ok(move));
  const flight = new OwnFlight(
    player.state,
    performance.now() + player.state.starts_in_ms,
    () => {},
    send,
  );
  await until(() => {
    while (!flight.rally.end && flight.stepsDue(performance.now()) > 0) {
      flight.advance(flight.dueAt + 10.5, hand(flight.rally));
    }
    return flight.rally.end || isDone();
  });
  await Promise.all(answers);
  return flight.rally;
}

const dropAfter = (hits) => (rally) => (rally.hits < hits ? steadyHand(rally) : { x: 6, y: -4.5 });

describe("ping-pong over a socket", { concurrency: true }, () => {
  test("the server, a spectator and the leaderboard agree with JavaScript", async (t) => {
    const { server, player } = await start(t);
    const watcher = await connectPlayer(server, "Jun");
    await watcher.join(player.room.code);
    await watcher.refused({ type: "serve" }, "not_seated");
    await player.ok({ type: "serve" });
    const rally = await stream(player, dropAfter(3));
    const over = await watcher.waitFor("over");
    assert.deepEqual(withoutClocks(watcher.state), withoutClocks(rally));
    assert.deepEqual(withoutClocks(await watcher.sync()), withoutClocks(rally));
    assert.equal(over.board, "pingpong");
    assert.equal(over.results[0].score, 3);
    assert.match((await get(server, "/api/leaderboards/pingpong")).text, /"score":3\b/);
  });

  test("impossible input is refused, and a run that then goes silent ends unranked", async (t) => {
    const { player } = await start(t);
    const paddle = (step, path) => ({ type: "paddle", step, path });
    await player.refused(paddle(0, [0, 0]), "not_served");
    await player.ok({ type: "serve" });
    await player.refused({ type: "serve" }, "already_served");
    assert.equal((await player.refused(paddle(0, [1001, 0]), "out_of_range")).field, "path");
    await player.refused(paddle(0, [0, 0, 0]), "bad_field");
    await player.refused(paddle(0, [0.5, 0]), "bad_field");
    await player.refused(paddle(7, [0, 0]), "wrong_step");
    const sixSeconds = Array.from({ length: 20 }, (_, i) => paddle(30 * i, Array(60).fill(0)));
    const answers = await Promise.all(sixSeconds.map((move) => player.request(move)));
    const refusal = answers.find(({ type }) => type === "error");
    assert.equal(refusal.code, "ahead_of_clock");
    assert.match(refusal.message, /ms ahead of the server's clock/);
    const { unranked, results } = await player.waitFor("over");
    assert.deepEqual([unranked, results[0].cause], ["behind", "stalled"]);
  });

  test("after kill -9 the ball is where it was, and flies on after a countdown", async (t) => {
    const { server, player } = await start(t);
    await player.ok({ type: "serve" });
    await stream(player, steadyHand, () => player.state.hits >= 2);
    await server.restart();

    const back = await connectPlayer(server, player);
    await back.join(player.room.code);
    assert.ok(back.state.starts_in_ms > 0);
    assert.deepEqual(withoutClocks(back.state), withoutClocks(player.state));
    await stream(back, dropAfter(4));
    const { unranked, results } = await back.waitFor("over");
    assert.deepEqual([unranked, results[0].score], ["interrupted", 4]);
  });
});
