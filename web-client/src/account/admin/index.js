// `?page=admin`
import { gameName } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { refusalScreen } from "../../screens/refusal.js";
import { button, field, placeholder } from "../../ui/controls.js";
import { form } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { setTitle } from "../../ui/navigation.js";
import { boardName, findBoard, loadBoards } from "../boards.js";
import { formatMoment, formatScore, query } from "../format.js";
import { approve, closeRoom, strike } from "../moderation.js";
import { playerLink, replayLink, section } from "../parts.js";
import { recall, remember } from "../place.js";
import { entry, reloadable, typedOrLinked } from "./lists.js";
import { playersSection } from "./players.js";

/** @typedef {import("../types.js").Score & {board: string, player: import("../types.js").Player}} Held */

addStrings({
  "admin.title": ["Administration", "관리"],
  "admin.held": ["Held records", "검토할 기록"],
  "admin.held.none": ["No record is waiting.", "검토할 기록이 없어요."],
  "admin.rooms": ["Open rooms", "열린 방"],
  "admin.rooms.none": ["No public room is open.", "열려 있는 공개 방이 없어요."],
  "admin.code": ["Close any room", "코드로 방 닫기"],
  "admin.code.field": ["Room code or invite link", "방 코드 또는 초대 링크"],
  "admin.code.about": ["A private room is not listed above.", "비공개 방은 위 목록에 없어요."],
  "admin.match": ["Strike a result", "기록 취소하기"],
  "admin.match.field": ["Replay link or match id", "리플레이 링크 또는 게임 ID"],
  "admin.match.about": [
    "To strike one player of several, open the replay.",
    "여러 명 중 한 명만 취소하려면 리플레이를 여세요.",
  ],
});

/** @param {() => Promise<void>} reload */
async function heldRecords(reload) {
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
      button(t("admin.approve"), { kind: "small", onclick: () => approve(match).then(reload) }),
      button(t("admin.strike"), {
        kind: "small danger",
        onclick: () => strike(match, player.name).then(reload),
      }),
    );
  });
  return h("ul", { class: "admin-list" }, entries);
}

function openRooms() {
  let pages = recall("rooms", 1);
  return reloadable(async (reload) => {
    /** @type {import("../../net/types.js").LobbyRoom[]} */
    const rooms = [];
    let cursor = null;
    for (let page = 0; page < pages && (page === 0 || cursor); page++) {
      const answer = await api("GET", `rooms${query({ cursor })}`);
      rooms.push(...answer.rooms);
      cursor = answer.next;
    }
    if (rooms.length === 0) return placeholder("lobby", t("admin.rooms.none"));
    const entries = rooms.map(({ code, title, game, host, players, capacity }) =>
      entry(
        h("bdi", null, title || code),
        [code, gameName(game), `${players}/${capacity}`, host],
        button(t("admin.close"), {
          kind: "small danger",
          onclick: () => closeRoom(code, title || code).then(reload),
        }),
      ),
    );
    const onclick = () => {
      remember("rooms", ++pages);
      reload();
    };
    const more = cursor && button(t("account.more"), { "data-key": "more", onclick });
    return [h("ul", { class: "admin-list" }, entries), more];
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

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container) {
  setTitle(t("admin.title"));
  /** @type {import("../types.js").Config} */
  const { role, player } = await api("GET", "config");
  if (role !== "admin") {
    const href = query({ page: "account", card: "login", next: "page=admin" });
    const logIn =
      !player || player.guest ? button(t("nav.login"), { kind: "primary", href }) : undefined;
    return fill(container, refusalScreen({ code: "not_admin" }, logIn));
  }
  const [held, rooms] = [reloadable(heldRecords), openRooms()];
  /** A ban also hides held records, and may empty a room. @returns {Promise<unknown>} */
  const reloadAll = () => Promise.all([held, players, rooms].map((part) => part.reload()));
  const players = playersSection(reloadAll);
  /** @param {string} code */
  const closeByCode = (code) => closeRoom(code, code).finally(rooms.reload);
  /** @param {string} id */
  const strikeById = async (id) => {
    /** @type {import("../types.js").Match} */
    const { match, results } = await api("GET", `matches/${encodeURIComponent(id || "-")}`);
    return strike(match, results.map((result) => result.player.name).join(", ")).finally(
      held.reload,
    );
  };
  fill(
    container,
    h(
      "div",
      { class: "page admin" },
      h("h1", null, t("admin.title")),
      section(t("admin.held"), held.element),
      players.element,
      section(t("admin.rooms"), rooms.element),
      h(
        "div",
        { class: "account-columns" },
        idForm("admin.code", "room", t("admin.close"), closeByCode),
        idForm("admin.match", "match", t("admin.strike"), strikeById),
      ),
    ),
  );
  await reloadAll();
}
