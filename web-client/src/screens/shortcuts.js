// More ways into a game than its plain link.
import { cardText } from "../games/registry.js";
import { addStrings, t } from "../ui/i18n.js";

addStrings({ "games.quick": ["Quick play", "빠른 대전"] });

/** Those of its card, or else quick play if it has seats for that. @param {import("../games/types.js").GameEntry} game */
export function shortcutsOf({ id, shortcuts, max_seats: seats }) {
  if (shortcuts)
    return shortcuts.map((way) => ({ label: cardText(way, "label"), query: way.query }));
  return seats > 1 ? [{ label: t("games.quick"), query: `quick=${id}` }] : [];
}
