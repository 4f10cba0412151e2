// The open event in which this tab's player takes part.
import { getPref, setPref, TAB } from "../ui/prefs.js";

/** Its code, or "". */
export const ownEvent = () => getPref("event", "", TAB);

/** @param {string} code */
export function forgetEvent(code) {
  if (ownEvent() === code) setPref("event", "", TAB);
}

/** @param {import("./event/types.js").EventNews} news */
export function noteOwnEvent({ code, phase, you }) {
  if (you && !you.away && !you.removed && phase !== "over") setPref("event", code, TAB);
  else forgetEvent(code);
}
