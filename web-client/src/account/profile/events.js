// The events that a player has taken part in.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { formatNumber, query } from "../format.js";
import { dateOf, section, table } from "../parts.js";

/** @typedef {{code: string, title: string, at: number, rank: number, points: number, players: number}} PastEvent */

addStrings({
  "profile.events": ["Events", "이벤트"],
  "profile.event": ["Event", "이벤트"],
  "profile.event.points": ["Points", "점수"],
});

/** @param {PastEvent[]} events */
export function eventsSection(events) {
  /** @type {import("../parts.js").Column<PastEvent>[]} */
  const columns = [
    {
      title: t("profile.event"),
      kind: "main",
      cell: ({ code, title, at }) => [
        h("a", { href: query({ event: code }) }, h("bdi", null, title)),
        h("small", null, dateOf(at)),
      ],
    },
    {
      title: t("account.rank"),
      kind: "number",
      cell: ({ rank, players }) => t("account.rank.of", { rank, total: formatNumber(players) }),
    },
    {
      title: t("profile.event.points"),
      kind: "number",
      cell: ({ points }) => h("b", null, formatNumber(points)),
    },
  ];
  return events.length > 0 && section(t("profile.events"), table(columns, events));
}
