// The settings panel. It stands clear of the board, where each change shows at once.
import { button, choice, toggle } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { fill, h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { keyLabel, keyName } from "../../../ui/keys.js";
import { loadStyles } from "../../../ui/styles.js";
import { SKINS } from "../board/skins.js";
import { drawTile } from "../board/tiles.js";
import { changeSettings } from "./live.js";
import { CHOICES, DEFAULTS, isFreeKey, KEY_SETTINGS, RANGES, settings } from "./values.js";

addStrings({
  "mines.set.skin": ["Skin", "스킨"],
  "mines.set.skin.night": ["Night", "밤하늘"],
  "mines.set.skin.classic": ["Classic grey", "고전 회색"],
  "mines.set.skin.colourBlind": ["Colour-blind", "색각 보정"],
  "mines.set.fit": ["Fit cells to the screen", "칸을 화면에 맞추기"],
  "mines.set.cellSize": ["Cell size", "칸 크기"],
  "mines.set.chord": ["Chord: open around a flagged number", "숫자 주변 한 번에 열기"],
  "mines.set.chord.left": ["Left click", "왼쪽 클릭"],
  "mines.set.chord.both": ["Both buttons", "양쪽 버튼"],
  "mines.set.chord.off": ["Off", "끄기"],
  "mines.set.openOn": ["The mouse opens a cell", "마우스로 칸이 열리는 때"],
  "mines.set.openOn.release": ["On release", "뗄 때"],
  "mines.set.openOn.press": ["On press", "누를 때"],
  "mines.set.holdMs": ["Time of a touch and hold", "길게 누르는 시간"],
  "mines.set.questions": ["Question marks", "물음표"],
  "mines.set.questions.about": [
    "Flagging a flag turns it into a question mark.",
    "깃발을 한 번 더 누르면 물음표가 돼요.",
  ],
  "mines.set.keysAtMouse": ["Keys act on the cell under the mouse", "마우스 아래 칸에 키 적용"],
  "mines.set.keys": ["Keys", "키"],
  "mines.set.openKey": ["Open", "열기"],
  "mines.set.markKey": ["Flag", "깃발"],
  "mines.set.chordKey": ["Chord", "주변 열기"],
  "mines.set.restartKey": ["Restart", "새 게임"],
  "mines.set.key.ask": [
    "Press the new key for “{action}”, or Esc.",
    "‘{action}’에 쓸 키를 누르세요. 취소는 Esc예요.",
  ],
  "mines.set.key.taken": [
    "{key} is the key for “{action}”. Press another.",
    "{key} 키는 ‘{action}’에 쓰고 있어요. 다른 키를 누르세요.",
  ],
  "mines.set.key.fixed": [
    "{key} is kept for something else. Press another.",
    "{key} 키는 다른 용도로 쓰여요. 다른 키를 누르세요.",
  ],
  "mines.set.reset": ["Restore the defaults", "기본값으로 되돌리기"],
});

const SAMPLE = { cells: ["1", "2", "3", "4", "F", "."], across: 3, size: 22 };
const PASSING_KEYS = ["Tab", "Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];

/** @param {string} skin */
function sampleOf(skin) {
  const { cells, across } = SAMPLE;
  const size = Math.round(SAMPLE.size * devicePixelRatio);
  const canvas = h("canvas", { width: across * size, height: 2 * size, "aria-hidden": true });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  cells.forEach((cell, place) => {
    pen.setTransform(1, 0, 0, 1, (place % across) * size, Math.floor(place / across) * size);
    drawTile(pen, { cell }, size, Object(SKINS)[skin]);
  });
  return canvas;
}

/** @param {keyof typeof CHOICES} name */
function choiceOf(name) {
  const items = CHOICES[name].map((value) => {
    const label = t(`mines.set.${name}.${value}`);
    return { value, label: name === "skin" ? [sampleOf(value), label] : label };
  });
  /** @param {string} value */
  const change = (value) => changeSettings({ [name]: value });
  return choice(t(`mines.set.${name}`), name, items, settings[name], change).element;
}

/** @param {"questions" | "keysAtMouse"} name @param {string} [hint] */
function switchOf(name, hint) {
  const onchange = () => changeSettings({ [name]: input.checked });
  const input = h("input", { type: "checkbox", checked: settings[name], onchange });
  return toggle(t(`mines.set.${name}`), input, hint);
}

/** @param {keyof typeof RANGES} name @param {string} unit @param {number} step */
function sliderOf(name, unit, step) {
  const label = t(`mines.set.${name}`);
  const input = h("input", { type: "range", ...RANGES[name], step, "aria-label": label });
  const figure = h("b");
  /** @param {number} value */
  const show = (value) => {
    input.valueAsNumber = value;
    figure.textContent = `${input.value} ${unit}`;
  };
  input.addEventListener("input", () => {
    show(input.valueAsNumber);
    changeSettings({ [name]: input.valueAsNumber });
  });
  const element = h("label", { class: "field" }, h("span", null, label, figure), input);
  return { element, input, show };
}

/** @param {() => number} shownSize */
function cellSizeFields(shownSize) {
  const slider = sliderOf("cellSize", "px", 1);
  const fit = h("input", { type: "checkbox", checked: settings.cellSize === 0 });
  const showSize = () => slider.show(settings.cellSize || shownSize());
  fit.addEventListener("change", () => {
    changeSettings({ cellSize: fit.checked ? 0 : slider.input.valueAsNumber });
    showSize();
  });
  slider.input.addEventListener("input", () => {
    fit.checked = false;
  });
  showSize();
  return [slider.element, toggle(t("mines.set.fit"), fit)];
}

/** A button that, once pressed, takes the next key. @param {typeof KEY_SETTINGS[number]} name @param {HTMLElement} remark */
function keyButton(name, remark) {
  const action = t(`mines.set.${name}`);
  const cap = h("kbd");
  const element = h("button", { type: "button", class: "button" }, action, " ", cap);
  const isAsking = () => element.getAttribute("aria-pressed") === "true";
  /** @param {boolean} asking */
  const ask = (asking) => {
    element.setAttribute("aria-pressed", String(asking));
    cap.textContent = asking ? "…" : keyLabel(settings[name]);
    remark.textContent = asking ? t("mines.set.key.ask", { action }) : "";
  };
  /** @param {string} key */
  const take = (key) => {
    const holder = KEY_SETTINGS.find((other) => other !== name && settings[other] === key);
    if (holder || !isFreeKey(key)) {
      const words = { key: keyLabel(key), action: t(`mines.set.${holder}`) };
      remark.textContent = t(`mines.set.key.${holder ? "taken" : "fixed"}`, words);
      return;
    }
    changeSettings({ [name]: key });
    ask(false);
  };
  element.addEventListener("click", () => {
    // Safari gives a clicked button no focus.
    element.focus();
    ask(!isAsking());
  });
  element.addEventListener("blur", () => ask(false));
  element.addEventListener("keydown", (event) => {
    if (!isAsking() || PASSING_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") ask(false);
    else if (!event.repeat) take(keyName(event));
  });
  ask(false);
  return element;
}

function keyFields() {
  const remark = h("small", { role: "status" });
  const buttons = KEY_SETTINGS.map((name) => keyButton(name, remark));
  const legend = h("legend", null, t("mines.set.keys"));
  return h("fieldset", { class: "choice mines-keys" }, legend, h("div", null, buttons), remark);
}

/** @param {import("../board/camera.js").Camera} camera of the board behind the panel */
export async function openSettings(camera) {
  await loadStyles(new URL("../dialogs.css", import.meta.url));
  const body = h("div", { class: "stack" });
  const byTouch = matchMedia("(pointer: coarse)").matches;
  const draw = () => {
    const hold = sliderOf("holdMs", "ms", 20);
    hold.show(settings.holdMs);
    fill(
      body,
      choiceOf("skin"),
      cellSizeFields(() => Math.round(camera.size / camera.view.ratio)),
      byTouch && hold.element,
      [choiceOf("chord"), switchOf("questions", t("mines.set.questions.about"))],
      [choiceOf("openOn"), !byTouch && hold.element],
      [switchOf("keysAtMouse"), keyFields()],
      button(t("mines.set.reset"), { kind: "quiet", "data-key": "defaults", onclick: restore }),
    );
  };
  const restore = () => {
    changeSettings(DEFAULTS);
    draw();
  };
  draw();
  openDialog(t("mines.settings"), body).classList.add("mines-settings");
}
