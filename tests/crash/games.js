// How each game is played under load, and what of a player's view must outlive a kill.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { RECORD_OPTIONS } from "../support/api.js";
import { withoutClocks } from "../support/client.js";
import { diceMove } from "../support/dice.js";
import { cellsShowing, clearByDeduction } from "../support/minesweeper.js";

const atLeast = (stored, shown, what) =>
  assert.ok(stored >= shown, `${what} was shown as ${shown}, and is back at ${stored}`);

/** Nobody here takes a flag away, so only a covered cell may have changed. */
function assertBoardKept(views, stored) {
  const shown = views.at(-1);
  const cells = stored.board.join("").replaceAll("W", "F");
  for (const [index, cell] of [...shown.board.join("").replaceAll("W", "F")].entries()) {
    if (cell !== ".") assert.equal(cells[index], cell, `cell ${index} is not as it was shown`);
  }
  for (const field of ["cleared", "progress", "scores"]) {
    for (const [seat, count] of (shown[field] ?? []).entries()) {
      atLeast(stored[field][seat], count, `${field} of seat ${seat}`);
    }
  }
}

const minesweeper = (options, play) => ({
  game: "minesweeper",
  options,
  play,
  assertKept: assertBoardKept,
});

const LATTICE = [...Array(64)].map((_, i) => [(i % 8) * 2, Math.floor(i / 8) * 2]);

function playKnownBoard(player, random) {
  if (player.state.status === "countdown") return null;
  const cell = random.pick(cellsShowing(player.state.board, "."));
  const isMine = cell?.x % 2 === 0 && cell.y % 2 === 0;
  return cell && { ...cell, ...(isMine ? { type: "flag", mark: "flag" } : { type: "click" }) };
}

const clickAnywhere = ({ state }, random) => ({
  type: "click",
  ...random.pick(cellsShowing(state.board, ".")),
});

async function playForRecord(player, random) {
  if (player.state.status === "ready") return { type: "click", x: 4, y: 4 };
  try {
    await clearByDeduction(player);
  } catch (error) {
    if (!/needs a guess/.test(error.message)) throw error;
    return clickAnywhere(player, random);
  }
}

const auction = {
  game: "auction",
  play: ({ state, seat }, random) =>
    state.to_move === seat && {
      type: state.chips > 0 && random.below(4) ? "pass" : "take",
      turn: state.turn,
    },
  assertKept(views, stored) {
    const shown = views.at(-1);
    atLeast(stored.turn, shown.turn, "the turn");
    if (stored.turn === shown.turn) assert.deepEqual(withoutClocks(stored), withoutClocks(shown));
    for (const [seat, items] of shown.items.entries()) {
      for (const item of items) assert.ok(stored.items[seat].includes(item), `${item} is gone`);
    }
  },
};

const butForMovement = ({ food, snakes }) =>
  JSON.stringify([food, snakes.map(({ dir, alive, score }) => [dir, alive, score])]);

const snake = {
  game: "snake",
  connectOptions: FOLLOWS_SNAKE,
  async play(player) {
    const { tick } = player.state;
    await player.until(() => player.state.tick !== tick || player.over);
    const [x, y] = player.state.snakes[player.seat].body[0];
    const [foodX, foodY] = player.state.food[0] ?? [0, 0];
    const upOrDown = foodY < y ? "up" : "down";
    return { type: "steer", dir: foodX === x ? upOrDown : foodX < x ? "left" : "right" };
  },
  assertKept(views, stored) {
    if (stored.tick > views.at(-1).tick) return;
    assert.equal(butForMovement(stored), butForMovement(views.at(-1)));
    const then = views.findLast(({ tick }) => tick === stored.tick);
    assert.deepEqual(withoutClocks(stored), withoutClocks(then));
  },
};

const pingpong = {
  game: "pingpong",
  /** Offers steps faster than the clock allows; what is early is refused, and offered again. */
  async play(player) {
    await sleep(30);
    const { served, steps, ball, velocity } = player.state;
    if (!served) return { type: "serve" };
    const x = Math.max(-1000, Math.min(1000, Math.round((ball.x / 6) * 1000)));
    const y = velocity.y < 0 && ball.y < 1 && steps < 200 ? 300 : -300;
    return { type: "paddle", step: steps, path: Array(6).fill([x, y]).flat() };
  },
  assertKept(views, stored) {
    const shown = views.at(-1);
    atLeast(stored.hits, shown.hits, "the count of hits");
    atLeast(stored.steps, shown.steps, "the step");
    if (stored.steps === shown.steps) assert.deepEqual(stored.ball, shown.ball);
  },
};

const omok = {
  game: "omok",
  /** Each seat fills a row of its own, so that matches end. */
  play: ({ state, seat }, random) =>
    state.to_move === seat && {
      type: "place",
      ...random.pick(
        cellsShowing(state.board, ".")
          .slice(0, 90)
          .filter(({ y }) => y % 2 === seat),
      ),
    },
  assertKept: assertBoardKept,
};

const dice = {
  game: "dice",
  play: (player, random) => diceMove(player, random.below(3) > 0),
  assertKept(views, stored) {
    const shown = views.at(-1);
    atLeast(stored.turn, shown.turn, "the turn");
    if (stored.round !== shown.round) return;
    assert.deepEqual(stored.hand, shown.hand, "the dice were rolled again");
    assert.deepEqual(stored.bids.slice(0, shown.bids.length), shown.bids);
    if (shown.reveal) assert.deepEqual(stored.reveal, shown.reveal);
  },
};

const known = { width: 16, height: 16, layout: LATTICE };

/**
 * `play` gives a player's next move, if there is one. `assertKept` takes every state that a player
 * was shown since joining, and the one that the server has after the kill.
 */
export const TABLES = {
  solo: { people: 1, ...minesweeper(RECORD_OPTIONS, playForRecord) },
  coop: { people: 3, ...minesweeper({ mode: "coop", ...known }, playKnownBoard) },
  race: { people: 2, ...minesweeper({ mode: "race", ...known }, playKnownBoard) },
  duel: {
    people: 2,
    ...minesweeper(
      { mode: "duel" },
      (player, random) => player.state.to_move === player.seat && clickAnywhere(player, random),
    ),
  },
  auction: { people: 3, ...auction },
  "auction with bots": { people: 1, bots: 2, ...auction },
  snake: { people: 1, ...snake },
  arena: { people: 2, bots: 1, options: { width: 12, height: 12, tick_ms: 50 }, ...snake },
  pingpong: { people: 1, ...pingpong },
  omok: { people: 2, ...omok },
  dice: { people: 3, options: { dice: 2 }, ...dice },
};
