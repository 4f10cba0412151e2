import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TickClock } from "../../web-client/src/games/snake/clock.js";
import client from "../../web-client/src/games/snake/index.js";
import { SnakeModel } from "../../web-client/src/games/snake/model.js";
import { spine } from "../../web-client/src/games/snake/painter.js";
import { Prediction } from "../../web-client/src/games/snake/prediction.js";

const cases = JSON.parse(readFileSync(new URL("../cases/snake.json", import.meta.url)));
const cells = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));

function fly(body, dir, fields) {
  const snakes = [{ seat: 0, body: cells(body), dir, alive: true, score: 0 }];
  const state = { width: 100, height: 100, tick: 0, tick_ms: 100, food: [], snakes, ...fields };
  const model = new SnakeModel(state);
  const prediction = new Prediction(model, model.state.snakes[0]);
  const tick = (steps) => {
    model.apply({ tick: model.state.tick + 1, steps });
    prediction.reconcile();
  };
  return { model, prediction, tick };
}

test("quick turns are predicted as the server takes them", () => {
  for (const { heading, keys_within_one_tick: keys, next_ticks: dirs } of cases.keys) {
    const { prediction } = fly("4,4 3,4 2,4", heading);
    for (const key of keys) prediction.steer(key, 0);
    assert.deepEqual([prediction.pose(1).dir, prediction.pose(2).dir], dirs);
  }
});

test("at any moment of a tick, and any delay, a turn reaches the server before its tick", () => {
  for (const roundTrip of [0, 100, 300]) {
    for (let phase = 0; phase < 100; phase += 7) {
      const { model, prediction, tick } = fly("0,5", "right", { starts_in_ms: 3000 });
      const tickRunsAt = (number) => 3000 + (number - 1) * 100;
      const arrival = (number) => tickRunsAt(number) + roundTrip / 2 + ((number * 7) % 16);
      const clock = new TickClock();
      clock.reset(model.state, roundTrip / 2);
      const pressAt = 5000 + phase;
      for (let now = 200 + phase; now <= pressAt; now += 16) {
        while (arrival(model.state.tick + 1) <= now) {
          tick("r");
          clock.observe(model.state.tick, arrival(model.state.tick));
        }
        clock.ahead(now, roundTrip);
      }
      const shown = prediction.pose(clock.ahead(pressAt, roundTrip));
      const turn = prediction.steer("down", shown.tick);
      assert.equal(turn.tick, shown.body[0][0] + 1);
      const spare = tickRunsAt(turn.tick) - (pressAt + roundTrip / 2);
      assert.ok(spare >= 15 && spare <= 160, `${spare} ms to spare at ${roundTrip}+${phase}`);
    }
  }
});

test("a turn that came late, was ignored or was refused stops being predicted", () => {
  const late = fly("4,4", "right");
  late.prediction.steer("down", 0);
  late.tick("r");
  assert.deepEqual(late.prediction.pose(2).body, cells("5,5"));
  late.tick("d");
  assert.deepEqual(late.prediction.steer("left", 2), { dir: "left", tick: 3 });

  const ignored = fly("4,4", "right");
  ignored.prediction.answered(ignored.prediction.steer("down", 0), true);
  ignored.tick("r");
  assert.deepEqual(ignored.prediction.pose(2).body, cells("6,4"));

  const refused = fly("4,4", "right");
  refused.prediction.answered(refused.prediction.steer("down", 0), false);
  assert.deepEqual(refused.prediction.pose(1).body, cells("5,4"));
});

test("prediction eats, but stops at a wall and when the server falls silent", () => {
  const { prediction } = fly("4,4", "right", { width: 8, food: cells("5,4") });
  assert.deepEqual(prediction.pose(6).body, cells("7,4 6,4"));
  assert.deepEqual(prediction.pose(6).eaten, cells("5,4"));
  assert.equal(fly("4,4", "right").prediction.pose(50).tick, 8);
});

test("an arena's winner does not run on while the result is on its way", () => {
  const { model, prediction } = fly("4,4", "right");
  model.state.snakes.push({ seat: 1, body: cells("0,0"), dir: "up", alive: false, score: 0 });
  assert.deepEqual(prediction.pose(3).body, cells("4,4"));
});

test("head and tail slide between cells, with no jump at a meal", () => {
  const { prediction } = fly("4,4 3,4", "right", { food: cells("5,4") });
  const ends = (position) => [0, -1].map((i) => spine(prediction.pose(position)).at(i)[0]);
  assert.deepEqual([1, 1.5, 2, 2.5, 3.5].map(ends), cells("4,3 4.5,3.5 5,4 5.5,4 6.5,4.5"));
});

test("options go to a link and back", () => {
  const options = { width: 12, tick_ms: 200 };
  const query = new URLSearchParams(client.optionsToUrl({ ...options, height: 25 }));
  assert.equal(String(query), "width=12&tick_ms=200");
  assert.deepEqual(client.optionsFromUrl(query), options);
  assert.deepEqual(client.optionsFromUrl(new URLSearchParams("width=wide&height=")), {
    width: "wide",
  });
});
