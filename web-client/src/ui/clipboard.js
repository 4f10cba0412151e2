import { h } from "./dom.js";

/**
 * Copies text. Plain http has no `navigator.clipboard`, so this falls back on a selection.
 * @param {string} text
 * @returns {Promise<boolean>} False if nothing was copied: show the text instead.
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const area = h("textarea", { class: "visually-hidden", readonly: true }, text);
    // Outside an open dialog the page is inert, and nothing there can be selected.
    ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(area);
    area.focus();
    area.select();
    const copied = document.execCommand?.("copy") === true;
    area.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
