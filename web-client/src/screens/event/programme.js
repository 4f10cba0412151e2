// The list of an event's rounds, to which its organiser may add.
import { isRemoved } from "../../games/registry.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { toastError } from "../../ui/toast.js";
import { command, send } from "./commands.js";
import { card, redraw } from "./redraw.js";
import { chooseRound, knownGame, learnGames, MOST_ROUNDS, roundLabel } from "./rounds.js";

/** @typedef {Pick<import("./types.js").EventNews, "code" | "rounds" | "round" | "phase">} Plan */

addStrings({
  "event.round.played": ["played", "끝남"],
  "event.round.now": ["now", "진행 중"],
  "event.round.removed": ["game removed", "없어진 게임"],
  "event.round.drop.last": [
    "No other round is to come, so the event ends with those that have begun.",
    "남은 라운드가 없어서, 이미 시작한 라운드로 이벤트가 끝나요.",
  ],
  "event.round.drop.yes": ["Drop", "빼기"],
});

export class Programme {
  element = card("programme");
  /** @type {[Plan, boolean] | undefined} */
  #shown;
  #onChange;

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Plan} plan @param {boolean} organises */
  show(plan, organises) {
    this.#shown = [plan, organises];
    const { code, rounds, round, phase } = plan;
    const unknown = rounds.filter(({ game }) => !knownGame(game));
    const removed = rounds.filter(({ game }) => isRemoved(game));
    redraw(this.element, [rounds, round, phase, organises, unknown, removed], () => {
      if (unknown.length > 0)
        learnGames(unknown).then(() => this.#shown && this.show(...this.#shown));
      const title = t("event.round.add");
      const add = button(title, {
        icon: "plus",
        kind: "small",
        "data-key": "add-round",
        disabled: rounds.length >= MOST_ROUNDS,
        onclick: () =>
          chooseRound(title, null, (added) =>
            send(code, "add-round", added).then(this.#onChange),
          ).catch(toastError),
      });
      const rows = rounds.map((_, index) => this.#row(plan, index + 1, organises));
      return [
        h("div", { class: "event-card-head" }, h("h2", null, t("event.rounds")), organises && add),
        h("ol", { class: "event-list event-rounds" }, rows),
      ];
    });
  }

  /** @param {Plan} plan @param {number} n @param {boolean} organises */
  #row({ code, rounds, round, phase }, n, organises) {
    const now = n === round && phase === "playing";
    const state = now ? t("event.round.now") : n <= round && t("event.round.played");
    const title = t("event.setup.drop", { n });
    const onclick = async () => {
      const last = rounds.length === round + 1 && h("p", null, t("event.round.drop.last"));
      if (await confirmDialog(title, roundLabel(rounds[n - 1]), t("event.round.drop.yes"), last))
        await command(code, "drop-round", { round: n }).then(this.#onChange);
    };
    const mayDrop = organises && !state && rounds.length > 1;
    return h(
      "li",
      { "aria-current": now ? "step" : null },
      roundLabel(rounds[n - 1], n),
      state && h("span", { class: now ? "badge good" : "badge" }, state),
      !state &&
        isRemoved(rounds[n - 1].game) &&
        h("span", { class: "badge" }, t("event.round.removed")),
      mayDrop &&
        iconButton("close", title, { kind: "small quiet", "data-key": `drop-${n}`, onclick }),
    );
  }
}
