// The playable board: what each cell looks like, and every way of pointing at one.
import { seatColor } from "../../ui/colors.js";
import { h, isTyping, reducedMotion } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { announce } from "../../ui/toast.js";
import { CLAIMED, canMark, canOpen, FLAG, HIT, isOpen, MINE, NO_CELL } from "./board/grid.js";
import { lastView, saveView } from "./board/last-view.js";
import { cellName, Reader } from "./board/reader.js";
import { Surface } from "./board/surface.js";
import { STAR } from "./board/tiles.js";
import { cellAction, moveFocus } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { followSettings } from "./settings/live.js";
import { settings } from "./settings/values.js";
import { soundMark } from "./sounds.js";

/** @typedef {import("./board/tiles.js").Look} Look */
/** @typedef {Map<number, NonNullable<Look["ring"]>>} Rings */
/** @typedef {import("./input/mouse.js").Reach} Reach */

/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1.25, "=": 1.25, "-": 0.8 };

export class Field {
  /** Gets the player's pointer, in cells. @type {((at: {x: number, y: number} | null) => void) | null} */
  onpoint = null;
  #reader = new Reader();
  #focusRing = h("div", { class: "mines-focus" });
  #focus = 0;
  #hover = NO_CELL;
  /** @type {number[]} */
  #pressed = [];
  /** What a button or finger is held on. @type {[number, Reach]} */
  #held = [NO_CELL, "cell"];
  /** Whether the mouse has moved since Tab or an arrow was last pressed. */
  #mouseLeads = false;
  #cellUnderMouse;
  #shown = false;
  /** @type {Rings} */
  #rings = new Map();
  #lastMove = NO_CELL;
  #view;

  /** @param {import("./view.js").MinesweeperView} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    this.surface = new Surface(
      (index) => this.#lookOf(index),
      () => view.cameraMoved(),
    );
    const { element, layer, camera } = this.surface;
    element.append(this.#reader.element);
    layer.append(this.#focusRing);
    followSettings(layer, () => this.#applyCellSize());
    this.#cellUnderMouse = listenToPointer(element, camera, this.#hands(), signal);
    addEventListener("keydown", (event) => this.#onKeyAnywhere(event), { signal, capture: true });
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("keyup", ({ key }) => key === "Tab" && this.#showFocus(true));
    element.addEventListener("pointerdown", () => {
      this.#showFocus(false);
      this.focus();
    });
    // A phone may end a hidden page without a `pagehide`.
    const save = () =>
      this.#shown && !view.host.replay && saveView(view.room.match, camera.framing);
    addEventListener("pagehide", save, { signal });
    document.addEventListener("visibilitychange", save, { signal });
    signal.addEventListener("abort", save);
  }

  focus() {
    this.#reader.element.focus({ preventScroll: true });
  }

  /** After a snapshot. @param {boolean} fresh a new match */
  reset(fresh) {
    const { width, height, cells } = this.#view.model.grid;
    if (fresh || this.#focus >= cells.length) {
      this.#focus = (height >> 1) * width + (width >> 1);
      this.#lastMove = NO_CELL;
    }
    this.#pressed = [];
    this.#sizeView();
    this.surface.show(width, height);
    this.#focusOn(this.#focus);
    const returned = !this.#shown && this.#recallView();
    this.#shown = true;
    if (fresh && !returned) this.lookAtOpening();
    this.#lookAtStart(fresh);
    if (this.#held[0] !== NO_CELL && this.#held[0] < cells.length) this.#press(...this.#held);
  }

  /** @returns {boolean} whether the player had left this very match there */
  #recallView() {
    const { host, model, room } = this.#view;
    const last = host.replay ? null : lastView(model.grid);
    if (last) this.surface.recall(last);
    return last?.match === room.match;
  }

  /** A given board's safe start stays on screen until play begins. @param {boolean} fresh */
  #lookAtStart(fresh) {
    const { grid, state, untriedPractice } = this.#view.model;
    if (!state.start || !(state.status === "ready" || untriedPractice)) return;
    const index = grid.index(...state.start);
    this.surface.landmark = index;
    if (fresh) {
      this.surface.camera.centreOn(index);
      this.#focusOn(index);
    } else this.surface.camera.bringIntoView(index);
    this.surface.cameraMoved();
  }

  /** The page keeps the controls close to a board of the player's cell size. */
  #sizeView() {
    const root = /** @type {HTMLElement} */ (this.surface.element.closest(".mines"));
    root.style.setProperty("--chosen-cell", settings.cellSize ? `${settings.cellSize}px` : null);
  }

  #applyCellSize() {
    const { surface } = this;
    surface.camera.setCellSize(settings.cellSize);
    if (!this.#shown) return;
    this.#sizeView();
    if (surface.landmark !== null) surface.camera.bringIntoView(surface.landmark);
    surface.cameraMoved();
  }

  /** A dealt opening may lie off a zoomed screen. */
  lookAtOpening() {
    const open = this.#view.model.grid.cells.flatMap((cell, index) => (isOpen(cell) ? index : []));
    if (open.length === 0) return;
    this.surface.camera.centreOn(open[open.length >> 1]);
    this.surface.cameraMoved();
  }

  /** @param {number[]} cells */
  repaint(cells) {
    this.surface.painter.repaint(cells);
    this.#reader.update(this.#view.model, this.#focus);
  }

  /** Repaints what a diff changed, in a ripple from the move. @param {number[]} cells @param {boolean} own */
  reveal(cells, own) {
    const { model } = this.#view;
    if (model.state.status === "playing") this.surface.landmark = null;
    const hit = cells.find((index) => model.grid.cells[index] === HIT);
    const shown = cells.filter((index) => !canMark(model.cell(index)));
    const origin = hit ?? (own && this.#lastMove !== NO_CELL ? this.#lastMove : shown[0]);
    const covered = shown.filter((index) => index !== origin);
    this.#ripple(covered, origin, model.over ? 700 : 110, () => ({ cell: "." }));
    this.repaint(cells);
    if (hit !== undefined) this.#blast(hit, own || model.over);
    if (!own || !this.#showsFocus || shown.length === 0 || model.over) return;
    const name = cellName(model.cell(this.#focus));
    announce(shown.length > 1 ? `${name}, ${t("mines.opened", { n: shown.length })}` : name);
  }

  /** The mines of a cleared board come out as stars. */
  celebrate() {
    const { grid } = this.#view.model;
    const mines = grid.cells.flatMap((cell, index) => (isOpen(cell) || cell === HIT ? [] : index));
    const origin = this.#lastMove === NO_CELL ? this.#focus : this.#lastMove;
    this.#ripple(mines, origin, 800, (index) => ({
      cell: grid.cells[index] === FLAG ? FLAG : ".",
      colour: this.#colourOf(index),
    }));
    this.surface.painter.repaint(mines);
  }

  /** @param {Rings} rings */
  setRings(rings) {
    this.surface.painter.repaint([...this.#rings.keys(), ...rings.keys()]);
    this.#rings = rings;
  }

  /** @param {number} index */
  moveFocusTo(index) {
    this.#lastMove = index;
    this.#focusOn(index);
    this.surface.bringIntoView(index);
  }

  /** @param {number} index */
  #focusOn(index) {
    this.#focus = index;
    this.surface.place(this.#focusRing, this.#view.model.grid.point(index));
    this.#reader.update(this.#view.model, index);
  }

  get #showsFocus() {
    return this.surface.element.classList.contains("by-keys");
  }

  /** @param {boolean} shown */
  #showFocus(shown) {
    this.surface.element.classList.toggle("by-keys", shown);
  }

  /** @param {number[]} cells @param {number} origin @param {number} longestMs @param {(index: number) => Look} was */
  #ripple(cells, origin, longestMs, was) {
    if (reducedMotion()) return;
    const { grid } = this.#view.model;
    const from = grid.point(origin);
    const now = performance.now();
    // On a huge change a ripple would cost more frames than it is worth.
    for (const index of cells.length > 600 ? [] : cells) {
      const { x, y } = grid.point(index);
      const distance = Math.hypot(x - from.x, y - from.y);
      this.surface.painter.fadeFrom(
        index,
        was(index),
        now + longestMs * (1 - 0.9 ** (distance - 1)),
      );
    }
  }

  /** @param {number} index @param {boolean} follow */
  #blast(index, follow) {
    if (follow) this.surface.bringIntoView(index);
    if (this.#view.model.over) this.surface.landmark = index;
    if (reducedMotion()) return;
    const wave = h("div", { class: "mines-blast", onanimationend: () => wave.remove() });
    this.surface.place(wave, this.#view.model.grid.point(index));
    this.surface.layer.append(wave);
    const shake = ["0", "-5px 2px", "4px -2px", "-2px 1px", "0"];
    if (follow) this.surface.element.animate({ translate: shake }, 260);
  }

  /** @param {number} index */
  #colourOf(index) {
    const { model, seat } = this.#view;
    const shared = model.state.mode === "coop" || model.state.mode === "duel";
    const cell = model.cell(index);
    if (!shared || (cell !== FLAG && cell !== CLAIMED)) return undefined;
    return seatColor(model.owner(index) ?? seat);
  }

  /** @param {number} index @returns {Look} */
  #lookOf(index) {
    const view = this.#view;
    const cell = view.model.cell(index);
    /** @type {Look} */
    const look = { cell, colour: this.#colourOf(index), ring: this.#rings.get(index) };
    if (view.cleared && this.#isClearedMine(cell)) look.cell = STAR;
    else if (canOpen(cell) && (view.moves.opening.has(index) || this.#pressed.includes(index))) {
      look.touch = "pressed";
    } else if (index === this.#hover && canOpen(cell) && view.canMove) look.touch = "hover";
    return look;
  }

  /** After a win by flags, the cells left covered are safe ones. @param {string} cell */
  #isClearedMine(cell) {
    const { room, model } = this.#view;
    if (cell === MINE || cell === FLAG) return true;
    return canMark(cell) && !(room.options.flags_win && model.minesLeft === 0);
  }

  /** @param {"open" | "chord" | "mark"} action @param {number} index @param {Reach} [reach] of "open" */
  #act(action, index, reach = "either") {
    const { model, moves, canMove } = this.#view;
    if (!canMove) return;
    this.#lastMove = index;
    const chords = action === "chord" || (action === "open" && !canOpen(model.cell(index)));
    if (chords && (settings.chord === "off" || reach === "cell")) return;
    if (action !== "mark") return moves[action](index);
    const mark = moves.mark(index, settings.questions);
    if (!mark) return;
    soundMark(mark !== "none");
    if (this.#showsFocus) announce(cellName(moves.model.cell(index)));
  }

  /** Sinks the cells that letting go would open. @param {number} index @param {Reach} reach */
  #press(index, reach) {
    const view = this.#view;
    this.#held = [index, reach];
    const near =
      index !== NO_CELL && view.canMove ? view.moves.pressedBy(index, reach === "around") : [];
    const alone = reach === "cell" || settings.chord === "off";
    const cells = alone ? near.filter((cell) => cell === index) : near;
    if (cells.join() === this.#pressed.join()) return;
    this.surface.painter.repaint([...this.#pressed, ...cells]);
    this.#pressed = cells;
    view.pressing(cells.length > 0);
  }

  /** @returns {import("./input/pointer.js").PointerHands} */
  #hands() {
    const view = this.#view;
    const { painter } = this.surface;
    /** @param {number} index @param {boolean} flagging @param {Reach} [reach] */
    const touch = (index, flagging, reach) => {
      const marks = flagging && view.model.state.mode !== "duel" && canMark(view.model.cell(index));
      this.#act(marks ? "mark" : "open", index, reach);
    };
    return {
      open: (index, reach) => touch(index, settings.flagMode, reach),
      hold: (index) => {
        if (view.canMove) navigator.vibrate?.(15);
        touch(index, !settings.flagMode);
      },
      chord: (index) => this.#act("chord", index),
      mark: (index) => this.#act("mark", index),
      press: (index, reach = "cell") => this.#press(index, reach),
      point: (at) => {
        const index = at ? view.model.grid.index(Math.floor(at.x), Math.floor(at.y)) : NO_CELL;
        if (index !== this.#hover) painter.repaint([this.#hover, index]);
        this.#hover = index;
        this.#mouseLeads = true;
        this.onpoint?.(index === NO_CELL ? null : at);
      },
      cameraMoved: () => this.surface.cameraMoved(),
    };
  }

  /** The cell under the mouse takes a key wherever the focus is, short of a field. @param {KeyboardEvent} event */
  #onKeyAnywhere(event) {
    const moves = moveFocus(event, this.#focus, this.surface.camera) !== null;
    if (moves || event.key === "Tab") this.#mouseLeads = false;
    const action = cellAction(event);
    if (!action || !settings.keysAtMouse || !this.#mouseLeads || !this.#view.canMove) return;
    if (event.ctrlKey || event.altKey || event.metaKey || isTyping(event)) return;
    const index = this.#cellUnderMouse();
    if (index === NO_CELL) return;
    event.preventDefault();
    event.stopPropagation();
    this.#showFocus(false);
    this.focus();
    if (!event.repeat) this.#act(action, index);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // After the end, Enter is the room's: it plays again.
    if (event.altKey || event.metaKey || (event.key === "Enter" && this.#view.model.over)) return;
    const { camera } = this.surface;
    const target = moveFocus(event, this.#focus, camera);
    const action = cellAction(event);
    const zoom = ZOOM_KEYS[event.key];
    if (target === null && (event.ctrlKey || !(action || zoom))) return;
    event.preventDefault();
    // After play by mouse, the focus is unseen: the first key only shows it.
    const blind = !this.#showsFocus && this.#lastMove !== NO_CELL;
    this.#showFocus(true);
    if (zoom) {
      const { x, y } = camera.cellCorner(this.#focus);
      camera.zoom(zoom, x, y);
      this.surface.cameraMoved();
    }
    this.moveFocusTo(blind ? this.#lastMove : (target ?? this.#focus));
    const { x, y } = this.#view.model.grid.point(this.#focus);
    this.onpoint?.({ x: x + 0.5, y: y + 0.5 });
    if (action && !blind && !event.repeat) this.#act(action, this.#focus);
  }
}
