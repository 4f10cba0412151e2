// What the address bar says of a room. Someone who plays alone keeps `?play=GAME&…`, a link that
// deals anyone a game like theirs, while the history entry holds the code for a reload.
import { loadGame } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { gameOf } from "../head-start.js";
import { readRoomCode } from "../room-code.js";

/** @typedef {import("../../net/types.js").Room} Room */
/** @typedef {import("../../net/types.js").Message} Message */

const query = () => new URLSearchParams(location.search);

export const addressNamesRoom = () => query().has("room");

/** The room of this player's unfinished daily, on whichever device it began. */
async function dailyRoom() {
  return (await api("GET", "daily")).attempt?.room;
}

/** @returns {Promise<import("./link.js").Plan>} */
export async function readPlan() {
  const params = query();
  const code = params.get("room");
  const event = params.get("event") ?? undefined;
  if (code !== null) return { code: readRoomCode(code), spectate: params.has("watch"), event };
  const game = gameOf(params);
  const options = (await loadGame(game)).optionsFromUrl(params);
  const find = options.daily ? dailyRoom : undefined;
  /** @type {Message} */
  const opening = params.has("play")
    ? { type: "create", game, options, private: true }
    : { type: "quick_play", game, options };
  return {
    code: (await find?.()) || history.state?.code,
    find,
    open: () => (addressNamesRoom() ? null : { ...opening, ...history.state?.setup }),
  };
}

/**
 * @param {Room} room
 * @param {boolean} shared Whether others are, or are about to be, in it.
 * @param {boolean} watching Kept in the address, so that a reload does not take a seat.
 */
export function showRoomInAddress({ code, table }, shared, watching) {
  const invite = `?room=${code}${watching ? "&watch=1" : ""}${table ? `&event=${table.event}` : ""}`;
  const href = shared || addressNamesRoom() ? invite : location.search;
  // Safari throws past a hundred of these in ten seconds, which quick restarts could reach.
  if (href === location.search && history.state?.code === code) return;
  history.replaceState({ ...history.state, code }, "", href);
}

/** @param {{game: string, options: import("../../net/types.js").Options}} setup */
export async function showSetupInAddress(setup) {
  const client = await loadGame(setup.game);
  if (!query().has("play")) return;
  const params = new URLSearchParams({ play: setup.game, ...client.optionsToUrl(setup.options) });
  history.replaceState({ ...history.state, setup }, "", `?${params}`);
}
