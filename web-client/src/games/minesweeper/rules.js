// How to play, in a few lines.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";

addStrings({
  "mines.rules": [
    "A number counts the mines in the eight cells around it. Click a number whose mines are all flagged to open the rest around it.",
    "숫자는 주변 여덟 칸에 있는 지뢰의 수예요. 지뢰에 깃발을 다 꽂은 숫자를 누르면 나머지 칸이 한 번에 열려요.",
  ],
  "mines.rules.duel": [
    "A number counts the mines in the eight cells around it.",
    "숫자는 주변 여덟 칸에 있는 지뢰의 수예요.",
  ],
  "mines.mouse": ["Mouse", "마우스"],
  "mines.mouse.how": [
    "Left opens, right flags, middle or both chord. Ctrl + wheel zooms.",
    "왼쪽은 열기, 오른쪽은 깃발, 가운데나 양쪽은 주변 열기. Ctrl + 휠로 확대해요.",
  ],
  "mines.touch": ["Touch", "터치"],
  "mines.touch.how": [
    "Tap to open, hold to flag; flag mode swaps the two. Pinch and drag to look around.",
    "누르면 열기, 길게 누르면 깃발. 깃발 모드에서는 반대예요. 두 손가락으로 확대하고 끌어서 옮겨요.",
  ],
  "mines.keys": ["Keys", "키보드"],
  "mines.keys.how": [
    "Arrows move, Space opens, F flags, + and − zoom.",
    "화살표는 이동, Space는 열기, F는 깃발, +와 −는 확대와 축소.",
  ],
  "mines.keys.solo": [
    " H hints, P pauses, F2 restarts.",
    " H는 힌트, P는 일시 정지, F2는 새 게임.",
  ],
  "mines.keys.coop": [" H hints.", " H는 힌트."],
});

/** @param {import("../types.js").Options} options */
export function rules({ mode = "solo", daily }) {
  const moreKeys = !daily && ["solo", "coop"].includes(mode) && t(`mines.keys.${mode}`);
  const ways = ["mouse", "touch", "keys"].flatMap((way) => [
    h("dt", null, t(`mines.${way}`)),
    h("dd", null, t(`mines.${way}.how`), way === "keys" && moreKeys),
  ]);
  return h(
    "div",
    { class: "stack mines-rules" },
    h("p", null, t(`mines.${daily ? "daily" : mode}.about`)),
    h("p", null, t(mode === "duel" ? "mines.rules.duel" : "mines.rules")),
    mode !== "duel" && h("dl", null, ways),
  );
}
