// What stands above the log-in of a server that is for its members, or for someone with an invite.
import { heldInvite } from "../../screens/door.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { OWN_LOGO, SITE_NAME } from "../../ui/site.js";
import { post } from "./fields.js";

addStrings({
  "me.door": ["For members only.", "회원만 들어올 수 있어요."],
  "me.door.room": [
    "For members only. Log in to enter the room.",
    "회원만 들어올 수 있어요. 로그인하면 방으로 바로 들어가요.",
  ],
  "me.door.invited": ["You are invited to join.", "가입 초대를 받았어요."],
  "me.door.invited.room": [
    "You are invited. Join, and go straight to the room.",
    "초대를 받았어요. 가입하면 방으로 바로 들어가요.",
  ],
});

/** @typedef {{code: string, refused: boolean}} Invite `code` is "" unless one may be used. */

/** Where the server cannot say just now, the sign-up itself will. @returns {Promise<Invite>} */
export async function checkInvite() {
  const code = heldInvite();
  const error = code && (await post("check-invite", { invite: code }).catch((error) => error));
  const refused = error?.code === "bad_invite";
  return { code: refused ? "" : code, refused };
}

/**
 * @param {import("../types.js").Config} config
 * @param {Invite} invite
 * @param {string} onward The query that a log-in leads to.
 */
export function welcomeHead(config, invite, onward) {
  const toRoom = new URLSearchParams(onward).has("room");
  const key = `me.door${invite.code ? ".invited" : ""}${toRoom ? ".room" : ""}`;
  return h(
    "header",
    { class: "me-welcome" },
    h("img", { src: OWN_LOGO || "icon.svg", alt: "", height: 64 }),
    h("h1", null, h("bdi", null, SITE_NAME)),
    (config.members_only || invite.code) && h("p", { class: "dim" }, t(key)),
  );
}
