// The table's pictures, and the pieces that the scene, the seats and the rules share.
import { h, svg } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { number, signed, trendOf } from "./model.js";

const CHIPS_A_STACK = 8;
/** Where each stack of the pile stands, in the order that they fill. */
const STACKS = [
  [40, 78],
  [20, 66],
  [60, 66],
  [40, 55],
];

/** @param {string} viewBox @param {string} name @param {...SVGElement} shapes */
const picture = (viewBox, name, ...shapes) =>
  svg("svg", { viewBox, class: name, "aria-hidden": true }, shapes);

/** @param {string} d @param {string} fill @param {Record<string, any>} [rest] */
const path = (d, fill, rest) => svg("path", { d, fill, ...rest });

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const disc = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

export function moon() {
  const craters = [
    [20, 40, 7],
    [30, 72, 9],
    [56, 86, 5],
    [77, 66, 8],
    [84, 40, 4],
    [66, 17, 6],
    [33, 17, 3.5],
    [11, 58, 2.5],
    [68, 82, 2],
  ].flatMap(([x, y, r]) => [
    disc(x + r / 8, y + r / 8, r, "#ffffff55"),
    disc(x, y, r, "#3d458540"),
    disc(x + r / 6, y + r / 6, r * 0.78, "#ffffff1f"),
  ]);
  return picture("0 0 100 100", "auction-moon", ...craters);
}

/** Its red window is a button, which the scene lays over the porthole. */
export function rocket() {
  const flame = [
    path("M20 88Q18 106 30 120Q42 106 40 88z", "#ff8a3d"),
    path("M25 88Q24 100 30 108Q36 100 35 88z", "#ffe9a8"),
  ];
  return picture(
    "0 0 60 120",
    "auction-hull",
    ...flame,
    path("M14 58Q1 70 2 96L18 82zM46 58Q59 70 58 96L42 82z", "#6f86ff"),
    path("M19 82h22l-2 8H21z", "#59629b"),
    path("M30 1C52 20 55 54 43 84H17C5 54 8 20 30 1z", "#f4f6ff"),
    path("M30 1C52 20 55 54 43 84H35C45 56 44 24 30 1z", "#ccd3f2"),
    path("M30 1Q39 9 44 20Q30 15 16 20Q21 9 30 1z", "#6f86ff"),
    path("M28.5 68h3v24h-3z", "#4f63d8"),
    disc(30, 44, 15, "#59629b"),
  );
}

/** A chip lying flat. @param {number} x @param {number} y */
function lyingChip(x, y) {
  const face = { rx: 18, ry: 7.5, fill: "#ffd35c" };
  const ring = { rx: 11.5, ry: 4.4, fill: "none", stroke: "#d99a1f", "stroke-width": 1.2 };
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    path("M-18 0v4.5a18 7.5 0 0 0 36 0V0z", "#d18f17", {
      stroke: "#8a5a08",
      "stroke-width": 0.6,
    }),
    svg("ellipse", face),
    svg("ellipse", ring),
  );
}

/** @param {number} count */
export function pile(count) {
  const stacks = STACKS.map(([x, y], stack) => {
    const height = Math.max(0, Math.min(CHIPS_A_STACK, count - stack * CHIPS_A_STACK));
    return Array.from({ length: height }, (_, i) => lyingChip(x + Math.sin(i * 2.4), y - i * 5));
  });
  const plate = svg("ellipse", { cx: 40, cy: 80, rx: 34, ry: 13, class: "auction-plate" });
  return picture("0 0 80 96", "auction-pile", plate, ...stacks.reverse().flat());
}

export const chip = () => h("span", { class: "auction-chip" });

/** From 0 for the mildest item to 1 for the worst. @param {number} item */
export const harm = (item) => ((-item - 3) / 32).toFixed(2);

/** @param {number} item */
export const tile = (item) =>
  h("b", { class: "auction-tile", style: { "--harm": harm(item) } }, number(item));

/** What a move would do to one's score. @param {number} points */
export const stake = (points) =>
  h("b", { class: "auction-stake", "data-trend": trendOf(points) }, signed(points));

/** The item that counts, with the rest of its run tucked behind it. @param {number[]} items */
export function run(items) {
  const [head, ...rest] = items;
  const tail = rest.at(-1);
  if (tail === undefined) return h("span", { class: "auction-run" }, tile(head));
  const tucked = rest.length > 3 ? [-rest[0], "…", -tail] : rest.map((item) => -item);
  const label = t("auction.run", { head: number(head), tail: number(tail) });
  const cards = tucked.map((text) => h("span", { class: "auction-tucked" }, text));
  return h("span", { class: "auction-run", role: "img", "aria-label": label }, tile(head), cards);
}
