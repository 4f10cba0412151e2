// One frame of `nolpan game dev`'s page: the ordinary room screen, for a player that the page names.
import { meetGames } from "../games/registry.js";
import { refusalScreen } from "../screens/refusal.js";
import { RoomLink } from "../screens/room/link.js";
import { RoomView } from "../screens/room/view.js";
import { watchClicks } from "../ui/clicks.js";
import { placeholder } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { language, t } from "../ui/i18n.js";
import { setNotice } from "../ui/notices.js";
import { loadStyles, showStylesOf } from "../ui/styles.js";
import "./strings.js";

/** @typedef {import("../net/types.js").Message} Message */

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {RoomLink | undefined} */
let link;
/** @type {RoomView | undefined} */
let view;

showStylesOf("room");
const prepared = Promise.all([
  meetGames(),
  loadStyles(new URL("../../styles/room-panels.css", import.meta.url), "room"),
  loadStyles(new URL("../../styles/room.css", import.meta.url), "room"),
]);

export function leave() {
  view?.destroy();
  link?.close();
  link = view = undefined;
  closeDialogs();
  fill(main);
}

/**
 * Settles once it is in the room, and rejects with the refusal if it is turned away.
 * @param {import("../screens/room/link.js").Plan} plan
 * @param {(message: Message) => void} overhear
 * @returns {Promise<void>}
 */
export async function enter(plan, overhear) {
  await prepared;
  leave();
  const container = h("div", { class: "screen" }, placeholder("loading", t("loading")));
  fill(main, container);
  return new Promise((resolve, reject) => {
    const own = new RoomLink(plan, {
      message(message) {
        if (message.type === "room") view ??= new RoomView(container, own);
        view?.receive(message);
        overhear(message);
        if (view) resolve();
      },
      connection(online) {
        setNotice("offline", !online);
        view?.connection(online);
      },
      refused(refusal) {
        leave();
        fill(container, refusalScreen(refusal));
        reject(refusal);
      },
    });
    link = own;
  });
}

/** The replay, and the site's other pages, open in a tab of their own. @param {MouseEvent} event */
function leadOutside({ target }) {
  const anchor = target instanceof Element && target.closest("a");
  if (!anchor || anchor.hasAttribute("download")) return;
  if (anchor.pathname === location.pathname) anchor.pathname = "/";
  anchor.target = "_blank";
}

document.documentElement.lang = language();
document.getElementById("nav")?.remove();
watchClicks();
addEventListener("click", leadOutside, true);
Object.assign(window, { enter, leave });
