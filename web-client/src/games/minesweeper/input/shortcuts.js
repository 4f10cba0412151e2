// The keys that act on the whole game rather than on a cell.
import { isDialogOpen } from "../../../ui/dialog.js";
import { isTyping } from "../../../ui/dom.js";
import { keyName } from "../../../ui/keys.js";
import { settings } from "../settings/values.js";

/** A key that types, or that presses a button, belongs to whatever has the focus. @param {KeyboardEvent} event */
function restarts(event) {
  const key = keyName(event);
  if (key !== settings.restartKey || isDialogOpen()) return false;
  const pressesButton = key === "Space" && document.activeElement?.closest("button, [role=button]");
  return /^F\d/.test(key) || !(isTyping(event) || pressesButton);
}

/**
 * @param {import("../view.js").MinesweeperView} view
 * @param {import("../tools.js").Tools} tools
 * @param {AbortSignal} signal
 */
export function listenToShortcuts(view, tools, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (view.host.replay || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (restarts(event)) view.restart();
    else if (!view.field.surface.element.contains(document.activeElement)) return;
    else if (keyName(event) === "h") tools.hint();
    else if (keyName(event) === "p") tools.pause();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}
