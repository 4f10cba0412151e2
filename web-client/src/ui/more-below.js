// A phone draws no scroll bar, so a list that is cut short says so itself.
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A sign for the foot of `scroller`, shown until the end of `content` is in view. Keys and screen
 * readers reach the rest without it.
 * @param {HTMLElement} scroller
 * @param {HTMLElement} content The child whose height may change.
 */
export function moreBelow(scroller, content) {
  const onclick = () => scroller.scrollBy({ top: scroller.clientHeight * 0.7 });
  const attributes = { class: "more-below", "aria-hidden": true, hidden: true, onclick };
  const sign = h("div", attributes, icon("down"));
  const update = () => {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    sign.hidden = below < Number.parseFloat(getComputedStyle(scroller).paddingBottom) + 4;
  };
  const resizes = new ResizeObserver(update);
  resizes.observe(scroller);
  resizes.observe(content);
  scroller.addEventListener("scroll", update);
  return sign;
}
