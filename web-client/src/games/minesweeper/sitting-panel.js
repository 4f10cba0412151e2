// This sitting's figures, for the side of the room and for the end card.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { formatTime } from "./format.js";
import { MEANS, Sitting } from "./sitting.js";

addStrings({
  "mines.sitting": ["This sitting", "이번 세션"],
  "mines.sitting.games": ["Games", "게임 수"],
  "mines.sitting.rate": ["Win rate", "승률"],
  "mines.sitting.mean": ["Mean of last {n} wins", "최근 {n}승 평균"],
  "mines.sitting.needed": ["{n} more {n|win|wins}", "{n}승 더 필요"],
  "mines.sitting.about": [
    "On this board, since your last break of an hour. A board that you begin and restart is a loss.",
    "한 시간 이상 쉰 뒤부터 이 판 설정으로 한 게임이에요. 시작한 판을 새로 하면 패배로 세요.",
  ],
});

const sitting = new Sitting();

/** @type {NonNullable<import("../types.js").GameClient["sitting"]>} */
export const sittingPanel = {
  receive: (message, player) => sitting.receive(message, player),
  draw() {
    const figures = sitting.figures();
    if (!figures) return null;
    const { games, wins, means } = figures;
    /** @param {number} n @param {number} i */
    const mean = (n, i) => [
      t("mines.sitting.mean", { n }),
      means[i] === null
        ? h("small", null, t("mines.sitting.needed", { n: n - wins }))
        : formatTime(means[i]),
    ];
    const rows = [
      [t("mines.sitting.games"), games],
      [t("mines.sitting.rate"), games > 0 ? `${Math.round((100 * wins) / games)}%` : "–"],
      ...MEANS.map(mean),
    ].map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value)));
    return h(
      "div",
      { class: "sitting", title: t("mines.sitting.about") },
      h("h2", null, t("mines.sitting")),
      h("dl", null, rows),
    );
  },
};
