// The keys that act on the whole game rather than on a cell.

/**
 * @param {import("../view.js").MinesweeperView} view
 * @param {import("../tools.js").Tools} tools
 * @param {AbortSignal} signal
 */
export function listenToShortcuts(view, tools, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (view.host.replay || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "F2" && !document.querySelector("dialog[open]")) view.restart();
    else if (!view.field.surface.element.contains(document.activeElement)) return;
    else if (event.code === "KeyH") tools.hint();
    else if (event.code === "KeyP") tools.pause();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}
