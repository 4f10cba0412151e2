// The coach's review: every covered cell's risk before any move, and a verdict on that move.
import { api } from "../../../net/api.js";
import { iconButton } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { fill, h } from "../../../ui/dom.js";
import { addStrings, errorText, t } from "../../../ui/i18n.js";
import { loadStyles } from "../../../ui/styles.js";
import { toastError } from "../../../ui/toast.js";
import { COVERED, isOpen, MINE } from "../board/grid.js";
import { Surface } from "../board/surface.js";
import { riskPercent } from "../format.js";
import { listenToPointer } from "../input/pointer.js";
import { Model } from "../model.js";

/**
 * @typedef {{x: number, y: number, risk: number}} Choice
 * @typedef {object} Analysis as in docs/games/minesweeper-protocol.md
 * @property {number} step
 * @property {number} steps
 * @property {(number | null)[][]} risks
 * @property {number[][]} safe
 * @property {Choice | null} best
 * @property {boolean} exact
 * @property {(Choice & {verdict: string}) | null} next
 * @typedef {{state: import("../model.js").State, frames: import("../model.js").Diff[]}} Replay
 */

addStrings({
  "mines.review.step": ["Move {n} of {total}", "{total}수 중 {n}수"],
  "mines.review.slider": ["Move", "수"],
  "mines.review.back": ["Previous move", "이전 수"],
  "mines.review.on": ["Next move", "다음 수"],
  "mines.review.none": ["This move opened nothing.", "아무 칸도 열지 않은 수예요."],
  "mines.review.safe": ["This move was safe.", "안전한 수였어요."],
  "mines.review.forced": [
    "A forced guess, at {n}% risk: no cell was provably safe.",
    "어쩔 수 없는 찍기였어요 (위험 {n}%). 확실히 안전한 칸이 없었어요.",
  ],
  "mines.review.avoidable": [
    "An avoidable guess, at {n}% risk.",
    "피할 수 있는 찍기였어요 (위험 {n}%).",
  ],
  "mines.review.mine": [
    "The numbers proved that this was a mine.",
    "숫자로 지뢰임을 알 수 있는 칸이었어요.",
  ],
  "mines.review.unsure": [
    "Too tangled to tell whether a guess was needed.",
    "너무 복잡해서 찍어야 했는지 알 수 없어요.",
  ],
  "mines.review.proved": [
    "{n} {n|cell was|cells were} provably safe.",
    "확실히 안전한 칸이 {n}개 있었어요.",
  ],
  "mines.review.best": ["The best guess had {n}% risk.", "최선의 칸은 위험이 {n}%였어요."],
  "mines.review.rough": ["These risks are estimates.", "표시된 위험은 추정치예요."],
  "mines.review.key.next": ["this move", "이번 수"],
  "mines.review.key.safe": ["provably safe", "확실히 안전"],
  "mines.review.key.best": ["best guess", "최선의 찍기"],
  "mines.review.key.risk": ["% chance of a mine", "지뢰일 확률(%)"],
});

/** @param {Analysis} analysis */
export function verdictText({ next, safe, best, exact }) {
  const opening = next?.verdict === "safe" && safe.length === 0;
  const advice =
    safe.length > 0
      ? t("mines.review.proved", { n: safe.length })
      : best && !opening && t("mines.review.best", { n: riskPercent(best.risk) });
  const verdict = t(`mines.review.${next?.verdict ?? "none"}`, { n: riskPercent(next?.risk ?? 0) });
  return [verdict, advice, !exact && t("mines.review.rough")].filter(Boolean).join(" ");
}

/** @param {Replay} replay @param {number} step */
function gridAfter({ state, frames }, step) {
  const { grid } = new Model(state, 0);
  for (const frame of frames) if (Number(frame.step) <= step) grid.apply(frame.cells ?? []);
  return grid;
}

class Review {
  #surface = new Surface((index) => this.#lookOf(index));
  #verdict = h("p", { class: "mines-verdict", role: "status" });
  #position = h("span", { class: "dim" });
  #stop = new AbortController();
  #loading = false;
  #slider;
  #match;
  #replay;
  #analysis;
  #grid;

  /** @param {string} match @param {Replay} replay @param {Analysis} analysis */
  constructor(match, replay, analysis) {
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
          `matches/${this.#match}/review?step=${this.#slider.value}`,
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

  #show() {
    const { step, steps, next } = this.#analysis;
    const position = t("mines.review.step", { n: step + 1, total: steps });
    fill(this.#verdict, verdictText(this.#analysis));
    fill(this.#position, position);
    this.#slider.setAttribute("aria-valuetext", position);
    this.#surface.show(this.#grid.width, this.#grid.height);
    if (next) this.#surface.bringIntoView(this.#grid.index(next.x, next.y));
  }

  /** @param {number} index @returns {import("../board/tiles.js").Look} */
  #lookOf(index) {
    const { risks, next, best } = this.#analysis;
    const { x, y } = this.#grid.point(index);
    const risk = risks[y][x];
    /** @param {Choice | null} choice */
    const isHere = (choice) => choice?.x === x && choice.y === y;
    const ring = isHere(next) ? "last" : isHere(best) && risk !== 0 ? "guess" : undefined;
    if (risk === null) return { cell: this.#grid.cells[index] };
    if (risk === 1000) return { cell: MINE, ring };
    const faint = !this.#grid.neighbours(index).some((other) => isOpen(this.#grid.cells[other]));
    return { cell: COVERED, chance: riskPercent(risk), ring, faint };
  }
}

/** At the last move; in a replay, at the move that it has reached. @param {import("../view.js").MinesweeperView} view */
export async function openReview({ room, host, step, model }) {
  const match = String(room.match);
  try {
    const [replay, analysis] = await Promise.all([
      api("GET", `matches/${match}/replay`),
      api("GET", `matches/${match}/review${host.replay && !model.over ? `?step=${step}` : ""}`),
      loadStyles(new URL("../dialogs.css", import.meta.url)),
    ]);
    new Review(match, replay, analysis).open();
  } catch (error) {
    toastError(error);
  }
}
