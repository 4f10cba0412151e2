// An event's times, in the visitor's own zone.
import { h, refill } from "../../ui/dom.js";
import { addStrings, language, t } from "../../ui/i18n.js";

addStrings({
  "event.seconds": ["{n} s", "{n}초"],
  "event.minutes": ["{n} min", "{n}분"],
});

const TICK_MS = 250;

/** "1:05". @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} seconds */
export const durationText = (seconds) =>
  seconds % 60 ? t("event.seconds", { n: seconds }) : t("event.minutes", { n: seconds / 60 });

/** @param {number} at */
export const momentText = (at) =>
  new Date(at).toLocaleString(language(), {
    year: new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** What a `datetime-local` field holds for that moment. @param {number} at */
export const localInputValue = (at) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** Text that keeps itself up to date for as long as it is in the page. @param {() => string} text */
export function ticking(text) {
  const element = h("span", { class: "event-timer", role: "timer" }, text());
  const timer = setInterval(
    () => (element.isConnected ? refill(element, text()) : clearInterval(timer)),
    TICK_MS,
  );
  return element;
}

/** The server's clock, whatever this device's says. */
export class ServerClock {
  #ahead = 0;

  /** @param {number} now */
  set(now) {
    this.#ahead = now - Date.now();
  }

  /** @param {number} at */
  until(at) {
    return at - this.#ahead - Date.now();
  }
}
