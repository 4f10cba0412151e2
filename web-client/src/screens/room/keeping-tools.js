// What the owner of a kept room can do from its menu.
import { button } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { toastError } from "../../ui/toast.js";
import { confirmClosing } from "../keeping.js";
import { roomTitle } from "../room-title.js";
import { command } from "./actions.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Room} Room */

addStrings({
  "keep.night": ["Start a new night", "점수 새로 시작"],
  "keep.night.ask": [
    "Everyone's points go back to 0, also for those who are not here.",
    "지금 없는 사람까지 모두의 점수가 0으로 돌아가요.",
  ],
  "keep.stop": ["Stop keeping it", "방 유지 그만두기"],
  "keep.stop.ask": [
    "The room closes soon after everyone has left, and its link and score go with it.",
    "모두 나가면 곧 방이 닫히고, 링크와 점수도 사라져요.",
  ],
  "keep.about": [
    "A kept room: its link, people and score stay. Only its owner can change its title or password.",
    "유지 중인 방이라 링크와 사람, 점수가 계속 남아요. 제목과 비밀번호는 원래 방장만 바꿀 수 있어요.",
  ],
});

export const confirmRelease = () =>
  confirmDialog(t("keep.stop"), t("keep.stop.ask"), t("keep.stop"));

/** @param {RoomLink} link @param {() => void} done */
async function startNewNight(link, done) {
  const title = t("keep.night");
  if (!(await confirmDialog(title, t("keep.night.ask"), title))) return;
  if (await command(link, { type: "new_night" })) done();
}

/** @param {RoomLink} link @param {Room} room */
async function close(link, room) {
  if (!(await confirmClosing(roomTitle(room, false)))) return;
  const reply = await link.request({ type: "close_room" });
  // The link ends on `left`, which comes before the `ok`.
  if (reply.type === "error" && !link.hasEnded) toastError(reply);
}

/** @param {RoomLink} link @param {Room} room @param {() => void} done */
export function keepingTools(link, room, done) {
  if (!link.isOwner) return h("p", { class: "dim" }, t("keep.about"));
  return [
    button(t("keep.night"), { icon: "refresh", onclick: () => startNewNight(link, done) }),
    button(t("keep.close"), { icon: "close", kind: "danger", onclick: () => close(link, room) }),
  ];
}
