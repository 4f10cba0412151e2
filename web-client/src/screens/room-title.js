// What a room is called.
import { addStrings, t } from "../ui/i18n.js";

addStrings({
  "room.of": ["{name}'s room", "{name}의 방"],
  "room.nameless": ["A room", "이름 없는 방"],
});

/** In a list, a room with no title of its own bears its host's name. @param {{title: string, host: string}} room */
export const listedTitle = ({ title, host }) =>
  title && title !== host ? title : t(host ? "room.of" : "room.nameless", { name: host });

/**
 * A room with no title of its own bears its owner's name, which is news only in company.
 * @param {import("../net/types.js").Room} room
 * @param {boolean} alone
 */
export function roomTitle({ title, players }, alone) {
  if (!players.some(({ name }) => name === title)) return title;
  return alone ? "" : t("room.of", { name: title });
}
