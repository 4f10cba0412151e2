// Which racer is shown where. No DOM.
import { leadersAndOwn } from "../../../ui/leaders.js";

const MOST_WITHOUT_A_PACK = 4;
const FRONT_OF_A_PACK = 2;

/**
 * `order` is every seat by place. The `front` has the leaders and `shown`; the `pack` has the rest.
 * @param {Pick<import("../model.js").State, "progress" | "finished">} state
 * @param {number | null} shown The seat whose board is on screen.
 */
export function arrangeRacers({ progress = [], finished = [] }, shown) {
  /** @param {number} seat */
  const time = (seat) => finished[seat] ?? Number.MAX_SAFE_INTEGER;
  const order = [...progress.keys()].sort((a, b) => time(a) - time(b) || progress[b] - progress[a]);
  const room = order.length > MOST_WITHOUT_A_PACK ? FRONT_OF_A_PACK : order.length;
  const own = order.find((seat) => seat === shown);
  const front = leadersAndOwn(order, own, room);
  return { order, front, pack: order.filter((seat) => !front.includes(seat)) };
}

/**
 * Level racers share a place. In the end, so do all who did not finish, as in the results.
 * @param {Pick<import("../model.js").State, "progress" | "finished">} state
 * @param {number} seat
 * @param {boolean} over
 */
export function placeOf({ progress = [], finished = [] }, seat, over) {
  const time = finished[seat] ?? Infinity;
  const isAhead = (/** @type {number} */ cells, /** @type {number} */ rival) =>
    (finished[rival] ?? Infinity) < time || (!over && cells > progress[seat]);
  return 1 + progress.filter(isAhead).length;
}
