// The way into a room: a name, a password, then the room itself, or the reason why not.
import { preloadGame } from "../../games/registry.js";
import { dialEarly } from "../../net/early-socket.js";
import { isBanned, loadPlayer, recallPlayer, setPlayer } from "../../net/session.js";
import { button, field, placeholder } from "../../ui/controls.js";
import { closeDialogs, form } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { setNotice } from "../../ui/notices.js";
import { loadStyles } from "../../ui/styles.js";
import { emblem } from "../emblem.js";
import { forgetRoom } from "../last-room.js";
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
  "gate.entering": ["Entering the room…", "방에 들어가는 중…"],
});

/** The client build that this page last heard of. */
let knownBuild = "";

/** @param {Message} message */
function noteServer(message) {
  if (message.type === "notice") setNotice("storage", message.code === "storage_failing");
  if (message.type !== "welcome") return;
  setPlayer(message.player);
  setNotice("storage", false);
  if (knownBuild && knownBuild !== message.build) setNotice("update", true);
  knownBuild = message.build;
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
    // Another page is an absence. But a search for an opponent ends, or the next stranger would be
    // matched with an empty seat.
    const room = this.#link?.room;
    if (room?.quick && room.phase !== "playing") this.#link?.post({ type: "leave" });
    this.#link?.close();
    this.#view?.destroy();
    this.#link = this.#view = null;
    setNotice("offline", false);
    setNotice("storage", false);
  }

  async enter() {
    try {
      if (this.#plan.open) await playerOrGuest();
      if (await recallPlayer()) return this.#connect();
      if (isBanned()) throw { code: "banned" };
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
    const link = new RoomLink(this.#plan, {
      message: (message) => {
        noteServer(message);
        if (message.type === "room" && !this.#view) {
          preloadGame(message.room.game);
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
    const next = encodeURIComponent(location.search);
    const login = button(t("nav.login"), { kind: "quiet", href: `?page=account&next=${next}` });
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

  /** @param {unknown} refusal */
  #refused(refusal, wasInside = false) {
    if (!this.#container.isConnected) return;
    const { code } = Object(refusal);
    this.destroy();
    if (code !== "bad_token") closeDialogs();
    if (code === "bad_token" || code === "banned") setPlayer(null);
    // So that the navigation hears of it too.
    if (code === "banned") loadPlayer().catch(console.warn);
    if (["no_such_room", "closed", "kicked"].includes(code)) forgetRoom(this.#plan.code);
    if (["password_needed", "wrong_password"].includes(code)) {
      this.#show(() => this.#askPassword(refusal));
    } else this.#show(() => refusalScreen(refusal, this.#wayOn(Object(refusal), wasInside)));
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
    if (code === "guests_closed") {
      const href = `?page=account&next=${encodeURIComponent(location.search)}`;
      return button(t("nav.login"), { kind, href });
    }
    if (game && field) {
      const restart = () => navigate(`?play=${game}`, { replace: true });
      return button(t("gate.defaults"), { kind, onclick: restart });
    }
    if (["banned", "closed", "no_such_room"].includes(code)) return undefined;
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
