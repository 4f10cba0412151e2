// Turns the browser's pointer events on the board into moves and camera changes.
import { NO_CELL } from "../board/grid.js";
import { LEFT, MIDDLE, Mouse, RIGHT } from "./mouse.js";
import { Fingers } from "./touch.js";

/**
 * @typedef {import("./touch.js").Point} Point
 * @typedef {import("./mouse.js").Hands & {
 *   hold: (index: number) => void,
 *   point: (at: Point | null) => void,
 *   cameraMoved: () => void,
 * }} PointerHands `point` gets the pointer's place in cells
 */

/** Under this many CSS pixels a finger cannot aim at a cell, so a tap zooms in instead. */
const SMALLEST_TAPPABLE_CELL = 15;
const WHEEL_LINE = 30;

/** @typedef {import("../board/camera.js").Camera} Camera */

/** @param {Camera} camera @param {PointerHands} hands @returns {import("./touch.js").Gestures} */
function touchGestures(camera, hands) {
  /** @param {Point} at @returns {[number, number]} */
  const pixels = ({ x, y }) => [x * camera.view.ratio, y * camera.view.ratio];
  /** Where the finger landed, in cells: a new board may shift the page before it lifts. */
  let aim = { x: 0, y: 0 };
  /** @param {(index: number) => void} act @returns {(at: Point) => void} */
  const aimed = (act) => (at) => {
    const index = camera.cellOf(aim);
    if (index === NO_CELL) return;
    if (camera.size >= SMALLEST_TAPPABLE_CELL * camera.view.ratio) {
      hands.point(aim);
      act(index);
    } else {
      camera.zoomIn(...pixels(at));
      hands.cameraMoved();
    }
  };
  return {
    press(at) {
      if (at) aim = camera.toBoard(...pixels(at));
      hands.press(at ? camera.cellOf(aim) : NO_CELL, "either");
    },
    tap: aimed((index) => hands.open(index, "either")),
    hold: aimed(hands.hold),
    pan(x, y) {
      camera.pan(...pixels({ x, y }));
      hands.cameraMoved();
    },
    zoom(factor, at) {
      camera.zoom(factor, ...pixels(at));
      hands.cameraMoved();
    },
  };
}

/** Control-click is a one-button mouse's right button. @param {PointerEvent} event */
function buttonsOf({ buttons, ctrlKey }) {
  return ctrlKey && buttons === LEFT ? RIGHT : buttons & (LEFT | RIGHT | MIDDLE);
}

/** Whether a pen's barrel button has just gone down, or its tip with that held. @param {PointerEvent} event */
function pressesBarrel({ pointerType, type, button, buttons }) {
  return pointerType === "pen" && buttons & RIGHT && (type === "pointerdown" || button === 2);
}

/**
 * @param {HTMLElement} element @param {Camera} camera @param {PointerHands} hands
 * @param {AbortSignal} signal
 * @returns {() => number} gives the cell under the mouse, wherever the board has moved since
 */
export function listenToPointer(element, camera, hands, signal) {
  const mouse = new Mouse(hands);
  const fingers = new Fingers(touchGestures(camera, hands));
  let held = 0;
  /** @type {PointerEvent | null} */
  let hovering = null;

  /** @param {MouseEvent} event */
  function placeOf(event) {
    const box = element.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {MouseEvent} event */
  function cellUnder(event) {
    const { x, y } = placeOf(event);
    return camera.cellAt(x * camera.view.ratio, y * camera.view.ratio);
  }

  /** @param {PointerEvent} event */
  function onBarrel(event) {
    fingers.cancel();
    const index = cellUnder(event);
    if (index !== NO_CELL) hands.mark(index);
  }

  /** @param {PointerEvent} event */
  function onLeave({ pointerType }) {
    if (pointerType !== "mouse") return;
    hovering = null;
    hands.point(null);
  }

  /** @param {PointerEvent} event */
  function onMouse(event) {
    hovering = event;
    const { x, y } = placeOf(event);
    const { ratio } = camera.view;
    // Buttons count only when one changes: a drag that began outside the board presses nothing.
    if (event.type === "pointerdown" || (held && event.button >= 0)) held = buttonsOf(event);
    else if (held && !event.buttons) cancel();
    if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
    hands.point(camera.toBoard(x * ratio, y * ratio));
    mouse.update(held, camera.cellAt(x * ratio, y * ratio));
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
    if (event.pointerType === "mouse") onMouse(event);
    else if (pressesBarrel(event)) onBarrel(event);
    else if (event.type === "pointerdown") fingers.start(event.pointerId, placeOf(event));
    else if (event.type === "pointermove") fingers.move(event.pointerId, placeOf(event));
    else fingers.end(event.pointerId);
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    const zooming = event.ctrlKey || event.metaKey;
    if (!zooming && camera.showsAll) return;
    event.preventDefault();
    const { ratio } = camera.view;
    const { x, y } = placeOf(event);
    const unit = event.deltaMode ? WHEEL_LINE : 1;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    if (zooming) camera.zoom(2 ** (-Math.max(-30, Math.min(30, dy)) / 100), x * ratio, y * ratio);
    else if (event.shiftKey && !dx) camera.pan(-dy * ratio, 0);
    else camera.pan(-dx * ratio, -dy * ratio);
    hands.cameraMoved();
  }

  function cancel() {
    held = 0;
    mouse.cancel();
    fingers.cancel();
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
    element.addEventListener(type, onPointer, { signal });
  }
  element.addEventListener("pointercancel", cancel, { signal });
  window.addEventListener("blur", cancel, { signal });
  element.addEventListener("pointerleave", onLeave, { signal });
  element.addEventListener("wheel", onWheel, { signal, passive: false });
  // No menu, middle-button scrolling, text selection or iOS magnifier.
  for (const type of ["contextmenu", "mousedown", "touchstart"]) {
    element.addEventListener(type, (event) => event.preventDefault(), { signal, passive: false });
  }
  return () => (hovering ? cellUnder(hovering) : NO_CELL);
}
