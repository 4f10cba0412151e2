// The replay's controls: play, steps, scrubber, speed, and their keys.

import { iconButton } from "../../ui/controls.js";
import { isDialogOpen } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";
import { keyName } from "../../ui/keys.js";
import { formatClock } from "../format.js";

addIcons({ stepBack: "M18 6l-9 6 9 6zM6 6v12", stepOn: "M6 6l9 6-9 6zM18 6v12" });

addStrings({
  "replay.play": ["Play", "재생"],
  "replay.pause": ["Pause", "일시 정지"],
  "replay.refresh": ["Play from the start", "처음부터 재생"],
  "replay.back": ["Step back", "한 단계 뒤로"],
  "replay.on": ["Step forward", "한 단계 앞으로"],
  "replay.position": ["Position", "재생 위치"],
  "replay.speed": ["Speed", "속도"],
  "replay.keys.play": ["play, pause", "재생, 정지"],
  "replay.keys.step": ["one step", "한 단계"],
  "replay.keys.skip": ["five seconds", "5초 이동"],
  "replay.keys.speed": ["speed", "속도"],
  "replay.keys.ends": ["start, end", "처음, 끝"],
});

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SKIP_MS = 5000;
// A hidden tab gets no frames: it carries on from where it was.
const LONGEST_FRAME_MS = 250;

export function keyGuide() {
  const keys = {
    play: ["Space"],
    step: ["←", "→", ",", "."],
    skip: ["J", "L"],
    speed: ["−", "+"],
    ends: ["Home", "End"],
  };
  const lines = Object.entries(keys).flatMap(([name, caps]) => [
    h(
      "dt",
      null,
      caps.map((cap) => h("kbd", null, cap)),
    ),
    h("dd", null, t(`replay.keys.${name}`)),
  ]);
  return h("dl", { class: "replay-keys" }, lines);
}

export class Transport {
  #toggle = h("span");
  #clock = h("span", { class: "replay-clock" });
  #slider = h("input", { type: "range", step: "any", "aria-label": t("replay.position") });
  #speed = h(
    "select",
    { "aria-label": t("replay.speed") },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  element = h(
    "div",
    { class: "replay-transport" },
    this.#toggle,
    iconButton("stepBack", t("replay.back"), { kind: "quiet", onclick: () => this.#step(-1) }),
    iconButton("stepOn", t("replay.on"), { kind: "quiet", onclick: () => this.#step(1) }),
    [this.#slider, this.#clock, this.#speed],
  );
  #stop = new AbortController();
  #playing = false;
  #scrubbing = false;
  /** Whether the focus was last moved by a pointer. */
  #pointed = false;
  #frameId = 0;
  #head;
  #onState;

  /**
   * @param {import("./playhead.js").Playhead} head
   * @param {(state: "playing" | "paused" | "ended") => void} onState
   */
  constructor(head, onState) {
    this.#head = head;
    this.#onState = onState;
    const { signal } = this.#stop;
    const slider = this.#slider;
    slider.addEventListener("input", () => this.#seek(slider.valueAsNumber));
    slider.addEventListener("pointerdown", () => (this.#scrubbing = true));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => (this.#scrubbing = false), { signal });
    }
    addEventListener("pointerdown", () => (this.#pointed = true), { signal, capture: true });
    // Captured, since a board that was clicked would keep the arrows for itself.
    addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
  }

  /** Another view of the same match takes over. @param {import("./playhead.js").Playhead} head */
  follow(head) {
    head.seek(this.#head.now);
    this.#head = head;
    this.#draw();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    cancelAnimationFrame(this.#frameId);
    this.#playing = playing;
    if (playing && this.#head.ended) this.#head.rewind();
    if (playing) this.#run(performance.now());
    this.#draw();
  }

  destroy() {
    cancelAnimationFrame(this.#frameId);
    this.#stop.abort();
  }

  /** @param {number} since */
  #run(since) {
    this.#frameId = requestAnimationFrame(() => {
      const now = performance.now();
      const held = this.#scrubbing || isDialogOpen();
      const passed = Math.min(LONGEST_FRAME_MS, now - since);
      if (!held) this.#head.advance(passed * Number(this.#speed.value));
      if (this.#head.ended && !held) return this.setPlaying(false);
      this.#draw();
      this.#run(now);
    });
  }

  /** @param {number} time */
  #seek(time) {
    this.#head.seek(time);
    this.#draw();
  }

  /** @param {number} count */
  #step(count) {
    this.#head.step(count);
    this.setPlaying(false);
  }

  #rewind() {
    this.#head.rewind();
    this.#draw();
  }

  /** @param {number} by */
  #shiftSpeed(by) {
    const index = this.#speed.selectedIndex + by;
    if (index in SPEEDS) this.#speed.selectedIndex = index;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("select, dialog")) return;
    if (event.code === "Space" && target.closest("button, summary")) return;
    if (event.key === "Tab") this.#pointed = false;
    // Someone who came to the board by keyboard or screen reader wants to read its cells.
    const reading = !this.#pointed && target.closest("[role=grid]");
    if (reading && /^(Arrow|Home|End)/.test(event.key)) return;
    /** @type {Record<string, () => void>} */
    const actions = {
      Space: () => this.setPlaying(!this.#playing),
      k: () => this.setPlaying(!this.#playing),
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ",": () => this.#step(-1),
      ".": () => this.#step(1),
      j: () => this.#seek(this.#head.now - SKIP_MS),
      l: () => this.#seek(this.#head.now + SKIP_MS),
      Home: () => this.#rewind(),
      End: () => this.#seek(this.#head.end),
      "-": () => this.#shiftSpeed(-1),
      "+": () => this.#shiftSpeed(1),
      "=": () => this.#shiftSpeed(1),
    };
    const action = actions[keyName(event)];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  #draw() {
    const { now, start, end, ended } = this.#head;
    const text = `${formatClock(now - start)} / ${formatClock(end - start)}`;
    Object.assign(this.#slider, { min: start, max: end, value: now });
    if (text !== this.#clock.textContent) {
      this.#clock.textContent = text;
      this.#slider.setAttribute("aria-valuetext", text);
    }
    const state = ended ? "ended" : this.#playing ? "playing" : "paused";
    if (state === this.element.dataset.state) return;
    this.element.dataset.state = state;
    const name = { ended: "refresh", playing: "pause", paused: "play" }[state];
    const onclick = () => this.setPlaying(state !== "playing");
    const attributes = { kind: "primary", "data-key": "toggle", onclick };
    fill(this.#toggle, iconButton(name, t(`replay.${name}`), attributes));
    this.#onState(state);
  }
}
