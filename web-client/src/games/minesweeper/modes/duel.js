// Duel: the two scores, whose turn it is, and the time left for it.

import { currentPlayer } from "../../../net/session.js";
import { seatColor } from "../../../ui/colors.js";
import { fill, h, refill } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { nameTag, sentence } from "../../../ui/names.js";
import { playSound } from "../../../ui/sound.js";

const HURRY_SECONDS = 5;

addStrings({
  "mines.duel.yours": ["Your turn: find a mine", "내 차례: 지뢰를 찾으세요"],
  "mines.duel.theirs": ["{name}’s turn", "{name} 님의 차례"],
  "mines.duel.target": ["First to {n}", "{n}개 먼저 찾기"],
  "mines.duel.left": ["By forfeit: {name} left.", "{name} 님이 나가서 기권패했어요."],
  "mines.duel.left.own": ["By forfeit: you left.", "방을 나가서 기권패했어요."],
  "mines.duel.time": [
    "By forfeit: {name} ran out of time three turns in a row.",
    "{name} 님이 세 번 연속 시간을 넘겨 기권패했어요.",
  ],
  "mines.duel.time.own": [
    "By forfeit: you ran out of time three turns in a row.",
    "세 번 연속 시간을 넘겨 기권패했어요.",
  ],
  "mines.duel.forfeited": ["{name} forfeited.", "{name} 님이 기권패했어요."],
});

/**
 * Says why a duel ended before its scores decided it.
 * @param {HTMLElement} element
 * @param {import("../../types.js").Over} over
 */
export function showForfeit(element, { results }) {
  const loser = results.find(({ forfeited }) => forfeited);
  if (!loser) return;
  const own = loser.player.id === currentPlayer()?.id ? ".own" : "";
  // A result that an earlier release stored has no reason.
  const key = `mines.duel.${loser.forfeit ? loser.forfeit + own : "forfeited"}`;
  element.append(h("p", null, sentence(key, loser.player)));
}

export default class DuelPanel {
  #sides = [0, 1].map((seat) =>
    h("div", { class: "mines-side", style: { "--seat": seatColor(seat) } }),
  );
  #turn = h("b", { role: "status" });
  #detail = h("small");
  element = h(
    "div",
    { class: "mines-duel" },
    this.#sides[0],
    h("div", { class: "mines-turn" }, this.#turn, this.#detail),
    this.#sides[1],
  );
  #ownTurn = false;
  #seconds = 0;
  #view;

  /** @param {import("../view.js").MinesweeperView} view */
  constructor(view) {
    this.#view = view;
  }

  update() {
    const view = this.#view;
    const { scores = [], target = 1, to_move: mover = null } = view.model.state;
    this.#sides.forEach((side, seat) => {
      const share = `${Math.min(100, (100 * scores[seat]) / target)}%`;
      const meter = h("span", { class: "mines-meter" }, h("i", { style: { width: share } }));
      fill(side, nameTag(view.personAt(seat)), h("b", null, scores[seat]), meter);
      side.classList.toggle("own", seat === mover);
    });
    if (view.canMove && !this.#ownTurn) playSound("turn");
    this.#ownTurn = view.canMove;
    this.element.classList.toggle("yours", this.#ownTurn);
    const key = this.#ownTurn ? "mines.duel.yours" : "mines.duel.theirs";
    refill(this.#turn, mover === null ? "" : sentence(key, view.personAt(mover)));
  }

  /** @param {number} now */
  tick(now) {
    const { model } = this.#view;
    const seconds = Math.ceil(model.remainingMs("turn_ms", now) / 1000);
    const hurry = this.#ownTurn && seconds <= HURRY_SECONDS;
    if (hurry && seconds !== this.#seconds) playSound("tick");
    this.#seconds = seconds;
    const goal = t("mines.duel.target", { n: model.state.target });
    refill(this.#detail, model.over ? goal : `${goal} · ${t("mines.seconds", { n: seconds })}`);
    this.#detail.classList.toggle("problem", hurry);
  }
}
