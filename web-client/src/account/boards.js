// The server's leaderboards, and what they are called.
import { cardText, findGame, gameName, meetGames } from "../games/registry.js";
import { api } from "../net/api.js";
import { addStrings, t } from "../ui/i18n.js";

/** @typedef {import("./types.js").Board} Board */

addStrings({
  "board.kind.records": ["Solo", "혼자 하기"],
  "board.kind.ratings": ["Rating", "레이팅"],
});

/** @type {Board[] | undefined} */
let known;

/** @returns {Promise<Board[]>} */
export async function loadBoards() {
  const [{ boards }] = await Promise.all([
    known ? { boards: known } : api("GET", "leaderboards"),
    meetGames(),
  ]);
  known = boards;
  return boards;
}

/** @param {Board[]} boards @param {string | null} id */
export const findBoard = (boards, id) => boards.find((board) => board.id === id);

/** @param {Board} board */
const wordsOf = ({ id, game }) => id.slice(game.length).split("-").slice(1);

/** What its game's card says of each word. @param {Board} board */
const variantsOf = (board) => wordsOf(board).map((word) => findGame(board.game)?.variants?.[word]);

/** Its name among those of its game: "Expert, no guessing". @param {Board} board */
export function variantName(board) {
  const labels = variantsOf(board).map((variant) => cardText(variant, "label"));
  if (labels.length === 0 || findGame(board.game)?.edition) return t(`board.kind.${board.kind}`);
  return labels.every(Boolean) ? labels.join(", ") : board.title;
}

/** @param {Board} board */
export function boardName(board) {
  const game = gameName(board.game);
  return wordsOf(board).length > 0 ? `${game} · ${variantName(board)}` : game;
}

/** The link to a game that counts on this board. @param {Board} board */
export function playHref(board) {
  const options = variantsOf(board).flatMap((variant) => variant?.query ?? []);
  return [`?${board.kind === "ratings" ? "quick" : "play"}=${board.game}`, ...options].join("&");
}
