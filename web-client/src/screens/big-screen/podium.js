// The end: the first three ranks on a podium, and everyone else under it.
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { morphChildren } from "../../ui/morph.js";
import { nameTag } from "../../ui/names.js";
import { Pages } from "./pages.js";
import { heading } from "./parts.js";
import { standingRow } from "./standings.js";

/** @typedef {import("../event/types.js").Standing} Standing */

const RANKS = [1, 2, 3];
const NAME = { width: 7, height: 1.35 };
const WIDEST_NAME = 14;
const LETTER_WIDTH = 0.8;
const ROW = { width: 13, height: 1.75 };

/** Those who tie share a step, and the steps whose ranks they use up are left out. @param {number} rank */
function step(rank) {
  const names = new Pages("big-winners", { mostZoom: rank === 1 ? 2 : 1.45 });
  const block = h("div", { class: "big-block" });
  const element = h("div", { class: "big-step", "data-rank": rank }, names.element, block);
  /** @param {Standing[]} standings */
  const show = (standings) => {
    const here = standings.filter((standing) => standing.rank === rank);
    element.hidden = here.length === 0;
    element.toggleAttribute("data-crowded", here.length > 3);
    if (element.hidden) return;
    const tied = here.length > 1 && ` · ${t("big.tied", { n: here.length })}`;
    morphChildren(block, [
      h("b", null, rank === 1 && icon("trophy"), rank),
      h("span", null, t("big.points", { n: here[0].points }), tied),
    ]);
    const cells = here.map(({ player }) => ({ key: player.id, draw: () => nameTag(player) }));
    // A long name is better smaller than cut short.
    const longest = Math.max(...here.map(({ player }) => player.name.length));
    names.show(() => ({
      cells,
      ...NAME,
      width: Math.max(NAME.width, Math.min(longest * LETTER_WIDTH, WIDEST_NAME)),
    }));
  };
  return { element, names, show };
}

/** @returns {import("./parts.js").Scene} */
export function podiumScene() {
  const steps = RANKS.map(step);
  const others = new Pages("big-others", { ranked: true, mostZoom: 1 });
  const podium = h(
    "div",
    { class: "big-podium" },
    steps.map(({ element }) => element),
  );
  return {
    element: h("div", { class: "big-scene" }, podium, others.element),
    lists: [others, ...steps.map(({ names }) => names)],
    head({ standings, round }) {
      const players = t("big.players", { n: standings.length });
      return [heading(t("big.final"), t("big.summary", { players, n: round }))];
    },
    show({ standings }) {
      const cells = standings
        .filter(({ rank }) => !RANKS.includes(rank))
        .map((standing) => ({ key: standing.player.id, draw: () => standingRow(standing) }));
      others.element.hidden = cells.length === 0;
      others.show(() => ({ cells, ...ROW }));
      for (const { show } of steps) show(standings);
    },
  };
}
