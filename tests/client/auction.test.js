import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  AuctionModel,
  changeFrom,
  runsOf,
  scoreOf,
} from "../../web-client/src/games/auction/model.js";
import { optionsFromUrl, optionsToUrl } from "../../web-client/src/games/auction/options.js";

const cases = JSON.parse(readFileSync(new URL("../cases/auction.json", import.meta.url)));

test("hands score as in the cases", () => {
  assert.ok(cases.scoring.length > 0);
  for (const { items, chips, score } of cases.scoring) assert.equal(scoreOf(items, chips), score);
});

test("runs are grouped from the item nearest zero", () => {
  assert.deepEqual(runsOf([-20, -18, -19, -5]), [[-5], [-18, -19, -20]]);
});

test("an item alone costs its value, and less when it touches a run", () => {
  assert.equal(changeFrom([-10], -20), -20);
  assert.equal(changeFrom([-19], -20), 0);
  assert.equal(changeFrom([-21], -20), 1);
  assert.equal(changeFrom([-19, -21], -20), 21);
});

test("the model tells a pass, a timeout and the last take from their diffs", () => {
  const start = { turn: 4, to_move: 0, item: -9, pot: 0, left: 0, chips: 1, items: [[], []] };
  const model = new AuctionModel({ ...start, turn_left_ms: 100 });
  assert.equal(model.apply({ type: "diff", seq: 5, turn_left_ms: 5000 }), null);
  const pass = model.apply({ type: "diff", seq: 6, turn: 5, to_move: 1, pot: 1, chips: 0 });
  assert.deepEqual(pass, { seat: 0, took: false, item: -9, pot: 0, timedOut: true });
  const end = { turn: 6, to_move: null, item: null, pot: 0, items: [[], [-9]] };
  const take = model.apply({ type: "diff", seq: 7, by: 1, ...end });
  assert.deepEqual(take, { seat: 1, took: true, item: -9, pot: 1, timedOut: false });
  assert.deepEqual(model.state, { ...end, left: 0, chips: 0, turn_left_ms: 5000 });
});

test("options survive a link, and a bad one is left for the server to name", () => {
  const options = { rules: "classic", turn_seconds: 20 };
  assert.deepEqual(optionsFromUrl(new URLSearchParams(optionsToUrl(options))), options);
  assert.deepEqual(optionsToUrl({ rules: "minus", turn_seconds: 0 }), {});
  assert.deepEqual(optionsFromUrl(new URLSearchParams("turn_seconds=soon&play=auction")), {
    turn_seconds: "soon",
  });
});
