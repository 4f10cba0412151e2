import { copyText } from "../../../ui/clipboard.js";
import { openDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { toast } from "../../../ui/toast.js";

addStrings({
  "mines.copied": ["Copied. Paste it to a friend.", "복사했어요. 친구에게 붙여 넣으세요."],
  "mines.copy_by_hand": ["Copy this", "아래 내용을 복사하세요"],
});

/** Where the browser will not copy, the text is shown selected. @param {string} text */
export async function copyOrShow(text) {
  if (await copyText(text)) return toast(t("mines.copied"), "good");
  const title = t("mines.copy_by_hand");
  const area = h("textarea", { readonly: true, rows: 5, "aria-label": title }, text);
  openDialog(title, area);
  area.focus();
  area.select();
}
