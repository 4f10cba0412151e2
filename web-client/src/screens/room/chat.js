// The room's chat, with a line for whoever comes and goes.

import { seatColor } from "../../ui/colors.js";
import { iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { nameTag, sentence } from "../../ui/names.js";
import { playSound } from "../../ui/sound.js";
import { announce } from "../../ui/toast.js";
import { command } from "./actions.js";
import { overlap } from "./chat-history.js";
import { isIgnored } from "./ignored.js";

/** @typedef {import("../../net/types.js").Room} Room */
/** @typedef {import("./chat-history.js").Said} Said */
/** @typedef {Said & {key?: string, color?: string}} Line With `key`, a note about its player. */

addStrings({
  "chat.title": ["Chat", "채팅"],
  "chat.hint": ["Say something…", "메시지 입력…"],
  "chat.send": ["Send", "보내기"],
  "chat.empty": ["No messages yet.", "아직 메시지가 없어요."],
  "chat.joined": ["{name} joined", "{name} 님이 들어왔어요"],
  "chat.left": ["{name} left", "{name} 님이 나갔어요"],
  "chat.away": ["{name} is away", "{name} 님이 자리를 비웠어요"],
  "chat.muted": ["The host has muted you", "방장이 채팅을 막았어요"],
  "chat.host": ["{name} is now the host", "이제 {name} 님이 방장이에요"],
  "chat.stand_in": ["{name} stands in as host", "{name} 님이 임시 방장을 맡았어요"],
});

const MOST_LINES = 200;
const TICKER_MS = 4500;

/** @param {Line} line */
function lineElement({ key, player, text, color }) {
  if (key) return h("p", { class: "dim" }, sentence(key, player));
  const name = h("b", { style: { color } }, nameTag(player));
  return h("p", null, name, " ", h("span", { dir: "auto" }, text));
}

/** @param {Line} line */
const isShown = ({ player }) => !isIgnored(player.id);

/** @param {Said} said @param {Room} room @returns {Line} */
function spoken({ player, text }, room) {
  const seat = room.players.find(({ id }) => id === player.id)?.seat;
  return { player, text, color: seatColor(seat) };
}

/** Who came, went or became the host. The muted get no line. @param {Room} before @param {Room} now */
function notes(before, now) {
  /** @param {Room} a @param {Room} b */
  const onlyIn = (a, b) =>
    a.players.filter(({ id, level }) => !level && !b.players.some((other) => other.id === id));
  /** @param {Room} room */
  const role = (room) => (room.host === room.owner ? "chat.host" : "chat.stand_in");
  const appointed = now.host !== before.host || role(now) !== role(before);
  const hosts = now.players.filter(({ id }) => appointed && id === now.host);
  return [
    ...onlyIn(now, before).map((player) => ({ key: "chat.joined", player, text: "" })),
    ...onlyIn(before, now).map((player) => ({
      key: player.online ? "chat.left" : "chat.away",
      player,
      text: "",
    })),
    ...hosts.map((player) => ({ key: role(now), player, text: "" })),
  ].filter((line) => !line.player.muted && !line.player.deleted && isShown(line));
}

export class Chat {
  element = h("section", { class: "chat panel" });
  /** Shows the latest line for a moment, in place of the room's name, while a drawer hides the log. */
  ticker = h("div", { class: "chat-ticker", "aria-hidden": true });
  unread = 0;
  #tickerTimer = 0;
  #log = h("div");
  #input = h("input", { name: "text", autocomplete: "off", enterkeyhint: "send" });
  /** @type {Line[]} */
  #lines = [];
  /** @type {Room | null} */
  #before = null;
  #composing = false;
  #sendWhenComposed = false;
  #sendTimer = 0;
  #link;
  #onChange;

  /**
   * @param {import("./link.js").RoomLink} link
   * @param {() => void} onChange Called when `unread` or `isEmpty` may have changed.
   */
  constructor(link, onChange) {
    this.#link = link;
    this.#onChange = onChange;
    this.#listenForEnter();
    this.#watchForReturn();
    this.translate();
  }

  /** The log also comes back into view unasked: when a phone is turned, or a card gives up its column. */
  #watchForReturn() {
    let shown = false;
    new ResizeObserver(() => {
      const returns = !shown;
      shown = this.element.offsetParent !== null;
      if (!(returns && shown)) return;
      this.markRead();
      requestAnimationFrame(this.#onChange);
    }).observe(this.element);
  }

  get isEmpty() {
    return !this.#log.firstChild;
  }

  translate() {
    this.#input.setAttribute("aria-label", t("field.text"));
    this.#labelInput();
    this.#redraw();
    const send = iconButton("send", t("chat.send"), { type: "submit" });
    const form = h("form", null, this.#input, send);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // Phone keyboards compose every word. Taking the focus away ends that.
      if (this.#composing) this.#input.blur();
      this.#send();
      this.#input.focus();
    });
    fill(this.element, this.#log, form);
    this.markRead();
  }

  markRead() {
    this.unread = 0;
    fill(this.ticker);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /**
   * @param {import("../../net/types.js").Message} message
   * @param {Room} room As it stood after that message.
   */
  receive({ type, chat, player, text }, room) {
    if (type === "chat") return this.#hear(spoken({ player, text }, room));
    if (type === "erased") return this.#erase(player);
    const before = this.#before;
    this.#before = room;
    this.#labelInput();
    if (before && before.code !== room.code) this.#lines = [];
    if (chat) this.#catchUp(chat, room);
    if (before?.code !== room.code) return;
    const lines = notes(before, room);
    if (lines.some(({ key }) => key === "chat.joined")) playSound("join");
    for (const line of lines) this.#add(line);
  }

  /** Nor does their going get a line. @param {string} id */
  #erase(id) {
    this.#lines = this.#lines.filter(({ player }) => player.id !== id);
    fill(this.ticker);
    const players = this.#before?.players.filter((player) => player.id !== id) ?? [];
    if (this.#before) this.#before = { ...this.#before, players };
    this.#redraw();
  }

  #labelInput() {
    this.#input.placeholder = t(this.#link.me?.muted ? "chat.muted" : "chat.hint");
  }

  /** @param {Line} line */
  #hear(line) {
    if (isShown(line) && line.player.id !== this.#link.playerId) playSound("chat");
    if (this.#add(line)) this.unread++;
    this.#onChange();
  }

  /** Takes in what was said before a reload or a reconnect. @param {Said[]} history @param {Room} room */
  #catchUp(history, room) {
    const known = this.#lines.filter(({ key }) => !key);
    const count = overlap(known, history);
    // An account may have been deleted since.
    for (let i = 0; i < count; i++) known[known.length - count + i].player = history[i].player;
    const kept = count > 0 || known.length === 0 ? this.#lines : [];
    const missed = history.slice(count).map((said) => spoken(said, room));
    this.#lines = [...kept, ...missed].slice(-MOST_LINES);
    this.#redraw();
  }

  /** As a new element, since whatever is added to a log is read aloud. */
  #redraw() {
    const old = this.#log;
    const focused = document.activeElement === old;
    const top = this.#following ? Number.MAX_SAFE_INTEGER : old.scrollTop;
    const labels = { "aria-label": t("chat.title"), "data-empty": t("chat.empty") };
    const lines = this.#lines.filter(isShown).map(lineElement);
    this.#log = h("div", { class: "chat-log", role: "log", tabindex: 0, ...labels }, lines);
    old.replaceWith(this.#log);
    this.#log.scrollTop = Math.min(top, this.#log.scrollHeight);
    if (focused) this.#log.focus();
  }

  get #following() {
    return this.#log.scrollHeight - this.#log.scrollTop - this.#log.clientHeight < 40;
  }

  /** Says whether it went unseen: if the drawer hides the log, it is shown in passing. @param {Line} line */
  #add(line) {
    this.#lines = [...this.#lines, line].slice(-MOST_LINES);
    if (!isShown(line)) return false;
    const [log, following] = [this.#log, this.#following];
    log.append(lineElement(line));
    if (log.childElementCount > MOST_LINES) log.firstChild?.remove();
    if (following) log.scrollTop = log.scrollHeight;
    const unseen = this.element.parentElement?.offsetParent === null;
    if (unseen) this.#showInPassing(line);
    return unseen;
  }

  /** @param {Line} line */
  #showInPassing(line) {
    fill(this.ticker, lineElement(line));
    announce([...lineElement(line).childNodes]);
    clearTimeout(this.#tickerTimer);
    this.#tickerTimer = setTimeout(() => fill(this.ticker), TICKER_MS);
  }

  // Enter in the middle of a Korean syllable both ends it and sends. Sending at the key press would
  // leave that syllable behind as a second message, so the send waits for the composition's end.
  // Some browsers then repeat the key, and find the field empty.
  #listenForEnter() {
    const input = this.#input;
    input.addEventListener("compositionstart", () => {
      this.#composing = true;
    });
    input.addEventListener("keydown", (event) => {
      const isEnter = event.key === "Enter" || /Enter$/.test(event.code);
      // In Japanese and Chinese that Enter only picks a word.
      const inHangul = /\p{Script=Hangul}/u.test(input.value[(input.selectionEnd ?? 0) - 1] ?? "");
      this.#sendWhenComposed = isEnter && event.isComposing && inHangul;
    });
    input.addEventListener("compositionend", () => {
      this.#composing = false;
      if (this.#sendWhenComposed) this.#sendTimer = setTimeout(() => this.#send());
      this.#sendWhenComposed = false;
    });
  }

  async #send() {
    // Left to fire late, it would send half of the next message.
    clearTimeout(this.#sendTimer);
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    if (await command(this.#link, { type: "chat", text })) this.markRead();
    else this.#input.value = `${text} ${this.#input.value}`.trim();
  }
}
