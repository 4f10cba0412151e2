// A match's options: in the URL, and in words.
import { addStrings, t } from "../../ui/i18n.js";
import {
  readBitmap,
  readBoardCode,
  safeStart,
  writeBitmap,
  writeBoardCode,
} from "./share/layout.js";

/** @typedef {import("../types.js").Options} Options */
/** @typedef {{width: number, height: number, mines: number}} Size */

addStrings({ "mines.practice": ["Practice", "연습"] });

/** @type {Record<string, Size>} */
export const LEVELS = {
  beginner: { width: 8, height: 8, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 32, height: 16, mines: 100 },
  classic: { width: 30, height: 16, mines: 99 },
  extreme: { width: 30, height: 24, mines: 180 },
};
export const MODES = ["solo", "coop", "race", "duel"];

const WORDS = ["mode", "level"];
const NUMBERS = ["width", "height", "mines", "lives", "turn_seconds"];
const SWITCHES = ["daily", "no_guess", "was_no_guess", "flags_win"];
/** @type {Record<string, boolean>} */
const ANSWERS = {
  1: true,
  true: true,
  yes: true,
  on: true,
  0: false,
  false: false,
  no: false,
  off: false,
};

/**
 * The page's options as the server takes them. The page's `layout` is a list, which for a large board
 * does not fit in a message, and `known` lists the open and flagged cells of a position.
 * @param {Options} options @returns {Options}
 */
export function optionsToSend({ known, start, ...options }) {
  const { width, height, layout, mode } = options;
  if (!Array.isArray(layout)) return { ...options, ...(start && { start }) };
  const safe = mode !== "duel" && safeStart({ width, height, layout, start });
  const packed = {
    bitmap: writeBitmap({ width, height, layout }),
    ...(known && { known: writeBitmap({ width, height, layout: known }) }),
  };
  const shorter = JSON.stringify(packed).length < JSON.stringify(layout).length;
  return { ...options, layout: known || shorter ? packed : layout, ...(safe && { start: safe }) };
}

/** @param {URLSearchParams} params @param {string} code @throws if a code is damaged */
function givenFromUrl(params, code) {
  const board = readBoardCode(code);
  const position = params.get("known");
  const known = position === null ? undefined : readBoardCode(position).layout;
  return { ...board, known, start: params.get("start")?.split("-").map(Number) };
}

/** @param {Options} options in either form */
function givenToUrl(options) {
  const { width, height, layout, start } = optionsToSend(options);
  /** @param {string | [number, number][]} cells */
  const code = (cells) => {
    const list = Array.isArray(cells) ? cells : readBitmap(cells, width, height);
    return writeBoardCode({ width, height, layout: list });
  };
  // With the board after it, a position that was cut off cannot go unnoticed.
  return {
    ...(layout.known && { known: code(layout.known) }),
    board: code(layout.bitmap ?? layout),
    ...(start && { start: start.join("-") }),
  };
}

/** A value that cannot be read is passed on, for the server to name. @param {URLSearchParams} params */
export function optionsFromUrl(params) {
  /** @type {Options} */
  const options = {};
  for (const [key, raw] of params) {
    const value = raw.trim().toLowerCase();
    if (WORDS.includes(key)) options[key] = value;
    if (NUMBERS.includes(key)) options[key] = /^\d+$/.test(value) ? Number(value) : value;
    if (SWITCHES.includes(key)) options[key] = ANSWERS[value || "1"] ?? value;
  }
  const code = params.get("board");
  if (code === null && !params.has("known")) return options;
  try {
    return optionsToSend({ ...options, ...givenFromUrl(params, code ?? "") });
  } catch {
    return { width: 1, height: 1, layout: "damaged" };
  }
}

/** @param {Options} options */
export function optionsToUrl(options) {
  if (options.daily) return { daily: "1" };
  /** @type {Record<string, string>} */
  const params = {};
  for (const key of [...WORDS, ...NUMBERS, ...SWITCHES]) {
    const value = options[key];
    const implied = value === "solo" || (options.layout && ["width", "height"].includes(key));
    if (value === undefined || implied) continue;
    params[key] = String(typeof value === "boolean" ? Number(value) : value);
  }
  return options.layout ? { ...params, ...givenToUrl(options) } : params;
}

/** @param {Options} options */
export function describe(options) {
  if (options.daily) return t("mines.daily");
  const { mode = "solo", level = "beginner", width, height, mines } = options;
  const size = width ? `${width}×${height}${mines ? `/${mines}` : ""}` : t(`mines.${level}`);
  const noGuess = options.no_guess && mode !== "race" && t("mines.no_guess");
  const byFlags = options.flags_win && t("mines.flags_win");
  const shownSize = (mode !== "duel" || options.level || width) && size;
  const given = options.given && t(options.given === "position" ? "mines.practice" : "mines.given");
  return [mode !== "solo" && t(`mines.${mode}`), given, shownSize, noGuess, byFlags]
    .filter(Boolean)
    .join(" · ");
}

/**
 * A room's options, with a given board swapped for dealt ones: of its size if such can be dealt, and
 * without guesses if it was dealt so.
 * @param {Options} options @returns {Options}
 */
export function dealtOptions({ given, start, was_no_guess, ...options }) {
  if (!given && was_no_guess === undefined) return options;
  return atItsSize({ ...options, no_guess: was_no_guess });
}

/** @param {Options} options @returns {Options} */
function atItsSize({ width, height, mines, ...rest }) {
  const level = levelOf({ width, height, mines });
  const dealable = mines > 0 && mines <= mostMines(width, height);
  return level || !dealable
    ? { ...rest, level: level ?? "beginner" }
    : { ...rest, width, height, mines };
}

/** What "New board" deals after a given one. @param {Options} options a room's */
export const afterGiven = (options) => dealtOptions({ ...options, given: "board" });

/** The same game at a preset level. @param {Options} options @param {string} level @returns {Options} */
export function atLevel(options, level) {
  const { width, height, mines, daily, ...rest } = dealtOptions(options);
  return { ...rest, level };
}

/**
 * The same game on a finished match's board.
 * @param {Options} options that match's
 * @param {import("./share/layout.js").Layout & {start: number[] | null}} summary
 * @returns {Options}
 */
export function onBoard(options, { width, height, layout, start }) {
  const { mode, lives, flags_win, turn_seconds, no_guess } = dealtOptions(options);
  const rules = { mode, lives, flags_win, turn_seconds, was_no_guess: no_guess };
  return { ...rules, width, height, layout, start };
}

/** The preset of this size, if there is one. @param {Size} size */
export function levelOf({ width, height, mines }) {
  return Object.keys(LEVELS).find((name) => {
    const level = LEVELS[name];
    return level.width === width && level.height === height && level.mines === mines;
  });
}

/** The most mines that a dealt board of this size may have. @param {number} width @param {number} height */
export function mostMines(width, height) {
  const safeStart = Math.min(3, width) * Math.min(3, height);
  return Math.min(Math.floor((width * height) / 3), width * height - safeStart);
}
