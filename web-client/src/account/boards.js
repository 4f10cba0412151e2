// The server's leaderboards, and what they are called.
import { gameName } from "../games/registry.js";
import { api } from "../net/api.js";
import { addStrings, hasString, t } from "../ui/i18n.js";

/** @typedef {import("./types.js").Board} Board */

addStrings({
  "board.beginner": ["Beginner", "초급"],
  "board.intermediate": ["Intermediate", "중급"],
  "board.expert": ["Expert", "고급"],
  "board.classic": ["Classic", "클래식"],
  "board.extreme": ["Extreme", "극한"],
  "board.noguess": ["no guessing", "찍기 없음"],
  "board.daily": ["Daily", "오늘의 판"],
  "board.race": ["Race", "레이스"],
  "board.duel": ["Duel", "대결"],
  "board.arena": ["Arena", "아레나"],
  "board.kind.records": ["Solo", "혼자 하기"],
  "board.kind.ratings": ["Rating", "레이팅"],
});

/** @type {Board[] | undefined} */
let known;

/** @returns {Promise<Board[]>} */
export async function loadBoards() {
  known ??= /** @type {Board[]} */ ((await api("GET", "leaderboards")).boards);
  return known;
}

/** @param {Board[]} boards @param {string | null} id */
export const findBoard = (boards, id) => boards.find((board) => board.id === id);

/** @param {Board} board */
const wordsOf = ({ id, game }) => id.slice(game.length).split("-").slice(1);

/** Its name among those of its game: "Expert, no guessing". @param {Board} board */
export function variantName(board) {
  const keys = wordsOf(board).map((word) => `board.${word}`);
  if (keys.length === 0) return t(`board.kind.${board.kind}`);
  return keys.every(hasString) ? keys.map((key) => t(key)).join(", ") : board.title;
}

/** @param {Board} board */
export function boardName(board) {
  const game = gameName(board.game);
  return wordsOf(board).length > 0 ? `${game} · ${variantName(board)}` : game;
}

/** The link to a game that counts on this board. @param {Board} board */
export function playHref(board) {
  const [first, second] = wordsOf(board);
  if (board.kind === "ratings") return `?quick=${board.game}${first ? `&mode=${first}` : ""}`;
  if (board.kind === "daily") return `?play=${board.game}&daily=1`;
  return `?play=${board.game}${first ? `&level=${first}` : ""}${second ? "&no_guess=1" : ""}`;
}
