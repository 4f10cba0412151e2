// Before the first round: who has come.
import { seatColor } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag, sentence } from "../../ui/names.js";
import { Pages } from "./pages.js";
import { countdown, heading } from "./parts.js";

const CHIP = { width: 8.4, height: 1.95 };

/** @param {import("./parts.js").GameEvent} event */
const present = ({ standings }) =>
  standings.filter(({ away }) => !away).map(({ player }) => player);

/** @returns {import("./parts.js").Scene} */
export function arrivalsScene() {
  const names = new Pages("big-arrivals", { mostZoom: 1.45 });
  const empty = h("p", { class: "big-empty" }, icon("invite"), t("big.nobody.hint"));
  return {
    element: h("div", { class: "big-scene" }, names.element, empty),
    lists: [names],
    head(event, now) {
      const players = present(event);
      const newest = players.at(-1);
      if (!newest) return [heading(t("big.nobody"), null), ...countdown(event, now)];
      // Their chip may be on another page, and they look up to see that they are in.
      const about = sentence("big.newest", newest);
      return [heading(t("big.players", { n: players.length }), about), ...countdown(event, now)];
    },
    show(event) {
      const cells = present(event).map((player, i) => ({
        key: player.id,
        draw: () =>
          h("div", { class: "big-chip", style: { "--seat": seatColor(i) } }, nameTag(player)),
      }));
      empty.hidden = cells.length > 0;
      names.show(() => ({ cells, ...CHIP }));
    },
  };
}
