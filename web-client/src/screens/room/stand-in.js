// Tells the owner, whose role was lent while they sat idle, how to take it back.
import { button } from "../../ui/controls.js";
import { h, rememberFocus } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { sentence } from "../../ui/names.js";
import { commandOnce } from "./actions.js";

addStrings({
  "stand_in.why": [
    "The others were waiting, so {name} stands in as host.",
    "다들 기다리고 있어서 {name} 님이 임시 방장을 맡았어요.",
  ],
  "stand_in.end": ["Take the role back", "방장 돌려받기"],
});

/** @param {import("./link.js").RoomLink} link */
export function standInNote(link) {
  const host = link.room?.players.find(({ id }) => id === link.room?.host);
  if (!host || link.isHost || !link.isOwner) return null;
  // Any command of a host ends the loan, and this one changes nothing else.
  const onclick = () => commandOnce(link, { type: "list_removed" }).then(rememberFocus());
  return h(
    "div",
    { class: "stand-in" },
    h("p", { role: "status" }, sentence("stand_in.why", host)),
    button(t("stand_in.end"), { icon: "crown", kind: "small", "data-key": "reclaim", onclick }),
  );
}
