// An invite's link or a new password, which the server tells only once.
import { copyText } from "../../ui/clipboard.js";
import { button, iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";

addStrings({
  "admin.secret.copy": ["Copy", "복사"],
  "admin.secret.share": ["Share", "공유"],
  "admin.secret.once": ["It is shown only now.", "지금 한 번만 보여 드려요."],
  "admin.secret.copied": ["Copied.", "복사했어요."],
  "admin.secret.selected": ["It is selected: copy it.", "선택했어요. 직접 복사해 주세요."],
  "admin.secret.done": ["Done", "완료"],
});

/** @param {{title: string, about: string, secret: string, isLink?: boolean}} told */
export function showSecret({ title, about, secret, isLink }) {
  const shown = h("code", { class: "me-code admin-secret", translate: "no" }, secret);
  const status = h("small", { role: "status" }, t("admin.secret.once"));
  const copy = async () => {
    const copied = await copyText(secret);
    if (!copied) getSelection()?.selectAllChildren(shown);
    status.textContent = t(copied ? "admin.secret.copied" : "admin.secret.selected");
  };
  // Sharing rejects when the person closes the sheet.
  const share = () => navigator.share({ url: secret }).catch(() => {});
  const dialog = openDialog(
    title,
    h("p", null, about),
    h("div", { class: "stack admin-tight" }, shown, status),
    h(
      "div",
      { class: "row end" },
      button(t("admin.secret.done"), { "data-key": "done", onclick: () => dialog.close() }),
      isLink &&
        "share" in navigator &&
        iconButton("send", t("admin.secret.share"), { onclick: share }),
      button(t("admin.secret.copy"), {
        icon: "copy",
        kind: "primary",
        autofocus: true,
        "data-key": "copy",
        onclick: copy,
      }),
    ),
  );
}
