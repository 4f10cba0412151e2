// The physics of one ball: the twin of server/games/pingpong/rally.c, operation for operation.

/** @typedef {{x: number, y: number}} Vector */
/**
 * @typedef {object} Rally
 * @property {number} steps
 * @property {number} hits
 * @property {Vector} ball
 * @property {Vector} velocity
 * @property {Vector} paddle
 * @property {number} touched_on
 * @property {number} scored_on
 * @property {number} gust
 * @property {string | null} end
 */

export const STEP_MS = 10;
export const AIM_MAX = 1000;
export const FLOOR_Y = -10;
export const BALL_RADIUS = 0.5;
export const HALF_WIDTH = 1.7;
const STEP_S = 0.01;
const GRAVITY = 40;
const RESTITUTION = 0.7;
const CEILING_Y = 13;
const REACH_X = 6;
const REACH_Y = 3.5;
const HOME_Y = -1;
const MAX_TILT_SINE = 0.5877852522924731;
const CHASE_A_S = 35;
const MAX_SPEED_X = 60;
const MAX_SPEED_Y = 22;
const SOFT_SPEED = 20;
const SOFT_SHARE = 0.35;
const GRIP = 0.25;
const BOUNCE_SPEED = 1.5;
const SCORING_SPEED = 6;
const MIN_FLIGHT_STEPS = 15;
const REST_STEPS = 400;
const GUSTS = 65537;

/** @param {number} value @param {number} bound */
const clamp = (value, bound) => Math.max(-bound, Math.min(bound, value));

/** The aim nearest to a place. @param {Vector} place @returns {Vector} */
export const aimAt = ({ x, y }) => ({
  x: Math.round(clamp(x / REACH_X, 1) * AIM_MAX),
  y: Math.round(clamp((y - HOME_Y) / REACH_Y, 1) * AIM_MAX),
});

/** @param {Vector} aim @returns {Vector} */
export const placeOf = ({ x, y }) => ({
  x: (x * REACH_X) / AIM_MAX,
  y: HOME_Y + (y * REACH_Y) / AIM_MAX,
});

/** @param {Vector} paddle */
export function tiltSine({ x }) {
  const edge = x / REACH_X;
  return MAX_TILT_SINE * edge * (0.4 + 0.6 * edge * edge);
}

/** @param {Rally} rally @returns {Rally} */
export const copyRally = (rally) => ({
  ...rally,
  ball: { ...rally.ball },
  velocity: { ...rally.velocity },
  paddle: { ...rally.paddle },
});

/** @param {Vector} paddle @param {Vector} aim */
function movePaddle(paddle, aim) {
  const { x, y } = placeOf(aim);
  const swing = {
    x: clamp((x - paddle.x) * CHASE_A_S, MAX_SPEED_X),
    y: clamp((y - paddle.y) * CHASE_A_S, MAX_SPEED_Y),
  };
  paddle.x += swing.x * STEP_S;
  paddle.y += swing.y * STEP_S;
  return swing;
}

/** @param {Rally} rally */
function separate({ ball, paddle }) {
  const sine = tiltSine(paddle);
  const cosine = Math.sqrt(1 - sine * sine);
  const dx = ball.x - paddle.x;
  const dy = ball.y - paddle.y;
  const along = dx * cosine + dy * sine;
  const above = dy * cosine - dx * sine;
  const pastRim = along - clamp(along, HALF_WIDTH);
  const distance = pastRim === 0 ? above : Math.sqrt(pastRim * pastRim + above * above);
  if (distance >= BALL_RADIUS || distance < -BALL_RADIUS) return null;
  const side = pastRim === 0 ? 0 : pastRim / distance;
  const up = pastRim === 0 ? 1 : above / distance;
  const normal = { x: side * cosine - up * sine, y: side * sine + up * cosine };
  ball.x += normal.x * (BALL_RADIUS - distance);
  ball.y += normal.y * (BALL_RADIUS - distance);
  return normal;
}

/** @param {Vector} velocity @param {Vector} normal @param {Vector} swing */
function bounce(velocity, normal, swing) {
  const push = swing.x * normal.x + swing.y * normal.y;
  const impact = push - (velocity.x * normal.x + velocity.y * normal.y);
  if (impact <= 0) return 0;
  let out = push;
  let across = velocity.x * normal.y - velocity.y * normal.x;
  if (impact > BOUNCE_SPEED) {
    out += RESTITUTION * impact;
    across += GRIP * (swing.x * normal.y - swing.y * normal.x - across);
  }
  if (out > SOFT_SPEED) out = SOFT_SPEED + (out - SOFT_SPEED) * SOFT_SHARE;
  velocity.x = out * normal.x + across * normal.y;
  velocity.y = out * normal.y - across * normal.x;
  return impact;
}

/** @param {Rally} rally */
function score(rally) {
  rally.hits++;
  rally.scored_on = rally.steps;
  rally.gust = (rally.gust * 75 + 74) % GUSTS;
  rally.velocity.x += (rally.gust / 32768 - 1) * clamp(0.3 + 0.06 * rally.hits, 4);
}

/** Takes one step, and gives the speed of its impact or 0. @param {Rally} rally @param {Vector} aim */
export function stepRally(rally, aim) {
  const { ball, velocity } = rally;
  rally.steps++;
  const swing = movePaddle(rally.paddle, aim);
  velocity.y -= GRAVITY * STEP_S;
  ball.x += velocity.x * STEP_S;
  ball.y += velocity.y * STEP_S;
  const normal = separate(rally);
  const impact = normal ? bounce(velocity, normal, swing) : 0;
  if (impact >= SCORING_SPEED && rally.steps - rally.touched_on >= MIN_FLIGHT_STEPS) score(rally);
  if (normal) rally.touched_on = rally.steps;
  if (ball.y < FLOOR_Y + BALL_RADIUS) rally.end = "dropped";
  else if (ball.y > CEILING_Y) rally.end = "too_high";
  else if (rally.steps - rally.scored_on >= REST_STEPS) rally.end = "rested";
  return impact;
}
