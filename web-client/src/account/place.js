// Where a reader is on a page. It is kept in the page's entry of the history, and so returns with
// Back, Forward and a reload. The browser cannot do this: the page is drawn anew, in a scrolling box.

/**
 * @typedef {object} Place
 * @property {number} scroll
 * @property {{selector: string, index: number, top: number} | null} focus
 */

/** Safari refuses a page that writes its history too often. */
const PAUSE_MS = 200;

/** Keeps what the address does not say, such as how far a list is unfolded. @param {string} name @param {unknown} value */
export const remember = (name, value) =>
  history.replaceState({ ...history.state, [name]: value }, "");

/** @template T @param {string} name @param {T} fallback @returns {T} */
export const recall = (name, fallback) => history.state?.[name] ?? fallback;

/** @param {HTMLElement} container @param {EventTarget | null} target @returns {Place["focus"]} */
function describe(container, target) {
  const control = target instanceof Element && target.closest("[data-key], [href]");
  if (!control || !container.contains(control)) return null;
  const name = control.hasAttribute("data-key") ? "data-key" : "href";
  const selector = `[${name}="${CSS.escape(String(control.getAttribute(name)))}"]`;
  const index = [...container.querySelectorAll(selector)].indexOf(control);
  return { selector, index, top: control.getBoundingClientRect().top };
}

/** @param {HTMLElement} container @param {Place} place */
function restore(container, { scroll, focus }) {
  container.scrollTop = scroll;
  const control = focus && container.querySelectorAll(focus.selector)[focus.index];
  if (!focus || !(control instanceof HTMLElement)) return;
  // What stands above it may have grown, or be loading still.
  container.scrollTop += control.getBoundingClientRect().top - focus.top;
  if (document.activeElement?.contains(container)) control.focus({ preventScroll: true });
}

/**
 * Returns to the place in a page that is fully drawn, and follows it from then on.
 * @param {HTMLElement} container
 * @returns {import("../screens/types.js").Screen}
 */
export function keepPlace(container) {
  const place = recall("place", /** @type {Place | null} */ (null));
  if (place) restore(container, place);
  let timer = 0;
  /** @param {EventTarget | null} target */
  const save = (target) => {
    clearTimeout(timer);
    remember("place", { scroll: container.scrollTop, focus: describe(container, target) });
  };
  const saveSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => save(document.activeElement), PAUSE_MS);
  };
  // By its target, since Safari gives a clicked link no focus.
  const saveNow = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && target.closest("a, .page")) save(target);
  };
  container.addEventListener("scroll", saveSoon);
  container.addEventListener("focusin", saveSoon);
  addEventListener("click", saveNow, true);
  return {
    destroy() {
      clearTimeout(timer);
      container.removeEventListener("scroll", saveSoon);
      removeEventListener("click", saveNow, true);
    },
  };
}
