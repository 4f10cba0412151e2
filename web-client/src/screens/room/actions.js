// What the room's buttons do.
import { oncePerClick } from "../../ui/clicks.js";
import { toastError } from "../../ui/toast.js";
import { showSetupInAddress } from "./address.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Message} Message */
/** @typedef {{game: string, options: import("../../net/types.js").Options}} Setup */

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
 * For a button that changes under the pointer once it has worked.
 * @param {RoomLink} link
 * @param {Message} message
 */
export const commandOnce = (link, message) =>
  oncePerClick(message.type, () => command(link, message));

/** Starts the next match, or votes for it. @param {RoomLink} link */
export function restart(link) {
  const votes = link.needsVote && link.room?.phase !== "playing";
  return commandOnce(link, { type: votes ? "ready" : "start" });
}

/** @param {RoomLink} link @param {Setup} setup */
async function propose(link, setup) {
  const reply = await link.request({ type: "configure", ...setup });
  if (reply.type === "ok" && !link.watching) await link.request({ type: "ready" });
  return reply;
}

/** Starts a match of this setup, or puts it to the vote. @param {RoomLink} link @param {Setup} setup */
export function play(link, setup) {
  return oncePerClick(JSON.stringify(setup), async () => {
    const reply = await (link.needsVote
      ? propose(link, setup)
      : link.startWith({ type: "configure", ...setup }));
    if (reply.type === "ok") await showSetupInAddress(setup);
    return reply;
  });
}
