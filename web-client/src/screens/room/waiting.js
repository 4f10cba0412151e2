// The stage before a match: who is here, and "Press to Start".

import { gameColor, gameName, isRemoved } from "../../games/registry.js";
import { oncePerClick } from "../../ui/clicks.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { nameTag, sentence } from "../../ui/names.js";
import { toast } from "../../ui/toast.js";
import { emblem } from "../emblem.js";
import "../keeping.js";
import { roomTitle } from "../room-title.js";
import { command } from "./actions.js";
import { BOT_LEVELS } from "./bot-levels.js";
import { addBotButton, avatar, canAddBot } from "./people.js";
import { idleHostNote, lineup, missing, startButton, tally } from "./ready.js";
import { withDialogs } from "./with-dialogs.js";

/** @typedef {import("../../net/types.js").Room} Room */

addStrings({
  "waiting.start": ["Press to Start", "눌러서 시작"],
  "waiting.host": ["Waiting for {name} to start.", "{name} 님이 시작하기를 기다리고 있어요."],
  "waiting.vote": ["It starts when everyone is ready.", "모두 준비하면 시작해요."],
  "waiting.quick": ["Starting…", "곧 시작해요…"],
  "waiting.free": ["Free seat", "빈자리"],
  "waiting.search": ["Looking for an opponent…", "상대를 찾는 중…"],
  "waiting.offer": ["Nobody yet. Play a bot instead?", "아직 아무도 없네요. 봇과 해 볼까요?"],
  "waiting.kept": [
    "Kept. You will find it on the home page, under “Your rooms”.",
    "이제 방이 유지돼요. 홈의 ‘내 방’에서 찾을 수 있어요.",
  ],
  "waiting.withdrawn": [
    "This server no longer has this game. The host can choose another.",
    "이 서버에 더는 없는 게임이에요. 방장이 다른 게임을 고를 수 있어요.",
  ],
  "waiting.void": ["The match is void", "이번 판은 무효예요"],
  "waiting.void.about": [
    "Something went wrong in the game’s rules. Nobody won or lost, and no rating or streak has changed.",
    "게임 규칙에 오류가 있었어요. 승패가 없고, 레이팅과 연승도 그대로예요.",
  ],
  "waiting.change": ["Change game", "게임 바꾸기"],
});

const BOT_OFFER_MS = 4000;

/** @param {Room} room */
function seats(room) {
  const taken = lineup(room);
  const free = room.table
    ? 0
    : Math.min((room.capacity ?? 1) - taken.length, Math.max(1, missing(room)));
  const empty = () => h("li", { class: "dim" }, h("span", { class: "avatar" }), t("waiting.free"));
  return h(
    "ul",
    { class: "seats" },
    taken.map((player) =>
      h(
        "li",
        { class: !player.online && !player.level ? "away" : player.ready ? "ready" : null },
        avatar(player),
        nameTag(player),
      ),
    ),
    Array.from({ length: free }, empty),
  );
}

const voidNote = () =>
  h(
    "div",
    { class: "void-note" },
    h("strong", null, t("waiting.void")),
    h("p", null, t("waiting.void.about")),
  );

export class WaitingRoom {
  element = h("div", { class: "waiting", hidden: true });
  #offerTimer = 0;
  #offerDue = false;
  /** @type {Node | undefined} */
  #pastAttempt;
  #link;
  #table;

  /** @param {import("./link.js").RoomLink} link @param {import("../event/at-table.js").AtTable} [table] */
  constructor(link, table) {
    this.#table = table;
    this.#link = link;
  }

  /**
   * @param {Room | null} room Null once a match has the stage.
   * @param {import("../../games/types.js").GameClient | null} client
   */
  draw(room, client) {
    this.element.hidden = !room;
    clearTimeout(this.#offerTimer);
    if (!room) return fill(this.element);
    const present = lineup(room).filter(({ online, level }) => online || level);
    const searching = room.quick && present.length < Math.max(2, room.min_players ?? 2);
    if (searching && !this.#offerDue) {
      this.#offerTimer = setTimeout(() => {
        this.#offerDue = true;
        this.draw(room, client);
      }, BOT_OFFER_MS);
    }
    const rules = client?.rules?.(room.options, Boolean(room.table));
    const title = roomTitle(room, true);
    const about = [title, client?.describe(room.options)].filter(Boolean).join(" · ");
    this.element.style.setProperty("--game", gameColor(room.game));
    fill(
      this.element,
      h(
        "div",
        { class: "waiting-main" },
        emblem(room.game),
        h("div", null, h("h2", null, gameName(room.game)), h("p", { class: "dim" }, about)),
        room.voided && voidNote(),
        (this.#link.invitable || room.table) && seats(room),
        searching ? this.#search(room) : this.#controls(room, client),
      ),
      rules &&
        h(
          "section",
          { class: "panel room-rules", tabindex: 0, "aria-label": t("room.help") },
          h("h2", null, t("room.help")),
          rules,
        ),
    );
  }

  destroy() {
    clearTimeout(this.#offerTimer);
  }

  /** @param {Room} room */
  #search(room) {
    const levels = BOT_LEVELS.map((level) =>
      button(t(`bot.${level}`), {
        icon: "bot",
        kind: level === "normal" ? "primary" : "",
        "data-key": level,
        onclick: () => oncePerClick("bots", () => this.#playBots(room, level)),
      }),
    );
    const offer = this.#offerDue && canAddBot(this.#link, room);
    return [
      h(
        "p",
        { class: "row", role: "status" },
        h("span", { class: "spinner" }),
        t("waiting.search"),
      ),
      offer && h("p", { class: "dim" }, t("waiting.offer")),
      offer && h("div", { class: "row" }, levels),
    ];
  }

  async #keep() {
    if (await command(this.#link, { type: "edit_room", keep: true })) toast(t("waiting.kept"));
  }

  /** @param {Room} room @param {string} level */
  async #playBots(room, level) {
    for (let n = Math.max(1, missing(room)); n > 0; n--) {
      if (!(await command(this.#link, { type: "add_bot", level }))) return;
    }
  }

  /**
   * @param {Room} room
   * @param {import("../../games/types.js").GameClient | null} client
   */
  #controls(room, client) {
    const link = this.#link;
    if (room.table) return this.#table?.gathering();
    if (room.quick) return h("p", { role: "status" }, t("waiting.quick"));
    const host = room.players.find(({ id }) => id === room.host);
    const look = { start: t("waiting.start"), vote: t("ready.ask"), key: "start", size: "large" };
    const start = startButton(link, room, look);
    const code = button(t("room.code", room), {
      icon: "link",
      "data-key": "code",
      onclick: () => withDialogs(link, (dialogs) => dialogs.openInvite(link)),
    });
    const change = button(t("waiting.change"), {
      icon: "settings",
      "data-key": "change",
      onclick: () => withDialogs(link, (dialogs) => dialogs.openSetup(link)),
    });
    if (isRemoved(room.game))
      return [h("p", { role: "status" }, t("waiting.withdrawn")), link.isHost && change];
    const votes = link.needsVote && (room.strangers || host?.ready);
    const cue = votes ? t("waiting.vote") : host && !link.isHost && sentence("waiting.host", host);
    const words =
      link.startRefusal && !room.voided
        ? [errorText(link.startRefusal)]
        : [missing(room) === 0 && cue, tally(room)];
    const status = words.filter(Boolean).map((line) => h("p", null, line));
    const played = link.startRefusal?.code === "already_played";
    this.#pastAttempt = played ? (this.#pastAttempt ?? client?.pastAttempt?.()) : undefined;
    const bot = canAddBot(link, room) && addBotButton(link);
    const mayKeep = link.isOwner && !room.keep && link.invitable && !link.me?.guest;
    const keep = button(t("keep.label"), {
      icon: "clock",
      "data-key": "keep",
      onclick: () => this.#keep(),
    });
    const tools = [link.invitable && code, bot, link.isHost && change, mayKeep && keep];
    return [
      !played && start,
      status.length > 0 && h("div", { role: "status" }, status),
      idleHostNote(link, room),
      this.#pastAttempt,
      h("div", { class: "row waiting-tools" }, tools),
    ];
  }
}
