// Kept rooms, for the tests of a single server, a cluster and the page.
import assert from "node:assert/strict";
import { sql } from "../store/past.js";
import { connectPlayer } from "./client.js";
import { get, post, signup } from "./http.js";
import { until } from "./wait.js";

/** A duel that the click at (0, 0) wins. */
export const SHORT_DUEL = { mode: "duel", width: 3, height: 3, layout: [[0, 0]] };

export const connectAccount = async (server, name) =>
  connectPlayer(server, await signup(server, name));

export const keepRoom = (owner, fields) =>
  owner.create("minesweeper", SHORT_DUEL, { keep: true, ...fields });

export async function enter(server, who, code, fields) {
  const player = await connectPlayer(server, who);
  await player.join(code, fields);
  return player;
}

export async function roomsOf(server, { token }) {
  const { status, json } = await get(server, "/api/me/rooms", { token });
  assert.equal(status, 200);
  return json.rooms;
}

export const closeFromList = (server, { token }, code) =>
  post(server, `/api/me/rooms/${code}/close`, {}, { token });

export const untilAtRest = (server, code) =>
  until(
    () =>
      sql(server, `SELECT resting AND state ->> 'rested' FROM rooms WHERE code = '${code}'`) ===
      "1",
    `${code} to rest`,
  );

/** The first of two beats the other, for 2 points. */
export async function playDuel(winner, loser, host = winner) {
  await host.start();
  await loser.sync();
  if (loser.state.to_move === loser.seat) await loser.ok({ type: "click", x: 1, y: 1 });
  await winner.ok({ type: "click", x: 0, y: 0 });
  await winner.until(() => winner.over);
}

/** Points by name, of those who are there and those who are not. */
export async function scoreSeenBy(player) {
  await player.sync();
  const { players, absent = [] } = player.room;
  return Object.fromEntries([...players, ...absent].map(({ name, points }) => [name, points]));
}

/** The titles of others' rooms in someone's list. */
export const visitedBy = async (server, { token }) =>
  (await get(server, "/api/me/rooms", { token })).json.visited.map(({ title }) => title);
