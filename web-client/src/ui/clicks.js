// A press acts only on the control that it was aimed at. The first half of a double click or tap
// often changes what lies under the pointer, and so may news from the server. A control that stays
// as it was, or is redrawn under the same `data-key`, hears every press.

const DOUBLE_CLICK_MS = 500;
/** Nobody sees a new control and presses it sooner than this. */
const REACTION_MS = 350;
const NEAR_PX = 24;
const CONTROLS = "a, button, label, input, select, summary, dialog";

/** @typedef {Element | string | null} Identity A control, or the key that outlasts it. A board is null. */

/**
 * @typedef {object} Press
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} mouse
 * @property {Identity} control What lay there.
 * @property {boolean} spent Its repeats are dropped, whatever they land on.
 * @property {boolean} [waiting] The same, until its answer has come.
 * @property {boolean} suspect It follows a press of those kinds, or one whose control has gone.
 * @property {boolean} stray It is dropped.
 */

/** @type {Press | null} */
let press = null;
/** What the mouse last moved over. @type {Identity} */
let aim = null;
/** @type {WeakMap<Node, number>} */
const addedAt = new WeakMap();
/** The click that was the last input, if one was. @type {MouseEvent | null} */
let latest = null;
/** A click by key, which has no place on the screen, whose repeats are dropped. @type {MouseEvent | null} */
let spentByKey = null;
/** Where the key that is now held went down. @type {EventTarget | null} */
let keyTarget = null;
/** @type {Map<string, Promise<any>>} */
const running = new Map();

/** @param {EventTarget | null} target @returns {Identity} */
function identify(target) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  const key = control?.getAttribute("data-key");
  return key ? `${key} ${control?.className}` : control;
}

/** @param {Press} earlier */
const isReplaced = ({ x, y, control }) => identify(document.elementFromPoint(x, y)) !== control;

/** @param {MutationRecord[]} records */
function noteAdded(records) {
  const now = performance.now();
  for (const { addedNodes } of records) for (const node of addedNodes) addedAt.set(node, now);
}

/** @param {Event} event */
function hitsSomethingNew(event) {
  const since = event.timeStamp - REACTION_MS;
  return event
    .composedPath()
    .some((node) => node instanceof Node && Number(addedAt.get(node)) > since);
}

/** @param {PointerEvent} event */
function onPointerMove({ target }) {
  aim = identify(target);
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const { clientX: x, clientY: y, timeStamp } = event;
  const mouse = event.pointerType === "mouse";
  const control = identify(document.elementFromPoint(x, y));
  const first = press && Math.hypot(x - press.x, y - press.y) < NEAR_PX ? press : null;
  const suspect = Boolean(first && (first.spent || first.waiting || isReplaced(first)));
  const repeated = suspect && first && timeStamp - first.at < DOUBLE_CLICK_MS ? first : null;
  const unseen = mouse && control !== null && control !== aim && hitsSomethingNew(event);
  const stray = unseen || Boolean(repeated && (repeated.spent || !mouse));
  press = { x, y, at: repeated?.at ?? timeStamp, mouse, control, spent: stray, suspect, stray };
  latest = null;
  // A board acts at once, before the clicks are counted.
  if (stray || repeated) event.stopImmediatePropagation();
}

/** A tap clicks what the finger leaves, which need not be what it came down on. */
function onPointerUp() {
  if (press && !press.mouse && isReplaced(press)) press.stray = true;
}

/** Only now does a mouse tell whether its owner's settings make this a double click. @param {MouseEvent} event */
function onMouseDown(event) {
  if (press?.suspect && event.detail > 1) press.spent = press.stray = true;
  if (press?.stray) drop(event);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const repeatsKey =
    event.target === spentByKey?.target && event.timeStamp - spentByKey.timeStamp < DOUBLE_CLICK_MS;
  if (event.detail === 0 ? repeatsKey : press?.stray) drop(event);
  else latest = event;
}

/** A key that is held presses no control that has taken the focus meanwhile. @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, target, repeat } = event;
  latest = null;
  if (!repeat) keyTarget = target;
  const presses = key === "Enter" || (key === " " && target instanceof HTMLButtonElement);
  if (presses && target !== keyTarget) event.preventDefault();
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchClicks() {
  new MutationObserver(noteAdded).observe(document.body, { childList: true, subtree: true });
  addEventListener("pointermove", onPointerMove, true);
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("pointerup", onPointerUp, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  // After an edit, the same button asks for something else.
  const renew = () => {
    spentByKey = null;
    if (press) press.spent = false;
  };
  addEventListener("input", renew, true);
}

/**
 * Wraps a click's handler. While a promise that it returns is pending, the control has yet to
 * change, and the rest of the double click is dropped.
 * @param {(event: MouseEvent) => unknown} handler
 * @returns {(event: MouseEvent) => void}
 */
export function untilAnswered(handler) {
  return (event) => {
    const answer = handler(event);
    const asked = press;
    if (!(answer instanceof Promise) || event.detail === 0 || !asked) return;
    asked.waiting = true;
    answer.finally(() => {
      asked.waiting = false;
    });
  };
}

/**
 * For a control that looks the same once it has worked, such as a vote or a restart. Runs `action`.
 * If a click asked for it, the rest of that double click is dropped, and further clicks share its
 * answer until that has come. A shortcut key is taken at its word.
 * @template T
 * @param {string} name Tells one action from another.
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
export function oncePerClick(name, action) {
  if (!latest) return action();
  if (latest.detail === 0) spentByKey = latest;
  else if (press) press.spent = true;
  const answer = running.get(name) ?? action().finally(() => running.delete(name));
  running.set(name, answer);
  return answer;
}
