// A room's title, password and privacy, for a new room or an open one.
import { field, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";

addStrings({
  "fields.optional": ["Optional", "선택 사항"],
  "fields.private": ["Private", "비공개"],
  "fields.title.empty": ["Host’s name", "방장 이름"],
  "fields.private.hint": ["Not listed in the lobby.", "로비에 보이지 않아요."],
});

/**
 * A room's password, wherever it is set or asked for. It is a word passed among friends, and a
 * field of type `password` would switch the input method off and call up a password manager.
 * @param {import("../ui/dom.js").Attributes} [attributes]
 */
export const roomPasswordInput = (attributes) =>
  h("input", {
    name: "password",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    "data-1p-ignore": true,
    "data-bwignore": true,
    "data-lpignore": "true",
    ...attributes,
  });

/** @param {{title?: string, private?: boolean}} room */
export function roomFields(room) {
  const title = h("input", {
    name: "title",
    value: room.title,
    autocomplete: "off",
    placeholder: t("fields.title.empty"),
  });
  const password = roomPasswordInput({ placeholder: t("fields.optional") });
  const hidden = h("input", { name: "private", type: "checkbox", checked: room.private });
  return {
    title,
    password,
    elements: [
      h(
        "div",
        { class: "row" },
        field(t("field.title"), title),
        field(t("field.password"), password),
      ),
      toggle(t("fields.private"), hidden, t("fields.private.hint")),
    ],
    read: () => ({
      title: title.disabled ? undefined : title.value.trim(),
      password: password.value || undefined,
      private: hidden.checked,
    }),
  };
}
