import assert from "node:assert/strict";
import test from "node:test";
import { dailyText } from "../../web-client/src/games/minesweeper/end/daily.js";
import { figuresOf } from "../../web-client/src/games/minesweeper/end/details.js";
import { formatTime, riskPercent } from "../../web-client/src/games/minesweeper/format.js";
import client from "../../web-client/src/games/minesweeper/index.js";
import { Model } from "../../web-client/src/games/minesweeper/model.js";
import { Moves } from "../../web-client/src/games/minesweeper/moves.js";
import { noteFor } from "../../web-client/src/games/minesweeper/notes.js";
import { setLanguage } from "../../web-client/src/ui/i18n.js";

setLanguage("en");

function stateOf(board, fields) {
  const size = { width: board[0].length, height: board.length, mines: 3 };
  return { ...size, board, mode: "solo", status: "playing", elapsed_ms: 0, ...fields };
}
const modelOf = (board, fields) => new Model(stateOf(board, fields), 0);

test("a diff changes its runs, and names only the cells that differ", () => {
  const model = modelOf(["1...", "...."]);
  const cells = [
    [0, 0, "12"],
    [2, 1, "F0"],
  ];
  assert.deepEqual(model.apply({ cells }, 0), [1, 6, 7]);
  assert.deepEqual(model.grid.rows(), ["12..", "..F0"]);
});

test("the counter is mines minus flags, and may go below zero", () => {
  assert.equal(modelOf(["F?00", "...."]).minesLeft, 2);
  assert.equal(modelOf(["FFFF", "F..."]).minesLeft, -2);
  assert.equal(modelOf(["FWX*"], { status: "lost" }).minesLeft, 1);
  assert.equal(modelOf(["FX.."], { mode: "coop" }).minesLeft, 1);
});

test("flags keep their owners when one before them in the row goes", () => {
  const model = modelOf([".F1F.F"], { mode: "coop", owners_0: "2a" });
  assert.deepEqual(
    [0, 1, 3, 5].map((index) => model.owner(index)),
    [null, 2, 10, 0],
  );
  model.apply({ cells: [[1, 0, "."]], owners_0: "a" }, 0);
  assert.deepEqual(
    [1, 3, 5].map((index) => model.owner(index)),
    [null, 10, 0],
  );
});

test("the clock is the server's, however long the tab slept, and stands in a pause", () => {
  const model = modelOf(["1..."], { elapsed_ms: 5000 });
  assert.equal(model.elapsedMs(60_000), 65_000);
  model.apply({ status: "paused", elapsed_ms: 64_900 }, 60_000);
  assert.equal(model.elapsedMs(90_000), 64_900);
});

test("a race's replay shows one racer, and keeps up with the others", () => {
  const model = modelOf(["..", "..", "..", ".."], { height: 2, mode: "race", stacked: true });
  assert.deepEqual(
    model.apply(
      {
        cells: [
          [0, 1, "1"],
          [1, 2, "2"],
        ],
      },
      0,
    ),
    [2],
  );
  model.watch(1);
  assert.deepEqual(model.grid.rows(), [".2", ".."]);
  assert.deepEqual(model.snapshot(0).board, ["..", "1.", ".2", ".."]);
});

test("a replay's model gives the board and clock of its last frame", () => {
  const model = client.createModel(stateOf(["..."], { status: "ready" }));
  model.apply({ at: 1000, cells: [[0, 0, "1"]], status: "playing", elapsed_ms: 0 });
  model.apply({ at: 4000, cells: [[1, 0, "F"]] });
  assert.deepEqual([model.state.board, model.state.elapsed_ms], [["1F."], 3000]);
});

function movesOn(model) {
  const rig = { sent: [], answers: [], refused: [], now: 0 };
  rig.moves = new Moves(model, {
    send(move) {
      rig.sent.push(move);
      return new Promise((resolve) => rig.answers.push(resolve));
    },
    now: () => rig.now,
    changed() {},
    refused: ({ code }) => rig.refused.push(code),
  });
  rig.answer = (code) => {
    rig.answers.shift()(code ? { type: "error", code } : { type: "ok" });
    return new Promise(setImmediate);
  };
  return rig;
}

test("marks show at once, name their result, and do not flicker as answers come", async () => {
  const model = modelOf(["1."]);
  const { moves, sent, answer } = movesOn(model);
  moves.mark(1, true);
  assert.equal(model.cell(1), "F");
  moves.mark(1, true);
  assert.deepEqual(
    sent.map(({ mark }) => mark),
    ["flag", "question"],
  );
  model.apply({ cells: [[1, 0, "F"]] }, 0);
  await answer();
  assert.equal(model.cell(1), "?");
});

test("a co-op game's first click says that it counts on the safe start", () => {
  const { moves, sent } = movesOn(modelOf([".."], { mode: "coop", status: "ready" }));
  moves.open(1);
  assert.deepEqual(sent, [{ type: "first_click", x: 1, y: 0 }]);
});

test("a refused move is taken back, and said", async () => {
  const model = modelOf(["1.."]);
  const { moves, answer, refused } = movesOn(model);
  moves.mark(1, false);
  moves.open(2);
  assert.deepEqual([...moves.opening], [2]);
  await answer("rate_limited");
  await answer("frozen");
  assert.deepEqual([model.cell(1), moves.opening.size, refused], [".", 0, ["rate_limited"]]);
});

test("a move lost with the connection is sent again, unless it is stale", async () => {
  const rig = movesOn(modelOf(["1.."]));
  rig.moves.open(2);
  rig.now = 20_000;
  rig.moves.mark(1, false);
  await rig.answer("offline");
  await rig.answer("offline");
  rig.moves.resend();
  assert.deepEqual(rig.sent.slice(2), [{ type: "flag", x: 1, y: 0, mark: "flag" }]);
});

const rowsOf = (model) =>
  model.grid
    .rows()
    .map((row, y) => [...row].map((_, x) => model.cell(y * row.length + x)).join(""));

test("numbers sent ahead show only once a move opens them, and a guess waits", () => {
  const model = modelOf(["1....", "1F?.."]);
  const { moves } = movesOn(model);
  assert.deepEqual(
    model.learn([
      [1, 0, "1001"],
      [1, 1, "100"],
    ]),
    [],
  );
  assert.deepEqual(rowsOf(model), ["1....", "1F?.."]);
  moves.open(2);
  assert.deepEqual(rowsOf(model), ["11001", "1F00."], "a flood opens a question mark, and no flag");
  assert.deepEqual([...moves.opening], [9]);
});

test("a chord counts flags and numbers that the server has yet to see", () => {
  const model = modelOf(["...", "..."]);
  const { moves, sent } = movesOn(model);
  model.learn([
    [1, 0, "12"],
    [0, 1, "11"],
  ]);
  moves.open(1);
  moves.open(1);
  assert.deepEqual(rowsOf(model), [".1.", "..."]);
  moves.mark(0, false);
  moves.open(1);
  assert.deepEqual(rowsOf(model), ["F12", "11."]);
  assert.deepEqual(
    sent.map(({ type }) => type),
    ["click", "chord", "flag", "chord"],
  );
});

test("a prediction is not drawn twice, and a refusal, a friend's flag or a loss takes it back", async () => {
  const model = modelOf(["1...."], { mode: "coop" });
  const { moves, answer } = movesOn(model);
  model.learn([[1, 0, "1234"]]);
  for (const index of [1, 2, 3, 4]) moves.open(index);
  assert.deepEqual(model.apply({ cells: [[1, 0, "1"]] }, 0), []);
  await answer();
  await answer("rate_limited");
  assert.deepEqual(rowsOf(model), ["11.34"]);
  assert.deepEqual(model.apply({ cells: [[3, 0, "F"]] }, 0), [3]);
  assert.deepEqual(model.apply({ status: "lost" }, 0), [4]);
  assert.deepEqual(rowsOf(model), ["11.F."]);
});

test("what is shown offline stays, through a new snapshot, and is sent however late", async () => {
  const rig = movesOn(modelOf(["1..."]));
  rig.moves.model.learn([[2, 0, "2"]]);
  rig.moves.mark(1, false);
  rig.moves.open(2);
  rig.moves.open(3);
  for (let move = 0; move < 3; move++) await rig.answer("offline");
  assert.deepEqual(rowsOf(rig.moves.model), ["1F2."]);
  rig.now = 60_000;
  rig.moves.follow(modelOf(["1..."]));
  rig.moves.resend();
  assert.deepEqual(rig.sent.slice(3), rig.sent.slice(0, 2));
  assert.deepEqual([rig.moves.model.cell(1), [...rig.moves.opening]], ["F", [2]]);
});

test("a hint rings its cell and its proof, and calls out a wrong flag", () => {
  const hint = { kind: "safe", x: 2, y: 0, risk: 0, proof: [[1, 0]], by_count: false };
  const { text, rings } = noteFor(modelOf([".1F"], { hint }));
  assert.deepEqual(
    [...rings],
    [
      [1, "proof"],
      [2, "safe"],
    ],
  );
  assert.match(text, /is safe.*flag is wrong/);
  const guess = { ...hint, kind: "guess", risk: 333, proof: [] };
  assert.match(noteFor(modelOf([".1."], { hint: guess })).text, /forced.*33%/);
});

test("only a proof reads as 0% or 100%", () => {
  assert.deepEqual([0, 1, 504, 999, 1000].map(riskPercent), [0, 1, 50, 99, 100]);
});

test("times never round up", () => {
  assert.deepEqual([0, 59_999, 65_301].map(formatTime), ["0.000 s", "59.999 s", "1:05.301"]);
});

test("the figures of a team, of a loss, and of a win on the first click", () => {
  const lost = { time_ms: 4000, bbbv: 20, bbbv_done: 10, clicks: 8 };
  const team = { time: "4.000 s", bbbv: "10/20", speed: "2.50", clicks: 20, efficiency: "50%" };
  assert.deepEqual(figuresOf([lost, { ...lost, clicks: 12 }]), team);
  assert.equal(figuresOf([{ time_ms: 0, bbbv: 1, bbbv_done: 1, clicks: 1 }]).speed, "–");
});

test("the daily's text says how far, never where", () => {
  const lost = { won: false, time_ms: 9000, bbbv: 50, bbbv_done: 17 };
  const lines = ["Nolpan daily Minesweeper 2026-03-01", "🟨🟨🟨💥⬛⬛⬛⬛⬛⬛ 34%", "LINK"];
  assert.equal(dailyText("2026-03-01", lost, 0, "LINK"), lines.join("\n"));
  const won = dailyText("2026-03-01", { ...lost, won: true }, 3, "LINK");
  assert.match(won, /\n(🟨){10} 9\.000 s\nStreak: 3 days\n/u);
});
