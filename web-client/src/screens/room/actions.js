// What the room's buttons do. Dialogs load when they are first opened.
import { toastError } from "../../ui/toast.js";
import { showSetupInAddress } from "./address.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Message} Message */
/** @typedef {typeof import("./dialogs.js")} Dialogs */

/**
 * Sends a command, and shows a refusal.
 * @param {RoomLink} link
 * @param {Message} message
 */
export async function command(link, message) {
  const reply = await link.request(message);
  if (reply.type === "error") toastError(reply);
  return reply.type === "ok";
}

/**
 * Whether the next match waits for everyone: no host may force a rated one on the others.
 * @param {RoomLink} link
 */
export const rematchIsVote = ({ isHost, alone, room }) =>
  !isHost || (!alone && Boolean(room?.rated || room?.quick));

/** @param {RoomLink} link */
export function restart(link) {
  if (link.room?.phase === "over" && rematchIsVote(link)) return command(link, { type: "rematch" });
  return command(link, { type: "start" });
}

/**
 * @param {RoomLink} link
 * @param {{game: string, options: import("../../net/types.js").Options}} setup
 */
export async function play(link, setup) {
  const reply = await link.startWith({ type: "configure", ...setup });
  if (reply.type === "ok") await showSetupInAddress(setup);
  return reply;
}

/**
 * @param {RoomLink} link
 * @param {(dialogs: Dialogs) => unknown} open
 */
export function withDialogs(link, open) {
  // A browser remembers a failed import until the next reload, so none is tried while offline.
  if (!link.online) return toastError({ code: "offline" });
  import("./dialogs.js").then(open).catch(toastError);
}
