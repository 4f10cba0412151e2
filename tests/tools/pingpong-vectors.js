// Rewrites tests/cases/pingpong.json, which the C and the JavaScript physics must both reproduce.
import { writeFileSync } from "node:fs";
import { aimAt, copyRally, stepRally } from "../../web-client/src/games/pingpong/rally.js";
import { steadyHand } from "../pingpong/script.js";

const HANDS = {
  steady: (rally) => (rally.hits < 12 ? steadyHand(rally) : { x: 6, y: -4 }),
  motionless: () => ({ x: 0, y: -1 }),
  smash: ({ ball, hits, velocity }) => ({
    x: ball.x,
    y: velocity.y < 0 && ball.y < (hits ? 2 : 1) ? 3 : -1,
  }),
  rim: ({ ball }) => ({ x: ball.x + 1.9, y: -1 }),
  shaky: ({ ball, steps }) => ({ x: ball.x + Math.sin(steps / 3), y: Math.cos(steps / 7) - 2 }),
  cradle: ({ ball, velocity }) => ({ x: ball.x + velocity.x / 20, y: -1 }),
};

const cases = Object.entries(HANDS).map(([name, hand], index) => {
  const seed = 9973 * index + 436;
  const gust = (seed * 75 + 74) % 65537;
  const start = {
    steps: 0,
    hits: 0,
    ball: { x: 0, y: 5 },
    velocity: { x: gust / 32768 - 1, y: 0 },
    paddle: { x: 0, y: -1 },
    touched_on: 0,
    scored_on: 0,
    gust,
    end: null,
  };
  const rally = copyRally(start);
  const path = [];
  while (!rally.end) {
    const aim = aimAt(hand(rally));
    path.push(aim.x, aim.y);
    stepRally(rally, aim);
  }
  return JSON.stringify({ name, seed, start, finish: rally, path });
});
writeFileSync(new URL("../cases/pingpong.json", import.meta.url), `[\n${cases.join(",\n")}\n]\n`);
