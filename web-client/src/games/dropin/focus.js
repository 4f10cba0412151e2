// A view disables or removes its controls between turns, and the browser then drops the focus. The
// column holds it meanwhile, and hands it back.

const CONTROLS = ":is(button, input, select, textarea, a[href], [tabindex='0']):not(:disabled)";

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
    const usable = owed.isConnected && !owed.matches(":disabled");
    const heir = usable ? owed : (entrance ?? root.querySelector(CONTROLS));
    // Never another control at once, which a second press of the key would then work.
    const target = usable || focused === root ? (heir ?? root) : root;
    if (target !== document.activeElement)
      /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
  }
}
