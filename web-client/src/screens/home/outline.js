// Traces the outlines of a greyscale picture (marching squares), so that any text the browser can
// draw, Korean too, becomes shapes to extrude with no font file to download.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{outer: Point[], holes: Point[][]}} Outline */

const INK = 127.5;
const TOLERANCE_PX = 0.3;

/**
 * @param {ArrayLike<number>} grey Row by row, with a blank border.
 * @param {number} width
 * @returns {Point[][]} Closed loops: clockwise on screen around ink, the other way around a hole.
 */
function traceLoops(grey, width) {
  /** Each crossing of a pixel pair, and the crossing that follows it. @type {Map<number, number>} */
  const next = new Map();
  for (let i = 0; i + width + 1 < grey.length; i++) {
    const corners = [i, i + 1, i + width + 1, i + width];
    const inked = corners.map((corner) => grey[corner] > INK);
    // A side is named by its first pixel, doubled, plus one if it runs downward.
    const sides = [2 * i, 2 * (i + 1) + 1, 2 * (i + width), 2 * i + 1];
    for (let from = 0; from < 4; from++) {
      if (!inked[from] || inked[(from + 1) % 4]) continue;
      let to = (from + 3) % 4;
      while (inked[to]) to = (to + 3) % 4;
      next.set(sides[from], sides[to]);
    }
  }

  /** @param {number} side @returns {Point} */
  const crossing = (side) => {
    const [pixel, down] = [side >> 1, side & 1];
    const part = (INK - grey[pixel]) / (grey[pixel + (down ? width : 1)] - grey[pixel]);
    return [(pixel % width) + part * (1 - down), Math.floor(pixel / width) + part * down];
  };
  const loops = [];
  for (let [side] of next) {
    const loop = [];
    for (let after = next.get(side); after !== undefined; after = next.get(side)) {
      loop.push(crossing(side));
      next.delete(side);
      side = after;
    }
    loops.push(loop);
  }
  return loops;
}

/**
 * Douglas-Peucker. The last point is left off.
 * @param {Point[]} line
 * @returns {Point[]}
 */
function simplify(line) {
  const [[ax, ay], [bx, by]] = [line[0], line[line.length - 1]];
  const length = Math.hypot(bx - ax, by - ay);
  const distances = line.map(([x, y]) =>
    length
      ? Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / length
      : Math.hypot(x - ax, y - ay),
  );
  const farthest = Math.max(...distances);
  if (farthest <= TOLERANCE_PX) return [line[0]];
  const split = distances.indexOf(farthest);
  return [...simplify(line.slice(0, split + 1)), ...simplify(line.slice(split))];
}

/** Signed: positive for a loop around ink. @param {Point[]} loop */
export function area(loop) {
  const twice = loop.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = loop[(i + 1) % loop.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return twice / 2;
}

/** @param {Point[]} loop @param {Point} point */
function contains(loop, [x, y]) {
  const crossings = loop.filter(([ax, ay], i) => {
    const [bx, by] = loop[(i + 1) % loop.length];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossings.length % 2 === 1;
}

/**
 * @param {ArrayLike<number>} grey Row by row, 0 to 255, with a blank border.
 * @param {number} width
 * @returns {Outline[]}
 */
export function traceOutlines(grey, width) {
  const loops = traceLoops(grey, width).map((loop) => simplify([...loop, loop[0]]));
  // Smallest first, so that a hole goes to the innermost shape around it.
  const outers = loops.filter((loop) => area(loop) > 0).sort((a, b) => area(a) - area(b));
  /** @type {Outline[]} */
  const outlines = outers.map((outer) => ({ outer, holes: [] }));
  for (const hole of loops.filter((loop) => area(loop) < 0)) {
    outlines.find(({ outer }) => contains(outer, hole[0]))?.holes.push(hole);
  }
  return outlines;
}
