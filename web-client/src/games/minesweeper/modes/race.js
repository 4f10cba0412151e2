// Race: everyone's progress, the countdown, a freeze, and the time limit.

import { fill, h, refill } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { playSound } from "../../../ui/sound.js";
import { announce } from "../../../ui/toast.js";
import { formatClock, formatTime } from "../format.js";
import { Lane } from "./lane.js";
import { arrangeRacers, placeOf } from "./race-order.js";

const MOST_IN_ONE_ROW = 10;
/** Beyond this, the lanes of the pack are too narrow for all that they could say. */
const MOST_UNCROWDED = 4;
const SHOW_LIMIT_UNDER_MS = 90_000;

addStrings({
  "mines.race.ready": ["Get ready", "준비하세요"],
  "mines.race.frozen": ["Frozen", "얼음"],
  "mines.race.gone": ["Left", "나감"],
  "mines.race.done": ["Finished! Waiting for the others.", "완주! 다른 사람을 기다리는 중이에요."],
  "mines.race.hidden": ["Boards stay hidden until the end.", "판은 끝난 뒤에 공개돼요."],
  "mines.race.limit": ["{time} left", "{time} 남음"],
  "mines.race.more": ["{n} more racers", "다른 참가자 {n}명"],
});

export default class RacePanel {
  #front = h("div", { class: "mines-lanes" });
  /** The rest of a large field: small bars, which `#more` opens into a sheet with whole names. */
  #pack = h("div", { class: "mines-pack" });
  #more = h("button", {
    type: "button",
    class: "mines-more",
    "aria-expanded": "false",
    onclick: () => this.#showPack(!this.element.classList.contains("open")),
  });
  #limit = h("span", { class: "badge", role: "timer" });
  element = h("div", { class: "mines-race" }, this.#front, this.#pack, this.#limit, this.#more);
  /** @type {Lane[]} */
  #lanes = [];
  #layout = "";
  #shownCurtain = "";
  #view;

  /** @param {import("../view.js").MinesweeperView} view */
  constructor(view) {
    this.#view = view;
  }

  update() {
    const view = this.#view;
    const { model, seat: own } = view;
    const { order, front, pack } = arrangeRacers(model.state, model.watched ?? own);
    // Whoever watched, or left, was sent no board of their own to end on.
    if (model.watched === null && model.state.boards && (own === null || model.state.gone?.[own]))
      return view.watch(own ?? order[0]);
    this.#layLanes(front.length, pack.length);
    for (const [index, seat] of [...front, ...pack].entries()) {
      this.#lanes[index].show({
        seat,
        place: placeOf(model.state, seat, model.over),
        person: view.personAt(seat),
        marked: seat === (model.watched ?? own),
        ...this.#progressOf(seat),
      });
    }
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

  /** @param {boolean} open */
  #showPack(open) {
    this.#more.setAttribute("aria-expanded", String(open));
    this.element.classList.toggle("open", open);
    // So that keys can scroll it.
    this.#pack.tabIndex = open ? 0 : -1;
  }

  /** @param {number} seat */
  #watch(seat) {
    /** @type {import("../../../account/types.js").ReplayHost} */
    const host = this.#view.host;
    this.#showPack(false);
    this.#view.watch(seat);
    host.watched?.(seat);
  }

  /** @param {number} front @param {number} pack How many lanes each has. */
  #layLanes(front, pack) {
    const { canWatch } = this.#view.model;
    const layout = `${front} ${pack} ${canWatch}`;
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#showPack(false);
    const watch = canWatch ? (/** @type {number} */ seat) => this.#watch(seat) : null;
    this.#lanes = Array.from({ length: front + pack }, () => new Lane(watch));
    const elements = this.#lanes.map(({ element }) => element);
    fill(this.#front, elements.slice(0, front));
    fill(this.#pack, elements.slice(front));
    const rows = Math.max(1, Math.ceil(pack / MOST_IN_ONE_ROW));
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(Math.ceil(pack / rows)));
    this.element.classList.toggle("packed", pack > 0);
    this.element.classList.toggle("crowded", pack > MOST_UNCROWDED);
    this.#pack.hidden = this.#more.hidden = pack === 0;
    this.#more.textContent = `+${pack}`;
    this.#more.title = t("mines.race.more", { n: pack });
    this.#more.setAttribute("aria-label", this.#more.title);
  }

  /** @param {number} seat */
  #progressOf(seat) {
    const { state } = this.#view.model;
    const safeCells = state.width * state.height - state.mines;
    const share = `${Math.floor((100 * (state.progress?.[seat] ?? 0)) / safeCells)}%`;
    const time = state.finished?.[seat];
    const stuck = (state.gone?.[seat] && "gone") || (state.frozen?.[seat] && "frozen");
    const figure =
      typeof time === "number" ? formatTime(time) : stuck ? t(`mines.race.${stuck}`) : share;
    return { share, figure };
  }
}
