// The dice, the cup and a bid, as pictures.

/** @typedef {import("../../web-client/src/games/dropin/types.js").Tools} Tools */
/** @typedef {{count: number, face: number}} Bid */

/** Each face's pips, as strokes of no length with round ends. */
const PIPS = [
  "",
  "M12 12h0",
  "M7 17h0M17 7h0",
  "M7 17h0M12 12h0M17 7h0",
  "M7 7h0M7 17h0M17 7h0M17 17h0",
  "M7 7h0M7 17h0M12 12h0M17 7h0M17 17h0",
  "M7 6.5h0M7 12h0M7 17.5h0M17 6.5h0M17 12h0M17 17.5h0",
];
const QUESTION_MARK = "M8.8 9a3.2 3.2 0 1 1 4.7 2.8c-1 .6-1.5 1.1-1.5 2.2M12 18h0";
const STAR = "M12 4.5l2.2 4.9 5.3.6-3.9 3.6 1 5.3-4.6-2.7-4.6 2.7 1-5.3L4.5 10l5.3-.6z";

/**
 * @param {Tools} tools
 * @param {number} face 0 for a die that is hidden.
 * @param {{key?: string, look?: string | false, order?: number}} [extra]
 */
export function die({ svg, options }, face, { key, look, order = 0 } = {}) {
  const isWild = face === 1 && options.wild;
  const marks = isWild ? { class: "star", d: STAR } : { class: "pips", d: PIPS[face] };
  return svg(
    "svg",
    {
      key,
      class: ["die", face === 0 && "face-down", look],
      style: { "--order": order },
      viewBox: "0 0 24 24",
      "aria-hidden": "true",
      "data-face": face,
    },
    svg("path", face === 0 ? { class: "unknown", d: QUESTION_MARK } : marks),
  );
}

/** @param {Tools} tools @param {Bid} bid */
export const bidWords = ({ t }, { count, face }) => t(`face.${face}`, { n: count });

/** "4 × ⚄", which a screen reader gets as "4 fives". @param {Tools} tools @param {Bid} bid */
export function bidPicture(tools, bid) {
  const { h } = tools;
  return h(
    "span",
    { class: "bid", role: "img", "aria-label": bidWords(tools, bid) },
    h("b", bid.count),
    h("small", "×"),
    die(tools, bid.face),
  );
}

/** @param {Tools} tools @param {string} key A new one shakes it. */
export function cup({ svg }, key) {
  return svg(
    "svg",
    { key, class: "cup", viewBox: "0 0 64 64", "aria-hidden": "true" },
    svg("path", { class: "body", d: "M17 9c0-5 30-5 30 0l7 43c0 9-44 9-44 0z" }),
    svg("path", { class: "shade", d: "M40 5.8c4 .6 7 1.7 7 3.2l7 43c0 3-4.5 5-11 6z" }),
    svg("ellipse", { class: "base", cx: 32, cy: 9, rx: 15, ry: 4 }),
    svg("path", { class: "band", d: "M11.3 45c4 7.5 37.4 7.5 41.4 0" }),
    svg("path", { class: "star", d: STAR, transform: "translate(20 19)" }),
  );
}
