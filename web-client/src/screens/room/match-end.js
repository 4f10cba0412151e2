// Input around the end of a match. What was still meant for the game acts on nothing that has
// taken its place; after that, Enter or Space presses the button whose `aria-keyshortcuts` is Enter.
import { isTyping } from "../../ui/dom.js";

/** The player has noticed the end once their hands have been still for this long, */
const QUIET_MS = 600;
/** or at the latest after this. */
const LONGEST_MS = 1500;

export class MatchEnd {
  #playing = false;
  #endedAt = 0;
  #timer = 0;
  #stage;

  /** @param {HTMLElement} stage While it is `settling`, nothing on a card after it takes a press. */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const prolong = () => this.#settling && this.#settle();
    addEventListener("pointerdown", prolong, { signal, capture: true });
    addEventListener("keydown", prolong, { signal, capture: true });
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** @param {boolean} playing Whether this player now has a seat in a live match. */
  follow(playing) {
    const ends = this.#playing && !playing;
    this.#playing = playing;
    if (!ends) return;
    this.#endedAt = performance.now();
    this.#settle();
  }

  get #settling() {
    return this.#stage.classList.contains("settling");
  }

  #settle() {
    const left = Math.min(QUIET_MS, this.#endedAt + LONGEST_MS - performance.now());
    this.#stage.classList.add("settling");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#stage.classList.remove("settling"), left);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target, repeat, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if ((key !== "Enter" && key !== " ") || ctrlKey || metaKey || altKey) return;
    // Space also scrolls a panel.
    const owners = key === " " ? "button, summary, .panel" : "a, button, summary";
    const owned = target instanceof Element && target.closest(owners);
    if (defaultPrevented || owned || isTyping(event)) return;
    const again = this.#stage.closest(".room")?.querySelector("[aria-keyshortcuts=Enter]");
    if (!(again instanceof HTMLElement) || !again.offsetParent) return;
    event.preventDefault();
    if (!repeat && !this.#settling) again.click();
  }
}
