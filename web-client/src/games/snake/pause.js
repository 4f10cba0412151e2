// Pausing a solo game: its button, key and card, and the pause that comes by itself.

import { oncePerClick } from "../../ui/clicks.js";
import { button, iconButton } from "../../ui/controls.js";
import { isDialogOpen } from "../../ui/dialog.js";
import { h, isTyping } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { keyName } from "../../ui/keys.js";
import { announce } from "../../ui/toast.js";

/** @typedef {import("./model.js").State} State */

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Element} board */
function isOutOfSight(board) {
  if (document.hidden || isDialogOpen()) return true;
  const drawer = document.querySelector(".room-side.open");
  return drawer !== null && overlap(drawer.getBoundingClientRect(), board.getBoundingClientRect());
}

export class Pause {
  #host;
  #board;
  /** While this player has a solo game in play. @type {State | undefined} */
  #playing;
  /** The last `pause` or `resume`, until it is answered. @type {{paused: boolean} | undefined} */
  #asked;

  button = iconButton("pause", t("snake.pause"), {
    kind: "snake-pause",
    title: t("snake.pause.about"),
    "aria-keyshortcuts": "P",
    onclick: () => this.#toggle(),
  });
  /** Stays for the rest of a game that was once paused. */
  mark = h("span", { class: "snake-unranked" }, t("snake.unranked"));
  #resume = button(t("snake.resume"), {
    icon: "play",
    kind: "primary",
    onclick: () => this.resume(),
  });
  #again = button(t("snake.skip"), { icon: "refresh", onclick: () => this.#host.restart() });
  #actions = h("div", { class: "row" }, this.#resume, this.#again);
  card = h(
    "div",
    { class: "snake-paused", hidden: true },
    h("h2", null, t("snake.paused")),
    h("p", { class: "dim" }, t("snake.paused.about")),
    this.#actions,
  );

  /**
   * @param {import("../types.js").ViewHost} host
   * @param {HTMLElement} board
   * @param {AbortSignal} signal
   */
  constructor(host, board, signal) {
    this.#host = host;
    this.#board = board;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    // A reload hides the page too, and the snake would not live to see the next one.
    document.addEventListener("visibilitychange", () => this.pauseIfUnseen(), { signal });
    const covers = new MutationObserver(() => this.pauseIfUnseen());
    covers.observe(document.body, { subtree: true, attributeFilter: ["open", "class"] });
    signal.addEventListener("abort", () => {
      covers.disconnect();
      if (this.#isRunning) this.#ask(true);
    });
  }

  /** @param {State} state @param {{over: boolean, mayPause: boolean}} game */
  show(state, { over, mayPause }) {
    const paused = Boolean(state.paused) && !over;
    this.#playing = mayPause ? state : undefined;
    if (paused && this.card.hidden && !this.#host.replay) announce(t("snake.paused"));
    if (!paused && this.card.contains(document.activeElement)) this.#board.focus();
    this.card.hidden = !paused;
    this.button.hidden = this.#actions.hidden = !mayPause;
    this.button.setAttribute("aria-pressed", String(paused));
    this.#again.hidden = !(mayPause && this.#host.mayInterrupt());
    this.mark.hidden = state.paused === undefined || over || this.#host.replay;
  }

  pauseIfUnseen() {
    if (this.#isRunning && isOutOfSight(this.#board)) this.#ask(true);
  }

  /** Not before the first step: till then there is nothing to save, and a pause unranks. */
  get #isRunning() {
    return Boolean(this.#playing?.tick) && !this.#willBePaused;
  }

  resume() {
    if (this.#willBePaused) this.#ask(false);
  }

  get #willBePaused() {
    return Boolean((this.#asked ?? this.#playing)?.paused);
  }

  #toggle() {
    oncePerClick("pause", () => this.#ask(!this.#willBePaused));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (this.#playing && plain && keyName(event) === "p" && !isTyping(event)) this.#toggle();
  }

  /** @param {boolean} paused */
  async #ask(paused) {
    const asked = { paused };
    this.#asked = asked;
    await this.#host.send({ type: paused ? "pause" : "resume" }, { quiet: true });
    if (this.#asked === asked) this.#asked = undefined;
  }
}
