// Snake, as the shell sees it.
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { formatScore } from "./hud.js";
import { SnakeModel } from "./model.js";
import "./strings.js";
import { SnakeView } from "./view.js";

/** @typedef {import("../types.js").Options} Options */

const OPTIONS = [
  { name: "width", min: 4, max: 100, value: 25 },
  { name: "height", min: 4, max: 100, value: 25 },
  { name: "tick_ms", min: 50, max: 1000, value: 100 },
];

/** Only those that differ from the classic's. @param {Options} options */
const changed = (options) =>
  OPTIONS.filter(({ name, value }) => (options[name] ?? value) !== value);

/** What is no number goes as it is, for the server to refuse by name. @param {string} text */
const numberOrText = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** @param {(name: string) => string | null | undefined} textOf */
function readOptions(textOf) {
  const texts = OPTIONS.map(({ name }) => ({ name, text: textOf(name)?.trim() }));
  return Object.fromEntries(
    texts.flatMap(({ name, text }) => (text ? [[name, numberOrText(text)]] : [])),
  );
}

/** @param {Options} options @param {boolean} [inEvent] */
function optionsForm(options, inEvent) {
  const inputs = OPTIONS.map(({ name, min, max, value }) =>
    h("input", { type: "number", name, min, max, value: options[name] ?? value }),
  );
  const fields = inputs.map((input) => field(t(`snake.${input.name}`), input));
  const note = !inEvent && h("small", null, t("snake.ranked"));
  return {
    element: h("div", { class: "stack" }, h("div", { class: "snake-options" }, fields), note),
    read: () => readOptions((name) => inputs.find((input) => input.name === name)?.value),
  };
}

/** @param {Options} options */
function describe(options) {
  const { width = 25, height = 25, tick_ms = 100 } = options;
  const kind = changed(options).length === 0 ? t("snake.classic") : `${tick_ms} ms`;
  return `${width}×${height} · ${kind}`;
}

/** @param {Options} _options @param {boolean} [inEvent] */
function rules(_options, inEvent) {
  const keys = ["steer", "solo", ...(inEvent ? [] : ["pause"]), "arena", "walls"];
  const lines = keys.map((key) => t(`snake.rules.${key}`));
  const command = h("code", null, t("snake.command"));
  const items = inEvent ? lines : [...lines, [t("snake.rules.terminal"), " ", command]];
  return h(
    "ul",
    { class: "snake-rules" },
    items.map((item) => h("li", null, item)),
  );
}

/** @type {import("../types.js").GameClient} */
export default {
  styles: new URL("./snake.css", import.meta.url),
  optionsFromUrl: (params) => readOptions((name) => params.get(name)),
  optionsToUrl: (options) =>
    Object.fromEntries(changed(options).map(({ name }) => [name, String(options[name])])),
  optionsForm,
  describe,
  rules,
  formatScore,
  createModel: (state) => new SnakeModel(state),
  mount: (container, host) => new SnakeView(container, host),
};
