// What the board points out by itself: a hint and its proof, a safe start, why a game was lost.
import { addStrings, t } from "../../ui/i18n.js";
import { FLAG, WRONG_FLAG } from "./board/grid.js";
import { riskPercent } from "./format.js";

/** @typedef {import("./field.js").Rings} Rings */
/** @typedef {import("./model.js").Model} Model */

addStrings({
  "mines.note.practice": [
    "Practice: the board as it was before the mistake. Unranked.",
    "연습: 실수하기 직전의 판이에요. 순위에는 오르지 않아요.",
  ],
});

/** @param {Model} model @param {import("./model.js").Hint} hint @param {Rings} rings */
function hintNote({ grid }, { kind, x, y, risk, proof, by_count }, rings) {
  for (const cell of proof) rings.set(grid.index(...cell), "proof");
  const index = grid.index(x, y);
  rings.set(index, kind === "safe" ? "safe" : "guess");
  if (kind !== "safe") return t(`mines.note.${kind}`, { n: riskPercent(risk) });
  const note = t(by_count ? "mines.note.count" : "mines.note.safe");
  return grid.cells[index] === FLAG ? `${note} ${t("mines.note.flagged")}` : note;
}

/** @param {Model} model @param {Rings} rings */
function startNote({ grid, state }, rings) {
  if (!state.fixed) return t("mines.note.ready");
  if (!state.start) return t("mines.note.fixed");
  rings.set(grid.index(...state.start), "safe");
  return t("mines.note.start");
}

/** @param {Model} model @returns {{text: string, rings: Rings}} */
export function noteFor(model) {
  const { status, hint, mode, last } = model.state;
  /** @type {Rings} */
  const rings = new Map();
  let text = "";
  if (mode === "duel") {
    for (const cell of last ?? []) if (cell) rings.set(model.grid.index(...cell), "last");
  } else if (status === "ready") text = startNote(model, rings);
  else if (status === "playing" && hint) text = hintNote(model, hint, rings);
  else if (status === "playing" && model.untriedPractice) text = t("mines.note.practice");
  else if (status === "lost" && model.grid.cells.includes(WRONG_FLAG)) text = t("mines.note.wrong");
  return { text, rings };
}
