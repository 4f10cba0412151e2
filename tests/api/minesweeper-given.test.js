// Given boards and the review, with the page's own modules making the options and the words.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { isMistake, practiceOptions } from "../../web-client/src/games/minesweeper/end/practice.js";
import { gridAfter, verdictText } from "../../web-client/src/games/minesweeper/end/verdict.js";
import {
  afterGiven,
  atLevel,
  describe,
  onBoard,
  optionsFromUrl,
  optionsToSend,
  optionsToUrl,
} from "../../web-client/src/games/minesweeper/options.js";
import "../../web-client/src/games/minesweeper/strings.js";
import { setLanguage } from "../../web-client/src/ui/i18n.js";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { outlook } from "../support/look-ahead.js";
import { cellsShowing, startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

setLanguage("en");

let server;
before(async () => {
  server = await startServer(null);
});
after(() => server.stop());

/** After a click at 0,0: 001*. / 002.. / 001*. / 00111 / 00000 */
const SMALL = {
  width: 5,
  height: 5,
  layout: [
    [3, 0],
    [3, 2],
  ],
};

const viaLink = (options) => optionsFromUrl(new URLSearchParams(optionsToUrl(options)));
const fetchMatch = async (match, part = "") =>
  (await get(server, `/api/matches/${match}${part}`)).json;

async function play(player, moves) {
  for (const [type, x, y, mark] of moves) await player.ok({ type, x, y, mark });
}

async function clickToTheEnd(player) {
  while (!player.over)
    await player.ok({ type: "click", ...cellsShowing(player.state.board, ".")[0] });
}

async function practiceAt(match, query = "") {
  const [stored, replay, analysis] = await Promise.all(
    ["", "/replay", `/review${query}`].map((part) => fetchMatch(match, part)),
  );
  assert.ok(isMistake(analysis));
  return practiceOptions(stored, gridAfter(replay, analysis.step), analysis);
}

test("after a retry, a new board or level has the options that the first had", async () => {
  const player = await connectPlayer(server, "Mina");
  for (const options of [
    { level: "beginner", no_guess: true },
    { level: "intermediate", flags_win: true },
    { mode: "coop", width: 9, height: 7, mines: 12, lives: 2, no_guess: true },
  ]) {
    await startGame(player, options);
    const first = player.room.options;
    await clickToTheEnd(player);
    await startGame(player, viaLink(onBoard(first, player.over.summary)));
    assert.deepEqual(player.state.start, [0, 0]);
    const retried = player.room.options;
    assert.match(describe(retried), /Given board/);
    await startGame(player, afterGiven(retried));
    assert.deepEqual(player.room.options, first);
    await startGame(player, atLevel(retried, "expert"));
    const { width, height, mines, ...rules } = first;
    assert.deepEqual(player.room.options, { ...rules, level: "expert" });
  }
});

test("a given race or duel is announced, and the boards after it are rated again", async () => {
  const player = await connectPlayer(server, "Mina");
  await player.create("minesweeper", {});
  const configure = async (options) => {
    await player.ok({ type: "configure", options: optionsToSend(options) });
    return player.room.options;
  };
  for (const [mode, no_guess] of [["race"], ["race", false], ["duel"]]) {
    const first = await configure({ mode, no_guess, level: "expert" });
    const given = await configure(onBoard(first, { ...SMALL, start: [0, 0] }));
    assert.match(describe(given), /^(Race|Duel) · Given board · 5×5\/2$/);
    assert.deepEqual(await configure(atLevel(given, "expert")), first);
  }
  const linked = await configure({ mode: "race", ...SMALL });
  assert.equal((await configure(atLevel(linked, "expert"))).no_guess, true);
});

test("a link's start reaches a friend, and one that is no safe cell is left out", async () => {
  const query = new URLSearchParams(optionsToUrl({ mode: "coop", ...SMALL }));
  const withStart = (start) => optionsFromUrl(new URLSearchParams(`start=${start}&${query}`));
  const players = await seatPlayers(server, ["Mina", "Joon"], "minesweeper", withStart("1-4"));
  await players[0].start();
  await players[1].until(() => players[1].state);
  assert.deepEqual(players[1].state.start, [1, 4]);
  for (const start of ["3-0", "5-0", "1", "a-b", ""])
    assert.deepEqual(withStart(start), { mode: "coop", ...SMALL });
});

test("a review is right at every step, through flags, a hint and a pause", async () => {
  const player = await connectPlayer(server, "Mina");
  await startGame(player, { ...SMALL, start: [0, 0] });
  const steps = [
    [["flag", 4, 0], /^A flag, before any cell/],
    [["flag", 4, 0], /^A mark was taken off/],
    [["click", 0, 0], /^This move was safe/],
    [["pause"], /^The game was paused\. 4 cells were provably safe/],
    [["pause"], /^The game was paused\. 4 cells/],
    [["resume"], /^The game was resumed\. 4 cells/],
    [["flag", 3, 0], /^A flag, on a proved mine/],
    [["flag", 4, 1], /^A wrong flag/],
    [["flag", 4, 1, "question"], /^A question mark/],
    [["hint"], /^A hint was asked for/],
    [["click", 0, 0], /^This click changed nothing/],
    [["click", 3, 2], /^The numbers proved that this was a mine/],
  ];
  await play(
    player,
    steps.map(([move]) => move),
  );
  const { match } = player.over;
  const replay = await fetchMatch(match, "/replay");
  for (const [step, [, words]] of steps.entries()) {
    const analysis = await fetchMatch(match, `/review?step=${step}`);
    assert.match(verdictText(analysis), words);
    const shownOpen = gridAfter(replay, step).cells.map((cell) => /\d/.test(cell));
    assert.deepEqual(
      shownOpen,
      analysis.risks.flat().map((risk) => risk === null),
    );
    assert.equal(shownOpen[0], step > 2);
    assert.equal(isMistake(analysis), step === steps.length - 1);
  }
});

test("a mistake is tried again from its position, which keeps only proved flags", async () => {
  const player = await connectPlayer(server, "Mina");
  await startGame(player, SMALL);
  // The first flag stops the flood, and leaves a covered cell among the zeros.
  await play(player, [
    ["flag", 0, 4],
    ["click", 0, 0],
    ["flag", 3, 0],
    ["flag", 4, 0],
    ["click", 3, 2],
  ]);
  await startGame(player, viaLink(await practiceAt(player.over.match)));
  const position = ["001F.", "002..", "001..", "00111", ".0000"];
  assert.deepEqual([player.state.board, player.state.status], [position, "playing"]);
  assert.equal(describe(player.room.options), "Practice · 5×5/2");
  await player.ok({ type: "look_ahead" });
  assert.deepEqual(Object.keys(outlook(player)).sort(), ["0,4", "3,1", "4,0", "4,1", "4,2"]);
  for (const [x, y] of ["04", "31", "40", "41", "42"]) await play(player, [["click", +x, +y]]);
  const { match, results, unranked, board } = player.over;
  const [{ won, practice, bbbv, bbbv_done, flags }] = results;
  assert.deepEqual([won, practice, bbbv, bbbv_done, flags], [true, true, 5, 5, 0]);
  assert.deepEqual([unranked, board], ["layout", undefined]);
  assert.deepEqual((await fetchMatch(match, "/replay")).state.board, position);
  await player.start();
  await player.ok({ type: "invite" });
  assert.deepEqual(player.state.board, position);
});

test("practice that is won, lost or given up counts in no total", async () => {
  const player = await connectPlayer(server, await signup(server, "Learner"));
  await startGame(player, optionsToSend({ ...SMALL, known: [[2, 2]] }));
  await player.start();
  await play(player, [["click", 3, 2]]);
  await player.start();
  for (const [x, y] of ["00", "31", "40", "41", "42"]) await play(player, [["click", +x, +y]]);
  assert.equal(player.state.status, "won");
  assert.deepEqual((await get(server, `/api/players/${player.player.id}`)).json.stats, []);
});

test("100×100 with 9,000 mines is played, linked and practised, across a kill -9", async () => {
  const layout = Array.from({ length: 9000 }, (_, i) => [i % 100, 10 + Math.floor(i / 100)]);
  // One of them moves, so that the opening does not clear the board.
  layout[150] = [0, 8];
  const player = await connectPlayer(server, "Mina");
  await startGame(player, optionsToSend({ width: 100, height: 100, layout }));
  await play(player, [["click", 50, 0]]);
  const position = player.state.board;
  await play(player, [["click", 50, 10]]);
  const options = await practiceAt(player.over.match);
  assert.ok(`${new URLSearchParams(optionsToUrl(options))}`.length < 3500);
  await startGame(player, viaLink(options));
  assert.deepEqual([player.state.start, player.state.mines], [[50, 9], 9000]);

  await server.kill();
  await server.start();
  const back = await comeBack(server, player);
  assert.deepEqual(back.state.board, position);
  await back.start();
  assert.deepEqual(back.state.board, position);
});
