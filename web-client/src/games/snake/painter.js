// Draws one frame on a canvas, in units of one cell.
import { headOf, STEPS, sameCell } from "./model.js";

/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./forecast.js").Pose} Pose */
/** @typedef {CanvasRenderingContext2D} Context */

/**
 * @typedef {object} Figure
 * @property {Pose} pose
 * @property {string} color
 * @property {boolean} dead
 * @property {number} opacity
 * @property {boolean} marked With a ring, so that its player finds it.
 * @property {string} label
 * @property {number} [twin] Tells it from a namesake's.
 */

/** @typedef {{cell: Cell, color: string, reach: number, age: number}} Burst `age` runs from 0 to 1. */

/**
 * @typedef {object} Frame
 * @property {State} state
 * @property {Cell[]} food
 * @property {Figure[]} figures
 * @property {Burst[]} bursts
 * @property {boolean} closing Whether the next ring is about to become wall.
 * @property {number} pulse From 0 to 1 and back.
 */

const BADGE_INK = "#070a1c";
export const FOOD_COLOR = "#ff4557";
const INK = "#0a0e24";
const TURN = 2 * Math.PI;
const SPARKS = 9;

/**
 * @param {Context} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 */
function disc(context, x, y, radius, color) {
  context.fillStyle = color;
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

/** @param {Cell} from @param {Cell} to @param {number} part @returns {Cell} */
const between = (from, to, part) => [
  from[0] + (to[0] - from[0]) * part,
  from[1] + (to[1] - from[1]) * part,
];

/** The line through a snake, from its sliding head to its sliding tail. @param {Pose} pose */
export function spine({ body, trail, progress }) {
  if (!trail) return body;
  // Growth that came with this step has no place on the board yet.
  const cells = body.filter((cell, i) => i === 0 || !sameCell(cell, body[i - 1] ?? cell));
  const head = headOf(cells);
  const tail = cells.at(-1) ?? head;
  const front = between(cells[1] ?? trail, head, progress);
  return [front, ...cells.slice(1), between(trail, tail, progress)];
}

/**
 * @param {Context} context
 * @param {State} state
 * @param {number} outer
 * @param {number} inner
 * @param {string} color
 */
function fillRings(context, { width, height }, outer, inner, color) {
  context.fillStyle = color;
  context.beginPath();
  for (const ring of [outer, inner]) {
    const [across, down] = [width - 2 * ring, height - 2 * ring];
    if (across > 0 && down > 0) context.rect(ring - 0.5, ring - 0.5, across, down);
  }
  context.fill("evenodd");
}

/** @param {Context} context @param {Frame} frame */
function drawWalls(context, { state, closing, pulse }) {
  const margin = state.margin ?? 0;
  if (margin > 0) {
    fillRings(context, state, 0, margin, "#2c1230");
    fillRings(context, state, margin - 0.12, margin, "#ff7d8c");
  }
  if (closing) {
    fillRings(context, state, margin, margin + 1, `rgb(255 125 140 / ${0.16 + 0.2 * pulse})`);
  }
}

/** @param {Context} context @param {Cell} cell @param {number} pulse */
function drawFood(context, [x, y], pulse) {
  disc(context, x, y, 0.56 + 0.12 * pulse, `${FOOD_COLOR}26`);
  disc(context, x, y + 0.03, 0.38, FOOD_COLOR);
  disc(context, x - 0.13, y - 0.09, 0.09, "#ffffffa0");
  context.fillStyle = "#8be07a";
  context.beginPath();
  context.ellipse(x + 0.13, y - 0.38, 0.17, 0.08, -0.6, 0, TURN);
  context.fill();
}

/** @param {Context} context @param {Cell} head @param {Figure} figure */
function drawEyes(context, [x, y], { pose, dead }) {
  const [dx, dy] = STEPS[pose.dir];
  for (const side of [-0.2, 0.2]) {
    const [eyeX, eyeY] = [x + 0.1 * dx + side * dy, y + 0.1 * dy + side * dx];
    disc(context, eyeX, eyeY, 0.17, "#fff");
    if (!dead) {
      disc(context, eyeX + 0.05 * dx, eyeY + 0.05 * dy, 0.095, INK);
      continue;
    }
    context.beginPath();
    for (const slant of [-0.09, 0.09]) {
      context.moveTo(eyeX - 0.09, eyeY - slant);
      context.lineTo(eyeX + 0.09, eyeY + slant);
    }
    Object.assign(context, { strokeStyle: INK, lineWidth: 0.06 }).stroke();
  }
}

/** @param {Context} context @param {Figure} figure @param {number} pulse */
function drawSnake(context, figure, pulse) {
  const { color, marked, opacity } = figure;
  const points = spine(figure.pose);
  const [x, y] = headOf(points);
  context.globalAlpha = opacity;
  if (marked) disc(context, x, y, 1.15 + 0.3 * pulse, `${color}30`);
  context.beginPath();
  context.moveTo(x, y);
  for (const point of points) context.lineTo(...point);
  Object.assign(context, { strokeStyle: `${color}24`, lineWidth: 1.08 }).stroke();
  Object.assign(context, { strokeStyle: color, lineWidth: 0.74 }).stroke();
  context.setLineDash([0, 0.5]);
  Object.assign(context, { strokeStyle: `${INK}38`, lineWidth: 0.22 }).stroke();
  context.setLineDash([]);
  disc(context, x, y, 0.47, color);
  drawEyes(context, [x, y], figure);
  context.globalAlpha = 1;
}

/** @param {Context} context @param {Burst} burst */
function drawBurst(context, { cell: [x, y], color, reach, age }) {
  const distance = reach * (1 - (1 - age) ** 2);
  for (let i = 0; i < SPARKS; i++) {
    const angle = (i / SPARKS) * TURN + x + y;
    const radius = 0.16 * (1 - age);
    disc(context, x + distance * Math.cos(angle), y + distance * Math.sin(angle), radius, color);
  }
}

/**
 * In pixels, since browsers round tiny font sizes.
 * @param {Context} context
 * @param {Frame} frame
 * @param {number} cell
 */
function drawLabels(context, { state, figures }, cell) {
  const { canvas } = context;
  const size = Math.max(11 * devicePixelRatio, Math.min(0.62 * cell, 18 * devicePixelRatio));
  const widest = Math.min(8 * size, (2 * canvas.width) / Math.max(2, figures.length) - size / 2);
  context.resetTransform();
  context.font = `700 ${size}px ${getComputedStyle(canvas).fontFamily}`;
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  for (const { pose, color, label, twin } of figures) {
    const [x, y] = headOf(pose.body);
    const half = Math.min(widest, context.measureText(label).width) / 2 + 2;
    const middle = Math.max(half, Math.min(canvas.width - half, (x + 0.5) * cell));
    const side = y < state.height / 2 - 1 ? 1 : -1;
    const line = (y + 0.5) * cell + side * (1.3 * cell + size / 2);
    context.fillStyle = color;
    context.fillText(label, middle, line, widest);
    if (!label || !twin) continue;
    // On a line of its own, where no name can reach.
    const below = line + side * 1.3 * size;
    context.fillRect(middle - size, below - 0.6 * size, 2 * size, 1.2 * size);
    context.fillStyle = BADGE_INK;
    context.fillText(String(twin), middle, below);
  }
}

/** @param {Context} context @param {Frame} frame */
export function paint(context, frame) {
  const { canvas } = context;
  const cell = canvas.width / frame.state.width;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.setTransform(cell, 0, 0, cell, cell / 2, cell / 2);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  drawWalls(context, frame);
  for (const food of frame.food) drawFood(context, food, frame.pulse);
  for (const figure of frame.figures) drawSnake(context, figure, frame.pulse);
  for (const burst of frame.bursts) drawBurst(context, burst);
  if (frame.figures.some(({ label }) => label)) drawLabels(context, frame, cell);
}
