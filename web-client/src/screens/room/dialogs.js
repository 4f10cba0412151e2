// The room's dialogs. None is needed before the first move, so they load on demand.
import { rename } from "../../net/session.js";
import { orThrow } from "../../net/socket.js";
import { button, choice, field, toggle } from "../../ui/controls.js";
import { confirmDialog, form, openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { gameFields } from "../game-fields.js";
import { forgetRoom } from "../last-room.js";
import { roomFields } from "../room-fields.js";
import { command, play } from "./actions.js";
import { showSetupInAddress } from "./address.js";
import { isIgnored, setIgnored } from "./chat.js";
import { BOT_LEVELS } from "./waiting.js";

export { openInvite } from "./invite.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").RoomPlayer} RoomPlayer */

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
  "person.rename": ["Change your nickname", "닉네임 바꾸기"],
  "person.profile": ["Profile", "프로필"],
  "person.ignore": ["Hide their messages", "이 사람의 메시지 숨기기"],
  "person.ignore.hint": ["Only for you.", "나에게만 적용돼요."],
  "person.mute": ["Mute for everyone", "채팅 금지"],
  "person.kick": ["Remove from the room", "방에서 내보내기"],
  "person.kick.ask": [
    "{name} will not be able to come back.",
    "{name} 님은 다시 들어올 수 없어요.",
  ],
  "person.bot": [
    "A bot. It sees only what its seat sees.",
    "봇이에요. 자기 자리에서 보이는 것만 봐요.",
  ],
});

/** @param {boolean} checked @param {(checked: boolean) => unknown} [onchange] False undoes it. */
function checkbox(checked, onchange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", async () => {
    if ((await onchange?.(input.checked)) === false) input.checked = !input.checked;
  });
  return input;
}

/** @param {RoomLink} link */
export async function openSetup(link) {
  const { room } = link;
  if (!room || !link.isHost) throw { code: "not_host" };
  const fields = await gameFields(room.next ?? room, !link.alone);
  const later = checkbox(false);
  const apply = async () => {
    const setup = await fields.read();
    const { phase, game, rated } = link.room ?? room;
    const interrupts = phase === "playing" && !rated && !later.checked;
    // Others get a waiting room, with the rules, before a game that is new to them.
    const atOnce = link.alone ? phase === "over" || interrupts : interrupts && setup.game === game;
    if (atOnce) return orThrow(play(link, setup));
    await orThrow(link.request({ type: "configure", ...setup, now: interrupts || undefined }));
    await showSetupInAddress(setup);
  };
  const timing = room.rated
    ? h("p", { class: "dim" }, t("setup.rated"))
    : toggle(t("setup.later"), later, t("setup.later.hint"));
  const disturbs = room.phase === "playing" && !link.alone;
  openForm(t("room.options"), t("setup.apply"), apply, fields.elements, disturbs && timing);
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
  link.post({ type: "leave" });
  navigate(link.room?.private ? "./" : "?page=lobby", { replace: true });
  forgetRoom(link.room?.code);
}

/**
 * @param {RoomLink} link
 * @param {import("../../net/types.js").Room} room
 * @param {() => void} done
 */
function settingsForm(link, room, done) {
  const fields = roomFields(room);
  if (room.password) fields.password.placeholder = t("menu.password.keep");
  const unprotect = checkbox(false);
  const locked = checkbox(room.locked ?? false);
  const save = async () => {
    const edit = { ...fields.read(), ...(unprotect.checked && { password: "" }) };
    await orThrow(link.request({ type: "edit_room", ...edit }));
    if (locked.checked !== link.room?.locked) {
      await orThrow(link.request({ type: "lock", locked: locked.checked }));
    }
    done();
  };
  return form(
    t("menu.save"),
    save,
    fields.elements,
    room.password && toggle(t("menu.password.remove"), unprotect),
    toggle(t("menu.lock"), locked, t("menu.lock.hint")),
  );
}

/** @param {RoomLink} link */
export function openRoomMenu(link) {
  const { room } = link;
  if (!room) return;
  const dialog = openDialog(
    t("waiting.code", room),
    link.isHost ? settingsForm(link, room, () => dialog.close()) : h("p", null, room.title),
    button(t("menu.leave"), { icon: "logout", kind: "danger", onclick: () => leave(link) }),
  );
}

/** @param {string} current */
function openRename(current) {
  const input = h("input", { name: "name", value: current, required: true, autofocus: true });
  const label = field(t("name.label"), input);
  openForm(t("person.rename"), t("menu.save"), () => rename(input.value), label);
  input.select();
}

/** @param {RoomLink} link @param {RoomPlayer} player */
export function openPerson(link, player) {
  const { id, name, guest, level } = player;
  const isMe = id === link.playerId;
  if (isMe && guest) return openRename(name);
  const kick = async () => {
    const question = t("person.kick.ask", { name });
    if (!level && !(await confirmDialog(t("person.kick"), question, t("person.kick")))) return;
    if (await command(link, { type: "kick", player: id })) dialog.close();
  };
  const ignore = checkbox(isIgnored(id), (on) => setIgnored(id, on));
  const mute = checkbox(player.muted ?? false, (muted) =>
    command(link, { type: "mute", player: id, muted }),
  );
  const speaks = !isMe && !level;
  const profile = `?page=profile&name=${encodeURIComponent(name)}`;
  const dialog = openDialog(
    name,
    level && h("p", { class: "dim" }, t("person.bot")),
    speaks && toggle(t("person.ignore"), ignore, t("person.ignore.hint")),
    speaks && link.isHost && toggle(t("person.mute"), mute),
    !guest &&
      !level &&
      button(t("person.profile"), { icon: "user", href: profile, target: "_blank" }),
    !isMe && link.isHost && button(t("person.kick"), { kind: "danger", onclick: kick }),
  );
}
