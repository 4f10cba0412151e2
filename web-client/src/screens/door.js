// The way in: an invite that came with the address, and the log-in page that stands in for every
// other while `members-only` keeps this person out.
import { getPref, setPref, TAB } from "../ui/prefs.js";

export const heldInvite = () => getPref("invite", "", TAB);

export const forgetInvite = () => setPref("invite", null, TAB);

/** @param {URLSearchParams} onward Where it leads afterwards. @param {string | null} card */
const entryLeadingTo = (onward, card) =>
  new URLSearchParams({ page: "account", ...(card && { card }), next: `?${onward}` });

/** Moves an invite to this tab, so that no link copied from the address or its history holds it. */
export function takeInvite() {
  const params = new URLSearchParams(location.search);
  const invite = params.get("invite");
  if (!invite) return;
  setPref("invite", invite, TAB);
  params.delete("invite");
  history.replaceState(null, "", `?${entryLeadingTo(params, "invite")}`);
}

/** What the account's page is given in place of the screen that the address names. */
export function doorParams() {
  const params = new URLSearchParams(location.search);
  if (params.get("page") === "account") return params;
  const card = params.get("card");
  params.delete("card");
  return entryLeadingTo(params, card);
}
