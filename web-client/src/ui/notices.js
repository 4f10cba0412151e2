// Banners that stay for as long as their cause, such as a lost connection or a new version.
import { iconButton } from "./controls.js";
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

/** @typedef {"offline" | "storage" | "update" | "logged_out" | "code" | "cookies" | "browser"} Notice */

/** These end by themselves. The others can be closed. */
const PASSING = ["offline", "storage"];

/** Each with what draws its button. @type {Map<Notice, (() => HTMLElement) | undefined>} */
const raised = new Map();
/** @type {Set<Notice>} */
const closed = new Set();

/** @param {Notice} name */
function banner(name) {
  const onclick = () => {
    closed.add(name);
    drawNotices();
  };
  const passing = PASSING.includes(name);
  return h(
    "div",
    { class: "toast notice" },
    passing && h("span", { class: "spinner" }),
    t(`notice.${name}`),
    raised.get(name)?.(),
    !passing && iconButton("close", t("dialog.close"), { kind: "small quiet", onclick }),
  );
}

export function drawNotices() {
  const tray = document.getElementById("notices");
  if (!tray) return;
  const shown = [...raised.keys()].filter((name) => !closed.has(name));
  fill(tray, shown.map(banner));
}

/** Keeps the toasts under the banners, however many lines those take. */
export function watchNotices() {
  new ResizeObserver(([{ contentRect }]) =>
    document.body.style.setProperty("--notices-height", `${contentRect.height}px`),
  ).observe(/** @type {HTMLElement} */ (document.getElementById("notices")));
}

/**
 * @param {Notice} name
 * @param {boolean} on
 * @param {() => HTMLElement} [action]
 */
export function setNotice(name, on, action) {
  if (raised.has(name) === on) return;
  if (on) raised.set(name, action);
  else raised.delete(name);
  closed.delete(name);
  drawNotices();
}
