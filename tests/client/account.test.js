import assert from "node:assert/strict";
import { test } from "node:test";
import { formatChange, formatScore } from "../../web-client/src/account/format.js";
import { bestsSoFar, ticksFor } from "../../web-client/src/account/profile/plot.js";
import { Playhead } from "../../web-client/src/account/replay/playhead.js";
import { unrankedText } from "../../web-client/src/account/unranked.js";
import "../../web-client/src/games/minesweeper/strings.js";
import { setLanguage } from "../../web-client/src/ui/i18n.js";

setLanguage("en");

/** A game whose state is the letters played, and a view that notes when it is told what. */
function watch(frames, duration, status) {
  const told = [];
  const createModel = (state) => ({ state, apply: ({ letter }) => state.push(letter) });
  const view = {
    snapshot: ({ state, over }) => told.push(`${head.now} [${state}]${over ? " over" : ""}`),
    diff: ({ letter }) => told.push(`${head.now} ${letter}`),
    over: () => told.push(`${head.now} over`),
  };
  const replay = {
    seat: null,
    state: Object.assign([], { status }),
    frames,
    duration_ms: duration,
  };
  const head = new Playhead(replay, createModel, view, {}, {});
  head.rewind();
  return { head, told };
}

const FRAMES = [
  { at: 9000, letter: "a" },
  { at: 9500, letter: "b" },
  { at: 9500, letter: "c" },
];

test("a replay skips the first wait, gives each frame at its own moment, and ends once", () => {
  const { head, told } = watch(FRAMES, 9600);
  assert.equal(head.now, 8000);
  for (const ms of [999, 5000, 5000]) head.advance(ms);
  assert.deepEqual(told, ["0 []", "9000 a", "9500 b", "9500 c", "9600 over"]);
});

test("a replay shows a second of a long pause", () => {
  const paused = { at: 9200, letter: "p", paused: true };
  const { head, told } = watch([FRAMES[0], paused, { at: 3_600_000, letter: "b" }], 3_600_100);
  head.advance(5000);
  assert.deepEqual(told.slice(1), ["9000 a", "9200 p", "10200 b", "10300 over"]);
});

test("a seek is one snapshot, and steps part frames that share a moment", () => {
  const { head, told } = watch(FRAMES, 9500);
  head.seek(9200);
  assert.equal(head.now, 9200);
  for (const count of [1, 1, 1, -1, -9]) head.step(count);
  assert.deepEqual(told.slice(1), [
    "9000 [a]",
    "9500 [a,b]",
    "9500 [a,b,c] over",
    "9500 [a,b,c] over",
    "9500 [a,b]",
    "0 []",
  ]);
});

test("a replay skips the wait for friends before the first click", () => {
  const frames = [{ at: 100, letter: "i" }, { ...FRAMES[0], status: "playing" }, FRAMES[1]];
  const { head, told } = watch(frames, 9600, "ready");
  assert.deepEqual([head.now, told], [8000, ["100 [i]"]]);
  for (const count of [1, -9]) head.step(count);
  assert.deepEqual([head.now, told.slice(1)], [8000, ["9000 [i,a]", "100 [i]"]]);
});

test("a match with no frames is at its end", () => {
  assert.deepEqual(watch([], 0).told, ["0 [] over"]);
});

test("scores and changes of rating read as people say them", () => {
  const times = [7, 59_999, 60_005].map((ms) => formatScore(ms, "ms"));
  assert.deepEqual(times, ["0.007 s", "59.999 s", "1:00.005"]);
  assert.deepEqual([formatChange(1500.4, 1500.6), formatChange(1500, 1338)], ["+1", "−162"]);
});

test("a match that does not count says why", () => {
  assert.equal(unrankedText({ unranked: "hint" }), "Unranked: a hint was used.");
  const lost = { game: "minesweeper", unranked: "lost" };
  assert.equal(unrankedText(lost), "Unranked: the board was not cleared.");
  assert.equal(unrankedText({ ...lost, game: "omok" }), "Unranked.");
  assert.equal(unrankedText({ unranked: "a_new_reason" }), "Unranked.");
  assert.match(unrankedText({ unranked: "not_solo" }, { kind: "ratings" }), /^Unrated/);
  assert.equal(unrankedText({ unranked: "not_solo", ratings: "auction" }), null);
});

test("a plot's axis encloses its values, even a lone zero", () => {
  assert.deepEqual(ticksFor([41_200, 77_900]), [40_000, 50_000, 60_000, 70_000, 80_000]);
  assert.deepEqual(ticksFor([0]), [0, 1]);
  assert.deepEqual(bestsSoFar([5, 7, 3, 4], "asc"), [5, 5, 3, 3]);
  assert.deepEqual(bestsSoFar([5, 7, 3, 9], "desc"), [5, 7, 7, 9]);
});
