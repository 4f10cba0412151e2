// The way into a room: a name, a password, then the room itself, or the reason why not.
import { gameName, meetGames, offeredGame, preloadGame } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { dialEarly } from "../../net/early-socket.js";
import {
  blocksCookies,
  currentPlayer,
  demandCookies,
  doubtPlayer,
  isBanned,
  loadPlayer,
  loggedOutAccount,
  onPlayerChange,
  recallPlayer,
  setPlayer,
} from "../../net/session.js";
import { button, field, placeholder } from "../../ui/controls.js";
import { closeDialogs, form } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { setNotice } from "../../ui/notices.js";
import { loadStyles } from "../../ui/styles.js";
import { announce } from "../../ui/toast.js";
import { emblem } from "../emblem.js";
import { forgetRoom, lastGameIn } from "../last-room.js";
import { logInButton, logInOrGuest } from "../logged-out.js";
import { nicknameField, playerOrGuest } from "../nickname.js";
import { refusalScreen } from "../refusal.js";
import { roomPasswordInput } from "../room-fields.js";
import { readPlan } from "./address.js";
import { RoomLink } from "./link.js";
import { RoomView } from "./view.js";

/** @typedef {import("../../net/types.js").Message} Message */

addStrings({
  "gate.invited": ["You're invited", "초대받았어요"],
  "gate.ask": ["What should the others call you?", "다른 사람들에게 보일 이름을 정해 주세요."],
  "gate.join": ["Join", "입장"],
  "gate.rejoin": ["Join again", "다시 입장"],
  "gate.here": ["Play here", "여기서 하기"],
  "gate.defaults": ["Play with the usual options", "기본 설정으로 하기"],
  "gate.anew": ["New {game} game", "{game} 새로 시작"],
  "gate.entering": ["Entering the room…", "방에 들어가는 중…"],
});

/** The client build that this page last heard of. */
let knownBuild = "";

const reloadButton = () =>
  button(t("notice.reload"), { kind: "small primary", onclick: () => location.reload() });

/** @param {Message} message */
function noteServer(message) {
  if (message.type === "notice") setNotice("storage", message.code === "storage_failing");
  if (message.type !== "welcome") return;
  setPlayer(message.player);
  setNotice("storage", false);
  if (knownBuild && knownBuild !== message.build) setNotice("update", true, reloadButton);
  knownBuild = message.build;
}

/** An admin may have renamed this player. @param {Message} message @param {RoomLink} link */
function noteOwnName({ type }, link) {
  if (type === "room" && link.me && link.me.name !== currentPlayer()?.name) doubtPlayer();
}

/** @param {import("../../net/types.js").Room | null | undefined} room As it was last seen. */
function whyTableClosed(room) {
  if (room?.phase === "over") return "closed";
  if (room?.voided) return "void";
  const seated = room?.players.filter(({ seat }) => seat !== null).length ?? 0;
  return room?.phase === "waiting" && seated < (room.min_players ?? 1) ? "bye" : "ended";
}

/** @param {string} title @param {string} text @param {HTMLElement} content */
function gate(title, text, content) {
  const words = [h("h1", null, title), h("p", { class: "dim" }, text)];
  return h("div", { class: "gate" }, h("div", { class: "card stack" }, emblem(""), words, content));
}

class RoomScreen {
  /** @type {RoomLink | null} */
  #link = null;
  /** @type {RoomView | null} */
  #view = null;
  /** Draws what stands in for the room. @type {() => HTMLElement} */
  #face = () => h("div");
  /** Whose room the plan's code is, once that has been seen. */
  #playerId = "";
  #stopWatching = onPlayerChange(() => {
    if (blocksCookies()) this.#refused({ code: "cookies_needed" });
  });
  #container;
  #plan;

  /**
   * @param {HTMLElement} container
   * @param {import("./link.js").Plan} plan
   */
  constructor(container, plan) {
    this.#container = container;
    this.#plan = plan;
  }

  translate() {
    if (this.#view) this.#view.translate();
    else this.#show(this.#face);
  }

  destroy() {
    this.#stopWatching();
    this.#leave();
  }

  #leave() {
    // Another page is an absence. But a search for an opponent ends, or the next stranger would be
    // matched with an empty seat.
    const room = this.#link?.room;
    if (room?.quick && room.phase !== "playing") this.#link?.post({ type: "leave" });
    this.#view?.destroy();
    this.#link?.close();
    this.#link = this.#view = null;
    setNotice("offline", false);
    setNotice("storage", false);
  }

  async enter() {
    try {
      demandCookies();
      if (this.#plan.open) await playerOrGuest();
      if (await recallPlayer()) return this.#connect();
      if (isBanned()) throw { code: "banned" };
      if (loggedOutAccount()) throw { code: "bad_token" };
      this.#show(() => this.#askName());
    } catch (error) {
      this.#refused(error);
    }
  }

  /** @param {() => HTMLElement} face */
  #show(face) {
    this.#face = face;
    fill(this.#container, face());
    this.#container.querySelector("input")?.focus();
  }

  #connect() {
    if (!this.#container.isConnected) return;
    this.#show(() => placeholder("loading", t("gate.entering")));
    const playerId = currentPlayer()?.id ?? "";
    // Someone else gets a game of their own, and does not watch the one that was left here.
    if (this.#playerId && this.#playerId !== playerId && this.#plan.open?.()) {
      this.#plan.code = undefined;
      this.#plan.spectate = false;
    }
    this.#playerId = playerId;
    const link = new RoomLink(this.#plan, {
      message: (message) => {
        noteServer(message);
        noteOwnName(message, link);
        if (message.type === "void") announce(errorText(message));
        if (message.type === "room" && !this.#view) {
          preloadGame(message.room.game, message.room.edition);
          this.#view = new RoomView(this.#container, link);
        }
        this.#view?.receive(message);
      },
      connection: (online) => {
        setNotice("offline", !online);
        this.#view?.connection(online);
      },
      refused: (refusal) => {
        this.#plan.code = link.room?.code ?? this.#plan.code;
        this.#plan.spectate = link.watching;
        this.#plan.event ??= link.room?.table?.event;
        this.#refused(refusal, link.room !== null);
      },
    });
    this.#link = link;
  }

  #askName() {
    const name = nicknameField();
    const submit = () => {
      dialEarly();
      return name.submit().then(() => this.#connect());
    };
    const login = logInButton("quiet");
    const content = h("div", { class: "stack" }, form(t("gate.join"), submit, name.element), login);
    return gate(t("gate.invited"), t("gate.ask"), content);
  }

  /** @param {unknown} refusal */
  #askPassword(refusal) {
    const input = roomPasswordInput({ required: true });
    const submit = () => {
      this.#plan.password = input.value;
      this.#connect();
    };
    const content = form(t("gate.join"), submit, field(t("field.password"), input));
    return gate(t("gate.invited"), errorText(refusal), content);
  }

  /** The cookie may be a newer one by now, from another tab. */
  async #loggedOut(wasInside = false) {
    await loadPlayer().catch(console.warn);
    if (!this.#container.isConnected || blocksCookies()) return;
    this.#playerId ||= loggedOutAccount();
    const refusal = { code: "bad_token" };
    const offer = () =>
      gate(
        t("out.title"),
        t("out.about"),
        logInOrGuest(() => this.enter()),
      );
    const retry = () => refusalScreen(refusal, this.#wayOn(refusal, wasInside));
    this.#show(loggedOutAccount() ? offer : retry);
  }

  /** A room that this player was in has not had its code mistyped. @param {string} game */
  #closedSince(game) {
    const label = t("gate.anew", { game: gameName(game) });
    const anew = button(label, { kind: "primary", href: `?play=${game}` });
    return refusalScreen({ code: "closed" }, offeredGame(game) && anew);
  }

  /** The event's page says what became of its table. @param {string} why */
  #toEvent(why) {
    const { event = "", code: left } = this.#plan;
    navigate(`?${new URLSearchParams({ event })}`, { replace: true, state: { left, why } });
  }

  /** A code does not say whether it is a room's or an event's. */
  async #tryAsEvent() {
    const { code = "" } = this.#plan;
    if (!/^\w{6}$/.test(code)) return;
    const event = await api("GET", `events/${code}`).catch(() => null);
    if (event && this.#container.isConnected) navigate(`?event=${code}`, { replace: true });
  }

  /** @param {unknown} refusal */
  #refused(refusal, wasInside = false) {
    if (!this.#container.isConnected) return;
    const { code } = Object(refusal);
    const lastRoom = this.#link?.room;
    this.#leave();
    if (code !== "bad_token") closeDialogs();
    if (code === "bad_token" || code === "banned") setPlayer(null);
    if (code === "bad_token") return void this.#loggedOut(wasInside);
    // So that the navigation hears of it too.
    if (code === "banned") loadPlayer().catch(console.warn);
    const lastGame = code === "no_such_room" && lastGameIn(this.#plan.code ?? "");
    const isGone = ["no_such_room", "closed", "kicked"].includes(code);
    if (isGone) forgetRoom(this.#plan.code);
    if (isGone && this.#plan.event)
      return this.#toEvent(code === "closed" ? whyTableClosed(lastRoom) : code);
    if (lastGame) return void meetGames().then(() => this.#show(() => this.#closedSince(lastGame)));
    if (["password_needed", "wrong_password"].includes(code))
      return this.#show(() => this.#askPassword(refusal));
    const explain = () =>
      this.#show(() => refusalScreen(refusal, this.#wayOn(Object(refusal), wasInside)));
    if (!wasInside && ["no_such_room", "rate_limited"].includes(code))
      this.#tryAsEvent().then(explain);
    else explain();
  }

  /**
   * @param {import("../../net/types.js").Refusal} refusal
   * @param {boolean} wasInside
   */
  #wayOn({ code, field }, wasInside) {
    const kind = "primary";
    const onclick = () => this.enter();
    const game = this.#plan.open?.()?.game;
    if (code === "replaced") return button(t("gate.here"), { kind, onclick });
    if (code === "guests_closed") return logInButton(kind);
    if (code === "unknown_game") return undefined;
    if (game && field) {
      const restart = () => navigate(`?play=${game}`, { replace: true });
      return button(t("gate.defaults"), { kind, onclick: restart });
    }
    if (["banned", "closed", "no_such_room", "cookies_needed"].includes(code)) return undefined;
    return button(t(wasInside && code !== "kicked" ? "gate.rejoin" : "refusal.retry"), {
      kind,
      onclick,
    });
  }
}

/** @type {import("../types.js").Mount} */
export async function mount(container, params) {
  // Whoever comes to meet others needs these at once. The view reports a failure.
  if (!params.has("play")) import("./panels.js").catch(() => {});
  const styles = [
    loadStyles(new URL("../../../styles/room-panels.css", import.meta.url), "room"),
    loadStyles(new URL("../../../styles/room.css", import.meta.url), "room"),
  ];
  const [plan] = await Promise.all([readPlan(), ...styles]);
  const screen = new RoomScreen(container, plan);
  await screen.enter();
  return screen;
}
