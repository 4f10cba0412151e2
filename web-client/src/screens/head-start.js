// What a room needs and can be asked for while its own code is still on the way.
import { loadGames, offeredGame, preloadGame } from "../games/registry.js";
import { dialEarly } from "../net/early-socket.js";
import { loadPlayer } from "../net/session.js";
import { lastGameIn } from "./last-room.js";
import { playerOrGuest } from "./nickname.js";

/** The game that `?play=` or `?quick=` names. @param {URLSearchParams} params */
export const gameOf = (params) =>
  (params.get("play") ?? params.get("quick") ?? "").trim().toLowerCase();

const ignore = () => {};

/** A link to no game makes no guest. @param {string} [game] */
async function makeGuestFor(game) {
  await Promise.all([loadGames(), loadPlayer()]);
  if (offeredGame(game)) await playerOrGuest();
}

/** The room asks for each of these again, and reports a failure. @param {URLSearchParams} params */
export function takeHeadStart(params) {
  const code = params.get("room");
  const game = code === null ? gameOf(params) : lastGameIn(code);
  dialEarly();
  if (code === null) makeGuestFor(game).catch(ignore);
  // An event's page has fetched its table's game.
  if (params.has("event")) return;
  // An invite link does not say its game, so one that is new to this browser gets a guess.
  if (game) preloadGame(game);
  else loadGames().then(([featured]) => preloadGame(featured.id), ignore);
}
