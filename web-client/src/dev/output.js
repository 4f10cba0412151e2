// The server's log, with what the rules print, and the faults of view.js.
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { note, notes } from "./notes.js";

const MOST_LINES = 500;
const NEAR_END_PX = 24;

export class Output {
  /** The number of the server's last line that was shown. */
  last = notes.cleared;
  #lines = h("div", {
    class: "dev-lines",
    role: "log",
    tabindex: 0,
    "aria-label": t("dev.log"),
    "data-empty": t("dev.log.empty"),
  });
  element = h(
    "section",
    { class: "dev-output" },
    h(
      "header",
      null,
      h("h2", null, t("dev.log")),
      button(t("dev.clear"), { kind: "small quiet", onclick: () => this.#clear() }),
    ),
    this.#lines,
  );

  /** A repeat of the last line is counted. @param {{text: string, bad: boolean, number?: number}} line */
  add({ text, bad, number }) {
    const lines = this.#lines;
    const follows = lines.scrollHeight - lines.scrollTop - lines.clientHeight < NEAR_END_PX;
    const before = lines.lastElementChild;
    this.last = number ?? this.last;
    if (before instanceof HTMLElement && before.textContent === text)
      before.dataset.times = String(Number(before.dataset.times ?? 1) + 1);
    else lines.append(h("p", { class: bad ? "problem" : null }, text));
    if (lines.children.length > MOST_LINES) lines.firstChild?.remove();
    if (follows) lines.scrollTop = lines.scrollHeight;
  }

  #clear() {
    note({ cleared: this.last });
    fill(this.#lines);
  }
}
