// Fetches the room's dialogs when one is first opened.
import { toastError } from "../../ui/toast.js";

/**
 * @param {import("./link.js").RoomLink} link
 * @param {(dialogs: typeof import("./dialogs.js")) => unknown} open
 */
export function withDialogs(link, open) {
  // A browser remembers a failed import until the next reload, so none is tried while offline.
  if (!link.online) return toastError({ code: "offline" });
  import("./dialogs.js").then(open).catch(toastError);
}
