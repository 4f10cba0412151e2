// A leaderboard in a frame of the host's own page. Only the ranking shows (styles/shell.css), and
// whatever leads away from it opens outside the frame.
import { button, placeholder } from "../ui/controls.js";
import { addStrings, t } from "../ui/i18n.js";

addStrings({ "framed.open": ["Open in a new tab", "새 탭에서 열기"] });

/** @param {string} search */
const namesLeaderboards = (search) => new URLSearchParams(search).get("page") === "leaderboards";

export const IS_FRAMED_BOARD = window !== top && namesLeaderboards(location.search);

/** In place of the log-in, whose cookie another site's frame could not keep. */
export const closedFrame = () =>
  placeholder(
    "lock",
    t("error.members_only"),
    button(t("framed.open"), { kind: "primary", href: location.search, target: "_blank" }),
  );

/** @param {MouseEvent} event */
function leadOutside({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (!link || link.hasAttribute("download")) return;
  if (!namesLeaderboards(link.search)) link.target = "_blank";
}

if (IS_FRAMED_BOARD) {
  // A frame that names no board lets its reader choose.
  const chosen = new URLSearchParams(location.search).has("board");
  document.documentElement.dataset.framed = chosen ? "board" : "boards";
  addEventListener("click", leadOutside, true);
}
