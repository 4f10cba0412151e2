// The coach's review: every covered cell's risk before any move, and a verdict on that move.
import { api } from "../../../net/api.js";
import { button, iconButton } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { fill, h } from "../../../ui/dom.js";
import { addStrings, errorText, t } from "../../../ui/i18n.js";
import { navigate } from "../../../ui/navigation.js";
import { loadStyles } from "../../../ui/styles.js";
import { toastError } from "../../../ui/toast.js";
import { COVERED, isOpen, MINE, NO_CELL } from "../board/grid.js";
import { Surface } from "../board/surface.js";
import { riskPercent } from "../format.js";
import { listenToPointer } from "../input/pointer.js";
import { optionsToUrl } from "../options.js";
import { isMistake, practiceOptions } from "./practice.js";
import { gridAfter, verdictText } from "./verdict.js";

/**
 * @typedef {import("./verdict.js").Analysis} Analysis
 * @typedef {import("./verdict.js").Replay} Replay
 * @typedef {import("../view.js").MinesweeperView} View
 * @typedef {{match: string, options: import("../../types.js").Options, summary: any}} Match
 */

addStrings({
  "mines.review.step": ["Move {n} of {total}", "{total}수 중 {n}수"],
  "mines.review.slider": ["Move", "수"],
  "mines.review.back": ["Previous move", "이전 수"],
  "mines.review.on": ["Next move", "다음 수"],
  "mines.review.try": ["Try from here", "여기서 다시 해 보기"],
  "mines.review.try.about": [
    "At an avoidable mistake: play on from just before it, unranked.",
    "피할 수 있었던 실수 직전부터 다시 풀어요. 순위에는 오르지 않아요.",
  ],
  "mines.review.key.next": ["this move", "이번 수"],
  "mines.review.key.safe": ["provably safe", "확실히 안전"],
  "mines.review.key.best": ["best guess", "최선의 찍기"],
  "mines.review.key.risk": ["% chance of a mine", "지뢰일 확률(%)"],
});

class Review {
  #surface = new Surface((index) => this.#lookOf(index));
  #verdict = h("p", { class: "mines-verdict", role: "status" });
  #position = h("span", { class: "dim" });
  #try = /** @type {HTMLButtonElement} */ (
    button(t("mines.review.try"), {
      icon: "play",
      kind: "primary small",
      title: t("mines.review.try.about"),
      onclick: () => this.#tryFromHere(),
    })
  );
  #stop = new AbortController();
  #loading = false;
  #slider;
  #view;
  #match;
  #replay;
  #analysis;
  #grid;

  /** @param {View} view @param {Match} match @param {Replay} replay @param {Analysis} analysis */
  constructor(view, match, replay, analysis) {
    this.#view = view;
    this.#match = match;
    this.#replay = replay;
    this.#analysis = analysis;
    this.#grid = gridAfter(replay, analysis.step);
    this.#slider = h("input", {
      type: "range",
      max: Math.max(0, analysis.steps - 1),
      value: analysis.step,
      "aria-label": t("mines.review.slider"),
      oninput: () => this.#follow(),
    });
  }

  open() {
    /** @param {string} icon @param {string} name @param {number} by */
    const stepper = (icon, name, by) => {
      const onclick = () => {
        this.#slider.valueAsNumber += by;
        this.#follow();
      };
      return iconButton(icon, t(`mines.review.${name}`), { onclick });
    };
    const keys = ["next", "safe", "best", "risk"].map((name) =>
      h("li", { class: name }, t(`mines.review.key.${name}`)),
    );
    const [back, on] = [stepper("left", "back", -1), stepper("right", "on", 1)];
    const dialog = openDialog(
      t("mines.review"),
      this.#verdict,
      this.#surface.element,
      h("ul", { class: "mines-key" }, keys),
      h("div", { class: "mines-steps" }, back, this.#slider, on, this.#position),
      // A daily's summary has no layout.
      this.#match.summary?.layout && h("div", { style: { "text-align": "center" } }, this.#try),
    );
    dialog.classList.add("mines-review");
    dialog.addEventListener("close", () => {
      this.#stop.abort();
      this.#surface.destroy();
    });
    const idle = () => {};
    const cameraMoved = () => this.#surface.cameraMoved();
    const hands = {
      open: idle,
      chord: idle,
      mark: idle,
      press: idle,
      hold: idle,
      point: idle,
      cameraMoved,
    };
    listenToPointer(this.#surface.element, this.#surface.camera, hands, this.#stop.signal);
    this.#slider.focus();
    this.#show();
  }

  /** One request at a time, however fast the slider is dragged. */
  async #follow() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (this.#slider.valueAsNumber !== this.#analysis.step && !this.#stop.signal.aborted) {
        this.#analysis = await api(
          "GET",
          `matches/${this.#match.match}/review?step=${this.#slider.value}`,
        );
        this.#grid = gridAfter(this.#replay, this.#analysis.step);
        this.#show();
      }
    } catch (error) {
      this.#slider.valueAsNumber = this.#analysis.step;
      fill(this.#verdict, errorText(error));
    }
    this.#loading = false;
  }

  /** In this room where the player may set its board; else alone, in a new one. */
  #tryFromHere() {
    const view = this.#view;
    const options = practiceOptions(this.#match, this.#grid, this.#analysis);
    this.#try.closest("dialog")?.close();
    if (view.maySetUp) return view.play(options);
    const alone = optionsToUrl({ ...options, mode: "solo", lives: undefined });
    navigate(`?${new URLSearchParams({ play: "minesweeper", ...alone })}`);
  }

  /** The cell that the move opened or marked. */
  get #played() {
    const { x, y } = this.#analysis.next ?? this.#analysis.aside ?? {};
    return x === undefined || y === undefined ? NO_CELL : this.#grid.index(x, y);
  }

  #show() {
    const { step, steps } = this.#analysis;
    const position = t("mines.review.step", { n: Math.min(step + 1, steps), total: steps });
    this.#try.disabled = !isMistake(this.#analysis);
    fill(this.#verdict, verdictText(this.#analysis));
    fill(this.#position, position);
    this.#slider.setAttribute("aria-valuetext", position);
    this.#surface.show(this.#grid.width, this.#grid.height);
    if (this.#played !== NO_CELL) this.#surface.bringIntoView(this.#played);
  }

  /** @param {number} index @returns {import("../board/tiles.js").Look} */
  #lookOf(index) {
    const { risks, best } = this.#analysis;
    const { x, y } = this.#grid.point(index);
    const risk = risks[y][x];
    const isBest = best?.x === x && best.y === y && risk !== 0;
    const ring = index === this.#played ? "last" : isBest ? "guess" : undefined;
    if (risk === null) return { cell: this.#grid.cells[index] };
    if (risk === 1000) return { cell: MINE, ring };
    const faint = !this.#grid.neighbours(index).some((other) => isOpen(this.#grid.cells[other]));
    return { cell: COVERED, chance: riskPercent(risk), ring, faint };
  }
}

/** At the last move; in a replay, at the move that it has reached. @param {View} view */
export async function openReview(view) {
  const { room, host, step, model } = view;
  const path = `matches/${room.match}`;
  try {
    const [match, replay, analysis] = await Promise.all([
      api("GET", path),
      api("GET", `${path}/replay`),
      api("GET", `${path}/review${host.replay && !model.over ? `?step=${step}` : ""}`),
      loadStyles(new URL("../dialogs.css", import.meta.url)),
    ]);
    new Review(view, match, replay, analysis).open();
  } catch (error) {
    toastError(error);
  }
}
