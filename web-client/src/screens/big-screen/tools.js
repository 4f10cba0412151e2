// The controls of whoever stands at the projector. They hide while the pointer rests.
import { button, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { language, setLanguage, t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";
import { keyName } from "../../ui/keys.js";
import { navigate } from "../../ui/navigation.js";

addIcons({ "full-screen": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" });

const REST_MS = 4000;
/** @type {Record<string, number>} A presenter's remote sends the page keys. */
const TURNS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

function leaveFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
}

function toggleFullScreen() {
  if (document.fullscreenElement) leaveFullScreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function languageButton() {
  const other = language() === "ko" ? "en" : "ko";
  return button(other === "ko" ? "한국어" : "English", {
    kind: "quiet",
    lang: other,
    onclick() {
      setLanguage(other);
      navigate(location.href, { replace: true });
    },
  });
}

/**
 * @param {HTMLElement} root
 * @param {string} code
 * @param {(by: number) => void} turnPage
 * @param {AbortSignal} signal
 */
export function tools(root, code, turnPage, signal) {
  let resting = 0;
  const wake = () => {
    root.classList.remove("big-resting");
    clearTimeout(resting);
    resting = setTimeout(() => root.classList.add("big-resting"), REST_MS);
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyName(event);
    if (key === "f" && !event.repeat) toggleFullScreen();
    else if (key in TURNS) turnPage(TURNS[key]);
  };
  wake();
  addEventListener("pointermove", wake, { signal });
  addEventListener("keydown", press, { signal });
  const kind = "quiet";
  return h(
    "div",
    { class: "big-tools" },
    languageButton(),
    document.fullscreenEnabled &&
      iconButton("full-screen", t("big.full"), { kind, onclick: toggleFullScreen }),
    iconButton("close", t("big.leave"), { kind, href: `?event=${code}`, onclick: leaveFullScreen }),
  );
}
