// Events over HTTP, and scripted players who follow one as a page does.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { atEnd } from "./cleanup.js";
import { connectPlayer } from "./client.js";
import { diceMove } from "./dice.js";
import { get, post } from "./http.js";
import { cellsShowing, clearByDeduction } from "./minesweeper.js";
import { until } from "./wait.js";

function bodyOf(response, status) {
  assert.equal(response.status, status, response.text);
  return response.json;
}

/** `organiser` is anything with a `token`. */
export const createEvent = async (server, { token }, fields) =>
  bodyOf(await post(server, "/api/events", { title: "Game night", ...fields }, { token }), 201);

/** Posts `action`, such as `join` or `next`, which must succeed, and gives the event. */
export const actOnEvent = async (server, { token }, code, action, body = {}) =>
  bodyOf(await post(server, `/api/events/${code}/${action}`, body, { token }), 200);

export const readEvent = async (server, code) =>
  bodyOf(await get(server, `/api/events/${code}`), 200);

/** Gives the event once it is in that phase, and in that round if one is named. */
export const eventReaches = (server, code, phase, round) =>
  until(async () => {
    const event = await readEvent(server, code);
    return event.phase === phase && event.round === (round ?? event.round) && event;
  }, `event ${code} to be ${phase}`);

/** Seats choose differently, so that a table's results are not all equal. */
function clickCovered({ state, seat }) {
  const covered = cellsShowing(state.board, ".");
  return { type: "click", ...covered[(seat * 7) % covered.length] };
}

async function playMinesweeper(player) {
  const { mode, status, to_move: toMove, finished, frozen } = player.state;
  if (mode === "duel") return toMove === player.seat && clickCovered(player);
  if (status === "ready") return clickCovered(player);
  if (status !== "playing" || typeof finished?.[player.seat] === "number") return null;
  if (frozen?.[player.seat]) return null;
  const { match } = player.room;
  try {
    await clearByDeduction(player);
  } catch (error) {
    if (player.over || player.room.match !== match) return null;
    if (!/needs a guess/.test(error.message)) throw error;
    return clickCovered(player);
  }
}

/** Keeps the paddle out of the ball's way. Steps that come too early are refused, and come again. */
async function dropBall(player) {
  if (!player.state.served) return { type: "serve" };
  const { steps } = player.state;
  await sleep(100);
  return { type: "paddle", step: steps, path: Array(20).fill([1000, -1000]).flat() };
}

function placeInOwnRow({ state, seat }) {
  const free = cellsShowing(state.board, ".");
  return (
    state.to_move === seat && { type: "place", ...(free.find(({ y }) => y === seat) ?? free[0]) }
  );
}

/** Each game's next move towards a quick end, if there is one. A snake runs into the wall. */
const MOVES = {
  minesweeper: playMinesweeper,
  auction: ({ state: { to_move: toMove, chips, pot, turn }, seat }) =>
    toMove === seat && { type: chips > 0 && pot === 0 ? "pass" : "take", turn },
  snake: () => null,
  pingpong: dropBall,
  omok: placeInOwnRow,
  dice: (player) => diceMove(player, false),
};

export const quickMove = (player) => MOVES[player.room.game](player);

/**
 * Watches the event on `player`'s socket, enters each of their tables, and sends what `move(player)`
 * gives whenever something has changed there. It ends, and settles, when the socket closes.
 */
export async function followEvent(player, code, move = quickMove) {
  let table = null;
  player.on("message", (message) => {
    if (message.type === "event") table = message.you?.table;
  });
  const entered = new Set();
  const step = async () => {
    if (table && table.state !== "over" && !entered.has(table.room)) {
      entered.add(table.room);
      return player.join(table.room);
    }
    if (player.room?.phase !== "playing" || player.seat === null) return;
    const { match } = player.room;
    const next = await move(player);
    // A timer or another player may have made it too late.
    if (next) await player.request({ ...next, match });
  };
  try {
    await player.ok({ type: "watch_event", event: code });
    while (!player.closed) {
      const heard = player.messages.length;
      await step();
      if (player.messages.length === heard && !player.closed)
        await new Promise((resolve) => player.once("change", resolve));
    }
  } catch (error) {
    if (!player.closed) throw error;
  }
}

/**
 * New guests, by name or by number, who join the event and follow it until test `t` ends. If one of
 * them is refused a table, that fails the test.
 */
export async function joinCrowd(t, server, code, names, move = quickMove) {
  const numbered = () => Array.from({ length: names }, (_, i) => `Player ${i + 1}`);
  const players = [];
  for (const name of Array.isArray(names) ? names : numbered()) {
    const player = await connectPlayer(server, name);
    await actOnEvent(server, player, code, "join", { brief: true });
    players.push(player);
  }
  const outcomes = Promise.allSettled(players.map((player) => followEvent(player, code, move)));
  atEnd(t, async () => {
    await Promise.all(players.map((player) => player.drop()));
    for (const { status, reason } of await outcomes) if (status === "rejected") throw reason;
  });
  return players;
}
