// What a game adds to these pages, in its `account.js`: figures beside a score, and parts of a profile.
import { offeredGames } from "../games/registry.js";
import { loadStyles } from "../ui/styles.js";
import { loadBoards } from "./boards.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("../net/types.js").Options} Options */
/** @typedef {Record<string, any>} Figures A result, or a row of one. */

/**
 * @typedef {object} AccountParts
 * @property {URL} styles
 * @property {(figures: Figures, options: Options, seats: number) => boolean} hasFigures
 * @property {(figures: Figures) => HTMLElement} figureLine Of class `figure-line`: it stands under a
 *   name where a table is too narrow for the columns.
 * @property {() => {title: string, kind: string, cell: (figures: Figures) => any}[]} figureColumns
 * @property {(board: Board, best: Figures) => import("./profile/plot.js").Series[]} series What can
 *   be plotted of a board's records, besides their scores.
 * @property {(playerId: string, bests: any[], totals: any[]) => (HTMLElement | false)[]} sections
 *   For a profile, from the bests (each with its board, `on`) and totals of this game.
 */

/** @type {Map<string, AccountParts>} */
const parts = new Map();

/** @param {string} id */
async function loadPart(id) {
  /** @type {{default: AccountParts}} */
  const { default: part } = await import(`../games/${id}/account.js`);
  await loadStyles(part.styles, "account");
  parts.set(id, part);
}

/** The leaderboards, once all that their games add has loaded too. */
export async function loadBoardsAndParts() {
  const boards = await loadBoards();
  const games = offeredGames().filter(({ modules }) => modules?.includes("account"));
  await Promise.all(games.map(({ id }) => loadPart(id)));
  return boards;
}

/** By the id of their game. @type {ReadonlyMap<string, AccountParts>} */
export const gameParts = parts;

/** @typedef {{game: string, options?: Options, seats?: number}} Setting What was played. */

/** The parts of its game, if they have figures for this result. @param {Figures} figures @param {Setting} setting */
function measurer(figures, { game, options = {}, seats = 1 }) {
  const part = parts.get(game);
  return part?.hasFigures(figures, options, seats) ? part : undefined;
}

/** @param {Figures} figures @param {Setting} setting */
export const figureLine = (figures, setting) => measurer(figures, setting)?.figureLine(figures);

/**
 * Those of each game that has figures in some row.
 * @template {Figures} T
 * @param {T[]} rows
 * @param {(row: T) => Setting} settingOf
 * @returns {import("./parts.js").Column<T>[]}
 */
export function figureColumns(rows, settingOf) {
  const partOf = (/** @type {T} */ row) => measurer(row, settingOf(row));
  return [...new Set(rows.map(partOf))].flatMap((part) =>
    (part?.figureColumns() ?? []).map(({ title, kind, cell }) => ({
      title,
      kind: `${kind} figure`,
      cell: (/** @type {T} */ row) => partOf(row) === part && cell(row),
    })),
  );
}
