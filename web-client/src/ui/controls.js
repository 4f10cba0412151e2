// The shared controls. Their styles are in styles/controls.css and styles/base.css.
import { untilAnswered } from "./clicks.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {string} label
 * @param {Attributes & {icon?: string, kind?: string}} [attributes] `kind` is any of `primary`,
 *   `quiet`, `danger`, `small`, `large`. With `href` it is a link.
 * @returns {HTMLButtonElement | HTMLAnchorElement}
 */
export function button(label, { icon: name, kind = "", onclick, ...rest } = {}) {
  const attributes = {
    type: rest.href ? null : "button",
    class: `button ${kind}`,
    onclick: onclick && untilAnswered(onclick),
    ...rest,
  };
  const text = label !== "" && h("span", null, label);
  return h(rest.href ? "a" : "button", attributes, name && icon(name), text);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, { kind = "", ...rest } = {}) {
  return button("", {
    icon: name,
    kind: `round ${kind}`,
    "aria-label": label,
    title: label,
    ...rest,
  });
}

/**
 * @param {string} label
 * @param {HTMLElement} control An input or select.
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const note = hint && h("small", null, hint);
  return h("label", { class: "field" }, h("span", null, label), control, note);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} checkbox
 * @param {string} [hint]
 */
export function toggle(label, checkbox, hint) {
  const text = h("span", null, label, hint && h("small", null, hint));
  return h("label", { class: "toggle" }, text, checkbox);
}

/**
 * One of a few values, as a row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {{value: string, label: Child, hint?: string}[]} items
 * @param {string} selected
 * @param {(value: string) => void} [onchange]
 */
export function choice(legend, name, items, selected, onchange) {
  let current = selected;
  const labels = items.map(({ value, label, hint }) => {
    const radio = h("input", { type: "radio", name, value, checked: value === selected });
    radio.addEventListener("change", () => {
      current = value;
      onchange?.(value);
    });
    return h("label", null, radio, h("span", null, label), hint && h("small", null, hint));
  });
  const row = h("div", null, labels);
  const element = h("fieldset", { class: "choice" }, h("legend", null, legend), row);
  return { element, value: () => current };
}

/** @param {[label: string, value: Child][]} figures */
export function stats(figures) {
  const cells = figures.map(([label, value]) =>
    h("div", null, h("dt", null, label), h("dd", null, value)),
  );
  return h("dl", { class: "stats" }, cells);
}

/**
 * The face of a state with nothing else to show: empty, loading or refused.
 * @param {string} name An icon, or `loading`.
 * @param {string} text
 * @param {...Child} actions
 */
export function placeholder(name, text, ...actions) {
  const picture = name === "loading" ? h("span", { class: "spinner" }) : icon(name);
  const row = h("div", { class: "row" }, ...actions);
  return h("div", { class: "placeholder" }, picture, h("p", { role: "status" }, text), row);
}
