// Banners that stay for as long as their cause: a lost connection, failing storage, a new version.
import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { addStrings, t } from "./i18n.js";

addStrings({
  "notice.offline": ["Connection lost. Reconnecting…", "연결이 끊겼어요. 다시 연결하는 중…"],
  "notice.storage": [
    "The server cannot save just now. Play goes on when it can.",
    "서버가 지금 저장을 못 하고 있어요. 복구되면 이어서 할 수 있어요.",
  ],
  "notice.update": ["A new version is ready.", "새 버전이 나왔어요."],
  "notice.reload": ["Reload", "새로 고침"],
});

/** @typedef {"offline" | "storage" | "update"} Notice */

/** @type {Set<Notice>} */
const shown = new Set();

/** @param {Notice} name */
function banner(name) {
  const actions = name === "update" && [
    button(t("notice.reload"), { kind: "small primary", onclick: () => location.reload() }),
    iconButton("close", t("dialog.close"), {
      kind: "small quiet",
      onclick: () => setNotice(name, false),
    }),
  ];
  const spinner = !actions && h("span", { class: "spinner" });
  return h("div", { class: "toast notice" }, spinner, t(`notice.${name}`), actions);
}

export function drawNotices() {
  const tray = document.getElementById("notices");
  if (tray) fill(tray, [...shown].map(banner));
}

/**
 * @param {Notice} name
 * @param {boolean} on
 */
export function setNotice(name, on) {
  if (shown.has(name) === on) return;
  shown[on ? "add" : "delete"](name);
  drawNotices();
}
