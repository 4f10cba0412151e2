import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { atNoon } from "../support/calendar.js";
import { connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import {
  cellsShowing,
  clearByDeduction,
  countCells,
  playRecorded,
  startGame,
} from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

let server;
before(async () => {
  server = await startServer(null, {}, atNoon(null));
});
after(() => server.stop());

async function solo(options) {
  const player = await connectPlayer(server, "Mina");
  await startGame(player, options);
  return player;
}

const pair = (options) => seatPlayers(server, ["Mina", "Joon"], "minesweeper", options);

async function spectate(code) {
  const watcher = await connectPlayer(server, "Watcher");
  await watcher.join(code, { spectate: true });
  return watcher;
}

async function assertDiffsAddUp(player) {
  await player.ok({ type: "ping" });
  const folded = withoutClocks(player.state);
  assert.deepEqual(withoutClocks(await player.sync()), folded);
}

async function fetchJson(path) {
  const response = await fetch(new URL(path, server.url));
  return { status: response.status, ...(await response.json()) };
}

test("the cases of the rules", async () => {
  const { cases } = JSON.parse(
    readFileSync(new URL("../cases/minesweeper-rules.json", import.meta.url)),
  );
  const player = await connectPlayer(server, "Mina");
  for (const game of cases) {
    const { result, left } = await playRecorded(player, game);
    const actual = {
      state: result ? ["lost", "won"][Number(result.won)] : "playing",
      open_cells: countCells(player.state.board, /\d/g),
      flags: countCells(player.state.board, /F/g),
    };
    assert.deepEqual(actual, { ...actual, ...game.expect }, game.about);
    assert.deepEqual(left, []);
    await assertDiffsAddUp(player);
  }
});

test("a board that is too dense is refused with its limit", async () => {
  const player = await connectPlayer(server, "Mina");
  for (const [side, mines, limit] of [
    [5, 21, 8],
    [3, 3, 0],
  ]) {
    const options = { width: side, height: side, mines };
    const error = await player.refused({ type: "create", game: "minesweeper", options });
    assert.deepEqual([error.code, error.field, error.limit], ["too_many_mines", "mines", limit]);
  }
});

test("a move off the board names its field and changes nothing", async () => {
  const player = await solo({});
  assert.equal((await player.refused({ type: "click", x: 0, y: 8 }, "out_of_range")).field, "y");
  assert.equal((await player.refused({ type: "flag", x: 0, y: 0, mark: "mine" })).field, "mark");
  assert.equal((await player.sync()).status, "ready");
});

test("a win on the first click is a win, and unranked", async () => {
  const player = await solo({ width: 1, height: 1, layout: [] });
  await player.ok({ type: "click", x: 0, y: 0 });
  const { won, time_ms, bbbv, clicks } = player.over.results[0];
  assert.deepEqual({ won, time_ms, bbbv, clicks }, { won: true, time_ms: 0, bbbv: 1, clicks: 1 });
  assert.ok(player.over.unranked);
});

test("a no-guess board is cleared by another solver, and ranked", async () => {
  const player = await solo({ level: "extreme", no_guess: true });
  await player.ok({ type: "click", x: 29, y: 0 });
  await clearByDeduction(player);
  assert.equal(player.over.board, "minesweeper-extreme-noguess");
  const { rows } = await fetchJson("api/leaderboards/minesweeper-extreme-noguess");
  assert.deepEqual(
    rows.map((row) => [row.player.id, row.score]),
    [[player.player.id, player.over.results[0].time_ms]],
  );
});

test("a no-guess board that cannot exist is refused, not faked", async () => {
  const player = await solo({ width: 8, height: 2, mines: 1, no_guess: true });
  await player.refused({ type: "click", x: 0, y: 0 }, "no_guess_failed");
  assert.deepEqual((await player.sync()).board, ["........", "........"]);
});

test("hints alone clear a no-guess board, which is then unranked", async () => {
  const player = await solo({ level: "intermediate", no_guess: true });
  await player.refused({ type: "hint" }, "not_started");
  await player.ok({ type: "click", x: 8, y: 8 });
  while (!player.over) {
    await player.ok({ type: "hint" });
    const { kind, x, y, proof } = player.state.hint;
    assert.equal(kind, "safe");
    for (const [i, j] of proof) assert.match(player.state.board[j][i], /\d/);
    await player.ok({ type: "click", x, y });
    assert.equal(player.state.hint, null);
  }
  assert.deepEqual([player.over.results[0].won, player.over.unranked], [true, "hint"]);
});

test("a game with a hint and a pause comes back whole after kill -9", async (t) => {
  const own = await startServer(t);
  const player = await connectPlayer(own, "Mina");
  await startGame(player, { level: "extreme", no_guess: true });
  await player.ok({ type: "click", x: 3, y: 3 });
  await player.ok({ type: "hint" });
  const shown = withoutClocks(player.state);
  await player.ok({ type: "pause" });
  await own.restart();
  const back = await connectPlayer(own, player);
  await back.join(player.room.code);
  assert.equal(countCells(back.state.board, /\d/g), 0);
  await back.ok({ type: "resume" });
  assert.deepEqual(withoutClocks(back.state), shown);
});

test("the review of a loss names the cell that was safe", async () => {
  const player = await connectPlayer(server, "Mina");
  const moves = [
    ["click", 1, 0],
    ["click", 0, 0],
  ];
  await playRecorded(player, { width: 4, height: 1, layout: [[0, 0]], moves });
  const { next, safe } = await fetchJson(`api/matches/${player.over.match}/review`);
  assert.deepEqual([next, safe], [{ x: 0, y: 0, risk: 500, verdict: "avoidable" }, [[3, 0]]]);
});

test("an invitation keeps the board, and flags keep their owners", async () => {
  const host = await solo({ level: "extreme" });
  await host.ok({ type: "click", x: 15, y: 12 });
  const { board } = host.state;
  await host.ok({ type: "pause" });
  await host.ok({ type: "invite" });
  const friend = await connectPlayer(server, "Joon");
  await friend.join(host.room.code);
  assert.deepEqual([friend.seat, friend.state.lives, friend.state.board], [1, 3, board]);
  const cell = cellsShowing(board, ".")[0];
  await friend.ok({ type: "flag", ...cell, mark: "flag" });
  await host.ok({ type: "flag", ...cell, mark: "flag" });
  assert.equal(host.state[`owners_${cell.y}`], "1");
  await assertDiffsAddUp(host);
  await assertDiffsAddUp(friend);
});

/** The game's part of every message, which a test can compare between two matches. */
function gameMessages(client) {
  return withoutClocks(client.messages).flatMap(({ type, state, room, ...fields }) => {
    if (type === "room") return [{ state, options: room.options, next: room.next }];
    return type === "diff" ? [fields] : [];
  });
}

test("no frame tells where a covered mine is", async () => {
  const record = async (mode, hidden) => {
    const players = await pair({ mode, width: 7, height: 1, layout: [[2, 0], hidden] });
    const clients = [...players, await spectate(players[0].room.code)];
    await players[0].start();
    await players[0].until(({ state }) => state.status !== "countdown");
    await players[0].ok({ type: "click", x: 0, y: 0 });
    await players[1].ok({ type: "flag", x: 4, y: 0 });
    for (const client of clients) {
      await client.sync();
      assert.doesNotMatch(client.frames.join(""), /layout|seed/);
    }
    assert.equal((await fetchJson(`api/matches/${players[0].room.match}`)).status, 404);
    return clients.map(gameMessages);
  };
  const comparisons = ["coop", "race"].map(async (mode) => {
    const [first, second] = await Promise.all([record(mode, [4, 0]), record(mode, [6, 0])]);
    assert.deepEqual(first, second);
  });
  await Promise.all(comparisons);
});

test("a race has one board, hidden from rivals and spectators until it ends", async () => {
  const racers = await pair({ mode: "race", level: "intermediate" });
  const [winner, second] = racers;
  const watcher = await spectate(winner.room.code);
  await winner.start();
  assert.ok(winner.state.starts_in_ms > 0);
  for (const racer of racers) await racer.until(({ state }) => state?.status === "playing");
  const opening = second.state.board;
  assert.deepEqual(winner.state.board, opening);

  await clearByDeduction(winner);
  for (const client of [winner, second, watcher]) await assertDiffsAddUp(client);
  assert.deepEqual([second.state.board, second.state.progress[0]], [opening, 216]);
  assert.equal(countCells(watcher.state.board, /\./g), 256);

  await clearByDeduction(second);
  assert.deepEqual(
    second.over.results.map(({ seat, rank, won }) => [seat, rank, won]),
    [
      [0, 1, true],
      [1, 2, false],
    ],
  );
  await assertDiffsAddUp(watcher);
  assert.deepEqual(watcher.state.boards, [second.state.board, second.state.board]);
});

test("a duel ends at 26 mines", async () => {
  const players = await pair({ mode: "duel" });
  await players[0].start();
  for (let mover = players[0]; !mover.over; ) {
    const { board, to_move } = mover.state;
    mover = players[to_move];
    await mover.ok({ type: "click", ...cellsShowing(board, ".")[0] });
  }
  for (const player of players) await assertDiffsAddUp(player);
  const [{ over, state }] = players;
  assert.equal(over.results.find(({ won }) => won).score, 26);
  assert.equal(countCells(state.board, /M/g), state.scores[0] + state.scores[1]);
  assert.equal(countCells(state.board, /[M*]/g), 51);
});

test("a bot takes its turns in a duel", async () => {
  const [player] = await seatPlayers(server, ["Mina"], "minesweeper", { mode: "duel" });
  await player.ok({ type: "add_bot", level: "hard" });
  await player.start();
  while (player.state.to_move === 0) {
    await player.ok({ type: "click", ...cellsShowing(player.state.board, ".")[0] });
  }
  assert.ok((await player.waitFor("diff", ({ by }) => by === 1)).cells.length > 0);
});

test("the daily is one board for everyone, and a loss shows no other mine", async () => {
  const [winner, loser] = [await solo({ daily: true }), await solo({ daily: true })];
  assert.deepEqual(loser.state.board, winner.state.board);
  await clearByDeduction(winner);
  assert.equal(winner.over.results[0].won, true);

  await loser.refused({ type: "invite" });
  await loser.ok({ type: "click", ...cellsShowing(winner.state.board, "*")[0] });
  await loser.sync();
  assert.equal(countCells(loser.state.board, /[X*]/g), 1);
  assert.doesNotMatch([...loser.frames, ...winner.frames].join(""), /layout/);
});
