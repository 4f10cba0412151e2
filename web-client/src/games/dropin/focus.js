// A view disables or removes its controls between turns, and the browser then drops the focus. The
// column holds it meanwhile, and hands it back.

/** @param {Element} control */
const wordsOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

export class FocusHolder {
  /** The control whose focus the column holds. @type {Element | null} */
  #owed = null;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {() => void} change */
  around(change) {
    const root = this.#root;
    const focused = document.activeElement;
    if (focused !== root) this.#owed = root.contains(focused) ? focused : null;
    change();
    // The room gives the focus to the first element with this mark.
    const entrance = root.querySelector("[data-autofocus]");
    root.toggleAttribute("data-autofocus", !entrance);
    root.tabIndex = entrance ? -1 : 0;
    const owed = this.#owed;
    if (!owed) return;
    // Never another control, which a second press of the key would then work.
    const heir = owed.isConnected
      ? owed
      : ([...root.querySelectorAll(owed.localName)].find(
          (other) => wordsOf(other) === wordsOf(owed),
        ) ?? entrance);
    const target = heir && !heir.matches(":disabled") ? heir : root;
    if (target !== root) this.#owed = null;
    if (target !== document.activeElement)
      /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
  }
}
