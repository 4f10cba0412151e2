// Race: everyone's progress, the countdown, a freeze, and the time limit.

import { seatColor } from "../../../ui/colors.js";
import { fill, h, refill } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { nameTag, nameText } from "../../../ui/names.js";
import { playSound } from "../../../ui/sound.js";
import { announce } from "../../../ui/toast.js";
import { formatClock, formatTime } from "../format.js";

const MOST_LANES = 4;
const SHOW_LIMIT_UNDER_MS = 90_000;

addStrings({
  "mines.race.ready": ["Get ready", "준비하세요"],
  "mines.race.frozen": ["Frozen", "얼음"],
  "mines.race.gone": ["Left", "나감"],
  "mines.race.done": ["Finished! Waiting for the others.", "완주! 다른 사람을 기다리는 중이에요."],
  "mines.race.hidden": ["Boards stay hidden until the end.", "판은 끝난 뒤에 공개돼요."],
  "mines.race.limit": ["{time} left", "{time} 남음"],
  "mines.race.watch": ["Show {name}’s board", "{name} 님의 판 보기"],
});

export default class RacePanel {
  #lanes = h("div", { class: "mines-lanes" });
  #limit = h("span", { class: "badge", role: "timer" });
  element = h("div", { class: "mines-race" }, this.#lanes, this.#limit);
  #shownCurtain = "";
  #view;

  /** @param {import("../view.js").MinesweeperView} view */
  constructor(view) {
    this.#view = view;
  }

  update() {
    const { model, seat: own } = this.#view;
    const { progress = [], finished = [] } = model.state;
    /** @param {number} seat */
    const time = (seat) => finished[seat] ?? Number.MAX_SAFE_INTEGER;
    const order = [...progress.keys()].sort(
      (a, b) => time(a) - time(b) || progress[b] - progress[a],
    );
    // Your own lane is always there, in place of the last.
    const leaders = order.slice(0, MOST_LANES);
    if (own !== null && order.indexOf(own) >= MOST_LANES) leaders[MOST_LANES - 1] = own;
    const seats = model.canWatch ? order : leaders;
    fill(
      this.#lanes,
      seats.map((seat) => this.#lane(seat, order.indexOf(seat) + 1)),
    );
  }

  /** @param {number} now */
  tick(now) {
    const { model, seat, cleared, host } = this.#view;
    const { status, frozen } = model.state;
    /** @param {string} clock */
    const seconds = (clock) => Math.max(1, Math.ceil(model.remainingMs(clock, now) / 1000));
    const racing = status === "playing" && !host.replay;
    if (status === "countdown") this.#setCurtain("ready", seconds("starts_in_ms"));
    else if (racing && seat === null) this.#setCurtain("hidden");
    else if (racing && cleared) this.#setCurtain("done");
    else if (racing && frozen?.[Number(seat)]) this.#setCurtain("frozen", seconds("frozen_ms"));
    else this.#setCurtain("");
    const left = model.remainingMs("ends_in_ms", now);
    this.#limit.hidden = status !== "playing" || left > SHOW_LIMIT_UNDER_MS;
    refill(this.#limit, t("mines.race.limit", { time: formatClock(left + 999) }));
  }

  /** @param {string} name of a string, or none @param {number} [count] */
  #setCurtain(name, count) {
    const { curtain } = this.#view;
    if (this.#shownCurtain === `${name}${count}`) return;
    const text = name && t(`mines.race.${name}`);
    if (name && !this.#shownCurtain.startsWith(name)) announce(text);
    this.#shownCurtain = `${name}${count}`;
    if (name === "ready") playSound("tick");
    if (!name) fill(curtain);
    else
      fill(curtain, count && h("b", { class: `mines-count ${name}` }, count), h("h2", null, text));
  }

  /** @param {number} seat @param {number} place */
  #lane(seat, place) {
    const view = this.#view;
    const { state, canWatch, watched } = view.model;
    const person = view.personAt(seat);
    const safeCells = state.width * state.height - state.mines;
    const share = `${Math.floor((100 * (state.progress?.[seat] ?? 0)) / safeCells)}%`;
    const time = state.finished?.[seat];
    const stuck = (state.gone?.[seat] && "gone") || (state.frozen?.[seat] && "frozen");
    const figure =
      typeof time === "number" ? formatTime(time) : stuck ? t(`mines.race.${stuck}`) : share;
    const attributes = {
      class: `mines-lane ${seat === (watched ?? view.seat) ? "own" : ""}`,
      style: { "--seat": seatColor(seat) },
      ...(canWatch && {
        "data-key": seat,
        title: t("mines.race.watch", { name: nameText(person) }),
        onclick: () => view.watch(seat),
      }),
    };
    const meter = h("span", { class: "mines-meter" }, h("i", { style: { width: share } }));
    const label = h("span", null, `${place}. `, nameTag(person));
    return h(canWatch ? "button" : "div", attributes, label, h("b", null, figure), meter);
  }
}
