// Keys on the board.
import { keyName } from "../../../ui/keys.js";
import { clamp } from "../board/camera.js";
import { settings } from "../settings/values.js";

const LEAP = 5;
/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -2 * LEAP],
  PageDown: [0, 2 * LEAP],
  Home: [-1000, 0],
  End: [1000, 0],
};

/** What a key does to a cell, if anything. @param {{key: string, code: string}} event */
export function cellAction(event) {
  const key = keyName(event);
  if (key === settings.openKey || key === "Enter") return "open";
  if (key === settings.markKey) return "mark";
  return key === settings.chordKey ? "chord" : null;
}

/**
 * The cell that a key moves the focus to, or null if it is no such key.
 * @param {{key: string, shiftKey?: boolean, ctrlKey?: boolean}} event
 * @param {number} from
 * @param {{width: number, height: number, transposed: boolean}} board
 */
export function moveFocus({ key, shiftKey, ctrlKey }, from, { width, height, transposed }) {
  if (!(key in STEPS)) return null;
  if (ctrlKey && key === "Home") return 0;
  if (ctrlKey && key === "End") return width * height - 1;
  const step = STEPS[key].map((cells) => cells * (shiftKey ? LEAP : 1));
  const [dx, dy] = transposed ? step.reverse() : step;
  const x = clamp((from % width) + dx, 0, width - 1);
  return clamp(Math.floor(from / width) + dy, 0, height - 1) * width + x;
}
