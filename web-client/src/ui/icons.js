// Line icons, each one path on a 24 × 24 grid.
import { svg } from "./dom.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<string, string>} */
const PATHS = {
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  lobby: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  trophy: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4q0 5 4 5M16 6h4q0 5-4 5M12 14v6M8 20h8",
  user: `${ring(12, 8, 4)}M4 21q1-6 8-6t8 6`,
  users: `${ring(9, 8, 3.5)}M2 20q1-5 7-5t7 5M16 5a3.5 3.5 0 0 1 0 6M19 15q2.5 1.5 3 5`,
  invite: `${ring(9, 8, 4)}M2 21q1-6 7-6t7 6M19 8v6M16 11h6`,
  logout: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  sound: "M4 9h3l5-4v14l-5-4H4zM16 9q2 3 0 6M19 6q4 6 0 12",
  muted: "M4 9h3l5-4v14l-5-4H4zM16 9l5 6M21 9l-5 6",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  send: "M5 12L3 4l18 8-18 8zM5 12h7",
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${ring(15, 7, 2.5)}${ring(9, 17, 2.5)}`,
  help: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17h.01`,
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  key: `${ring(8, 15, 4)}M11 12l8-8M16 7l3 3`,
  eye: `M2 12q4-7 10-7t10 7q-4 7-10 7T2 12${ring(12, 12, 2.5)}`,
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  bot: "M5 9h14v10H5zM12 9V5h2M9 13v2M15 13v2M2 13v2M22 13v2",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  refresh: "M20 12a8 8 0 1 1-3-6.2L20 9M20 4v5h-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  link: "M10 14l4-4M11 7l1-1a4.2 4.2 0 0 1 6 6l-1 1M13 17l-1 1a4.2 4.2 0 0 1-6-6l1-1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  bolt: "M13 3L5 14h6l-1 7 9-11h-6z",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  flag: "M6 21V4l13 5-13 5",
  check: "M5 13l4 4L19 7",
  planet: `${ring(12, 12, 6)}M6 12q-6 5-3 6t11-4 7-8q-1-1-5 1.5`,
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  more: `${ring(5, 12, 0.6)}${ring(12, 12, 0.6)}${ring(19, 12, 0.6)}`,
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
};

/** @param {Record<string, string>} paths A module's own icons, by name. */
export function addIcons(paths) {
  Object.assign(PATHS, paths);
}

/** @param {string} path */
export function lineIcon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {string} name */
export const icon = (name) => lineIcon(PATHS[name]);
