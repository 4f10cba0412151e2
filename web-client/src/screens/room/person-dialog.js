// What can be done about one person, and the list of those who were removed.
import { findGame } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { rename } from "../../net/session.js";
import { orThrow } from "../../net/socket.js";
import { button, field, toggle } from "../../ui/controls.js";
import { confirmDialog, openDialog, openForm } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { nameTag, nameText, sentence } from "../../ui/names.js";
import { command, commandOnce } from "./actions.js";
import { isIgnored, setIgnored } from "./ignored.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").RoomPlayer} RoomPlayer */

addStrings({
  "person.rename": ["Change your nickname", "닉네임 바꾸기"],
  "person.profile": ["Profile", "프로필"],
  "person.ignore": ["Hide their messages", "이 사람의 메시지 숨기기"],
  "person.ignore.hint": ["Only for you.", "나에게만 적용돼요."],
  "person.mute": ["Mute for everyone", "채팅 금지"],
  "person.host": ["Make host", "방장 넘기기"],
  "person.host.ask": [
    "The room becomes {name}'s. Only they can give it back.",
    "이 방이 {name} 님의 방이 돼요. 그 사람만 되돌려 줄 수 있어요.",
  ],
  "person.host.lend": ["Make them the stand-in", "임시 방장 넘기기"],
  "person.kick": ["Remove from the room", "방에서 내보내기"],
  "person.kick.ask": [
    "{name} stays out until a host lets them back.",
    "{name} 님은 방장이 다시 허용할 때까지 들어올 수 없어요.",
  ],
  "person.kick.fresh": [
    "They can still return as a fresh guest. Only a lock on the room stops that.",
    "새 게스트로는 다시 들어올 수 있어요. 방을 잠가야만 막을 수 있어요.",
  ],
  "person.kick.later": [
    "A player in this match can be removed once it is over.",
    "이번 게임의 플레이어는 게임이 끝난 뒤에 내보낼 수 있어요.",
  ],
  "person.bot": [
    "A bot. It sees only what its seat sees.",
    "봇이에요. 자기 자리에서 보이는 것만 봐요.",
  ],
  "removed.title": ["Removed people", "내보낸 사람"],
  "removed.none": ["Nobody is kept out.", "내보낸 사람이 없어요."],
  "removed.undo": ["Let back in", "다시 허용"],
});

/** @param {boolean} checked @param {(checked: boolean) => unknown} onchange False undoes it. */
function liveCheckbox(checked, onchange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", async () => {
    if ((await onchange(input.checked)) === false) input.checked = !input.checked;
  });
  return input;
}

/** @param {string} current */
function openRename(current) {
  const input = h("input", { name: "name", value: current, required: true, autofocus: true });
  const label = field(t("name.label"), input);
  openForm(t("person.rename"), t("menu.save"), () => rename(input.value), label);
  input.select();
}

/** @param {RoomLink} link @param {RoomPlayer} player */
async function kick(link, player) {
  const lock = h("input", { type: "checkbox" });
  const warning = [sentence("person.kick.ask", player), " ", t("person.kick.fresh")];
  const offer = !link.room?.locked && toggle(t("menu.lock"), lock, t("menu.lock.hint"));
  const title = t("person.kick");
  if (!player.level && !(await confirmDialog(title, warning, title, offer))) return false;
  if (lock.checked && !(await command(link, { type: "lock" }))) return false;
  return command(link, { type: "kick", player: player.id });
}

/** @param {RoomLink} link @param {RoomPlayer} player */
async function makeHost(link, player) {
  const [title, warning] = [t("person.host"), sentence("person.host.ask", player)];
  if (link.isOwner && !(await confirmDialog(title, warning, title))) return false;
  return command(link, { type: "make_host", player: player.id });
}

/**
 * The host's tools, without those that the server would refuse.
 * @param {RoomLink} link
 * @param {RoomPlayer} player
 * @param {() => void} done
 */
function hostTools(link, player, done) {
  const { id, level, online, seat } = player;
  /** @param {typeof kick} action */
  const then = (action) => async () => (await action(link, player)) && done();
  const owns = id === link.room?.owner;
  const inMatch = link.room?.phase === "playing" && seat !== null;
  const stays =
    inMatch && (level ? findGame(link.room?.game ?? "")?.bots_cover : !link.mayInterrupt);
  const mute = liveCheckbox(player.muted ?? false, (muted) =>
    command(link, { type: "mute", player: id, muted }),
  );
  const crown = t(link.isOwner || owns ? "person.host" : "person.host.lend");
  const handOver =
    link.room?.keep && link.isOwner && player.guest
      ? h("small", null, t("error.account_needed.player"))
      : button(crown, { icon: "crown", onclick: then(makeHost) });
  const remove = stays
    ? h("small", null, t("person.kick.later"))
    : button(t("person.kick"), { kind: "danger", onclick: then(kick) });
  return [
    !level && !owns && toggle(t("person.mute"), mute),
    !level && online && handOver,
    !owns && remove,
  ];
}

/** Whoever is away may have been banned, and then has no profile. @param {RoomPlayer} player */
function profileButton({ id, name, online }) {
  const href = `?page=profile&name=${encodeURIComponent(name)}`;
  const link = button(t("person.profile"), {
    icon: "user",
    href,
    target: "_blank",
    hidden: !online,
  });
  if (!online)
    api("GET", `players/${id}/matches?limit=1`).then(
      () => link.removeAttribute("hidden"),
      () => link.remove(),
    );
  return link;
}

/** @param {RoomLink} link @param {RoomPlayer} player */
export function openPerson(link, player) {
  const { id, name, guest, level } = player;
  const isMe = id === link.playerId;
  if (isMe && guest) return openRename(name);
  const ignore = liveCheckbox(isIgnored(id), (on) => setIgnored(id, on));
  const dialog = openDialog(
    nameText(player),
    level && h("p", { class: "dim" }, t("person.bot")),
    !isMe && !level && toggle(t("person.ignore"), ignore, t("person.ignore.hint")),
    !isMe && link.isHost && hostTools(link, player, () => dialog.close()),
    !guest && !player.deleted && profileButton(player),
  );
  dialog.toggleAttribute("data-hosts", link.isHost);
  dialog.querySelector("h2")?.replaceChildren(nameTag(player));
}

/** @param {RoomLink} link */
export async function openRemoved(link) {
  await orThrow(link.request({ type: "list_removed" }));
  let entries = link.removed;
  const list = h("div", { class: "people", tabindex: -1 });
  /** @param {string} id */
  const letBack = async (id) => {
    if (!(await commandOnce(link, { type: "unkick", player: id }))) return;
    entries = entries.filter((player) => player.id !== id);
    draw();
    list.focus();
  };
  const draw = () => {
    const rows = entries.map((player) => {
      const undo = button(t("removed.undo"), { kind: "small", onclick: () => letBack(player.id) });
      return h("li", { class: "person" }, nameTag(player), undo);
    });
    fill(list, rows.length > 0 ? h("ul", null, rows) : h("p", null, t("removed.none")));
  };
  draw();
  const note = entries.length > 0 && h("small", null, t("person.kick.fresh"));
  openDialog(t("removed.title"), list, note).toggleAttribute("data-hosts");
}
