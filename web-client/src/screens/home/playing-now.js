// Who is playing now: a few of the lobby's rooms, in a strip whose height never changes.
import { gameColor, gameName, meetGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { button, iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { emblem } from "../emblem.js";
import { roomPrograms } from "../room-programs.js";
import { listedTitle } from "../room-title.js";
import { isOpen, placeRooms } from "./open-rooms.js";

/** @typedef {import("../../net/types.js").LobbyRoom} LobbyRoom */

addStrings({
  "now.title": ["Playing now", "지금 하는 중"],
  "now.count": [
    "{n}{more} {n|player|players} in {rooms}{more} {rooms|room|rooms}",
    "방 {rooms}{more}개에 {n}{more}명",
  ],
  "now.all": ["All rooms", "모든 방"],
  "now.none": ["No open rooms right now.", "지금은 열린 방이 없어요."],
  "now.first": ["Open one", "방 만들기"],
  "now.unknown": ["The rooms could not be loaded.", "방 목록을 불러오지 못했어요."],
  "now.join": ["Join", "입장"],
  "now.watch": ["Watch", "관전"],
});

const MOST_ASKED = 30;
const MOST_SHOWN = 4;
const REFRESH_MS = 10_000;

/** @param {LobbyRoom} room */
function roomTile(room) {
  const { code, game, players, capacity } = room;
  const name = listedTitle(room);
  const href = `?room=${code}`;
  const id = `now-${code}`;
  const watch = { href: `${href}&watch=1`, "aria-describedby": id, "data-key": `watch-${code}` };
  const join = { href, "aria-describedby": id, "data-key": `join-${code}` };
  return h(
    "li",
    { class: "now-room", style: { "--game": gameColor(game) } },
    emblem(game),
    h("b", { id, title: name }, h("bdi", null, name)),
    h(
      "small",
      null,
      h("span", null, gameName(game)),
      icon("users"),
      `${players}/${capacity}`,
      roomPrograms(room),
    ),
    h(
      "div",
      { class: "row" },
      players < capacity
        ? [
            button(t("now.join"), { kind: "small", ...join }),
            iconButton("eye", t("now.watch"), { kind: "small", ...watch }),
          ]
        : button(t("now.watch"), { kind: "small", ...watch }),
    ),
  );
}

/** @param {...import("../../ui/dom.js").Child} words */
const face = (...words) => h("li", { class: "now-face dim" }, icon("planet"), ...words);

export class PlayingNow {
  element = h("section", { class: "now", "aria-labelledby": "now-title" });
  #count = h("small");
  #list = h("ul", null, face(t("loading")));
  /** @type {string[]} */
  #shown = [];
  #drawn = "";
  #timer = 0;
  #signal;

  /** @param {AbortSignal} signal Ends the updates. */
  constructor(signal) {
    this.#signal = signal;
    const title = h("h2", { id: "now-title" }, t("now.title"));
    const all = h("a", { href: "?page=lobby" }, t("now.all"));
    this.element.append(h("div", { class: "now-head" }, title, this.#count, all), this.#list);
    document.addEventListener("visibilitychange", () => this.#refresh(), { signal });
    // After the first paint.
    requestAnimationFrame(() => this.#refreshIn(0));
  }

  /** @param {number} ms */
  #refreshIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), ms);
  }

  async #refresh() {
    clearTimeout(this.#timer);
    if (this.#signal.aborted || document.hidden) return;
    const page = await api("GET", `rooms?limit=${MOST_ASKED}`).catch(() => null);
    this.#refreshIn(REFRESH_MS);
    const text = JSON.stringify(page);
    if (text === this.#drawn) return;
    this.#drawn = text;
    await meetGames(page?.rooms.map((/** @type {LobbyRoom} */ { game }) => game));
    this.#draw(page);
  }

  /** @param {{rooms: LobbyRoom[], next: string | null} | null} page */
  #draw(page) {
    const rooms = page?.rooms.filter(isOpen) ?? [];
    const placed = placeRooms(this.#shown, rooms, MOST_SHOWN);
    this.#shown = placed.map(({ code }) => code);
    const n = rooms.reduce((sum, { online }) => sum + online, 0);
    const more = page?.next ? "+" : "";
    fill(this.#count, rooms.length > 0 && t("now.count", { n, rooms: rooms.length, more }));
    this.element.classList.toggle("live", rooms.length > 0);
    const first = h("a", { href: "?page=lobby", "data-key": "first" }, t("now.first"));
    const none = page ? face(h("span", null, t("now.none"), " ", first)) : face(t("now.unknown"));
    fill(this.#list, placed.length > 0 ? placed.map(roomTile) : none);
  }
}
