// The home screen: plain links at once, and the 3D picker over them when it has loaded.
import { GAMES, gameName, loadGame } from "../../games/registry.js";
import { loadPlayer } from "../../net/session.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { loadStyles } from "../../ui/styles.js";
import { emblem } from "../emblem.js";
import { returnLink } from "../last-room.js";
import { heading } from "./heading.js";
import { PlayingNow } from "./playing-now.js";
import { showYourEvents } from "./your-events.js";
import { YourRooms } from "./your-rooms.js";

/** @typedef {import("../../games/registry.js").GameEntry} GameEntry */

addStrings({
  "home.play": ["Play now", "바로 시작"],
  "home.rooms": ["Find a room", "방 찾기"],
  "home.event": ["Host a game night or a tournament", "게임의 밤이나 대회 열기"],
  "home.games": ["Games", "게임"],
  "home.card": ["Play", "시작"],
});

const FEATURED = GAMES[0].id;

/** @param {GameEntry} game */
function gameCard({ id, color, shortcuts }) {
  const links = shortcuts.map(({ label, query }) =>
    button(t(label), { kind: "small", href: `?${query}`, "aria-describedby": `card-${id}` }),
  );
  const play = { class: "game-play", href: `?play=${id}`, "aria-describedby": `card-${id}` };
  return h(
    "li",
    { class: "card game-card", style: { "--game": color } },
    emblem(id),
    h(
      "div",
      null,
      h("h2", { id: `card-${id}` }, gameName(id)),
      h("p", { class: "dim" }, t(`games.${id}.pitch`)),
    ),
    h("a", { ...play, "aria-label": t("home.card") }),
    h("div", { class: "row" }, links),
  );
}

function hasWebGl() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * The first game's code goes before the decoration, so that the first click finds it ready.
 * @param {HTMLElement} picker
 * @param {AbortSignal} signal
 */
async function loadTheRest(picker, signal) {
  await Promise.allSettled([import("../room/index.js"), loadGame(FEATURED)]);
  if (signal.aborted || !hasWebGl()) return;
  const { openPortal } = await import("./portal.js");
  await openPortal(picker, signal);
}

/** @type {import("../types.js").Mount} */
export async function mount(container) {
  await loadStyles(new URL("../../../styles/home.css", import.meta.url), "home");
  const links = GAMES.map(({ id, color }) =>
    h("a", { href: `?play=${id}`, "data-game": id, style: { "--game": color } }, gameName(id)),
  );
  const picker = h("nav", { class: "picker", "aria-label": t("home.games") }, links);
  const comeback = h("p", { class: "home-return" });
  const words = h(
    "div",
    { class: "home-words" },
    heading(),
    h(
      "div",
      { class: "row" },
      button(t("home.play"), { icon: FEATURED, kind: "primary large", href: `?play=${FEATURED}` }),
      button(t("home.rooms"), { kind: "large", href: "?page=lobby" }),
    ),
    h("p", null, h("a", { href: "?page=events", "data-key": "host-event" }, t("home.event"))),
    comeback,
  );
  const cards = h("ul", { class: "game-cards" }, GAMES.map(gameCard));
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
  loadTheRest(picker, lifetime.signal)
    .catch(console.warn)
    .finally(() => {
      picker.dataset.portal ??= "off";
    });
  return { destroy: () => lifetime.abort() };
}
