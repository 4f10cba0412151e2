// A match's options: in the URL, and in words.
import { t } from "../../ui/i18n.js";
import { readBoardCode, writeBoardCode } from "./share/layout.js";

/** @typedef {import("../types.js").Options} Options */
/** @typedef {{width: number, height: number, mines: number}} Size */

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
const SWITCHES = ["daily", "no_guess", "flags_win"];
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

/** A given board has no safe start, so the view points at the cell that its sender began with. */
export const suggestedStart = { cell: /** @type {number[] | null} */ (null) };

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
  if (code === null) return options;
  suggestedStart.cell = params.get("start")?.split("-").map(Number) ?? null;
  try {
    return { ...options, ...readBoardCode(code) };
  } catch {
    return { width: 1, height: 1, layout: "damaged" };
  }
}

/** @param {Options} options */
export function optionsToUrl(options) {
  if (options.daily) return { daily: "1" };
  /** @type {Record<string, string>} */
  const params = {};
  const { layout, width, height } = options;
  if (Array.isArray(layout)) params.board = writeBoardCode({ width, height, layout });
  for (const key of [...WORDS, ...NUMBERS, ...SWITCHES]) {
    const value = options[key];
    const implied = value === "solo" || (params.board && ["width", "height"].includes(key));
    if (value === undefined || implied) continue;
    params[key] = String(typeof value === "boolean" ? Number(value) : value);
  }
  return params;
}

/** @param {Options} options */
export function describe(options) {
  if (options.daily) return t("mines.daily");
  const { mode = "solo", level = "beginner", width, height, mines } = options;
  const size = width ? `${width}×${height}${mines ? `/${mines}` : ""}` : t(`mines.${level}`);
  const noGuess = options.no_guess && mode !== "race" && t("mines.no_guess");
  const byFlags = options.flags_win && t("mines.flags_win");
  const shownSize = (mode !== "duel" || options.level || width) && size;
  return [mode !== "solo" && t(`mines.${mode}`), shownSize, noGuess, byFlags]
    .filter(Boolean)
    .join(" · ");
}

/** The same game at a preset level. @param {Options} options @param {string} level @returns {Options} */
export function atLevel({ width, height, mines, layout, daily, ...rest }, level) {
  return { ...rest, level };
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
