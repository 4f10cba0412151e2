// When the game gets the keys, and when it must wait for them.
import { isDialogOpen } from "../../ui/dialog.js";
import { addStrings, t } from "../../ui/i18n.js";
import { toast } from "../../ui/toast.js";

addStrings({
  "focus.begun": ["The match has begun.", "게임이 시작됐어요."],
  "focus.escape": ["Esc takes you to the game.", "Esc를 누르면 게임으로 가요."],
});

/** @param {EventTarget | null} target */
const isTextField = (target) => target instanceof Element && target.matches(":read-write");

export class GameFocus {
  /** Whether a match began behind a dialog that is still open. */
  #owed = false;
  #stage;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    // Before the button acts, so that a dialog which it opens gives the focus back to the game.
    addEventListener("click", (event) => this.#onClick(event), { signal, capture: true });
    addEventListener("click", (event) => this.#afterClick(event), { signal });
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("close", () => this.#owed && this.#take(), { signal, capture: true });
  }

  /** This player's match has begun. Someone who is typing is told so, and keeps their field. */
  offer() {
    this.#take();
    if (this.#owed || !isTextField(document.activeElement)) return;
    const hasKeys = matchMedia("(pointer: fine)").matches;
    toast(hasKeys ? `${t("focus.begun")} ${t("focus.escape")}` : t("focus.begun"));
  }

  /** Gives the game the focus only if no control has it. */
  recover() {
    if (document.activeElement?.contains(this.#stage)) this.#give();
  }

  #take() {
    this.#owed = isDialogOpen();
    if (!this.#owed && !isTextField(document.activeElement)) this.#give();
  }

  /** A button keeps the focus only for someone who came to it by keyboard. @param {MouseEvent} event */
  #onClick({ target, detail }) {
    const control = target instanceof Element && target.closest("a, button");
    if (detail > 0 && control && !control.closest("dialog, form")) this.#give();
  }

  /** The drawer, as it closes, hands the focus to its button. @param {MouseEvent} event */
  #afterClick({ detail }) {
    if (detail > 0 && document.activeElement?.matches(".room-bar button")) this.#give();
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, target, isComposing }) {
    if (key === "Escape" && !isComposing && isTextField(target) && !isDialogOpen()) this.#give();
  }

  #give() {
    const target = this.#stage.querySelector("[data-autofocus]");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
}
