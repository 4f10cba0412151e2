import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OwnFlight, WatchedFlight } from "../../web-client/src/games/pingpong/flight.js";
import { copyRally, stepRally } from "../../web-client/src/games/pingpong/rally.js";

const cases = JSON.parse(readFileSync(new URL("../cases/pingpong.json", import.meta.url)));
const ignore = () => {};

test("the shared vectors come out exactly", () => {
  for (const { name, start, path, finish } of cases) {
    const rally = copyRally(start);
    for (let i = 0; i < path.length; i += 2) stepRally(rally, { x: path[i], y: path[i + 1] });
    assert.deepEqual(rally, finish, name);
  }
  const ends = new Set(cases.map(({ finish }) => finish.end));
  assert.deepEqual([...ends].sort(), ["dropped", "rested", "too_high"]);
});

test("any frame rate gives the same rally, in under 20 messages a second", () => {
  const { start, path, finish } = cases.find(({ name }) => name === "motionless");
  for (const frameMs of [4, 16.7, 33, 450]) {
    const moves = [];
    const flight = new OwnFlight(start, 0, ignore, (move) => moves.push(move));
    for (let now = 0; !flight.rally.end; now += frameMs) {
      flight.advance(now, { x: 0, y: -1 });
      assert.ok(flight.rally.steps * 10 <= now);
    }
    assert.deepEqual(flight.rally, finish);
    assert.deepEqual(
      moves.flatMap((move) => move.path),
      path,
    );
    assert.ok(moves.every((move) => move.path.length <= 60));
    assert.ok(moves.length < finish.steps / 5);
  }
});

test("a watcher takes one step every 10 ms although paths come unevenly", () => {
  const { start, path, finish } = cases[0];
  const follower = new WatchedFlight(start, 0, ignore);
  let sent = 0;
  for (let now = 0; !follower.rally.end; now += 10) {
    if (now >= 60 * (sent + 1) + (sent % 3) * 40) {
      follower.receive(path.slice(12 * sent, 12 * ++sent), now);
    }
    const { steps } = follower.rally;
    follower.advance(now);
    if (steps > 0) assert.equal(follower.rally.steps, steps + 1);
  }
  assert.deepEqual(follower.rally, finish);
});
