// Lists and finds members.
import { currentPlayer } from "../../net/session.js";
import { button, choice, field, iconButton, placeholder } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";
import { formatDate } from "../format.js";
import { ban, unban } from "../moderation.js";
import { playerLink, section } from "../parts.js";
import { recall, remember } from "../place.js";
import { entry, pagedList, typedOrLinked } from "./lists.js";
import { openMemberMenu } from "./member-menu.js";

/** @typedef {import("./member-menu.js").Member} Member */

addIcons({ search: "M11 18a7 7 0 1 0 0-14 7 7 0 0 0 0 14ZM16 16l5 5" });

addStrings({
  "admin.players": ["Members", "회원"],
  "admin.players.show": ["Show", "보기"],
  "admin.players.accounts": ["Accounts", "계정"],
  "admin.players.guests": ["Guests", "게스트"],
  "admin.players.admins": ["Admins", "관리자"],
  "admin.players.field": ["Name, id or profile link", "이름, ID 또는 프로필 링크"],
  "admin.players.search": ["Search", "찾기"],
  "admin.players.none": ["No player has such a name.", "그런 이름의 플레이어가 없어요."],
  "admin.players.no_guests": ["There are no guests.", "게스트가 없어요."],
  "admin.players.seen": ["Last seen {date}", "최근 방문 {date}"],
  "admin.players.sign_on": ["Signs on as {user}", "통합 로그인: {user}"],
  "admin.players.admin": ["Admin", "관리자"],
  "admin.players.banned": ["Banned", "정지됨"],
  "admin.players.manage": ["Manage {name}", "{name} 관리"],
  "admin.bans": ["Bans", "이용 정지 목록"],
  "admin.bans.none": ["Nobody is banned.", "정지된 플레이어가 없어요."],
});

const KINDS = ["accounts", "guests", "admins"];
const FOUND_AT_FIRST = 50;

/** Guests may share a name, so theirs come with the id. @param {Member} member @param {boolean} hasProxy */
const details = ({ player, seen_at, sign_on }, hasProxy) => [
  t("admin.players.seen", { date: formatDate(seen_at) }),
  ...(hasProxy && sign_on ? [t("admin.players.sign_on", { user: sign_on })] : []),
  ...(player.guest ? [player.id] : []),
];

/** @param {Member} member @param {boolean} hasProxy @param {() => unknown} onChange */
function memberEntry(member, hasProxy, onChange) {
  const { player, role, banned } = member;
  const banning = button(t(banned ? "admin.unban" : "admin.ban"), {
    kind: banned ? "small" : "small danger",
    "data-key": `ban-${player.id}`,
    onclick: async () => (await (banned ? unban : ban)(player)) && onChange(),
  });
  const menu = iconButton("more", t("admin.players.manage", { name: player.name }), {
    kind: "small",
    "data-key": `manage-${player.id}`,
    "aria-haspopup": "dialog",
    onclick: () => openMemberMenu(member, hasProxy, onChange),
  });
  const name = playerLink({ ...player, hidden: banned });
  name.append(
    ...(role === "admin" ? [h("span", { class: "badge" }, t("admin.players.admin"))] : []),
    ...(banned ? [h("span", { class: "badge problem" }, t("admin.players.banned"))] : []),
  );
  return entry(name, details(member, hasProxy), player.id !== currentPlayer()?.id && banning, menu);
}

/** @param {() => unknown} onChange */
const membersFrom = (onChange) => ({
  route: "admin/players",
  /** @param {{players: Member[], proxy_sign_on: boolean}} page */
  entries: (page) =>
    page.players.map((member) => memberEntry(member, page.proxy_sign_on, onChange)),
});

/** @param {() => unknown} onChange Hears of each change to a member. */
export function bansSection(onChange) {
  const { element, reload } = pagedList({
    name: "bans",
    ...membersFrom(onChange),
    filter: () => ({ show: "banned" }),
    empty: () => placeholder("user", t("admin.bans.none")),
  });
  return { element: section(t("admin.bans"), element), reload };
}

/** A search covers everyone, guests and the banned too. @param {() => unknown} onChange */
export function playersSection(onChange) {
  let [search, show] = [recall("search", ""), recall("show", "accounts")];
  const list = pagedList({
    name: "members",
    ...membersFrom(onChange),
    filter: () =>
      search ? { search: typedOrLinked(search, "id", "name"), limit: FOUND_AT_FIRST } : { show },
    empty: () => placeholder("user", t(search ? "admin.players.none" : "admin.players.no_guests")),
  });
  const input = h("input", {
    type: "search",
    value: search,
    autocapitalize: "none",
    autocomplete: "off",
    "data-key": "search",
  });
  const items = KINDS.map((value) => ({ value, label: t(`admin.players.${value}`) }));
  const kinds = choice(t("admin.players.show"), "show", items, search ? "" : show, (value) => {
    show = value;
    input.value = "";
    startOver();
  });
  const startOver = () => {
    search = input.value.trim();
    remember("search", search);
    remember("show", show);
    for (const radio of kinds.element.querySelectorAll("input"))
      radio.checked = !search && radio.value === show;
    list.restart();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    startOver();
  };
  // Also for the field's own clear button, which submits nothing.
  input.addEventListener("input", () => input.value || startOver());
  const form = h(
    "form",
    { class: "admin-filters", role: "search", onsubmit },
    kinds.element,
    h(
      "div",
      { class: "account-inline" },
      field(t("admin.players.field"), input),
      iconButton("search", t("admin.players.search"), { type: "submit" }),
    ),
  );
  return { element: section(t("admin.players"), form, list.element), reload: list.reload };
}
