// A room in the lobby: a card that flips over to show the ways in.
import { findGame, gameColor, gameName, loadGame, meetGames } from "../../games/registry.js";
import { button, iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { emblem } from "../emblem.js";
import { roomPrograms } from "../room-programs.js";
import { listedTitle } from "../room-title.js";

/** @typedef {import("../../net/types.js").LobbyRoom} LobbyRoom */

addStrings({
  "card.waiting": ["Waiting", "대기 중"],
  "card.playing": ["Playing", "게임 중"],
  "card.over": ["Between matches", "다음 판 준비"],
  "card.host": ["Host: {host}", "방장: {host}"],
  "card.locked": ["Locked", "잠김"],
  "card.watch": ["Watch", "관전"],
  "card.back": ["Turn the card back", "카드 뒤집기"],
  "card.count": ["{players} of {capacity} seats taken", "{capacity}자리 중 {players}명"],
});

export class RoomCard {
  element = h("li", { class: "room-card" });
  #front = h("button", { type: "button", class: "card room-front", "aria-expanded": false });
  #back = h("div", { class: "card room-back", inert: true });
  #shown = "";

  /** @param {() => void} onChosen Called just before it flips. */
  constructor(onChosen) {
    this.element.append(this.#front, this.#back);
    this.#front.addEventListener("click", () => {
      onChosen();
      this.turn(true);
      /** @type {HTMLElement | null} */ (this.#back.querySelector(".button"))?.focus();
    });
    this.#back.addEventListener("keydown", ({ key }) => key === "Escape" && this.#turnBack());
  }

  /** @param {boolean} over */
  turn(over) {
    this.element.classList.toggle("flipped", over);
    this.#front.setAttribute("aria-expanded", String(over));
    this.#front.inert = over;
    this.#back.inert = !over;
  }

  /** @param {LobbyRoom} room */
  update(room) {
    if (JSON.stringify(room) === this.#shown) return;
    this.#shown = JSON.stringify(room);
    this.element.dataset.code = room.code;
    this.#drawFront(room);
    this.#drawBack(room);
    const shown = this.#shown;
    if (!findGame(room.game))
      meetGames([room.game]).then(() => shown === this.#shown && this.#drawFront(room));
  }

  #turnBack() {
    this.turn(false);
    this.#front.focus();
  }

  /** @param {LobbyRoom} room */
  #drawFront(room) {
    this.element.style.setProperty("--game", gameColor(room.game));
    const options = h("small");
    // The card says enough without the options, should the game's code not load.
    loadGame(room.game)
      .then((client) => fill(options, client.describe(room.options)))
      .catch(console.warn);
    const count = { class: "room-count", role: "img", "aria-label": t("card.count", room) };
    const phase = { class: room.phase === "playing" ? "badge" : "badge good" };
    fill(
      this.#front,
      emblem(room.game),
      h("span", { class: "room-game" }, h("b", null, gameName(room.game)), options),
      h("span", count, icon("users"), ` ${room.players}/${room.capacity}`),
      h("bdi", { class: "room-title" }, listedTitle(room)),
      h(
        "span",
        { class: "room-foot" },
        h("small", null, room.host && t("card.host", room)),
        roomPrograms(room, { spelled: true }),
        room.password && h("span", { class: "badge" }, icon("key"), t("field.password")),
        room.locked && h("span", { class: "badge" }, icon("lock"), t("card.locked")),
        h("span", phase, t(`card.${room.phase}`)),
      ),
    );
  }

  /** @param {LobbyRoom} room */
  #drawBack(room) {
    const href = `?room=${room.code}`;
    const hasSeat = room.players < room.capacity;
    fill(
      this.#back,
      h("bdi", { class: "room-title" }, listedTitle(room)),
      room.locked && h("p", { class: "dim" }, t("error.room_locked")),
      h(
        "div",
        { class: "row" },
        hasSeat &&
          button(t("lobby.join"), { icon: "play", kind: "primary", href, "data-key": "join" }),
        button(t("card.watch"), { icon: "eye", href: `${href}&watch=1`, "data-key": "watch" }),
        iconButton("close", t("card.back"), {
          kind: "quiet",
          "data-key": "back",
          onclick: () => this.#turnBack(),
        }),
      ),
    );
  }
}
