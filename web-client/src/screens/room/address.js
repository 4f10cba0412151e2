// What the address bar says of a room. Someone who plays alone keeps `?play=GAME&…`, a link that
// deals anyone a game like theirs, while the history entry holds the code for a reload.
import { loadGame } from "../../games/registry.js";
import { dailyRoom } from "../last-room.js";

/** @typedef {import("../../net/types.js").Room} Room */
/** @typedef {import("../../net/types.js").Message} Message */

const query = () => new URLSearchParams(location.search);

/** @param {string} code */
export const inviteUrl = (code) => new URL(`./?room=${code}`, location.href).href;

/** @returns {Promise<import("./link.js").Plan>} */
export async function readPlan() {
  const params = query();
  const code = params.get("room");
  if (code !== null) return { code: code.trim(), spectate: params.has("watch") || undefined };
  const game = (params.get("play") ?? params.get("quick") ?? "").trim().toLowerCase();
  const options = (await loadGame(game)).optionsFromUrl(params);
  /** @type {Message} */
  const opening = params.has("play")
    ? { type: "create", game, options, private: true }
    : { type: "quick_play", game, options };
  return {
    code: history.state?.code ?? (options.daily ? dailyRoom() : undefined),
    open: () => (query().has("room") ? null : { ...opening, ...history.state?.setup }),
  };
}

/**
 * @param {Room} room
 * @param {boolean} shared Whether others are, or are about to be, in it.
 */
export function showRoomInAddress({ code }, shared) {
  const params = query();
  const watching = params.has("watch") ? "&watch=1" : "";
  const href = shared || params.has("room") ? `?room=${code}${watching}` : location.search;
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
