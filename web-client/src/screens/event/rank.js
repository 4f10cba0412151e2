import { h } from "../../ui/dom.js";

/** A rank, which is a medal among the first three, unless it took no points. @param {number} rank @param {number} points */
export const rankTag = (rank, points) =>
  h("span", { class: "event-rank", "data-rank": points > 0 ? rank : null }, rank);
