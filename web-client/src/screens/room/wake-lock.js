// Keeps the screen on. Browsers offer this on HTTPS and localhost only, and end it when the tab hides.

/** A board that was left lying must not empty the battery. */
const LAPSE_MS = 10 * 60_000;

export class WakeLock {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  #held;
  #wanted = false;
  #lapse = 0;
  #lifetime = new AbortController();

  constructor() {
    const { signal } = this.#lifetime;
    document.addEventListener("visibilitychange", () => this.#settle(), { signal });
  }

  /** @param {boolean} wanted Lapses unless it is said again. */
  keep(wanted) {
    this.#wanted = wanted;
    clearTimeout(this.#lapse);
    if (wanted) this.#lapse = setTimeout(() => this.keep(false), LAPSE_MS);
    this.#settle();
  }

  destroy() {
    this.#lifetime.abort();
    this.keep(false);
  }

  #settle() {
    if (this.#wanted && !document.hidden) {
      // A phone that is saving its battery refuses, and the game goes on.
      this.#held ??= navigator.wakeLock?.request("screen").catch(() => {});
    } else {
      this.#held?.then((lock) => lock?.release());
      this.#held = undefined;
    }
  }
}
