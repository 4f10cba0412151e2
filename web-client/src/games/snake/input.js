// Keys, swipes and the touch pad, each turned into a direction.
import { h, isTyping } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";

/** @typedef {import("./model.js").Dir} Dir */

const SWIPE_PX = 18;
/**
 * By `code`, so that WASD works on any layout and with a Korean input method on.
 * @type {Record<string, Dir>}
 */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};

/**
 * @param {HTMLElement} surface Where swipes count.
 * @param {(dir: Dir) => boolean} steer False when there is no snake to steer.
 * @param {AbortSignal} signal
 */
export function listen(surface, steer, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const dir = KEYS[event.code] ?? KEYS[event.key];
    if (!dir || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    // A held key must not scroll the page, nor undo a later turn.
    if (event.repeat || steer(dir)) event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });

  /** @type {{id: number, x: number, y: number, dir?: Dir} | undefined} */
  let stroke;
  /** @param {PointerEvent} event */
  const onDown = ({ pointerId: id, clientX: x, clientY: y }) => {
    stroke = { id, x, y };
  };
  // A swipe counts as soon as it is long enough, and a finger that bends makes another.
  /** @param {PointerEvent} event */
  const onMove = ({ pointerId: id, clientX: x, clientY: y, buttons }) => {
    if (stroke?.id !== id || buttons === 0) return;
    const [dx, dy] = [x - stroke.x, y - stroke.y];
    if (Math.hypot(dx, dy) < SWIPE_PX) return;
    const sideways = dx < 0 ? "left" : "right";
    const upright = dy < 0 ? "up" : "down";
    const dir = Math.abs(dx) > Math.abs(dy) ? sideways : upright;
    if (dir !== stroke.dir) steer(dir);
    stroke = { id, x, y, dir };
  };
  surface.addEventListener("pointerdown", onDown, { signal });
  surface.addEventListener("pointermove", onMove, { signal });
}

/** @param {(dir: Dir) => void} steer */
export function touchPad(steer) {
  /** @type {Dir[]} */
  const dirs = ["up", "left", "right", "down"];
  const buttons = dirs.map((dir) => {
    const attributes = {
      type: "button",
      class: `snake-${dir}`,
      "aria-label": t(`snake.${dir}`),
      /** @param {PointerEvent} event */
      onpointerdown: (event) => {
        event.stopPropagation();
        steer(dir);
      },
      /**
       * A click with no pointer comes from a keyboard or a screen reader.
       * @param {MouseEvent} event
       */
      onclick: (event) => event.detail === 0 && steer(dir),
    };
    return h("button", attributes, icon(dir));
  });
  return h("div", { class: "snake-pad" }, buttons);
}
