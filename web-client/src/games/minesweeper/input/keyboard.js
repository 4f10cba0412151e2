// Keys on the board. Letters go by their place, so they also work under a Korean layout.
import { clamp } from "../board/camera.js";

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
/** @type {Record<string, "open" | "mark" | "chord">} */
export const ACTION_KEYS = {
  Space: "open",
  Enter: "open",
  NumpadEnter: "open",
  KeyF: "mark",
  KeyC: "chord",
};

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
