// Finds players, to ban them or let them back.
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/session.js";
import { button, field, iconButton, placeholder } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";
import { formatDate, query } from "../format.js";
import { ban, unban } from "../moderation.js";
import { playerLink, section } from "../parts.js";
import { recall, remember } from "../place.js";
import { entry, reloadable, typedOrLinked } from "./lists.js";

/** @typedef {{player: import("../types.js").Player, role: string, banned: boolean, created_at: number}} Found */

addIcons({ search: "M11 18a7 7 0 1 0 0-14 7 7 0 0 0 0 14ZM16 16l5 5" });

addStrings({
  "admin.players": ["Players and bans", "플레이어와 이용 정지"],
  "admin.players.field": ["Name, id or profile link", "이름, ID 또는 프로필 링크"],
  "admin.players.search": ["Search", "찾기"],
  "admin.players.none": ["No player has such a name.", "그런 이름의 플레이어가 없어요."],
  "admin.players.none_banned": ["Nobody is banned.", "정지된 플레이어가 없어요."],
  "admin.players.more": [
    "There are more. Search for more of the name.",
    "더 있어요. 이름을 더 자세히 입력해 보세요.",
  ],
  "admin.players.since": ["First visit {date}", "첫 방문 {date}"],
  "admin.players.admin": ["Admin", "관리자"],
  "admin.players.banned": ["Banned", "정지됨"],
});

/** @param {Found} found @param {() => unknown} onChange */
function playerEntry({ player, role, banned, created_at: since }, onChange) {
  const tool = button(t(banned ? "admin.unban" : "admin.ban"), {
    kind: banned ? "small" : "small danger",
    "data-key": `ban-${player.id}`,
    onclick: async () => (await (banned ? unban : ban)(player)) && onChange(),
  });
  const name = playerLink({ ...player, hidden: banned });
  name.append(
    ...(role === "admin" ? [h("span", { class: "badge" }, t("admin.players.admin"))] : []),
    ...(banned ? [h("span", { class: "badge problem" }, t("admin.players.banned"))] : []),
  );
  const details = [t("admin.players.since", { date: formatDate(since) }), player.id];
  return entry(name, details, player.id !== currentPlayer()?.id && tool);
}

/** With nothing to search for, it lists the banned. @param {() => unknown} onChange Hears of a ban or its end. */
export function playersSection(onChange) {
  let search = recall("search", "");
  const { element: list, reload } = reloadable(async () => {
    const filter = search ? { search: typedOrLinked(search, "id", "name") } : { show: "banned" };
    /** @type {{players: Found[], more: boolean}} */
    const { players, more } = await api("GET", `admin/players${query(filter)}`);
    if (players.length === 0)
      return placeholder("user", t(search ? "admin.players.none" : "admin.players.none_banned"));
    const entries = players.map((found) => playerEntry(found, onChange));
    return [
      h("ul", { class: "admin-list" }, entries),
      more && h("small", null, t("admin.players.more")),
    ];
  });
  const input = h("input", {
    type: "search",
    value: search,
    autocapitalize: "none",
    autocomplete: "off",
    "data-key": "search",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    search = input.value.trim();
    remember("search", search);
    reload();
  };
  // Also for the field's own clear button, which submits nothing.
  input.addEventListener("input", (event) => input.value || onsubmit(event));
  const form = h(
    "form",
    { class: "account-inline", role: "search", onsubmit },
    field(t("admin.players.field"), input),
    iconButton("search", t("admin.players.search"), { type: "submit" }),
  );
  return { element: section(t("admin.players"), form, list), reload };
}
