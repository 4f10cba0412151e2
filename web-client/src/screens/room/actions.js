// What the room's buttons do.
import { oncePerClick } from "../../ui/clicks.js";
import { confirmDialog } from "../../ui/dialog.js";
import { addStrings, t } from "../../ui/i18n.js";
import { toastError } from "../../ui/toast.js";
import { showSetupInAddress } from "./address.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Message} Message */
/** @typedef {{game: string, options: import("../../net/types.js").Options}} Setup */

addStrings({
  "daily.give_up": ["Give up today’s board?", "오늘의 판을 포기할까요?"],
  "daily.give_up.about": ["This is your only attempt today.", "오늘의 판은 한 번만 할 수 있어요."],
  "daily.give_up.yes": ["Give up", "포기하기"],
  "error.daily_kept": [
    "Nothing was changed: today’s board goes on.",
    "그대로 두었어요. 오늘의 판은 계속돼요.",
  ],
});

/** Asks first where leaving the match would cost the day's one attempt. @param {RoomLink} link */
export async function mayLeave({ room, seat }) {
  if (room?.phase !== "playing" || !room.options.daily || seat === null) return true;
  return confirmDialog(t("daily.give_up"), t("daily.give_up.about"), t("daily.give_up.yes"));
}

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

/**
 * Starts a match of this setup, or puts it to the vote.
 * @param {RoomLink} link
 * @param {Setup} setup
 * @returns {Promise<import("../../net/types.js").Reply>}
 */
export async function play(link, setup) {
  if (!(await mayLeave(link))) return { type: "error", code: "daily_kept" };
  return oncePerClick(JSON.stringify(setup), async () => {
    const reply = await (link.needsVote
      ? propose(link, setup)
      : link.startWith({ type: "configure", ...setup }));
    if (reply.type === "ok") await showSetupInAddress(setup);
    return reply;
  });
}
