// What a profile has for Minesweeper: bests by its other measures, and avoidable losses.
import { variantName } from "../../account/boards.js";
import { formatDate, formatMoment, formatScore, replayHref } from "../../account/format.js";
import { failure, section, table } from "../../account/parts.js";
import { scoreSeries } from "../../account/profile/plot.js";
import { api } from "../../net/api.js";
import { placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { formatMeasure, isNoFlag, MEASURES } from "./figures.js";

/** @typedef {import("../../account/types.js").Board} Board */
/** @typedef {import("../../account/types.js").PastScore} PastScore */
/** @typedef {{on: Board, by: Record<string, PastScore | null>}} Best */
/** @typedef {{losses: {match: string, at: number, avoidable: boolean}[], avoidable: number, pending: number}} Losses */

addStrings({
  "mines.profile.measures": ["Minesweeper bests", "지뢰찾기 부문별 최고"],
  "mines.profile.level": ["Level", "난이도"],
  "mines.profile.no_flags": ["Time without flags", "노플래그 시간"],
  "mines.profile.losses": ["Recent Minesweeper losses", "최근 지뢰찾기 패배"],
  "mines.profile.losses.share": ["{percent}% avoidable", "{percent}%는 피할 수 있었어요"],
  "mines.profile.losses.about": [
    "In {avoidable} of the last {n} {n|loss|losses}, the numbers already showed that the cell was a mine, or that another was safe.",
    "최근 {n}패 중 {avoidable}번은 숫자만으로 그 칸이 지뢰이거나 다른 칸이 안전함을 알 수 있었어요.",
  ],
  "mines.profile.losses.key": [
    "Each dot is a replay, oldest first; a full one was avoidable.",
    "점을 누르면 리플레이가 열려요. 오래된 순이고, 채워진 점은 피할 수 있었던 패배예요.",
  ],
  "mines.profile.loss.avoidable": ["Avoidable, {when}", "피할 수 있었던 패배, {when}"],
  "mines.profile.loss.guess": ["A guess, {when}", "찍어서 진 패배, {when}"],
});

/** What can be plotted of a board's records, besides their times. @param {Board} board @returns {import("../../account/profile/plot.js").Series[]} */
export const figureSeries = (board) => [
  ...MEASURES.map(({ title, value, format }) => ({
    title: title(),
    order: /** @type {const} */ ("desc"),
    value,
    format,
    tick: format,
  })),
  {
    ...scoreSeries(board),
    title: t("mines.profile.no_flags"),
    value: (record) => (isNoFlag(record) ? record.score : null),
  },
];

/** @param {Best[]} bests */
export function measuresSection(bests) {
  /** @param {string} id @param {string} title @param {(record: PastScore) => string} text @returns {import("../../account/parts.js").Column<Best>} */
  const column = (id, title, text) => ({
    title,
    kind: "number",
    cell({ by: { [id]: record } }) {
      if (!record) return h("span", { class: "dim" }, "–");
      const href = record.replay_kept ? replayHref(record.match) : null;
      const about = `${formatScore(record.score, "ms")} · ${formatDate(record.at)}`;
      return h(href ? "a" : "span", { href, title: about }, h("b", null, text(record)));
    },
  });
  /** @type {import("../../account/parts.js").Column<Best>[]} */
  const columns = [
    { title: t("mines.profile.level"), kind: "main", cell: ({ on }) => variantName(on) },
    ...MEASURES.map((m) => column(m.id, m.title(), (record) => formatMeasure(m, record))),
    column("no_flag", t("mines.no_flags"), ({ score }) => formatScore(score, "ms")),
  ];
  const rows = bests.filter(({ by }) => by.bbbv);
  const note = h("small", null, t("mines.figures"));
  const list = h("div", { class: "profile-figures" }, table(columns, rows));
  return rows.length > 0 && section(t("mines.profile.measures"), list, note);
}

/** @param {Losses} found */
function describeLosses({ losses, avoidable }) {
  const percent = Math.round((100 * avoidable) / losses.length);
  const dots = [...losses].reverse().map((loss) => {
    const kind = loss.avoidable ? "avoidable" : "guess";
    const title = t(`mines.profile.loss.${kind}`, { when: formatMoment(loss.at) });
    return h("a", { class: kind, href: replayHref(loss.match), title, "aria-label": title });
  });
  return [
    h("strong", null, t("mines.profile.losses.share", { percent })),
    h("p", null, t("mines.profile.losses.about", { avoidable, n: losses.length })),
    h("div", { class: "mines-losses-dots" }, dots),
    h("small", null, t("mines.profile.losses.key")),
  ];
}

/** It takes itself away if no loss can be reviewed. @param {string} playerId */
export function lossesSection(playerId) {
  const body = h("div", { class: "mines-losses" }, placeholder("loading", t("loading")));
  const element = section(t("mines.profile.losses"), body);
  const load = async () => {
    try {
      /** @type {Losses} */
      let found;
      do found = await api("GET", `players/${playerId}/losses`);
      while (found.pending > 0 && element.isConnected);
      if (found.losses.length > 0) fill(body, describeLosses(found));
      else element.remove();
    } catch (error) {
      fill(body, failure(error, load));
    }
  };
  load();
  return element;
}
