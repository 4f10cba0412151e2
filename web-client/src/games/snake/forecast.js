// The whole field at one moment ahead of the diffs: the server's rules of a tick, with the player's
// own turns and every rival going straight on. It declares no death: a snake stops where it would.
import { headOf, neighbour, sameCell, slither, tailOf } from "./model.js";

/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./model.js").Dir} Dir */
/** @typedef {import("./model.js").Snake} Snake */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").SnakeModel} SnakeModel */

/**
 * A snake as it is drawn: its head is `progress` of the way into `body[0]`.
 * @typedef {object} Pose
 * @property {Cell[]} body
 * @property {Cell | undefined} trail The cell that its tail is leaving.
 * @property {Dir} dir
 * @property {number} tick
 * @property {number} progress
 * @property {Cell[]} eaten Food that the server has yet to take away.
 */

/** @typedef {{pose: Pose, dir: Dir, to: Cell}} Step */

// Two heads that make for one cell touch this far into it.
const HEADS_TOUCH = 0.55;

/** @param {Pose} pose @param {Dir} dir */
const advance = (pose, dir) =>
  Object.assign(pose, { dir, tick: pose.tick + 1, trail: slither(pose.body, dir), progress: 1 });

/** The rings that are wall on a tick that is near. @param {State} state @param {number} tick */
export const marginAt = ({ margin = 0, closes_on_tick = Infinity }, tick) =>
  margin + Number(tick >= closes_on_tick);

/**
 * A snake as the server has told it.
 * @param {SnakeModel} model
 * @param {Snake} snake
 * @param {number} position A fractional tick.
 * @returns {Pose}
 */
export function toldPose({ state: { tick }, trails }, { seat, body, dir, cause }, position) {
  const trail = trails[seat];
  const progress = trail ? Math.max(0, Math.min(1, position - tick)) : 1;
  const pose = { body: [...body], trail, dir, tick, progress, eaten: [] };
  // The server leaves it a cell short of where the heads met, which would look like a miss.
  return cause === "head" ? { ...advance(pose, dir), tick, progress: HEADS_TOUCH } : pose;
}

/** @param {Cell[]} body @param {Cell} cell @param {number} length */
const covers = (body, cell, length = body.length) =>
  body.some((part, i) => i < length && sameCell(part, cell));

/** @param {State} state @param {Step} step @param {Step[]} steps */
function isBlocked(state, { pose, to }, steps) {
  const [x, y] = to;
  const fromEdge = Math.min(x, y, state.width - 1 - x, state.height - 1 - y);
  if (fromEdge < marginAt(state, pose.tick + 1)) return true;
  return steps.some(({ pose: { body } }) => covers(body, to, body.length - 1));
}

/** @param {Step} step @param {Step[]} steps */
const losesHeadOn = ({ pose, to }, steps) =>
  steps.some(
    (other) =>
      other.pose !== pose && sameCell(other.to, to) && other.pose.body.length >= pose.body.length,
  );

/** @param {Pose} pose @param {Cell[]} food @param {Pose[]} poses */
function feed(pose, food, poses) {
  const meal = food.find((cell) => sameCell(cell, headOf(pose.body)));
  if (!meal || poses.some(({ eaten }) => eaten.includes(meal))) return;
  pose.eaten.push(meal);
  pose.body.push(tailOf(pose.body));
}

/**
 * Takes a tick, and gives the snakes that came through it.
 * @param {State} state
 * @param {Step[]} steps
 * @param {Step[]} barred Those that go nowhere, whatever the rules say.
 * @param {Pose[]} poses
 */
function takeTick(state, steps, barred, poses) {
  const free = steps.filter((step) => !barred.includes(step) && !isBlocked(state, step, steps));
  const through = free.filter((step) => !losesHeadOn(step, steps));
  for (const { pose, dir } of free) advance(pose, dir);
  for (const { pose } of through) feed(pose, state.food, poses);
  for (const step of free) if (!through.includes(step)) step.pose.progress = HEADS_TOUCH;
  return through.map(({ pose }) => pose);
}

/**
 * A pose for each seat. All stand still from the tick on which the player's own snake would crash.
 * @param {SnakeModel} model
 * @param {number} seat The player's.
 * @param {{dir: Dir, tick: number}[]} turns The player's, in order.
 * @param {number} position A fractional tick.
 */
export function forecast(model, seat, turns, position) {
  const { state } = model;
  const poses = state.snakes.map((snake) => toldPose(model, snake, position));
  const own = /** @type {Pose} */ (poses[seat]);
  const living = poses.filter((_, each) => state.snakes[each]?.alive);
  // The last one alive has won, though the news of it may take a moment longer.
  if (living.length === 1 && poses.length > 1) return poses;
  const waiting = [...turns];
  let moving = living;
  let tick = state.tick;
  while (tick + 1 <= position && moving.includes(own)) {
    tick++;
    const turn = waiting[0] && waiting[0].tick <= tick ? waiting.shift() : undefined;
    const steps = moving.map((pose) => {
      const dir = pose === own && turn ? turn.dir : pose.dir;
      return { pose, dir, to: neighbour(headOf(pose.body), dir) };
    });
    // A rival that has stopped may have turned in time, so its body is still in the player's way.
    const stopped = living.filter((pose) => !moving.includes(pose));
    const barred = steps.filter(
      ({ pose, to }) => pose === own && stopped.some(({ body }) => covers(body, to)),
    );
    moving = takeTick(state, steps, barred, poses);
  }
  if (tick === state.tick) return poses;
  for (const pose of living) {
    pose.progress = Math.min(pose.progress, position - pose.tick);
  }
  return poses;
}
