// Fields that password managers understand.
import { api } from "../../net/api.js";
import { field, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";

addStrings({
  "me.password.show": ["Show the password", "비밀번호 보기"],
  "me.password.rule": ["At least {n} characters.", "{n}자 이상"],
});

/** @param {string} name @param {import("../../ui/dom.js").Attributes} attributes */
export const textInput = (name, attributes) =>
  h("input", { name, required: true, autocapitalize: "none", spellcheck: "false", ...attributes });

/**
 * @param {string} label
 * @param {string} name
 * @param {number} [minLength] Given for a password that is being chosen. The server enforces it,
 *   since a browser counts characters differently.
 */
export function passwordField(label, name, minLength) {
  const input = textInput(name, {
    type: "password",
    autocomplete: minLength ? "new-password" : "current-password",
    passwordrules: minLength && `minlength: ${minLength};`,
  });
  const show = iconButton("eye", t("me.password.show"), {
    kind: "small quiet",
    "aria-pressed": false,
    onclick() {
      input.type = input.type === "password" ? "text" : "password";
      show.setAttribute("aria-pressed", String(input.type === "text"));
    },
  });
  const rule = minLength ? t("me.password.rule", { n: minLength }) : undefined;
  return h("div", { class: "me-password" }, field(label, input, rule), show);
}

/** Tells a password manager whose password a form is about. @param {string} name */
export const hiddenUsername = (name) =>
  h("input", { value: name, autocomplete: "username", hidden: true });

/** @typedef {Record<string, string>} Fields */

/** A form's fields by their names. A blank email is no email. @param {HTMLFormElement | null} form */
export function readFields(form) {
  const fields = [...new FormData(form ?? undefined)].map(([name, value]) => [name, String(value)]);
  const filled = fields.filter(([name, value]) => name !== "email" || value.trim());
  return /** @type {Fields} */ (Object.fromEntries(filled));
}

/** @param {string} path @param {Fields} fields */
export async function post(path, fields) {
  try {
    return await api("POST", path, fields);
  } catch (error) {
    const { code, limit } = Object(error);
    throw code === "rate_limited" && limit ? { code: "try_later", limit } : error;
  }
}
