// What Minesweeper adds to leaderboards, replays and profiles.
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { formatMeasure, MEASURES, noFlagMark } from "./figures.js";
import { figureSeries, lossesSection, measuresSection } from "./profile.js";

/** @type {import("../../account/game-parts.js").AccountParts} */
export default {
  styles: new URL("./profile.css", import.meta.url),
  // Only where each player has a board to themselves do a seat's clicks say anything of its 3BV.
  hasFigures: ({ bbbv }, { mode }, seats) => bbbv > 0 && (seats === 1 || mode === "race"),
  figureLine: (figures) =>
    h(
      "small",
      { class: "figure-line", title: t("mines.figures") },
      MEASURES.map((measure) =>
        h("span", null, `${measure.title()} `, h("b", null, formatMeasure(measure, figures)), " "),
      ),
      noFlagMark(figures),
    ),
  figureColumns: () => [
    ...MEASURES.map((measure) => ({
      title: measure.title(),
      kind: "number",
      cell: formatMeasure.bind(null, measure),
    })),
    { title: t("mines.no_flags"), kind: "tools", cell: noFlagMark },
  ],
  series: (board, best) => (best.by.bbbv ? figureSeries(board) : []),
  sections: (playerId, bests, totals) => [
    measuresSection(bests),
    totals.some(({ played, won, abandoned }) => played > won + abandoned) &&
      lossesSection(playerId),
  ],
};
