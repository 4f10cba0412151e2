// Flights and sounds. The table is already up to date: these only show how it got there.
import { reducedMotion } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { chip, tile } from "./art.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./seat.js").Seat} Seat */
/** @typedef {import("./model.js").Move} Move */

const FLIGHT_MS = 480;
const CHIP_GAP_MS = 35;
const MOST_FLYING_CHIPS = 12;
/** A replay at speed would otherwise fill the table. */
const MOST_FLIGHTS = 40;

/** @param {Element} element @param {Element} layer */
function centreOf(element, layer) {
  const box = element.getBoundingClientRect();
  const origin = layer.getBoundingClientRect();
  return { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
}

/**
 * @param {HTMLElement} layer
 * @param {HTMLElement} piece
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @param {{scale?: number, delay?: number}} [options]
 */
function fly(layer, piece, from, to, { scale = 1.3, delay = 0 } = {}) {
  /** @param {number} x @param {number} y @param {number} size */
  const at = (x, y, size) => ({
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${size})`,
  });
  const summit = at((from.x + to.x) / 2, (from.y + to.y) / 2 - 28, (scale + 1.5) / 2);
  const frames = [at(from.x, from.y, scale), summit, at(to.x, to.y, 1)];
  layer.append(piece);
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-in-out" };
  piece.animate(frames, { ...timing, fill: "both" }).onfinish = () => piece.remove();
}

/** @param {HTMLElement} layer @param {Scene} scene @param {Seat} seat @param {Move} move */
function flyTake(layer, scene, seat, { item, pot }) {
  const run = seat.runWith(item);
  const moon = centreOf(scene.item.parentElement ?? scene.element, layer);
  const pile = scene.pot.hidden ? moon : centreOf(scene.pot, layer);
  const pocket = centreOf(seat.pocket, layer);
  fly(layer, tile(item), moon, centreOf(run, layer), { scale: 3.4 });
  for (let i = 0; i < Math.min(pot, MOST_FLYING_CHIPS); i++) {
    fly(layer, chip(), pile, pocket, { delay: i * CHIP_GAP_MS });
  }
  run.animate({ opacity: [0.2, 0.2, 1], scale: [1, 1, 1.2, 1] }, FLIGHT_MS + 150);
  if (scene.item.hidden) return;
  const fromDeck = `translateX(${centreOf(scene.deck, layer).x - moon.x}px)`;
  const dealt = [
    { transform: `perspective(600px) ${fromDeck} rotateY(90deg) scale(0.5)` },
    { transform: "perspective(600px) translateX(0) rotateY(0) scale(1)" },
  ];
  scene.item.animate(dealt, { duration: 340, delay: 120, easing: "ease-out", fill: "backwards" });
}

/** @param {HTMLElement} layer @param {Scene} scene @param {Seat} seat @param {Move} move */
export function animateMove(layer, scene, seat, move) {
  if (reducedMotion() || document.hidden || layer.childElementCount > MOST_FLIGHTS) return;
  if (move.took) flyTake(layer, scene, seat, move);
  else fly(layer, chip(), centreOf(seat.pocket, layer), centreOf(scene.pot, layer));
}

/** A pass rings higher as the pile grows; a take thuds, and its chips follow. @param {Move} move */
export function soundMove({ took, pot }) {
  /** @param {number} step @param {number} at */
  const clink = (step, at) => ({
    hz: 1100 * 2 ** (Math.min(step, 24) / 24),
    ms: 70,
    at,
    gain: 0.05,
  });
  const chips = Array.from({ length: Math.min(pot, 8) }, (_, i) => clink(i * 2, 120 + i * 45));
  playSound(took ? [{ hz: 260, to: 110, ms: 220, wave: "triangle" }, ...chips] : [clink(pot, 0)]);
}
