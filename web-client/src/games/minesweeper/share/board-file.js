// Tells a file's kind by its content, and reads the board with that kind's reader.
import { BoardFault } from "./layout.js";
import { readMbf, resemblesMbf } from "./mbf.js";
import { readAvf, resemblesAvf } from "./replays/avf.js";
import { readEvf, resemblesEvf } from "./replays/evf.js";
import { readRmv, resemblesRmv } from "./replays/rmv.js";

/** @typedef {import("./replays/board.js").ReplayBoard} ReplayBoard */
/** @typedef {{kind?: string, fault: BoardFault}} Refusal With no kind, the file is of none that is read. */

/** Only RMV has a signature, so a file may resemble several. If none reads it, the first names the fault. */
const KINDS = [
  { kind: "RMV", resembles: resemblesRmv, read: readRmv },
  { kind: "MBF", resembles: resemblesMbf, read: readMbf },
  { kind: "EVF", resembles: resemblesEvf, read: readEvf },
  { kind: "AVF", resembles: resemblesAvf, read: readAvf },
];

/** @template T @param {(bytes: Uint8Array) => T} step @param {Uint8Array} bytes */
function attempt(step, bytes) {
  try {
    return step(bytes);
  } catch (error) {
    if (error instanceof BoardFault) return error;
    throw error;
  }
}

/** @param {Uint8Array} bytes The start of a file. @returns {{board: ReplayBoard} | Refusal} */
export function readBoardFile(bytes) {
  /** @type {Refusal | undefined} */
  let refusal;
  for (const { kind, resembles, read } of KINDS) {
    if (attempt(resembles, bytes) !== true) continue;
    const board = attempt(read, bytes);
    if (!(board instanceof BoardFault)) return { board };
    refusal ??= { kind, fault: board };
  }
  if (refusal) return refusal;
  const unlikeMbf = attempt(resemblesMbf, bytes);
  return { fault: unlikeMbf instanceof BoardFault ? unlikeMbf : new BoardFault("unknown") };
}
