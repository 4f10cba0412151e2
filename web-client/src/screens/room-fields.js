// A room's title, password and privacy, for a new room or an open one.
import { field, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";

addStrings({
  "fields.optional": ["Optional", "선택 사항"],
  "fields.private": ["Private", "비공개"],
  "fields.private.hint": ["Not listed in the lobby.", "로비에 보이지 않아요."],
});

/** @param {{title?: string, private?: boolean}} room */
export function roomFields(room) {
  const shared = { autocomplete: "off", placeholder: t("fields.optional") };
  const title = h("input", { name: "title", value: room.title, ...shared });
  const password = h("input", {
    name: "password",
    autocapitalize: "off",
    spellcheck: "false",
    ...shared,
  });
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
      title: (!title.disabled && title.value.trim()) || undefined,
      password: password.value || undefined,
      private: hidden.checked,
    }),
  };
}
