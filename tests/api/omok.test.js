import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { actOnEvent, createEvent } from "../support/events.js";
import { ROOT, startServer } from "../support/server.js";

const SIZE = 15;
const EMPTY_ROW = ".".repeat(SIZE);
const FAR_APART = [0, 2, 4, 6, 8].map((x) => [x, 9]);

let server, slow, againstBot;
before(async () => {
  server = await startServer(null);
  // A turn's second and a bot's pause pass while other tests run.
  [slow] = await startOmok({ turn_seconds: 1 });
  [againstBot] = await seatPlayers(server, ["Ara"], "omok");
  await againstBot.ok({ type: "add_bot", level: "hard" });
  await againstBot.start();
  await place(againstBot, [7, 7]);
});
after(() => server.stop());

async function startOmok(options) {
  const players = await seatPlayers(server, ["Ara", "Bo"], "omok", options);
  await players[0].start();
  await players[1].until(() => players[1].state);
  return players;
}

const place = (player, [x, y]) => player.ok({ type: "place", x, y });

/** Plays Black's points and White's in turn, until Black's run out. Gives Black's state. */
async function play(players, black, white = FAR_APART) {
  for (const [turn, point] of black.entries()) {
    if (turn > 0) await place(players[1], white[turn - 1]);
    await place(players[0], point);
  }
  return players[0].state;
}

const ranks = async (player) => (await player.waitFor("over")).results.map(({ rank }) => rank);
const run = ([x, y], [dx, dy], order) => order.map((step) => [x + step * dx, y + step * dy]);

test("the rules, bot and all, take under 100 lines of 100 columns", () => {
  const lines = readFileSync(`${ROOT}/games/omok/rules.lua`, "utf8").trimEnd().split("\n");
  assert.ok(lines.length < 100, `${lines.length} lines`);
  assert.deepEqual(
    lines.filter((line) => line.length > 100),
    [],
  );
});

test("seat 0 begins, and a refused stone changes nothing", async () => {
  const [black, white] = await startOmok();
  assert.deepEqual([black.state.to_move, black.state.board], [0, Array(SIZE).fill(EMPTY_ROW)]);
  await white.refused({ type: "place", x: 7, y: 7 }, "not_your_turn");
  await place(black, [3, 1]);
  await black.refused({ type: "place", x: 4, y: 1 }, "not_your_turn");
  await white.refused({ type: "place", x: 3, y: 1 }, "occupied");
  await white.refused({ type: "place", x: 15, y: 0 });
  await white.refused({ type: "place", x: 0, y: -1 });
  await place(white, [14, 1]);
  const { board, to_move, last, turn_left_ms } = await white.sync();
  assert.deepEqual(board, Array(SIZE).fill(EMPTY_ROW).with(1, "...0..........1"));
  assert.deepEqual([to_move, last, turn_left_ms ?? null], [0, [14, 1], null]);
});

test("five or more win in each direction, up to the edge, wherever the last stone falls", async () => {
  for (const [start, direction, order] of [
    [
      [10, 14],
      [1, 0],
      [0, 1, 2, 3, 4],
    ],
    [
      [0, 0],
      [0, 1],
      [4, 3, 2, 1, 0],
    ],
    [
      [10, 10],
      [1, 1],
      [0, 1, 3, 4, 2],
    ],
    [
      [0, 4],
      [1, -1],
      [0, 2, 3, 4, 1],
    ],
    [
      [2, 2],
      [1, 0],
      [0, 1, 2, 4, 5, 3],
    ],
  ]) {
    const players = await startOmok();
    await play(players, run(start, direction, order));
    assert.deepEqual(await ranks(players[1]), [1, 2]);
    const { line, ending, to_move } = await players[1].sync();
    assert.deepEqual(line, run(start, direction, [0, order.length - 1]));
    assert.deepEqual([ending, to_move], ["five", null]);
  }
});

test("a line does not go round an edge", async () => {
  for (const nextRow of [3, 4]) {
    const stones = [...run([12, 3], [1, 0], [0, 1, 2]), ...run([0, nextRow], [1, 0], [1, 0])];
    assert.equal((await play(await startOmok(), stones)).to_move, 1);
  }
});

test("a full board is a draw", async () => {
  const players = await startOmok();
  const stones = [[], []];
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) stones[((x >> 1) + y) % 2].push([x, y]);
  }
  await play(players, ...stones);
  assert.deepEqual(await ranks(players[0]), [1, 1]);
  assert.equal((await players[0].sync()).ending, "full");
});

test("a player may resign out of turn, and loses when the timer runs out", async () => {
  const [black, white] = await startOmok();
  await white.ok({ type: "resign" });
  assert.deepEqual(await ranks(black), [1, 2]);
  assert.equal((await black.sync()).ending, "resigned");

  assert.deepEqual(await ranks(slow), [2, 1]);
  assert.equal((await slow.sync()).ending, "time");
});

test("Black changes seats after each finished match, and through a crash", async (t) => {
  const own = await startServer(t);
  let [ara, bo] = await seatPlayers(own, ["Ara", "Bo"], "omok");
  const opening = async () => {
    await ara.start();
    const { black, to_move } = await ara.sync();
    return [ara.seat, black, to_move];
  };
  assert.deepEqual(await opening(), [0, 0, 0]);
  assert.deepEqual(await opening(), [0, 0, 0], "an abandoned match does not count");
  await bo.ok({ type: "resign" });
  await ara.ok({ type: "configure", game: "dice" });
  assert.equal((await opening())[2], 0, "each game has its own count");
  await ara.ok({ type: "configure", game: "omok" });
  assert.deepEqual(await opening(), [0, 1, 1]);
  await place(bo, [0, 0]);
  await own.kill();
  await own.start();
  [ara, bo] = [await comeBack(own, ara), await comeBack(own, bo)];
  assert.deepEqual([ara.state.black, ara.state.to_move, ara.state.board[0][0]], [1, 0, "1"]);
  assert.deepEqual(await opening(), [0, 1, 1]);
  await bo.ok({ type: "resign" });
  assert.deepEqual(await opening(), [0, 0, 0]);
});

test("whoever leaves loses at once", async () => {
  const [black, white] = await startOmok();
  await black.ok({ type: "leave" });
  assert.deepEqual(await ranks(white), [2, 1]);
  const { ending, to_move } = await white.sync();
  assert.deepEqual([ending, to_move], ["left", null]);
});

test("quick play has a timer, unless it names one or would be unrated with it", async () => {
  const seek = async (game, options) => {
    const player = await connectPlayer(server, "Ara");
    await player.ok({ type: "quick_play", game, options });
    return player.room;
  };
  const [plain, timed] = [await seek("omok"), await seek("omok", { turn_seconds: 30 })];
  assert.deepEqual([plain.options, plain.code], [{ turn_seconds: 30 }, timed.code]);
  assert.equal((await seek("omok", { turn_seconds: 0 })).options.turn_seconds, 0);
  assert.equal((await seek("dice", { dice: 2 })).options.turn_seconds, 45);
  assert.equal((await seek("auction")).options.turn_seconds, 0);
});

test("an event's table has a timer", async () => {
  const players = [await connectPlayer(server, "Ara"), await connectPlayer(server, "Bo")];
  const rounds = [{ game: "omok", options: {} }];
  const { code } = await createEvent(server, players[0], { title: "Cup", rounds });
  for (const player of players) await actOnEvent(server, player, code, "join");
  const { tables } = await actOnEvent(server, players[0], code, "next");
  for (const player of players) await player.join(tables[0].room);
  const { turn_left_ms } = await players[0].until(() => players[0].state);
  assert.ok(turn_left_ms > 0 && turn_left_ms <= 30_000, `${turn_left_ms} ms`);
});

test("a bot answers beside the first stone", async () => {
  const { last } = await againstBot.until(() => againstBot.all("diff").find(({ by }) => by === 1));
  assert.ok(
    last.every((place) => Math.abs(place - 7) <= 3),
    String(last),
  );
});
