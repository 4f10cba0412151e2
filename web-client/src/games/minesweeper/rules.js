// How to play, in a few lines.
import { currentPlayer } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { keyLabels } from "./settings/key-labels.js";
import { followSettings } from "./settings/live.js";
import { settings } from "./settings/values.js";

addStrings({
  "mines.rules": [
    "A number counts the mines in the eight cells around it.",
    "숫자는 주변 여덟 칸에 있는 지뢰의 수예요.",
  ],
  "mines.rules.left": [
    "Click a number whose mines are all flagged to open the rest around it.",
    "지뢰에 깃발을 다 꽂은 숫자를 누르면 나머지 칸이 한 번에 열려요.",
  ],
  "mines.rules.both": [
    "Press both buttons on a number whose mines are all flagged, or tap it, to open the rest around it.",
    "지뢰에 깃발을 다 꽂은 숫자를 양쪽 버튼으로 누르거나 터치하면 나머지 칸이 한 번에 열려요.",
  ],
  "mines.mouse": ["Mouse", "마우스"],
  "mines.mouse.release": ["Left opens, right flags.", "왼쪽은 열기, 오른쪽은 깃발."],
  "mines.mouse.press": [
    "Left opens as it goes down, right flags.",
    "왼쪽은 누르는 순간 열기, 오른쪽은 깃발.",
  ],
  "mines.mouse.flag_mode": [
    "In flag mode, left and right both flag.",
    "깃발 모드에서는 왼쪽도 오른쪽도 깃발.",
  ],
  "mines.mouse.chord": ["Middle or both chord.", "가운데나 양쪽은 주변 열기."],
  "mines.mouse.zoom": ["Ctrl + wheel zooms.", "Ctrl + 휠로 확대해요."],
  "mines.touch": ["Touch", "터치"],
  "mines.touch.how": [
    "Tap to open, hold to flag; flag mode swaps the two. Pinch and drag to look around.",
    "누르면 열기, 길게 누르면 깃발. 깃발 모드에서는 반대예요. 두 손가락으로 확대하고 끌어서 옮겨요.",
  ],
  "mines.keys": ["Keys", "키보드"],
  "mines.keys.how": [
    "Arrows move, {openKey} opens, {markKey} flags, + and − zoom.",
    "화살표는 이동, {openKey} 키는 열기, {markKey} 키는 깃발, +와 −는 확대와 축소.",
  ],
  "mines.keys.chord": ["{chordKey} chords.", "{chordKey} 키는 주변 열기."],
  "mines.keys.mouse": ["They act on the cell under the mouse.", "키는 마우스 아래 칸에 적용돼요."],
  "mines.keys.solo": [
    "H hints, P pauses, {restartKey} restarts.",
    "H는 힌트, P는 일시 정지, {restartKey} 키는 새 게임.",
  ],
  "mines.keys.coop": ["H hints.", "H는 힌트."],
});

/** @param {(string | false)[]} names of strings */
const sentences = (...names) =>
  names.flatMap((name) => (name ? t(name, keyLabels()) : [])).join(" ");

/** What a mode, the daily or no-guess is. @param {string} way */
export function about(way) {
  const unranked = way === "daily" && currentPlayer()?.guest !== false;
  return sentences(`mines.${way}.about`, unranked && "mines.daily.login");
}

/** The words for each way of pointing, under the settings in force. @param {string} way */
export function controls(way) {
  const chords = settings.chord !== "off";
  return {
    mouse: sentences(
      `mines.mouse.${settings.flagMode ? "flag_mode" : settings.openOn}`,
      chords && "mines.mouse.chord",
      "mines.mouse.zoom",
    ),
    touch: t("mines.touch.how"),
    keys: sentences(
      "mines.keys.how",
      chords && "mines.keys.chord",
      settings.keysAtMouse && "mines.keys.mouse",
      ["solo", "coop"].includes(way) && `mines.keys.${way}`,
    ),
  };
}

/** @param {import("../types.js").Options} options @param {boolean} [inEvent] */
export function rules({ mode = "solo", daily }, inEvent) {
  const way = daily ? "daily" : mode;
  const element = h("div", { class: "stack mines-rules" });
  followSettings(element, () => {
    const chords = mode !== "duel" && settings.chord !== "off";
    const terms = Object.entries(controls(inEvent ? "event" : way)).flatMap(([name, words]) => [
      h("dt", null, t(`mines.${name}`)),
      h("dd", null, words),
    ]);
    fill(
      element,
      h("p", null, about(way)),
      h("p", null, sentences("mines.rules", chords && `mines.rules.${settings.chord}`)),
      mode !== "duel" && h("dl", null, terms),
    );
  });
  return element;
}
