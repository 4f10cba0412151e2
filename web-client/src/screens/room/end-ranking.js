// A match's ranking on the end card: short enough for a phone, and whole on request.
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { leadersAndOwn } from "../../ui/leaders.js";
import { nameTag } from "../../ui/names.js";
import { avatar } from "./people.js";

/** @typedef {import("../../net/types.js").Result} Result */

addStrings({
  "end.all": ["Show all {n} players", "{n}명 모두 보기"],
  "end.working": ["How it adds up", "점수 계산 보기"],
  "end.less": ["Show less", "접기"],
  "end.left": ["left early", "중간에 나감"],
  "end.away": ["not at the table", "자리에 없음"],
});

export const MOST_ROWS = 6;

/** A score of several figures may wrap between them, never before a unit. @param {string | number} score */
const unbroken = (score) =>
  String(score)
    .split(" · ")
    .flatMap((figure, i) => [i > 0 && " · ", h("span", null, figure)]);

/**
 * @param {Result[]} results
 * @param {string} playerId
 * @param {{score: (result: Result) => string | number, explain?: (result: Result) => Node}} game
 * @param {boolean} [inEvent] There, `left` also marks those who never came, and they rank last.
 */
export function endRanking(results, playerId, { score, explain }, inEvent = false) {
  const level = results.every(({ rank }) => rank === 1);
  const ranked = [...results].sort((a, b) => a.rank - b.rank);
  const own = ranked.find(({ player }) => player.id === playerId);
  /** @param {Result} result */
  const isScoreless = ({ left, rank }) => inEvent && left && rank === ranked.at(-1)?.rank;
  /** @param {Result} result */
  const row = (result) =>
    h(
      "li",
      { class: result === own ? "me" : null },
      h(
        "div",
        { class: result === own ? "person me" : "person" },
        !level && h("span", { class: "person-rank", "data-rank": result.rank }, result.rank),
        avatar({ name: result.player.name, seat: result.seat, bot: result.bot }),
        h(
          "span",
          { class: "person-words" },
          nameTag(result.player),
          result.left &&
            h("small", { class: "person-notes" }, t(inEvent ? "end.away" : "end.left")),
        ),
        h("b", null, isScoreless(result) ? "–" : unbroken(score(result))),
      ),
      explain && h("div", { class: "end-working" }, explain(result)),
    );
  const crowded = ranked.length > MOST_ROWS;
  const element = h("div", { class: "end-results" });
  /** @param {boolean} whole */
  const draw = (whole) => {
    const rows = whole ? ranked : leadersAndOwn(ranked, own, MOST_ROWS);
    const label = whole ? "end.less" : crowded ? "end.all" : "end.working";
    const toggle = button(t(label, { n: ranked.length }), {
      kind: `small quiet ${crowded ? "" : "end-explain"}`,
      "data-key": "ranking",
      "aria-expanded": whole,
      onclick: () => draw(!whole),
    });
    element.classList.toggle("whole", whole);
    fill(element, h("ol", { class: "end-ranking" }, rows.map(row)), (crowded || explain) && toggle);
  };
  draw(false);
  return element;
}
