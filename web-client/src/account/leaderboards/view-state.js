// Which rows are shown. It lives in the address, under the names that the API uses.
import { query } from "../format.js";
import { nameList } from "./friends.js";
import { hasPast } from "./periods.js";

/**
 * Each is empty where it has its default.
 * @typedef {Record<"board" | "period" | "date" | "around" | "players" | "cursor", string>} ViewState
 */

/** @param {URLSearchParams} params @returns {ViewState} */
export function readState(params) {
  /** @param {string} key */
  const get = (key) => params.get(key)?.trim() ?? "";
  return {
    board: get("board").toLowerCase(),
    period: get("period").toLowerCase(),
    date: get("date"),
    around: get("around"),
    players: get("players"),
    cursor: get("cursor"),
  };
}

/**
 * The path under `api/` of those rows. A list of friends also holds whoever asks.
 * @param {ViewState} state
 * @param {import("../types.js").Board} board
 * @param {string} [ownId]
 */
export function rowsPath({ period, date, around, players, cursor }, board, ownId) {
  const when = board.kind === "daily" ? { date } : { period, date: hasPast(period) ? date : "" };
  const names = players && [...nameList(players), ...(ownId ? [ownId] : [])].join(",");
  return `leaderboards/${board.id}${query({ ...when, around, players: names, cursor })}`;
}
