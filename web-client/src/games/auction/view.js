// The table: it keeps the model and tells each part what to show.

import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { sentence } from "../../ui/names.js";
import { playSound } from "../../ui/sound.js";
import { announce } from "../../ui/toast.js";
import { TurnClock } from "./clock.js";
import { Controls } from "./controls.js";
import { animateMove, soundMove } from "./effects.js";
import { unsold, workedSum } from "./explain.js";
import { AuctionModel, adjoins, number } from "./model.js";
import { Scene } from "./scene.js";
import { Seat } from "./seat.js";

/** @typedef {import("../types.js").Over} Over */
/** @typedef {import("../types.js").RoomPlayer} RoomPlayer */

const NO_MATCH = { turn: 0, to_move: null, item: null, pot: 0, left: 0, chips: null, items: [] };

export class AuctionView {
  #host;
  #model = new AuctionModel(NO_MATCH);
  /** @type {number | null} */
  #seat = null;
  /** @type {RoomPlayer[]} */
  #players = [];
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Over | undefined} */
  #over;
  #online = true;
  #turnMs = 0;

  #controls;
  #clock;
  #scene = new Scene((move, event) => this.#controls.click(move, event));
  #rivals = h("div", { class: "auction-rivals" });
  #console = h("div", { class: "auction-console" });
  #own = h("div", { class: "auction-own" });
  #headline = h("b");
  #news = h("span", { class: "auction-news" });
  #tip = h("p", { class: "auction-tip" });
  #flights = h("div", { class: "auction-flights", "aria-hidden": true });
  #root = h("section", { class: "auction", tabindex: 0, "data-autofocus": true });
  #resizes = new ResizeObserver(() => this.#followTurn(false));

  /** @param {HTMLElement} container @param {import("../types.js").ViewHost} host */
  constructor(container, host) {
    this.#host = host;
    this.#controls = new Controls(host, () => this.#showAllowed());
    this.#clock = new TurnClock(() => host.now());
    const turn = h("p", { class: "auction-turn" }, this.#headline, this.#clock.element);
    const status = h("div", { class: "auction-status" }, this.#news, turn, this.#tip);
    const { element: scene, rocket } = this.#scene;
    this.#console.append(this.#own, this.#controls.element);
    const parts = [this.#rivals, scene, status, this.#console, rocket, this.#flights];
    const table = h("div", { class: "auction-table" }, parts);
    this.#root.setAttribute("aria-label", t("auction.table"));
    this.#root.append(table);
    container.append(this.#root);
    this.#resizes.observe(table);
    this.#rivals.addEventListener("scroll", () => this.#placeRocket(false));
  }

  /** @param {import("../types.js").Snapshot} snapshot */
  snapshot({ room, seat, state, over }) {
    this.#model = new AuctionModel(state);
    const count = state.items.length;
    this.#over = over;
    this.#players = room.players;
    this.#seat = seat !== null && seat < count && this.#playerAt(seat) ? seat : null;
    this.#turnMs = (room.options.turn_seconds ?? 0) * 1000;
    this.#seats = Array.from({ length: count }, (_, i) => new Seat(i, i === this.#seat));
    // Rivals sit in the order in which a pass reaches them.
    const elements = this.#seats.map(({ element }) => element);
    const own = this.#seat ?? count;
    fill(this.#rivals, elements.slice(own + 1), elements.slice(0, own));
    fill(this.#own, elements[own]);
    fill(this.#flights);
    fill(this.#news);
    this.#console.hidden = this.#seat === null;
    this.#showPlayers();
    this.#show(false);
    this.#restartClock();
  }

  /** @param {any} diff */
  diff(diff) {
    const move = this.#model.apply(diff);
    this.#restartClock();
    if (!move) return;
    fill(this.#news, this.#tell(move));
    this.#show(true);
    animateMove(this.#flights, this.#scene, this.#seats[move.seat], move);
    if (this.#host.replay) return;
    soundMove(move);
    if (this.#hasTurn() && !move.took) playSound("turn");
    const { item, pot } = this.#model.state;
    if (item === null) return;
    const offer = `${t("auction.onSale", { item: number(item) })}, ${t("auction.chips", { n: pot })}`;
    announce(this.#tell(move), this.#hasTurn() && ` ${t("auction.yourTurn")}. ${offer}.`);
  }

  /** @param {import("../types.js").Room} room */
  players({ players }) {
    this.#players = players;
    this.#showPlayers();
    this.#showStatus();
  }

  /** @param {Over} over */
  over(over) {
    this.#over = over;
    this.#show(false);
    const own = over.results.find(({ seat }) => seat === this.#seat);
    if (own && !this.#host.replay) playSound(own.rank === 1 ? "win" : "lose");
  }

  /** @param {boolean} online */
  connection(online) {
    this.#online = online;
    this.#show(false);
  }

  /** @param {Over} over */
  endScreen({ summary }) {
    return { explain: workedSum, details: unsold(summary?.hidden ?? []) };
  }

  destroy() {
    this.#controls.destroy();
    this.#clock.stop();
    this.#resizes.disconnect();
    this.#root.remove();
  }

  #hasTurn() {
    return this.#seat !== null && this.#model.state.to_move === this.#seat && !this.#host.replay;
  }

  /** @param {number} index */
  #resultOf(index) {
    return this.#over?.results.find(({ seat }) => seat === index);
  }

  /**
   * Nobody, if the seat has gone to someone else since the end.
   * @param {number} index
   */
  #playerAt(index) {
    const played = this.#resultOf(index)?.player.id;
    return this.#players.find(({ seat, id }) => seat === index && id === (played ?? id));
  }

  /** @param {number} index */
  #personAt(index) {
    const player = this.#resultOf(index)?.player ?? this.#playerAt(index);
    return player ?? { name: t("auction.seat", { n: index + 1 }) };
  }

  /** @param {number} index @returns {number | null} */
  #chipsOf(index) {
    const { chips, all_chips: all } = this.#model.state;
    return all?.[index] ?? this.#resultOf(index)?.chips ?? (index === this.#seat ? chips : null);
  }

  /** @param {import("./model.js").Move} move */
  #tell({ seat, took, item, pot, timedOut }) {
    const own = seat === this.#seat && !this.#host.replay;
    const [take, pass] = own ? ["youTook", "youPassed"] : ["took", "passed"];
    const text = sentence(`auction.${took ? take : pass}`, this.#personAt(seat), {
      item: number(item),
      pot,
    });
    return [timedOut && `${t("auction.timedOut")} `, text];
  }

  #showPlayers() {
    for (const seat of this.#seats) {
      seat.showPlayer(this.#personAt(seat.index), this.#playerAt(seat.index));
    }
  }

  /** @param {boolean} glide */
  #show(glide) {
    const { state } = this.#model;
    this.#root.dataset.turn = String(state.turn);
    this.#root.classList.toggle("own-turn", this.#hasTurn());
    this.#root.classList.toggle("ended", state.item === null);
    for (const seat of this.#seats) seat.show(state, this.#chipsOf(seat.index));
    this.#scene.show(state, this.#over?.summary?.hidden ?? state.hidden ?? []);
    this.#controls.show(state, this.#seat, this.#online);
    this.#showAllowed();
    this.#showStatus();
    this.#followTurn(glide);
  }

  /** Not `disabled`, which would take the focus away between turns. */
  #showAllowed() {
    const { take, pass } = this.#controls.buttons;
    for (const button of [take, this.#scene.item]) {
      button.setAttribute("aria-disabled", String(!this.#controls.allows("take")));
    }
    for (const button of [pass, this.#scene.window]) {
      button.setAttribute("aria-disabled", String(!this.#controls.allows("pass")));
    }
  }

  #showStatus() {
    const { to_move: toMove } = this.#model.state;
    const theirs = toMove === null ? "auction.sold" : "auction.theirTurn";
    const mover = toMove === null ? [] : this.#personAt(toMove);
    fill(this.#headline, sentence(this.#hasTurn() ? "auction.yourTurn" : theirs, mover));
    this.#tip.hidden = toMove === null || this.#host.replay;
    fill(this.#tip, t(`auction.tip.${this.#tipName()}`));
  }

  #tipName() {
    const { chips, item, items } = this.#model.state;
    if (this.#seat === null || !this.#hasTurn()) return "goal";
    if (chips === 0) return "broke";
    return adjoins(items[this.#seat], item) ? "run" : "choose";
  }

  /** @param {boolean} glide */
  #followTurn(glide) {
    const rivals = this.#rivals;
    const overflows = rivals.scrollHeight > rivals.clientHeight;
    rivals.tabIndex = overflows && getComputedStyle(rivals).overflowY === "auto" ? 0 : -1;
    rivals.scrollTop += this.#moverBeyondList();
    this.#placeRocket(glide);
  }

  /** How far the rivals' list must scroll to show the middle of whoever is deciding, or 0. */
  #moverBeyondList() {
    const seat = this.#rivals.querySelector(".to-move")?.getBoundingClientRect();
    const list = this.#rivals.getBoundingClientRect();
    if (!seat) return 0;
    const middle = seat.y + seat.height / 2;
    if (middle < list.top) return seat.top - list.top;
    return middle > list.bottom ? seat.bottom - list.bottom : 0;
  }

  /** @param {boolean} glide */
  #placeRocket(glide) {
    const dock = this.#seats[this.#model.state.to_move ?? -1]?.dock;
    this.#scene.moveRocket(this.#moverBeyondList() ? undefined : dock, glide);
  }

  #restartClock() {
    const { item, turn_left_ms: leftMs } = this.#model.state;
    if (item === null || leftMs === undefined) this.#clock.stop();
    else this.#clock.start(leftMs, this.#turnMs, this.#hasTurn());
  }
}
