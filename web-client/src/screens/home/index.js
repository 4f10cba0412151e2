// The home screen: plain links at once, and the 3D picker over them when it has loaded.
import { loadGame, loadGames } from "../../games/registry.js";
import { loadPlayer } from "../../net/session.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { loadStyles } from "../../ui/styles.js";
import { gameIcon } from "../emblem.js";
import { returnLink } from "../last-room.js";
import { gameCards } from "./game-cards.js";
import { heading } from "./heading.js";
import { gamePicker } from "./picker.js";
import { PlayingNow } from "./playing-now.js";
import { showYourEvents } from "./your-events.js";
import { YourRooms } from "./your-rooms.js";

addStrings({
  "home.play": ["Play now", "바로 시작"],
  "home.rooms": ["Find a room", "방 찾기"],
  "home.event": ["Host a game night or a tournament", "게임의 밤이나 대회 열기"],
});

function hasWebGl() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * The first game's code goes before the decoration, so that the first click finds it ready.
 * @param {string} featured
 * @param {HTMLElement} picker
 * @param {AbortSignal} signal
 */
async function loadTheRest(featured, picker, signal) {
  await Promise.allSettled([import("../room/index.js"), loadGame(featured)]);
  if (signal.aborted || !hasWebGl()) return;
  const { openPortal } = await import("./portal.js");
  await openPortal(picker, signal);
}

/** @type {import("../types.js").Mount} */
export async function mount(container) {
  const [games] = await Promise.all([
    loadGames(),
    loadStyles(new URL("../../../styles/home.css", import.meta.url), "home"),
  ]);
  const ids = games.map(({ id }) => id);
  const [featured] = ids;
  const cards = gameCards(games);
  const picker = gamePicker(ids, [...cards.querySelectorAll("li")]);
  const play = button(t("home.play"), { kind: "primary large", href: `?play=${featured}` });
  play.prepend(gameIcon(featured));
  const comeback = h("p", { class: "home-return" });
  const words = h(
    "div",
    { class: "home-words" },
    heading(),
    h(
      "div",
      { class: "row" },
      play,
      button(t("home.rooms"), { kind: "large", href: "?page=lobby" }),
    ),
    h("p", null, h("a", { href: "?page=events", "data-key": "host-event" }, t("home.event"))),
    comeback,
  );
  const lifetime = new AbortController();
  const hero = h("div", { class: "hero" }, words, picker);
  const now = new PlayingNow(lifetime.signal);
  const yours = new YourRooms();
  const events = h("section", {
    class: "now yours-events",
    "aria-labelledby": "mine-title",
    hidden: true,
  });
  fill(container, h("div", { class: "home" }, hero, events, yours.element, now.element, cards));

  // Both are extras: the links work without them.
  loadPlayer().then((player) => {
    fill(comeback, returnLink(player?.id));
    yours.show(player);
    if (player) showYourEvents(events).catch(console.warn);
  }, console.warn);
  loadTheRest(featured, picker, lifetime.signal)
    .catch(console.warn)
    .finally(() => {
      picker.dataset.portal ??= "off";
    });
  return { destroy: () => lifetime.abort() };
}
