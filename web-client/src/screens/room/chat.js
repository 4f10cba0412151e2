// The room's chat, with a line for whoever comes and goes.
import { seatColor } from "../../ui/colors.js";
import { iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { getPref, setPref } from "../../ui/prefs.js";
import { playSound } from "../../ui/sound.js";
import { toast } from "../../ui/toast.js";
import { command } from "./actions.js";

/** @typedef {{key: string, name: string} | {name: string, text: string, color: string}} Line */

addStrings({
  "chat.title": ["Chat", "채팅"],
  "chat.hint": ["Say something…", "메시지 입력…"],
  "chat.send": ["Send", "보내기"],
  "chat.empty": ["No messages yet.", "아직 메시지가 없어요."],
  "chat.joined": ["{name} joined", "{name} 님이 들어왔어요"],
  "chat.left": ["{name} left", "{name} 님이 나갔어요"],
  "chat.host": ["{name} is now the host", "이제 {name} 님이 방장이에요"],
});

const MOST_LINES = 200;
const MOST_IGNORED = 200;

/** @returns {string[]} */
const ignored = () => Object.values(getPref("ignored", []));

/** @param {string} id */
export const isIgnored = (id) => ignored().includes(id);

/** Hides a player's chat in this browser alone. @param {string} id @param {boolean} on */
export function setIgnored(id, on) {
  const others = ignored().filter((other) => other !== id);
  setPref("ignored", on ? [...others, id].slice(-MOST_IGNORED) : others);
}

/** @param {Line} line */
function lineElement(line) {
  if ("key" in line) return h("p", { class: "dim" }, t(line.key, line));
  const name = h("bdi", { style: { color: line.color } }, line.name);
  return h("p", null, name, " ", h("span", { dir: "auto" }, line.text));
}

export class Chat {
  element = h("section", { class: "chat panel" });
  unread = 0;
  #log = h("div", { class: "chat-log", role: "log", tabindex: 0 });
  #input = h("input", { name: "text", autocomplete: "off", enterkeyhint: "send" });
  /** @type {Line[]} */
  #lines = [];
  /** @type {import("../../net/types.js").Room | null} */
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
    this.translate();
  }

  get isEmpty() {
    return this.#lines.length === 0;
  }

  translate() {
    this.#log.setAttribute("aria-label", t("chat.title"));
    this.#log.dataset.empty = t("chat.empty");
    this.#input.setAttribute("aria-label", t("field.text"));
    this.#input.placeholder = t("chat.hint");
    fill(this.#log, this.#lines.map(lineElement));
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
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /**
   * @param {import("../../net/types.js").Player} player
   * @param {string} text
   */
  hear({ id, name }, text) {
    if (isIgnored(id)) return;
    const seat = this.#link.room?.players.find((player) => player.id === id)?.seat;
    this.#add({ name, text, color: seatColor(seat) });
    if (id !== this.#link.playerId) playSound("chat");
    if (this.#outOfSight(`${name}: ${text}`)) this.unread++;
    this.#onChange();
  }

  /** Compares the room's people with those of the last call. */
  notePeople() {
    const [before, now] = [this.#before, this.#link.room];
    this.#before = now;
    if (!before || now?.code !== before.code) return;
    /** @param {typeof now} a @param {typeof now} b */
    const onlyIn = (a, b) =>
      a.players.filter(({ id, level }) => !level && !b.players.some((other) => other.id === id));
    const host = now.host !== before.host && now.players.find(({ id }) => id === now.host);
    const arrivals = onlyIn(now, before);
    const lines = [
      ...arrivals.map(({ name }) => ({ key: "chat.joined", name })),
      ...onlyIn(before, now).map(({ name }) => ({ key: "chat.left", name })),
      ...(host ? [{ key: "chat.host", name: host.name }] : []),
    ];
    if (arrivals.length > 0) playSound("join");
    for (const line of lines) {
      this.#add(line);
      this.#outOfSight(t(line.key, line));
    }
  }

  /** Shows a line in passing if the drawer hides the log. @param {string} text */
  #outOfSight(text) {
    const hidden = this.element.parentElement?.offsetParent === null;
    if (hidden) toast(text);
    return hidden;
  }

  /** @param {Line} line */
  #add(line) {
    const log = this.#log;
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    this.#lines.push(line);
    log.append(lineElement(line));
    if (this.#lines.length > MOST_LINES) {
      this.#lines.shift();
      log.firstChild?.remove();
    }
    if (following) log.scrollTop = log.scrollHeight;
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
