// Requests that may have worked although no answer came, so that sending them again is refused.
// The page or the browser itself may have sent the first. Each refusal is checked through routes
// that anyone may call, under their own limits.
import { api } from "../../net/api.js";
import { currentPlayer, refreshPlayer } from "../../net/session.js";
import { codeDueTo, isCodeDue, setCodeDue } from "../../screens/unsaved-code.js";
import { post } from "./fields.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {{player: import("../types.js").Player, recovery_code?: string}} Entry */

/** @param {unknown} error @param {...string} codes */
const isOneOf = (error, ...codes) => codes.includes(Object(error).code);

/**
 * `attempt`'s answer, or null if it is refused as `code`.
 * @template T
 * @param {string} code
 * @param {Promise<T>} attempt
 */
const unless = (code, attempt) =>
  attempt.catch((error) => (isOneOf(error, code) ? null : Promise.reject(error)));

/** @param {string} name Or an id. */
const profileOf = (name) =>
  unless("no_such_player", api("GET", `players/-?${new URLSearchParams({ name })}`));

/**
 * Leaves a note that outlasts the page, unless the server says that it made no code.
 * @template T
 * @param {string} login
 * @param {() => Promise<T>} request
 */
async function expectCode(login, request) {
  const before = codeDueTo();
  setCodeDue(login);
  try {
    return await request();
  } catch (error) {
    if (!isOneOf(error, "offline", "storage_failing")) setCodeDue(before);
    throw error;
  }
}

/**
 * The code that went astray is replaced. If that fails, the account's page offers it again.
 * @param {Entry} entry
 * @param {string} password
 * @returns {Promise<Entry>}
 */
async function withNewCode({ player }, password) {
  setCodeDue(player.name);
  return { player, ...(await post("me/recovery-code", { password }).catch(() => null)) };
}

/** @param {string} login @param {string} password */
async function enterWith(login, password) {
  const entry = await unless("bad_login", post("login", { login, password }));
  return entry && withNewCode(entry, password);
}

/** @param {string} name @param {number} time By the server's clock. */
async function isMadeSince(name, time) {
  const profile = await profileOf(name);
  return profile && !profile.player.guest && profile.created_at >= time;
}

/** @param {Fields} fields @returns {Promise<Entry>} */
export async function signUp(fields) {
  const { name, password } = fields;
  const triedBefore = isCodeDue(name);
  // Under another name, a second sign-up would make a second account.
  if (codeDueTo()) await refreshPlayer();
  const known = currentPlayer();
  if (known && !known.guest && isCodeDue(known.name))
    return withNewCode({ player: known }, password);
  return expectCode(name, async () => {
    const sentAt = performance.now();
    try {
      return await post("signup", fields);
    } catch (error) {
      if (!isOneOf(error, "name_taken", "not_guest", "bad_invite")) throw error;
      const { player, now, members_only: hidesProfiles } = await refreshPlayer();
      // A guest's sign-up keeps the cookie, so one who is still a guest has not signed up.
      if (player?.guest) throw error;
      if (player && player.id === known?.id) return withNewCode({ player }, password);
      const sentAtServer = now - Math.ceil(performance.now() - sentAt);
      if (!triedBefore && (hidesProfiles || !(await isMadeSince(name, sentAtServer)))) throw error;
      const entry = await enterWith(name, password);
      if (entry) return entry;
      throw triedBefore ? { code: "maybe_signed_up", field: "password" } : error;
    }
  });
}

/** A recovery that worked has used up its code, and set this password. @param {Fields} fields */
export function recover(fields) {
  return expectCode(fields.login, async () => {
    try {
      return await post("recover", fields);
    } catch (error) {
      if (!isOneOf(error, "bad_recovery_code")) throw error;
      return (await enterWith(fields.login, fields.password)) ?? Promise.reject(error);
    }
  });
}

/** @param {string} name @param {Fields} fields */
export const renewCode = (name, fields) => expectCode(name, () => post("me/recovery-code", fields));

/** @param {Fields} fields */
export async function changePassword(fields) {
  try {
    await post("me/password", fields);
  } catch (error) {
    if (!isOneOf(error, "wrong_password")) throw error;
    await post("me/password", { ...fields, password: fields.new_password });
  }
}

/** @param {string} id @param {Fields} fields */
export async function deletePlayer(id, fields) {
  try {
    await post("me/delete", fields);
  } catch (error) {
    if (!isOneOf(error, "bad_token") || (await profileOf(id))) throw error;
  }
}
