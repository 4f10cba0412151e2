// The room's dialogs. None is needed before the first move, so they load on demand.
import { orThrow } from "../../net/socket.js";
import { button, choice, toggle } from "../../ui/controls.js";
import { confirmDialog, form, openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { toastError } from "../../ui/toast.js";
import { gameFields } from "../game-fields.js";
import { keepField } from "../keeping.js";
import { forgetRoom } from "../last-room.js";
import { roomFields } from "../room-fields.js";
import { mayLeave, play } from "./actions.js";
import { showSetupInAddress } from "./address.js";
import { BOT_LEVELS } from "./bot-levels.js";
import { confirmRelease, keepingTools } from "./keeping-tools.js";
import { openRemoved } from "./person-dialog.js";

export { openInvite } from "./invite.js";
export { openPerson } from "./person-dialog.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */

addStrings({
  "setup.apply": ["Apply", "적용"],
  "setup.later": ["Finish this match first", "이번 게임을 마친 뒤에 적용"],
  "setup.later.hint": [
    "Otherwise it ends now, for everyone.",
    "끄면 진행 중인 게임이 바로 끝나요.",
  ],
  "setup.rated": [
    "A rated match is in play. The change waits for the next one.",
    "랭크 게임이 진행 중이라 다음 게임부터 적용돼요.",
  ],
  "setup.strangers": [
    "A match among strangers is played out. The change waits for the next one.",
    "빠른 대전은 끝까지 해야 해서 다음 게임부터 적용돼요.",
  ],
  "setup.owner": [
    "The owner's game is in play. The change waits for the next one.",
    "원래 방장의 게임이 진행 중이라 다음 게임부터 적용돼요.",
  ],
  "menu.save": ["Save", "저장"],
  "menu.lock": ["Lock the room", "방 잠그기"],
  "menu.lock.hint": ["Nobody new can come in.", "새로운 사람은 들어올 수 없어요."],
  "menu.password.keep": ["Unchanged", "바꾸지 않음"],
  "menu.password.remove": ["Remove the password", "비밀번호 없애기"],
  "menu.leave": ["Leave the room", "방 나가기"],
  "menu.leave.rated": [
    "This match is rated, and leaving may lose it.",
    "랭크 게임이라 지금 나가면 패배할 수 있어요.",
  ],
  "bot.level": ["Level", "난이도"],
});

/** @param {boolean} checked */
const checkbox = (checked) => h("input", { type: "checkbox", checked });

/**
 * @param {RoomLink} link
 * @param {import("../../net/types.js").Options} [options] To start from, in place of the room's.
 */
export async function openSetup(link, options) {
  const { room } = link;
  if (!room || !link.isHost) throw { code: "not_host" };
  // A daily that has been played is no choice any more.
  const from = options ?? (link.startRefusal?.code === "already_played" ? {} : null);
  const initial = from ? { game: room.game, options: from } : (room.next ?? room);
  const fields = await gameFields(initial, !link.alone || Boolean(room.keep));
  const later = checkbox(Boolean(room.next));
  const apply = async () => {
    const hurried = room.next && !later.checked;
    // After a refused start, such as a second daily, the form's own defaults are a change.
    if (!fields.edited() && !options && !hurried && !link.startRefusal) return;
    const setup = await fields.read();
    const { phase, game } = link.room ?? room;
    const interrupts = phase === "playing" && link.mayInterrupt && !(asks && later.checked);
    // Others get a waiting room, with the rules, before a game that is new to them.
    const atOnce = link.alone ? phase === "over" || interrupts : interrupts && setup.game === game;
    if (atOnce) return orThrow(play(link, setup));
    if (interrupts && !(await mayLeave(link))) throw { code: "daily_kept" };
    await orThrow(link.request({ type: "configure", ...setup, now: interrupts || undefined }));
    await showSetupInAddress(setup);
  };
  const obstacle = room.rated ? "rated" : link.ownerPlaysAlone ? "owner" : "strangers";
  const timing = link.mayInterrupt
    ? toggle(t("setup.later"), later, t("setup.later.hint"))
    : h("p", { class: "dim" }, t(`setup.${obstacle}`));
  const asks = room.phase === "playing" && (!link.alone || Boolean(room.next));
  const content = [...fields.elements, asks && timing];
  openForm(t("room.options"), t("setup.apply"), apply, content).toggleAttribute("data-hosts");
}

/** @param {RoomLink} link */
export function openBots(link) {
  const items = BOT_LEVELS.map((value) => ({ value, label: t(`bot.${value}`) }));
  const levels = choice(t("bot.level"), "level", items, "normal");
  const add = () => orThrow(link.request({ type: "add_bot", level: levels.value() }));
  openForm(t("bot.add"), t("bot.add"), add, levels.element);
}

/** @param {RoomLink} link */
async function leave(link) {
  const risky = link.room?.rated && link.room.phase === "playing" && link.seat !== null;
  if (risky && !(await confirmDialog(t("menu.leave"), t("menu.leave.rated"), t("menu.leave"))))
    return;
  if (!(await mayLeave(link))) return;
  link.post({ type: "leave" });
  forgetRoom(link.room?.code);
  navigate(link.room?.private || link.room?.keep ? "./" : "?page=lobby", { replace: true });
}

/**
 * @param {RoomLink} link
 * @param {import("../../net/types.js").Room} room
 * @param {() => void} done
 */
function settingsForm(link, room, done) {
  const fields = roomFields(room);
  if (room.password) fields.password.placeholder = t("menu.password.keep");
  fields.title.disabled = Boolean(link.me?.muted);
  const mayEdit = link.isOwner || !room.keep;
  const keeping = link.isOwner && link.invitable ? keepField(room, !link.me?.guest) : null;
  const unprotect = checkbox(false);
  const locked = checkbox(room.locked ?? false);
  const save = async () => {
    const edit = {
      ...fields.read(),
      ...(unprotect.checked && { password: "" }),
      ...keeping?.read(),
    };
    if (room.keep && keeping?.read().keep === false && !(await confirmRelease())) return;
    if (mayEdit) await orThrow(link.request({ type: "edit_room", ...edit }));
    if (locked.checked !== link.room?.locked) {
      await orThrow(link.request({ type: "lock", locked: locked.checked }));
    }
    done();
  };
  return form(
    t("menu.save"),
    save,
    mayEdit && fields.elements,
    keeping?.element,
    mayEdit && room.password && toggle(t("menu.password.remove"), unprotect),
    toggle(t("menu.lock"), locked, t("menu.lock.hint")),
  );
}

/** @param {RoomLink} link */
export function openRoomMenu(link) {
  const { room } = link;
  if (!room) return;
  const dialog = openDialog(
    t("room.code", room),
    link.isHost ? settingsForm(link, room, () => dialog.close()) : h("p", null, room.title),
    link.isHost &&
      button(t("removed.title"), {
        icon: "users",
        onclick: () => openRemoved(link).catch(toastError),
      }),
    room.keep && keepingTools(link, room, () => dialog.close()),
    button(t("menu.leave"), { icon: "logout", kind: "danger", onclick: () => leave(link) }),
  );
  dialog.toggleAttribute("data-hosts", link.isHost);
}
