// The room screen: the stage, and all that stands around it.
import { gameName } from "../../games/registry.js";
import { iconButton } from "../../ui/controls.js";
import { closeDialogs } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { setTitle } from "../../ui/navigation.js";
import { toastError } from "../../ui/toast.js";
import { forgetRoom, rememberRoom } from "../last-room.js";
import { roomTitle } from "../room-title.js";
import { addressNamesRoom, showRoomInAddress } from "./address.js";
import { roomBar } from "./bar.js";
import { People } from "./people.js";
import { Stage } from "./stage.js";
import { WakeLock } from "./wake-lock.js";

/** @typedef {import("../../net/types.js").Message} Message */
/** @typedef {import("../../net/types.js").Room} Room */

addStrings({ "room.side": ["Players and chat", "플레이어와 채팅"] });

const MOST_BACKLOG = 200;

export class RoomView {
  #bar = h("div", { class: "room-bar panel" });
  #rules = h("section", { class: "room-rules panel", tabindex: 0 });
  #sitting = h("section", { class: "room-sitting panel", hidden: true });
  #drawerHead = h("div", { class: "drawer-head" });
  #side = h("div", { class: "room-side" });
  #root = h("div", { class: "room" });
  #rulesShown = "";
  #wakeLock = new WakeLock();
  #link;
  #people;
  #stage;
  /** @type {import("./panels.js").Panels | undefined} */
  #panels;
  /** What the chat must hear once it has loaded. @type {[Message, Room][]} */
  #backlog = [];
  /** What the game's sitting must hear once its code has loaded. @type {Message[]} */
  #uncounted = [];
  #loading = false;
  #destroyed = false;

  /**
   * @param {HTMLElement} container
   * @param {import("./link.js").RoomLink} link
   */
  constructor(container, link) {
    this.#link = link;
    this.#stage = new Stage(link, () => this.#draw());
    this.#people = new People(link);
    this.#side.append(this.#drawerHead, this.#sitting, this.#people.element, this.#rules);
    this.#side.addEventListener("keydown", ({ key }) => key === "Escape" && this.#openSide(false));
    this.#root.append(this.#bar, this.#stage.element, this.#side);
    fill(container, this.#root);
  }

  /** @param {Message} message */
  receive(message) {
    const { type } = message;
    const { room } = this.#link;
    this.#panels?.table?.receive(message);
    const ofChat = type === "chat" || type === "erased";
    if (!ofChat) this.#stage.receive(message);
    if (["room", "diff", "over"].includes(type)) {
      this.#count(message);
      this.#wakeLock.keep(room?.phase === "playing");
    }
    this.#loadPanels(message);
    if (!room || !(ofChat || ["room", "players", "over"].includes(type))) return;
    if (this.#panels) this.#panels.chat.receive(message, room);
    else if (this.#backlog.push([message, room]) > MOST_BACKLOG) this.#backlog.shift();
    if (!ofChat) this.#draw();
  }

  /** @param {boolean} online */
  connection(online) {
    this.#root.dataset.online = String(online);
    this.#stage.connection(online);
    if (online) this.#panels?.table?.follow();
  }

  translate() {
    this.#stage.destroy();
    this.#panels?.chat.translate();
    this.#draw();
    this.#link.post({ type: "sync" });
  }

  destroy() {
    this.#stage.destroy();
    this.#panels?.destroy();
    this.#wakeLock.destroy();
    this.#destroyed = true;
  }

  /** @param {Message} [message] */
  #count(message) {
    if (message?.type === "room") this.#uncounted = [];
    if (message && this.#uncounted.length < MOST_BACKLOG) this.#uncounted.push(message);
    const { client } = this.#stage;
    if (!client) return;
    const heard = this.#uncounted.splice(0);
    if (heard.filter((each) => client.sitting?.receive(each, this.#link.playerId)).length > 0)
      this.#drawSitting();
  }

  /** Not before they are needed, or a first move hints that they soon will be. @param {Message} message */
  async #loadPanels({ type, chat }) {
    const link = this.#link;
    const table = link.room?.table;
    const needed = table || !link.alone || link.room?.phase !== "playing" || chat?.length > 0;
    if (this.#loading || !(needed || type === "diff")) return;
    this.#loading = true;
    const [loaded, event] = await Promise.all([
      import("./panels.js").catch(toastError),
      table && import("../event/at-table.js").catch(toastError),
    ]);
    if (!loaded || this.#destroyed) return;
    const draw = () => this.#draw();
    const atTable = table && event ? new event.AtTable(link, table, draw) : undefined;
    const panels = new loaded.Panels(link, this.#stage, draw, atTable);
    this.#panels = panels;
    this.#side.before(...panels.middle);
    this.#side.append(panels.chat.element);
    panels.chat.ticker.addEventListener("click", () => this.#openSide(true));
    for (const [message, room] of this.#backlog.splice(0)) panels.chat.receive(message, room);
    this.#draw();
  }

  /** On a phone, the players and the chat are a drawer. @param {boolean} open */
  #openSide(open) {
    this.#side.classList.toggle("open", open);
    this.#panels?.chat.markRead();
    this.#draw();
    const target = (open ? this.#drawerHead : this.#bar).querySelector("[data-key=side]");
    if (target instanceof HTMLElement) target.focus();
  }

  #draw() {
    const link = this.#link;
    const { room } = link;
    if (!room || this.#destroyed) return;
    const { client } = this.#stage;
    const { code, phase, game, match } = room;
    Object.assign(this.#root.dataset, { code, phase, game, match: match ?? "" });
    if (room.table) this.#root.dataset.event = room.table.event;
    this.#root.dataset.online = String(link.online);
    setTitle([roomTitle(room, link.alone), gameName(game)].filter(Boolean).join(" · "));
    showRoomInAddress(
      room,
      !link.alone || room.keep || (!room.quick && (room.min_players ?? 1) > 1),
      link.watching,
    );
    if (phase === "playing" || (addressNamesRoom() && !room.quick && !room.table))
      rememberRoom(room, link);
    else forgetRoom(code);
    if (!link.isHost) closeDialogs("[data-hosts]");
    this.#root.classList.toggle("company", !link.alone);

    const open = this.#side.classList.contains("open");
    const side = {
      open,
      unread: this.#panels?.chat.unread ?? 0,
      toggle: () => this.#openSide(!open),
    };
    const close = { kind: "quiet", "data-key": "side", onclick: side.toggle };
    const panels = this.#panels;
    const bar = roomBar(link, room, client, side, panels?.table);
    fill(this.#bar, bar, panels?.chat.ticker, panels?.standInNote());
    fill(this.#drawerHead, t("room.side"), iconButton("close", t("dialog.close"), close));
    this.#people.draw(room);
    this.#stage.element.hidden = phase === "waiting" && !this.#stage.view;
    this.#count();
    panels?.draw();
    this.#drawSitting();
  }

  #drawSitting() {
    const figures = this.#stage.client?.sitting?.draw();
    this.#sitting.hidden = !figures;
    fill(this.#sitting, figures);
    if (this.#link.room) this.#drawRules(this.#link.room);
  }

  /** With nobody to talk to, the rules take the chat's place, until there is a sitting to show. @param {Room} room */
  #drawRules({ phase, game, options, table }) {
    const { client } = this.#stage;
    const { alone, invitable } = this.#link;
    const chat = this.#panels?.chat;
    const lonely = alone && (chat?.isEmpty ?? true) && !(phase === "waiting" && invitable);
    if (chat) chat.element.hidden = lonely;
    this.#rules.hidden = !(lonely && phase === "playing" && client?.rules && this.#sitting.hidden);
    const wanted = JSON.stringify([t("room.help"), game, options]);
    if (this.#rules.hidden || wanted === this.#rulesShown) return;
    this.#rulesShown = wanted;
    this.#rules.setAttribute("aria-label", t("room.help"));
    fill(this.#rules, h("h2", null, t("room.help")), client?.rules?.(options, Boolean(table)));
  }
}
