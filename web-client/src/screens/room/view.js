// The room screen: the stage, and all that stands around it.
import { gameName } from "../../games/registry.js";
import { iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { setTitle } from "../../ui/navigation.js";
import { forgetRoom, noteDailyRoom, rememberRoom } from "../last-room.js";
import { showRoomInAddress } from "./address.js";
import { roomBar } from "./bar.js";
import { Chat } from "./chat.js";
import { EndCard } from "./end-card.js";
import { peopleList } from "./people.js";
import { Stage } from "./stage.js";
import { WaitingRoom } from "./waiting.js";

/** @typedef {import("../../net/types.js").Message} Message */

addStrings({ "room.side": ["Players and chat", "플레이어와 채팅"] });

export class RoomView {
  #bar = h("div", { class: "room-bar panel" });
  #people = h("section", { class: "people panel" });
  #rules = h("section", { class: "room-rules panel", tabindex: 0 });
  #drawerHead = h("div", { class: "drawer-head" });
  #side = h("div", { class: "room-side" });
  #root = h("div", { class: "room" });
  #rulesShown = "";
  #link;
  #stage;
  #waiting;
  #chat;
  #end;

  /**
   * @param {HTMLElement} container
   * @param {import("./link.js").RoomLink} link
   */
  constructor(container, link) {
    this.#link = link;
    this.#stage = new Stage(link, () => this.#draw());
    this.#waiting = new WaitingRoom(link);
    this.#chat = new Chat(link, () => this.#draw());
    this.#end = new EndCard(link, this.#stage);
    this.#side.append(this.#drawerHead, this.#people, this.#rules, this.#chat.element);
    this.#side.addEventListener("keydown", ({ key }) => key === "Escape" && this.#openSide(false));
    const middle = [this.#stage.element, this.#waiting.element, this.#end.element];
    this.#root.append(this.#bar, ...middle, this.#side);
    fill(container, this.#root);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "chat") return this.#chat.hear(message.player, message.text);
    this.#stage.receive(message);
    if (["room", "players", "over"].includes(message.type)) {
      this.#chat.notePeople();
      this.#draw();
    }
  }

  /** @param {boolean} online */
  connection(online) {
    this.#root.dataset.online = String(online);
    this.#stage.view?.connection?.(online);
  }

  translate() {
    this.#stage.destroy();
    this.#chat.translate();
    this.#draw();
    this.#link.post({ type: "sync" });
  }

  destroy() {
    this.#stage.destroy();
    this.#waiting.destroy();
  }

  /** On a phone, the players and the chat are a drawer. @param {boolean} open */
  #openSide(open) {
    this.#side.classList.toggle("open", open);
    this.#chat.markRead();
    this.#draw();
    const target = (open ? this.#drawerHead : this.#bar).querySelector("[data-key=side]");
    if (target instanceof HTMLElement) target.focus();
  }

  #draw() {
    const link = this.#link;
    const { room } = link;
    if (!room) return;
    const { client } = this.#stage;
    const { code, phase, game, match } = room;
    Object.assign(this.#root.dataset, { code, phase, game, match: match ?? "" });
    this.#root.dataset.online = String(link.online);
    setTitle(gameName(game));
    showRoomInAddress(room, !link.alone || (!room.quick && (room.min_players ?? 1) > 1));
    if (phase === "playing" || !(link.alone || room.quick)) rememberRoom(room, link.playerId);
    else forgetRoom(code);
    noteDailyRoom(room);
    this.#root.classList.toggle("company", !link.alone);

    const open = this.#side.classList.contains("open");
    const side = { open, unread: this.#chat.unread, toggle: () => this.#openSide(!open) };
    const close = { kind: "quiet", "data-key": "side", onclick: side.toggle };
    fill(this.#bar, roomBar(link, room, client, side));
    fill(this.#drawerHead, t("room.side"), iconButton("close", t("dialog.close"), close));
    fill(this.#people, peopleList(link, room));
    this.#stage.element.hidden = phase === "waiting" && !this.#stage.view;
    this.#waiting.draw(this.#stage.element.hidden ? room : null, client);
    this.#end.draw();
    this.#drawRules(room);
  }

  /** With nobody to talk to, the rules take the chat's place. @param {import("../../net/types.js").Room} room */
  #drawRules({ phase, game, options }) {
    const { client } = this.#stage;
    const { alone, invitable } = this.#link;
    const lonely = alone && this.#chat.isEmpty && !(phase === "waiting" && invitable);
    this.#chat.element.hidden = lonely;
    this.#rules.hidden = !(lonely && phase === "playing" && client?.rules);
    const wanted = JSON.stringify([t("room.help"), game, options]);
    if (this.#rules.hidden || wanted === this.#rulesShown) return;
    this.#rulesShown = wanted;
    this.#rules.setAttribute("aria-label", t("room.help"));
    fill(this.#rules, h("h2", null, t("room.help")), client?.rules?.(options));
  }
}
