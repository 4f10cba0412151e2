// The lobby: one page of open rooms, kept live by the server.
import { loadGames, offeredGame, offeredGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { Socket } from "../../net/socket.js";
import { button, iconButton, placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { setNotice } from "../../ui/notices.js";
import { loadStyles } from "../../ui/styles.js";
import { toastError } from "../../ui/toast.js";
import { gameChoice } from "../game-choice.js";
import { readRoomCode } from "../room-code.js";
import { shortcutsOf } from "../shortcuts.js";
import { RoomCard } from "./card.js";
import { openNewRoom } from "./new-room.js";

/** @typedef {import("../../net/types.js").LobbyRoom} LobbyRoom */

addStrings({
  "lobby.pitch": ["Rooms open right now.", "지금 열려 있는 방이에요."],
  "lobby.all": ["All", "전체"],
  "lobby.new": ["New Room", "방 만들기"],
  "lobby.event": ["Host an event", "이벤트 열기"],
  "lobby.refresh": ["Refresh", "새로 고침"],
  "lobby.previous": ["Previous page", "이전 페이지"],
  "lobby.next": ["Next page", "다음 페이지"],
  "lobby.page": ["Page {n}", "{n} 페이지"],
  "lobby.join": ["Join", "입장"],
  "lobby.empty": [
    "No open rooms yet. Yours could be the first.",
    "아직 열린 방이 없어요. 첫 방을 만들어 보세요.",
  ],
});

const PAGE_SIZE = 6;

/**
 * An event is asked for first: a hall of wrong room codes would use up its address's guesses.
 * @param {string} code
 */
async function hrefOf(code) {
  const text = encodeURIComponent(code);
  const event = /^\w{6}$/.test(code) && (await api("GET", `events/${text}`).catch(() => null));
  return `?${event ? "event" : "room"}=${text}`;
}

function codeForm() {
  const label = t("field.room");
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    required: true,
  });
  const join = button(t("lobby.join"), { type: "submit" });
  const form = h("form", { class: "lobby-code" }, input, join);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const code = readRoomCode(input.value);
    if (code) {
      const href = await hrefOf(code);
      return form.isConnected && navigate(href);
    }
    // Only spaces or dashes, which `required` lets through.
    input.value = "";
    input.reportValidity();
  });
  return form;
}

class Lobby {
  #list = h("ul", { class: "lobby-cards" });
  #face = h("div", { class: "lobby-face" }, placeholder("loading", t("loading")));
  #pager = h("div", { class: "lobby-pager" });
  /** @type {Map<string, RoomCard>} */
  #cards = new Map();
  /** The cursor of each page after the first, up to the one shown. @type {string[]} */
  #trail = [];
  #game = "";
  #socket = new Socket({
    open: () => {
      setNotice("offline", false);
      this.#watch();
    },
    message: (message) => message.type === "lobby" && this.#show(message.rooms, message.next),
    down: () => setNotice("offline", true),
  });

  /** @param {HTMLElement} container */
  constructor(container) {
    const filter = gameChoice({
      name: "filter",
      ids: offeredGames().map(({ id }) => id),
      selected: "",
      any: t("lobby.all"),
      onchange: (game) => {
        this.#game = game;
        this.#watch([]);
      },
    });
    filter.element.querySelector(":scope > :is(legend, span)")?.classList.add("visually-hidden");
    const refresh = iconButton("refresh", t("lobby.refresh"), { onclick: () => this.#watch() });
    const words = [h("h1", null, t("nav.lobby")), h("p", { class: "dim" }, t("lobby.pitch"))];
    const event = button(t("lobby.event"), {
      icon: "trophy",
      href: "?page=events",
      "data-key": "host-event",
    });
    const head = h(
      "div",
      { class: "lobby-head" },
      h("div", null, words),
      h("div", { class: "row" }, codeForm(), event, this.#newRoomButton("primary")),
    );
    const tools = h("div", { class: "lobby-tools" }, filter.element, refresh);
    const page = h(
      "div",
      { class: "page lobby" },
      head,
      tools,
      this.#list,
      this.#face,
      this.#pager,
    );
    const ship = h("img", { src: "styles/ship.svg", alt: "", width: 200, height: 90 });
    fill(container, h("div", { class: "lobby-sky" }, ship), page);
  }

  destroy() {
    this.#socket.close();
    setNotice("offline", false);
  }

  get #likelyGame() {
    return offeredGame(this.#game) ?? offeredGames()[0];
  }

  /** @param {string} kind */
  #newRoomButton(kind) {
    const onclick = () => openNewRoom(this.#likelyGame.id).catch(toastError);
    return button(t("lobby.new"), { icon: "plus", kind, onclick });
  }

  async #watch(trail = this.#trail) {
    this.#trail = trail;
    const page = { game: this.#game || undefined, cursor: trail.at(-1), limit: PAGE_SIZE };
    const watch = () => this.#socket.request({ type: "watch_lobby", ...page });
    let reply = await watch();
    // A server for members shows its lobby only to one who has said who they are.
    if (reply.type === "error" && reply.code === "hello_first") {
      const [greeted, watched] = await Promise.all([
        this.#socket.request({ type: "hello" }),
        watch(),
      ]);
      reply = watched.type === "error" && greeted.type === "error" ? greeted : watched;
    }
    if (reply.type === "error") toastError(reply);
  }

  /** @param {LobbyRoom[]} rooms @param {string | null} next */
  #show(rooms, next) {
    const trail = this.#trail;
    if (rooms.length === 0 && trail.length > 0) return void this.#watch(trail.slice(0, -1));
    this.#placeCards(rooms);
    const quick = shortcutsOf(this.#likelyGame)
      .filter(({ query }) => query.startsWith("quick="))
      .map(({ label, query }) => button(label, { icon: "bolt", href: `?${query}` }));
    fill(this.#face, rooms.length === 0 && placeholder("planet", t("lobby.empty"), quick));
    this.#pager.hidden = trail.length === 0 && !next;
    /** @param {string} side @param {string} label @param {string[] | null} to */
    const arrow = (side, label, to) =>
      iconButton(side, label, {
        "data-key": side,
        disabled: !to,
        onclick: () => to && this.#watch(to),
      });
    fill(
      this.#pager,
      arrow("left", t("lobby.previous"), trail.length > 0 ? trail.slice(0, -1) : null),
      h("span", { class: "dim" }, t("lobby.page", { n: trail.length + 1 })),
      arrow("right", t("lobby.next"), next ? [...trail, next] : null),
    );
  }

  /** Cards that stay are updated in place, and so keep their flip and the focus. @param {LobbyRoom[]} rooms */
  #placeCards(rooms) {
    for (const [code, card] of this.#cards) {
      if (rooms.some((room) => room.code === code)) continue;
      card.element.remove();
      this.#cards.delete(code);
    }
    rooms.forEach((room, index) => {
      const card = this.#cards.get(room.code) ?? new RoomCard(() => this.#turnAllBack());
      this.#cards.set(room.code, card);
      card.update(room);
      const there = this.#list.children[index] ?? null;
      if (there !== card.element) this.#list.insertBefore(card.element, there);
    });
  }

  #turnAllBack() {
    for (const card of this.#cards.values()) card.turn(false);
  }
}

/** @type {import("../types.js").Mount} */
export async function mount(container, params) {
  const [[featured]] = await Promise.all([
    loadGames(),
    loadStyles(new URL("../../../styles/lobby.css", import.meta.url), "lobby"),
  ]);
  setTitle(t("nav.lobby"));
  if (params.get("new") === "kept") {
    // Only once: not again after a reload, or on the way back from the room.
    history.replaceState(history.state, "", "?page=lobby");
    openNewRoom(featured.id, true).catch(toastError);
  }
  return new Lobby(container);
}
