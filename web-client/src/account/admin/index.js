// `?page=admin`
import { gameName } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { refreshPlayer } from "../../net/session.js";
import { refusalScreen } from "../../screens/refusal.js";
import { button, field, placeholder } from "../../ui/controls.js";
import { form } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { loadStyles } from "../../ui/styles.js";
import { boardName, findBoard, loadBoards } from "../boards.js";
import { formatMoment, formatScore, query } from "../format.js";
import { approve, closeRoom, strike } from "../moderation.js";
import { playerLink, replayLink, section } from "../parts.js";
import { eventList } from "./events.js";
import { invitesSection } from "./invites.js";
import { entry, pagedList, reloadable, typedOrLinked } from "./lists.js";
import { logSection } from "./log.js";
import { bansSection, playersSection } from "./players.js";

/** @typedef {import("../types.js").Score & {board: string, player: import("../types.js").Player}} Held */

addStrings({
  "admin.title": ["Administration", "관리"],
  "admin.held": ["Held records", "검토할 기록"],
  "admin.held.none": ["No record is waiting.", "검토할 기록이 없어요."],
  "admin.rooms": ["Open rooms", "열린 방"],
  "admin.rooms.none": ["No public room is open.", "열려 있는 공개 방이 없어요."],
  "admin.kept": ["Kept rooms", "유지 중인 방"],
  "admin.kept.none": ["Nobody keeps a room.", "유지 중인 방이 없어요."],
  "admin.kept.visit": ["Last visit {when}", "마지막 방문 {when}"],
  "admin.code": ["Close any room", "코드로 방 닫기"],
  "admin.code.field": ["Room code or invite link", "방 코드 또는 초대 링크"],
  "admin.code.about": [
    "A private room is listed above only if it is kept.",
    "비공개 방은 유지 중일 때만 위 목록에 나와요.",
  ],
  "admin.match": ["Strike a result", "기록 취소하기"],
  "admin.match.field": ["Replay link or match id", "리플레이 링크 또는 게임 ID"],
  "admin.match.about": [
    "To strike one player of several, open the replay.",
    "여러 명 중 한 명만 취소하려면 리플레이를 여세요.",
  ],
});

/** @param {() => unknown} onChange */
async function heldRecords(onChange) {
  /** @type {[{held: Held[]}, import("../types.js").Board[]]} */
  const [{ held }, boards] = await Promise.all([api("GET", "admin/held"), loadBoards()]);
  if (held.length === 0) return placeholder("check", t("admin.held.none"));
  const entries = held.map(({ match, board: id, player, score, at }) => {
    const board = findBoard(boards, id);
    const details = [board ? boardName(board) : id, formatScore(score, board?.unit ?? "points")];
    return entry(
      playerLink(player),
      [...details, formatMoment(at)],
      replayLink(match, player.name, player.id),
      button(t("admin.approve"), { kind: "small", onclick: () => approve(match).then(onChange) }),
      button(t("admin.strike"), {
        kind: "small danger",
        onclick: () => strike(match, player.name).then(onChange),
      }),
    );
  });
  return h("ul", { class: "admin-list" }, entries);
}

/** @param {{code: string, title: string}} room @param {string[]} details @param {() => unknown} onChange */
const closable = ({ code, title }, details, onChange) =>
  entry(
    h("bdi", null, title || code),
    [code, ...details],
    button(t("admin.close"), {
      kind: "small danger",
      onclick: () => closeRoom(code, title || code).then(onChange),
    }),
  );

/** @param {() => unknown} onChange */
function keptRooms(onChange) {
  /** @param {Required<import("../../screens/home/your-rooms.js").KeptRoom>} room */
  const roomEntry = (room) => {
    const visit = t("admin.kept.visit", { when: formatMoment(room.visited_at) });
    return closable(room, [gameName(room.game), room.owner.name, visit], onChange);
  };
  return pagedList({
    name: "kept",
    route: "admin/kept-rooms",
    entries: ({ rooms }) => rooms.map(roomEntry),
    empty: () => placeholder("link", t("admin.kept.none")),
  });
}

/** @param {() => unknown} onChange */
function openRooms(onChange) {
  /** @param {import("../../net/types.js").LobbyRoom} room */
  const roomEntry = ({ code, title, game, host, players, capacity }) =>
    closable({ code, title }, [gameName(game), `${players}/${capacity}`, host], onChange);
  return pagedList({
    name: "rooms",
    route: "rooms",
    entries: ({ rooms }) => rooms.map(roomEntry),
    empty: () => placeholder("lobby", t("admin.rooms.none")),
  });
}

/**
 * A form for one id, typed or inside a pasted link.
 * @param {string} key The prefix of its strings.
 * @param {string} parameter What a link calls the id.
 * @param {string} submitLabel
 * @param {(id: string) => Promise<boolean>} action
 */
function idForm(key, parameter, submitLabel, action) {
  const input = h("input", { required: true, autocapitalize: "none", autocomplete: "off" });
  const submit = async () => {
    if (await action(typedOrLinked(input.value, parameter))) input.value = "";
  };
  const element = form(submitLabel, submit, field(t(`${key}.field`), input, t(`${key}.about`)));
  element.querySelector("[type=submit]")?.classList.replace("primary", "danger");
  return section(t(key), element);
}

/** @param {...HTMLElement} cards */
const columns = (...cards) => h("div", { class: "account-columns" }, cards);

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container) {
  setTitle(t("admin.title"));
  const styles = loadStyles(new URL("./admin.css", import.meta.url), "account");
  const [config] = await Promise.all([refreshPlayer(), styles]);
  const { role, player } = config;
  if (role !== "admin") {
    const href = query({ page: "account", card: "login", next: "page=admin" });
    const logIn =
      !player || player.guest ? button(t("nav.login"), { kind: "primary", href }) : undefined;
    return fill(container, refusalScreen({ code: "not_admin" }, logIn));
  }
  /** An act shows in several lists: a ban also hides held records, and may empty a room. */
  const reloadAll = async () => {
    await Promise.all(
      [invites, held, players, bans, rooms, kept, events, log].map((part) => part.reload()),
    );
  };
  /** The member may be this very admin. */
  const onMemberChange = async () => {
    const now = await refreshPlayer().catch(() => config);
    if (now.role === "admin") await reloadAll();
    else if (container.isConnected) navigate(location.search, { replace: true });
  };
  const invites = invitesSection(config, reloadAll);
  const held = reloadable(() => heldRecords(reloadAll));
  const [players, bans] = [playersSection(onMemberChange), bansSection(onMemberChange)];
  const [rooms, kept, log] = [openRooms(reloadAll), keptRooms(reloadAll), logSection()];
  const events = eventList(reloadAll);
  /** @param {string} code */
  const closeByCode = (code) => closeRoom(code, code).finally(reloadAll);
  /** @param {string} id */
  const strikeById = async (id) => {
    /** @type {import("../types.js").Match} */
    const { match, results } = await api("GET", `matches/${encodeURIComponent(id || "-")}`);
    return strike(match, results.map((result) => result.player.name).join(", ")).finally(reloadAll);
  };
  fill(
    container,
    h(
      "div",
      { class: "page admin" },
      h("h1", null, t("admin.title")),
      columns(invites.element, section(t("admin.held"), held.element)),
      players.element,
      columns(bans.element, section(t("admin.rooms"), rooms.element)),
      columns(section(t("admin.kept"), kept.element), section(t("admin.events"), events.element)),
      columns(
        idForm("admin.code", "room", t("admin.close"), closeByCode),
        idForm("admin.match", "match", t("admin.strike"), strikeById),
      ),
      log.element,
    ),
  );
  await reloadAll();
}
