import assert from "node:assert/strict";
import { OwnFlight } from "../../web-client/src/games/pingpong/flight.js";
import { steadyHand } from "../pingpong/script.js";
import { connectPlayer } from "../support/client.js";
import { until } from "../support/wait.js";

/** A board that the click at (2, 2) clears, and that takes flags until then. */
export const SMALL_COOP = { mode: "coop", width: 3, height: 3, layout: [[0, 0]] };

/** One player on each of `nodes`, in a started match that the first node owns. */
export async function playAcross(nodes, game, options, people = nodes.map((_, i) => `P${i}`)) {
  const players = [];
  for (const [i, node] of nodes.entries()) players.push(await connectPlayer(node, people[i]));
  const code = await players[0].create(game, options);
  for (const player of players.slice(1)) await player.join(code);
  await players[0].start();
  await Promise.all(players.map((player) => player.until(({ state }) => state)));
  return players;
}

export const flag = (x, y) => ({ type: "flag", mark: "flag", x, y });

/** Sends a move that is safe to repeat until it is confirmed, as a page does after a failure. */
export function insist(player, move) {
  return until(async () => {
    const answer = await player.request(move);
    assert.ok([undefined, "room_moved", "storage_failing"].includes(answer.code), answer.message);
    return answer.type === "ok";
  }, "a move to be confirmed");
}

/** Plays a served ball in real time, and lets it drop after `hits`. */
export async function keepBallUp(player, hits) {
  const answers = [];
  const send = (move) => answers.push(player.ok(move));
  const startsAt = performance.now() + player.state.starts_in_ms;
  const flight = new OwnFlight(player.state, startsAt, () => {}, send);
  const hand = (rally) => (rally.hits < hits ? steadyHand(rally) : { x: 6, y: -4.5 });
  await until(() => {
    while (!flight.rally.end && flight.stepsDue(performance.now()) > 0) {
      flight.advance(flight.dueAt + 10.5, hand(flight.rally));
    }
    return flight.rally.end;
  });
  await Promise.all(answers);
}
