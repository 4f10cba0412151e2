import "./strings.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { formatTime } from "./format.js";
import { Model } from "./model.js";
import { describe, optionsFromUrl, optionsToUrl } from "./options.js";
import { rules } from "./rules.js";
import { sittingPanel } from "./sitting-panel.js";
import { lazily } from "./tools.js";
import { MinesweeperView } from "./view.js";

/** @type {import("../types.js").GameClient} */
export default {
  styles: new URL("./minesweeper.css", import.meta.url),
  optionsFromUrl,
  optionsToUrl,
  optionsForm(options, inEvent) {
    const element = h("div");
    let read = () => options;
    lazily(import("./options-form.js"), ({ optionsForm }) => {
      const loaded = optionsForm(options, inEvent);
      element.append(loaded.element);
      read = loaded.read;
    });
    return { element, read: () => read() };
  },
  describe,
  rules,
  sitting: sittingPanel,
  pastAttempt() {
    const element = h("div", { class: "mines-end" });
    lazily(import("./end/daily.js"), ({ showPastAttempt }) => showPastAttempt(element));
    return element;
  },
  formatScore(result, { mode }) {
    if (mode === "duel") return t("mines.count", { n: result.score });
    if (mode === "coop" || result.finished === false)
      return t("mines.cells", { n: result.cleared });
    return formatTime(result.score);
  },
  formatBareScore({ score, won }, { mode }) {
    if (mode === "duel") return t("mines.count", { n: score });
    return won ? formatTime(score ?? 0) : "";
  },
  preloadEnding: () => import("./end/details.js"),
  createModel(state) {
    const model = new Model(state, 0);
    let now = 0;
    return {
      get state() {
        return model.snapshot(now);
      },
      apply(diff) {
        now = diff.at ?? now;
        model.apply(diff, now);
      },
    };
  },
  mount: (container, host) => new MinesweeperView(container, host),
};
