// Modal cards. One opened over another stacks on it, unless they have the same title.
import { button, iconButton } from "./controls.js";
import { h, rememberFocus } from "./dom.js";
import { addStrings, errorText, t } from "./i18n.js";
import { moreBelow } from "./more-below.js";

/** @typedef {import("./dom.js").Child} Child */

addStrings({ "dialog.close": ["Close", "닫기"], "dialog.cancel": ["Cancel", "취소"] });

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLDialogElement} It leaves the page on `close`.
 */
export function openDialog(title, ...content) {
  // A dialog whose code is still on its way may be asked for twice.
  closeDialogs(`[aria-label="${CSS.escape(title)}"]`);
  const close = iconButton("close", t("dialog.close"), { kind: "quiet" });
  const refocus = rememberFocus();
  const onclose = () => {
    dialog.remove();
    refocus();
  };
  const body = h("div", { class: "stack" }, ...content);
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": title, onclose },
    h("div", { class: "card-head" }, h("h2", null, title), close),
    body,
  );
  dialog.append(moreBelow(dialog, body));
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === dialog && outside) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form that shows whatever its action throws, and keeps what was typed.
 * @param {string} submitLabel
 * @param {() => unknown} action
 * @param {...Child} fields
 */
export function form(submitLabel, action, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = button(submitLabel, { type: "submit", kind: "primary" });
  const foot = h("div", { class: "stack form-foot" }, problem, submit);
  const element = h("form", { class: "stack" }, ...fields, foot);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.hasAttribute("aria-busy")) return;
    submit.setAttribute("aria-busy", "true");
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      problem.textContent = errorText(error);
      const culprit = element.elements.namedItem(Object(error).field ?? "");
      if (culprit instanceof HTMLElement) culprit.focus();
    }
    submit.removeAttribute("aria-busy");
  });
  return element;
}

/**
 * A `form` in a dialog, which closes once the action has succeeded.
 * @param {string} title
 * @param {string} submitLabel
 * @param {() => unknown} action
 * @param {...Child} fields
 */
export function openForm(title, submitLabel, action, ...fields) {
  const finish = async () => {
    await action();
    dialog.close();
  };
  const dialog = openDialog(title, form(submitLabel, finish, ...fields));
  return dialog;
}

/**
 * @param {string} title
 * @param {Child} text
 * @param {string} yesLabel
 * @param {Child} [extra] Stands between the text and the buttons.
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, text, yesLabel, extra) {
  const no = button(t("dialog.cancel"), { autofocus: true, onclick: () => dialog.close() });
  const yes = button(yesLabel, { kind: "danger", onclick: () => dialog.close("yes") });
  const answers = h("div", { class: "row end" }, no, yes);
  const dialog = openDialog(title, h("p", null, text), extra, answers);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {string} [which] A selector, such as `[data-hosts]`; else all. */
export function closeDialogs(which = "*") {
  for (const dialog of document.querySelectorAll("dialog"))
    if (dialog.matches(which)) dialog.close();
}
