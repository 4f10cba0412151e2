// Drawing for a page that hears news every second: what has not changed is left alone, and so keeps
// the focus, a half-made click and a screen reader's place.
import { fill, h } from "../../ui/dom.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @param {Element} element
 * @param {unknown} state All that `draw` reads.
 * @param {() => import("../../ui/dom.js").Child} draw
 */
export function redraw(element, state, draw) {
  const text = JSON.stringify(state);
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  fill(element, draw());
}

/**
 * Gives `list` a row for each id, in that order, keeping those that it has.
 * @param {HTMLElement} list
 * @param {string[]} ids
 * @returns {HTMLElement[]}
 */
export function rowsOf(list, ids) {
  const focused = document.activeElement;
  const hadFocus = list.contains(focused);
  const old = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of old) if (!ids.includes(row.dataset.id ?? "")) row.remove();
  const tag = list.tagName === "TBODY" ? "tr" : "li";
  const rows = ids.map((id, index) => {
    const row = old.find(({ dataset }) => dataset.id === id) ?? h(tag, { "data-id": id });
    const there = list.children[index] ?? null;
    if (there !== row) list.insertBefore(row, there);
    return row;
  });
  if (hadFocus && focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
  return rows;
}

/** If drawing has taken the focused control away, its section gets the focus. @param {() => void} draw */
export function keepingFocus(draw) {
  const section = document.activeElement?.closest("section[tabindex]");
  draw();
  if (section instanceof HTMLElement && document.activeElement === document.body)
    section.focus({ preventScroll: true });
}

/** @param {string} name @param {...import("../../ui/dom.js").Child} content */
export const card = (name, ...content) =>
  h("section", { class: `card stack event-card event-${name}`, tabindex: -1 }, ...content);
