// What a room needs and can be asked for while its own code is still on the way.
import { findGame, GAMES, preloadGame } from "../games/registry.js";
import { dialEarly } from "../net/early-socket.js";
import { lastGameIn } from "./last-room.js";
import { playerOrGuest } from "./nickname.js";

/** The game that `?play=` or `?quick=` names. @param {URLSearchParams} params */
export const gameOf = (params) =>
  (params.get("play") ?? params.get("quick") ?? "").trim().toLowerCase();

/** The room asks for each of these again, and reports a failure. @param {URLSearchParams} params */
export function takeHeadStart(params) {
  const code = params.get("room");
  // An invite link does not say its game, so one that is new to this browser gets a guess.
  const game = code === null ? gameOf(params) : (lastGameIn(code) ?? GAMES[0].id);
  if (!findGame(game)) return;
  dialEarly();
  if (code === null) playerOrGuest().catch(() => {});
  // An event's page has fetched its table's game.
  if (!params.has("event")) preloadGame(game);
}
