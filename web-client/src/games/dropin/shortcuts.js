// A view's keys, which hold wherever the focus is.
import { isDialogOpen } from "../../ui/dialog.js";
import { isTyping } from "../../ui/dom.js";
import { keyName } from "../../ui/keys.js";

/** @typedef {Record<string, ((event: KeyboardEvent) => unknown) | false | null | undefined>} Shortcuts */

/**
 * What a key press is to do, unless it belongs to a field, a dialog, the browser or a control.
 * @param {Shortcuts} shortcuts
 * @param {KeyboardEvent} event
 */
export function shortcutFor(shortcuts, event) {
  const { target, ctrlKey, metaKey, altKey, defaultPrevented, repeat } = event;
  if (ctrlKey || metaKey || altKey || defaultPrevented || isTyping(event) || isDialogOpen()) return;
  const name = keyName(event);
  const onControl = target instanceof Element && target.closest("a, button, summary");
  if (onControl && (name === "Enter" || name === "Space")) return;
  // A key that is held would move again as soon as the turn came back.
  if (repeat && !name.startsWith("Arrow")) return;
  return Object.entries(shortcuts).find(([key]) => keyName({ key, code: "" }) === name)?.[1];
}
