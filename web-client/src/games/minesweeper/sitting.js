// This sitting's solo games, board by board, counted from the room's messages. No DOM.
import { getPref, setPref } from "../../ui/prefs.js";

/**
 * @typedef {import("../types.js").Message} Message
 * @typedef {{games: number, wins: number, times: number[]}} Tally `times` are of the last wins.
 * @typedef {object} Saved
 * @property {string} player
 * @property {number} at When a game last began or ended.
 * @property {Record<string, Tally>} boards A game counts from its first opened cell.
 * @property {[match: string, board: string][]} unfinished The last few, which may yet be won.
 */

export const MEANS = [5, 12];
export const BREAK_MS = 3_600_000;
const PREF = "mines.sitting";
const MOST_BOARDS = 30;
const MOST_UNFINISHED = 20;

/** A given board is known beforehand, so its times stay apart. @param {any} options @param {any} state */
const boardOf = ({ daily, no_guess, flags_win }, { width, height, mines, fixed }) =>
  [width, height, mines, ...[fixed, daily, no_guess, flags_win].map((on) => (on ? 1 : 0))].join();

/** @param {number[]} times @param {number} count */
const meanOfLast = (times, count) =>
  times.length < count ? null : Math.round(times.slice(-count).reduce((a, b) => a + b) / count);

export class Sitting {
  /** The match on screen, if this player has it alone. @type {{id: string, board: string, player: string} | null} */
  #match = null;
  #now;

  constructor(now = Date.now) {
    this.#now = now;
  }

  /** @param {Message} message @param {string} player @returns {boolean} whether the figures may have changed */
  receive(message, player) {
    const { type, room, seat, state } = message;
    if (type === "room") {
      const solo = state?.mode === "solo" && seat !== null && !state.practice;
      this.#match = solo ? { id: room.match, board: boardOf(room.options, state), player } : null;
    }
    const { mode, status } = (type === "room" ? state : type === "diff" && message) || {};
    const over = type === "over" ? message : type === "room" && message.over;
    if (mode && mode !== "solo") this.#share();
    else if (over) this.#end(over.results[0]);
    else if (status && status !== "ready") this.#begin();
    else return type === "room";
    return true;
  }

  /** Of the board on screen, without the game in play; null for a first-timer, in company and in practice. */
  figures() {
    if (!this.#match) return null;
    const { id, board, player } = this.#match;
    const saved = this.#read(player);
    const { games, wins, times } = saved.boards[board] ?? { games: 0, wins: 0, times: [] };
    const inPlay = Number(saved.unfinished.some(([match]) => match === id));
    const all = Object.values(saved.boards).reduce((sum, tally) => sum + tally.games, 0);
    if (all === inPlay && !saved.returning) return null;
    return { games: games - inPlay, wins, means: MEANS.map((count) => meanOfLast(times, count)) };
  }

  #begin() {
    this.#change((saved, { id, board }, noted) => {
      if (noted) return;
      const { [board]: tally = { games: 0, wins: 0, times: [] }, ...others } = saved.boards;
      const kept = Object.entries(others).slice(1 - MOST_BOARDS);
      saved.boards = Object.fromEntries([...kept, [board, { ...tally, games: tally.games + 1 }]]);
      saved.unfinished = [...saved.unfinished.slice(1 - MOST_UNFINISHED), [id, board]];
    });
  }

  /** @param {import("../types.js").Result} result */
  #end({ won, time_ms: timeMs }) {
    this.#settle((tally) => {
      if (!won) return;
      tally.wins++;
      tally.times = [...tally.times, timeMs].slice(-Math.max(...MEANS));
    });
  }

  /** A friend has joined, so it is no solo game after all. */
  #share() {
    this.#settle((tally) => tally.games--);
    this.#match = null;
  }

  /** Once for each match, however often a reload shows its end. @param {(tally: Tally) => void} count */
  #settle(count) {
    this.#change((saved, { id, board }, noted) => {
      if (noted && saved.boards[board]) count(saved.boards[board]);
      saved.unfinished = saved.unfinished.filter(([match]) => match !== id);
    });
  }

  /**
   * Reads afresh each time, since other tabs count into the same sitting.
   * @param {(saved: Saved, match: {id: string, board: string}, noted: boolean) => void} change
   */
  #change(change) {
    const match = this.#match;
    if (!match) return;
    const saved = this.#read(match.player);
    const noted = saved.unfinished.some(([id]) => id === match.id);
    change(saved, match, noted);
    setPref(PREF, { ...saved, at: this.#now() });
  }

  /** A game that is in play across a break belongs to the new sitting. @param {string} player @returns {Saved & {returning?: boolean}} */
  #read(player) {
    const saved = getPref(PREF, /** @type {Saved} */ ({}));
    const fresh = { player, at: 0, boards: {}, unfinished: [] };
    if (saved.player !== player) return fresh;
    if (this.#now() - saved.at <= BREAK_MS) return saved;
    const unfinished = saved.unfinished.filter(([id]) => id === this.#match?.id);
    const boards = unfinished.map(([, board]) => [board, { games: 1, wins: 0, times: [] }]);
    return { ...fresh, returning: true, unfinished, boards: Object.fromEntries(boards) };
  }
}
