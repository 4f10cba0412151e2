// One step of a review: the board as it stood, and the coach's words on the move.
import { addStrings, t } from "../../../ui/i18n.js";
import { riskPercent } from "../format.js";
import { Model } from "../model.js";

/**
 * @typedef {{x: number, y: number, risk: number}} Choice
 * @typedef {object} Analysis as in docs/games/minesweeper-protocol.md
 * @property {number} step
 * @property {number} steps
 * @property {(number | null)[][]} risks
 * @property {number[][]} safe
 * @property {Choice | null} best
 * @property {boolean} exact
 * @property {(Choice & {verdict: string}) | null} next
 * @property {(Partial<Choice> & {kind: string}) | null} aside
 * @typedef {{state: import("../model.js").State, frames: import("../model.js").Diff[]}} Replay
 */

addStrings({
  "mines.review.none": ["This click changed nothing.", "아무것도 바꾸지 않은 클릭이에요."],
  "mines.review.end": ["The game ended here.", "여기서 게임이 끝났어요."],
  "mines.review.flag": [
    "A flag, on a cell with a {n}% chance of a mine.",
    "지뢰일 확률이 {n}%인 칸에 깃발을 꽂았어요.",
  ],
  "mines.review.flag.right": ["A flag, on a proved mine.", "확실한 지뢰에 깃발을 꽂았어요."],
  "mines.review.flag.wrong": [
    "A wrong flag: this cell was provably safe.",
    "틀린 깃발이에요. 확실히 안전한 칸이었어요.",
  ],
  "mines.review.flag.early": [
    "A flag, before any cell was opened.",
    "칸을 열기 전에 깃발을 꽂았어요.",
  ],
  "mines.review.question": ["A question mark was set.", "물음표를 달았어요."],
  "mines.review.unmark": ["A mark was taken off.", "표시를 지웠어요."],
  "mines.review.hint": ["A hint was asked for.", "힌트를 요청했어요."],
  "mines.review.pause": ["The game was paused.", "게임을 일시 정지했어요."],
  "mines.review.resume": ["The game was resumed.", "게임을 다시 이어 갔어요."],
  "mines.review.safe": ["This move was safe.", "안전한 수였어요."],
  "mines.review.forced": [
    "A forced guess, at {n}% risk: no cell was provably safe.",
    "어쩔 수 없는 찍기였어요 (위험 {n}%). 확실히 안전한 칸이 없었어요.",
  ],
  "mines.review.avoidable": [
    "An avoidable guess, at {n}% risk.",
    "피할 수 있는 찍기였어요 (위험 {n}%).",
  ],
  "mines.review.mine": [
    "The numbers proved that this was a mine.",
    "숫자로 지뢰임을 알 수 있는 칸이었어요.",
  ],
  "mines.review.unsure": [
    "Too tangled to tell whether a guess was needed.",
    "너무 복잡해서 찍어야 했는지 알 수 없어요.",
  ],
  "mines.review.proved": [
    "{n} {n|cell was|cells were} provably safe.",
    "확실히 안전한 칸이 {n}개 있었어요.",
  ],
  "mines.review.best": ["The best guess had {n}% risk.", "최선의 칸은 위험이 {n}%였어요."],
  "mines.review.rough": ["These risks are estimates.", "표시된 위험은 추정치예요."],
});

/** @param {Analysis} analysis */
function moveText({ next, aside, risks, step, steps }) {
  if (next) return t(`mines.review.${next.verdict}`, { n: riskPercent(next.risk) });
  if (!aside) return t(step < steps ? "mines.review.none" : "mines.review.end");
  const { kind, risk = 0 } = aside;
  if (kind !== "flag") return t(`mines.review.${kind}`);
  if (!risks.some((row) => row.includes(null))) return t("mines.review.flag.early");
  if (risk === 0) return t("mines.review.flag.wrong");
  return t(`mines.review.flag${risk === 1000 ? ".right" : ""}`, { n: riskPercent(risk) });
}

/** @param {Analysis} analysis */
export function verdictText(analysis) {
  const { next, safe, best, exact } = analysis;
  const opening = next?.verdict === "safe" && safe.length === 0;
  const advice =
    safe.length > 0
      ? t("mines.review.proved", { n: safe.length })
      : best && !opening && t("mines.review.best", { n: riskPercent(best.risk) });
  return [moveText(analysis), advice, !exact && t("mines.review.rough")].filter(Boolean).join(" ");
}

/** The board after so many moves, without the cover of a pause. @param {Replay} replay @param {number} step */
export function gridAfter({ state, frames }, step) {
  const { grid } = new Model(state, 0);
  for (const frame of frames) {
    if (Number(frame.step) <= step && frame.status !== "paused") grid.apply(frame.cells ?? []);
  }
  return grid;
}
