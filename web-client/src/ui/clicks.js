// Makes a double click on a start button count once. The server's answer often comes between the
// two clicks, and the second would then press whatever has taken the button's place.

const DOUBLE_CLICK_MS = 500;
const NEAR_PX = 24;

/** The click that was the last input, if one was. @type {MouseEvent | null} */
let latest = null;
/** The click whose repeats are dropped. @type {MouseEvent | null} */
let spent = null;
/** @type {Map<string, Promise<any>>} */
const running = new Map();

/** @param {MouseEvent} event */
function repeats(event) {
  if (!spent) return false;
  // A click by key has no place on the screen.
  const same =
    spent.detail === 0
      ? event.target === spent.target
      : Math.hypot(event.clientX - spent.clientX, event.clientY - spent.clientY) < NEAR_PX;
  return same && (event.detail > 1 || event.timeStamp - spent.timeStamp < DOUBLE_CLICK_MS);
}

/** @param {MouseEvent} event */
function sift(event) {
  if (repeats(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") [latest, spent] = [event, null];
  else latest = null;
}

export function watchClicks() {
  addEventListener("pointerdown", sift, true);
  addEventListener("mousedown", sift, true);
  addEventListener("click", sift, true);
  const forget = () => {
    latest = null;
  };
  addEventListener("keydown", forget, true);
  // After an edit, the same button asks for something else.
  const renew = () => {
    spent = null;
  };
  addEventListener("input", renew, true);
}

/**
 * Runs `action`. If a click asked for it, the rest of that double click is dropped, and further
 * clicks share its answer until that has come. A shortcut key is taken at its word.
 * @template T
 * @param {string} name Tells one action from another.
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
export function oncePerClick(name, action) {
  if (!latest) return action();
  spent = latest;
  const answer = running.get(name) ?? action().finally(() => running.delete(name));
  running.set(name, answer);
  return answer;
}
