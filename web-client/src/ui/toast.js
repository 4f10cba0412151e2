// Passing messages, for the eye and for screen readers.
import { h } from "./dom.js";
import { errorText } from "./i18n.js";

const SHOWN_MS = 4500;
const MOST_SHOWN = 3;

/**
 * @param {string | HTMLElement} text
 * @param {"info" | "good" | "bad"} [tone]
 */
export function toast(text, tone = "info") {
  const tray = document.getElementById("toasts");
  if (!tray) return;
  const element = h("p", { class: `toast ${tone}` }, text);
  for (const old of [...tray.children]) {
    if (old.isEqualNode(element) || tray.children.length >= MOST_SHOWN) old.remove();
  }
  tray.append(element);
  // Showing it anew lifts the tray above any dialog opened since.
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
  setTimeout(() => element.remove(), SHOWN_MS);
}

/** @param {unknown} error */
export const toastError = (error) => toast(errorText(error), "bad");

/**
 * Says something to screen readers alone.
 * @param {...import("./dom.js").Child} words
 */
export function announce(...words) {
  document.getElementById("announcer")?.replaceChildren(h("p", null, ...words));
}
