// The events that a player organises or has joined, in a strip like that of their rooms.
import { api } from "../../net/api.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, language, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";

addStrings({
  "mine.title": ["Your events", "내 이벤트"],
  "mine.open": ["Open", "열기"],
  "mine.waiting": ["Not started", "시작 전"],
  "mine.begun": ["Under way", "진행 중"],
  "mine.over": ["Finished", "종료"],
  "mine.players": ["{n} {n|player|players}", "{n}명"],
});

/** @param {import("../event/types.js").ListedEvent} event */
function tile({ code, title, phase, starts_at: at, organises, players }) {
  const id = `mine-${code}`;
  const begun = phase === "playing" || phase === "between";
  const state =
    phase === "waiting" && at
      ? new Date(at).toLocaleString(language(), { dateStyle: "short", timeStyle: "short" })
      : t(`mine.${begun ? "begun" : phase}`);
  const open = { kind: begun ? "small primary" : "small", "aria-describedby": id };
  return h(
    "li",
    { class: "now-room", "data-code": code },
    h("span", { class: "emblem" }, icon(organises ? "crown" : "trophy")),
    h("b", { id, title }, h("bdi", null, title)),
    h("small", null, h("span", null, `${state} · ${t("mine.players", { n: players })}`)),
    h("div", { class: "row" }, button(t("mine.open"), { href: `?event=${code}`, ...open })),
  );
}

/** It stays hidden for someone who has none. @param {HTMLElement} section */
export async function showYourEvents(section) {
  const { events } = await api("GET", "me/events");
  const head = h("div", { class: "now-head" }, h("h2", { id: "mine-title" }, t("mine.title")));
  fill(section, head, h("ul", null, events.map(tile)));
  section.hidden = events.length === 0;
}
