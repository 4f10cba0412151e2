// The ways into a server that is for its members.
import assert from "node:assert/strict";
import { admin } from "./api.js";
import { get, signup } from "./http.js";

export const CLUB = { "members-only": "on" };
export const SIGN_ON = { "proxy-user-header": "Remote-User", "trusted-proxies": "127.0.0.1" };

/** The code of a new invite. */
export async function newInvite(server, ...words) {
  return (await admin(server, "invite", ...words)).match(/invite=(\S+)/)[1];
}

/** `{token, player}` of a new account, by an invite of its own. */
export const newMember = async (server, name) =>
  signup(server, name, { invite: await newInvite(server) });

/** The options of a request or a socket that a trusted proxy sends for `user`. */
export const asUser = (user, headers) => ({
  headers: { "remote-user": Buffer.from(user).toString("latin1"), ...headers },
});

export async function playerOf(server, options) {
  const { status, text, json } = await get(server, "/api/me", options);
  assert.equal(status, 200, text);
  return json.player;
}

/** "401 members_only", or the status alone. */
export const outcome = ({ status, json }) => [status, json?.error?.code].join(" ").trim();
