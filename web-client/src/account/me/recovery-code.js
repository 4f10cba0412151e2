// The recovery code, which the server tells only once.
import { forgetCode } from "../../screens/unsaved-code.js";
import { copyText } from "../../ui/clipboard.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { SITE_NAME, shareUrl } from "../../ui/site.js";
import { toast } from "../../ui/toast.js";

addStrings({
  "me.code.title": ["Save your recovery code", "복구 코드를 저장하세요"],
  "me.code.about": [
    "If you forget your password, this code sets a new one. It is shown only now, and replaces any earlier code.",
    "비밀번호를 잊으면 이 코드로 새로 정할 수 있어요. 지금 한 번만 보여 드리고, 이전 코드는 쓸 수 없어요.",
  ],
  "me.code.lost": [
    "Your latest code was not marked as saved, and cannot be shown again. Make a new one, in case you forget your password.",
    "마지막 복구 코드를 저장했는지 확인되지 않았고, 다시 보여 드릴 수 없어요. 비밀번호를 잊을 때를 대비해 새 코드를 만드세요.",
  ],
  "me.code.have": ["I already have it", "이미 저장해 두었어요"],
  "me.code.copy": ["Copy", "복사"],
  "me.code.copied": ["Copied.", "복사했어요."],
  "me.code.selected": ["The code is selected: copy it.", "코드를 선택했어요. 직접 복사해 주세요."],
  "me.code.download": ["Download", "파일로 저장"],
  "me.code.done": ["I have saved it", "저장했어요"],
});

/**
 * For a code that never arrived, or left with its page.
 * @param {() => void} renew
 * @param {() => void} proceed
 */
export function lostCodeCard(renew, proceed) {
  const onclick = () => {
    forgetCode();
    proceed();
  };
  return h(
    "section",
    { class: "card stack me-front" },
    h("h2", null, t("me.code.title")),
    h("p", { class: "dim" }, t("me.code.lost")),
    button(t("me.renew.submit"), { kind: "primary", onclick: renew }),
    button(t("me.code.have"), { onclick }),
  );
}

/** @param {import("../types.js").Player} player @param {string} code @param {() => void} proceed */
export function codeCard(player, code, proceed) {
  const shown = h("code", { class: "me-code", translate: "no", "data-unsaved-code": true }, code);
  const copy = async () => {
    if (await copyText(code)) return toast(t("me.code.copied"), "good");
    getSelection()?.selectAllChildren(shown);
    toast(t("me.code.selected"));
  };
  const done = () => {
    forgetCode();
    proceed();
  };
  const lines = [
    `${SITE_NAME}: ${shareUrl("")}`,
    `${t("field.name")}: ${player.name}`,
    `${t("field.recovery_code")}: ${code}`,
  ];
  const file = {
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(`${lines.join("\n")}\n`)}`,
    download: "nolpan-recovery-code.txt",
  };
  return h(
    "section",
    { class: "card stack me-front" },
    h("h2", null, t("me.code.title")),
    h("p", { class: "dim" }, t("me.code.about")),
    shown,
    h(
      "div",
      { class: "row me-halves" },
      button(t("me.code.copy"), { icon: "copy", onclick: copy }),
      button(t("me.code.download"), { icon: "download", ...file }),
    ),
    button(t("me.code.done"), { kind: "primary", onclick: done }),
  );
}
