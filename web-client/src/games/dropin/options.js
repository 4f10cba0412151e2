// A drop-in's options, as its rules declare them: in a link, in a form and in a few words.
import { choice, field, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { inLanguage } from "./words.js";

/** @typedef {import("../types.js").Options} Options */
/** @typedef {import("./folder.js").DeclaredOption} DeclaredOption */
/** @typedef {import("./words.js").Words} Words */

/** More values than this are a list or a number to type. */
const MOST_BUTTONS = 6;
const SHELLS_KEYS = ["play", "quick", "room", "page", "event", "watch", "invite"];
const TRUE = /^(1|true|yes|on|)$/i;
const FALSE = /^(0|false|no|off)$/i;

/** @param {DeclaredOption} option */
const keyOf = ({ name }) => (SHELLS_KEYS.includes(name) ? `option-${name}` : name);

/** What is no such value goes as typed, so that the server's refusal names the field. @param {DeclaredOption} option @param {string} text */
function parse({ default: usual, choices }, text) {
  if (typeof usual === "boolean") return TRUE.test(text) || (FALSE.test(text) ? false : text);
  if (text === "") return usual;
  if (!choices) return /^-?\d+$/.test(text) ? Number(text) : text;
  if (choices.includes(text)) return text;
  return choices.find((word) => word.toLowerCase() === text.toLowerCase()) ?? text;
}

/** @param {DeclaredOption[]} declared @param {URLSearchParams} params */
export function optionsFromUrl(declared, params) {
  return Object.fromEntries(
    declared.flatMap((option) => {
      const text = params.get(keyOf(option));
      return text === null ? [] : [[option.name, parse(option, text.trim())]];
    }),
  );
}

/** @param {DeclaredOption[]} declared @param {Options} options */
const unusual = (declared, options) =>
  declared.filter(({ name, default: usual }) => (options[name] ?? usual) !== usual);

/** @param {DeclaredOption[]} declared @param {Options} options @returns {Record<string, string>} */
export const optionsToUrl = (declared, options) =>
  Object.fromEntries(
    unusual(declared, options).map((option) => [keyOf(option), String(options[option.name])]),
  );

/** @param {string} name */
const spelledOut = (name) => name.replaceAll("_", " ").replace(/^./, (c) => c.toUpperCase());

/** @param {DeclaredOption} option @param {Words} words */
function labelOf({ name, label, korean_label: korean }, words) {
  const own = inLanguage(label, korean);
  return words.find(`option.${name}`) ?? (own && own !== name ? own : spelledOut(name));
}

/** @param {DeclaredOption} option @param {Words} words @param {unknown} value */
function wordFor({ name }, words, value) {
  const plain = value === false ? t("dropin.off") : spelledOut(String(value));
  return words.find(`option.${name}.${value}`) ?? plain;
}

/** @param {DeclaredOption[]} declared @param {Words} words @param {Options} options */
export function describe(declared, words, options) {
  const phrases = unusual(declared, options).map((option) => {
    const value = options[option.name];
    const label = labelOf(option, words);
    return value === true ? label : `${label}: ${wordFor(option, words, value)}`;
  });
  return phrases.join(" · ");
}

/**
 * @param {DeclaredOption} option
 * @param {Words} words
 * @param {any} value
 * @param {boolean} inEvent
 * @returns {{element: HTMLElement, read: () => unknown}}
 */
function control(option, words, value, inEvent) {
  const { name, min = 0, max = 0, in_events: inEvents, choices } = option;
  const label = labelOf(option, words);
  if (typeof option.default === "boolean") {
    const box = h("input", { type: "checkbox", name, checked: value === true });
    return { element: toggle(label, box), read: () => box.checked };
  }
  if (!choices && max - min >= MOST_BUTTONS) {
    const input = h("input", { type: "number", name, min, max, value, required: true });
    const zero = words.find(`option.${name}.0`);
    const ofZero =
      inEvent && inEvents ? t("dropin.inEvents", { n: inEvents }) : zero && `0: ${zero}`;
    const hint = [t("dropin.range", { min, max }), ofZero].filter(Boolean).join(" · ");
    return { element: field(label, input, hint), read: () => input.valueAsNumber };
  }
  const values = choices ?? Array.from({ length: max - min + 1 }, (_, i) => String(min + i));
  const items = values.map((each) => ({ value: each, label: wordFor(option, words, each) }));
  const chosen = String(values.includes(String(value)) ? value : option.default);
  if (values.length <= MOST_BUTTONS) {
    const radios = choice(label, name, items, chosen);
    return { element: radios.element, read: () => parse(option, radios.value()) };
  }
  const rows = items.map((item) =>
    h("option", { value: item.value, selected: item.value === chosen }, item.label),
  );
  const select = h("select", { name }, rows);
  return { element: field(label, select), read: () => select.value };
}

/**
 * @param {DeclaredOption[]} declared
 * @param {Words} words
 * @param {Options} options
 * @returns {import("../types.js").OptionsForm}
 */
export function optionsForm(declared, words, options, inEvent = false) {
  const controls = declared.map((option) => ({
    name: option.name,
    ...control(option, words, options[option.name] ?? option.default, inEvent),
  }));
  const elements = controls.map(({ element }) => element);
  return {
    element: h("div", { class: "stack" }, elements),
    read: () => Object.fromEntries(controls.map(({ name, read }) => [name, read()])),
  };
}
