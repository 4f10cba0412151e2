// The rooms that an account keeps or has been in, in a strip like that of who is playing now.
import { gameColor, gameName, meetGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { button, iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, language, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { toastError } from "../../ui/toast.js";
import { emblem } from "../emblem.js";
import { confirmClosing } from "../keeping.js";
import { recheckReturnLinks } from "../last-room.js";
import { listedTitle } from "../room-title.js";

/**
 * `owner` is there if it is someone else.
 * @typedef {{code: string, title: string, game: string, visited_at: number, owner?: {name: string}}} KeptRoom
 */

addStrings({
  "yours.title": ["Your rooms", "내 방"],
  "yours.count": ["{n} of {limit} kept", "{limit}개 중 {n}개 유지"],
  "yours.new": ["Keep a new room", "새 방 만들기"],
  "yours.none": [
    "A room that you keep is still there next week.",
    "방을 유지하면 다음 주에도 같은 링크로 모여요.",
  ],
  "yours.unknown": ["Your rooms could not be loaded.", "내 방 목록을 불러오지 못했어요."],
  "yours.enter": ["Enter", "입장"],
});

const DAY_MS = 86_400_000;

/** By this device's calendar. @param {number} at */
function daysAgo(at) {
  /** @param {number} time */
  const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.max(0, Math.round((midnight(Date.now()) - midnight(at)) / DAY_MS));
  return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(-days, "day");
}

/** @param {string} text */
const face = (text) => h("li", { class: "now-face dim" }, icon("link"), text);

export class YourRooms {
  element = h("section", { class: "now yours", "aria-labelledby": "yours-title", hidden: true });
  #count = h("small");
  #new = h("a", { href: "?page=lobby&new=kept" }, t("yours.new"));
  #list = h("ul");
  #owner = "";

  /** @param {import("../../net/types.js").Player | null} player */
  async show(player) {
    if (!player || player.guest) return;
    this.#owner = player.name;
    const title = h("h2", { id: "yours-title" }, t("yours.title"));
    fill(this.element, h("div", { class: "now-head" }, title, this.#count, this.#new), this.#list);
    await this.#refresh();
    this.element.hidden = false;
  }

  async #refresh() {
    /** @type {{rooms: KeptRoom[], limit: number, visited: KeptRoom[]} | null} */
    const kept = await api("GET", "me/rooms").catch(() => null);
    const rooms = kept ? [...kept.rooms, ...kept.visited] : [];
    await meetGames(rooms.map(({ game }) => game));
    const tiles = rooms.map((room) => this.#tile(room));
    const n = kept?.rooms.length ?? 0;
    fill(this.#count, kept && n > 0 && t("yours.count", { n, limit: kept.limit }));
    this.#new.hidden = n === kept?.limit;
    fill(this.#list, tiles.length > 0 ? tiles : face(t(kept ? "yours.none" : "yours.unknown")));
  }

  /** @param {KeptRoom} room */
  #tile({ code, title, game, visited_at: visitedAt, owner }) {
    const name = listedTitle({ title, host: owner?.name ?? this.#owner });
    const id = `yours-${code}`;
    const shared = { kind: "small", "aria-describedby": id };
    const onclick = () => this.#close(code, name);
    return h(
      "li",
      { class: "now-room", "data-code": code, style: { "--game": gameColor(game) } },
      emblem(game),
      h("b", { id, title: name }, h("bdi", null, name)),
      h("small", null, h("span", null, `${gameName(game)} · ${daysAgo(visitedAt)}`)),
      h(
        "div",
        { class: "row" },
        button(t("yours.enter"), { href: `?room=${code}`, ...shared }),
        !owner && iconButton("close", t("keep.close"), { onclick, ...shared, kind: "small quiet" }),
      ),
    );
  }

  /** @param {string} code @param {string} name */
  async #close(code, name) {
    if (!(await confirmClosing(name))) return;
    try {
      await api("POST", `me/rooms/${code}/close`, {});
      recheckReturnLinks();
    } catch (error) {
      toastError(error);
    }
    await this.#refresh();
    if (!this.element.contains(document.activeElement)) this.#new.focus();
  }
}
