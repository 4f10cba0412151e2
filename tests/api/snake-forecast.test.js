// What the page draws ahead of the diffs, against what a real server then did.
import assert from "node:assert/strict";
import { test } from "node:test";
import { headOf, neighbour, SnakeModel, sameCell } from "../../web-client/src/games/snake/model.js";
import { Prediction } from "../../web-client/src/games/snake/prediction.js";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { seatPlayers } from "../support/client.js";
import { seededRandom } from "../support/random.js";
import { startServer } from "../support/server.js";

const ARENAS = 24;
const MOST_TICKS_AHEAD = 4;

/** The state on each tick. Seats 0 and 1 turn toward each other first, so that heads meet. */
async function playArena(server, seed) {
  const { below, pick } = seededRandom(seed);
  const names = Array.from({ length: 2 + below(3) }, (_, seat) => `P${seed}-${seat}`);
  const options = { width: 8 + below(8), height: pick([5, 7, 7, 9]), tick_ms: 50 };
  const players = await seatPlayers(server, names, "snake", options, FOLLOWS_SNAKE);
  const [host] = players;
  await host.start();
  const states = [host.state];
  host.on("message", () => (states[host.state.tick] = host.state));
  const answers = players.flatMap((player, seat) => {
    const first = seat < 2 ? ["right", "left"][seat] : pick(["left", "right"]);
    let tick = options.height === 5 ? 1 : 2;
    return Array.from({ length: 8 }, (_, i) => {
      const dir = i === 0 ? first : pick(i % 2 ? ["up", "down"] : ["left", "right"]);
      const answer = player.request({ type: "steer", dir, tick });
      tick += 1 + below(4);
      return answer;
    });
  });
  await Promise.all([...answers, host.waitFor("over")]);
  return states;
}

/** What a seat's player, who has heard of `states[0]` and made their own turns, sees at the last. */
function draw(states, seat) {
  const model = new SnakeModel(states[0]);
  const prediction = new Prediction(model, model.state.snakes[seat]);
  for (const { tick, snakes } of states.slice(1)) prediction.steer(snakes[seat].dir, tick - 1);
  return prediction.pose(states.at(-1).tick + 0.999);
}

const noRivalTurned = (states, seat) =>
  states.every(({ snakes }) =>
    snakes.every((snake) => snake.seat === seat || snake.dir === states[0].snakes[snake.seat].dir),
  );

/** Whether it ran into a cell that, at the first state, was sure to be still covered. */
function wasCertain([first], { body, dir, cause, by, tick }) {
  if (cause !== "body") return cause !== "head";
  const stays = first.snakes[by].body.slice(0, first.tick - tick);
  return stays.some((cell) => sameCell(cell, neighbour(headOf(body), dir)));
}

function assertNoOverlap(poses, where) {
  const cells = poses.flatMap(({ body }) => [...new Set(body.map(String))]);
  assert.equal(new Set(cells).size, cells.length, where);
}

function check(states, seat, seen) {
  const [first, last] = [states[0], states.at(-1)];
  const where = JSON.stringify({ seat, first, last });
  const own = draw(states, seat);
  const truth = last.snakes[seat];
  const foreseeable = noRivalTurned(states, seat);
  if (!truth.alive && (foreseeable || wasCertain(states, truth))) {
    const stopped = own.tick < truth.tick || (own.tick === truth.tick && own.progress < 0.6);
    assert.ok(stopped, `drawn past a collision: ${where}`);
    seen.add(truth.cause);
  }
  const living = own.field.filter((_, each) => first.snakes[each].alive);
  assert.ok(
    living.every(({ tick }) => tick <= own.tick + 1),
    where,
  );
  if (last.snakes.some(({ alive }, each) => alive !== first.snakes[each].alive)) return;
  if (foreseeable) {
    for (const { seat, body } of last.snakes.filter(({ alive }) => alive)) {
      const { tick, body: drawn } = own.field[seat];
      assert.deepEqual([tick, drawn], [last.tick, body], where);
    }
    seen.add("straight");
  }
  if (living.every(({ tick, progress }) => tick === last.tick && progress > 0.6)) {
    assertNoOverlap(living, where);
    assert.deepEqual(headOf(own.body), headOf(truth.body), where);
  }
}

/** Food that appears after the first state cannot be foreseen, and changes who is longer. */
const hasNoNewFood = ([first, ...later]) =>
  later.slice(0, -1).every(({ food }) => String(food) === String(first.food));

test("all snakes are drawn at one tick, and none past a collision that is certain", async (t) => {
  const server = await startServer(t);
  const arenas = Array.from({ length: ARENAS }, (_, seed) => playArena(server, seed));
  const seen = new Set();
  for (const states of await Promise.all(arenas)) {
    for (const [from, { snakes }] of states.entries()) {
      for (let ahead = 1; ahead <= MOST_TICKS_AHEAD && states[from + ahead]; ahead++) {
        const span = states.slice(from, from + ahead + 1);
        if (!hasNoNewFood(span)) continue;
        for (const { seat } of snakes.filter(({ alive }) => alive)) check(span, seat, seen);
      }
    }
  }
  for (const kind of ["straight", "head", "body", "wall"]) assert.ok(seen.has(kind), kind);
});
