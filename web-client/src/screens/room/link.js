// A place in a room, kept through dropped connections. No DOM.
import { Socket } from "../../net/socket.js";

/** @typedef {import("../../net/types.js").Message} Message */
/** @typedef {import("../../net/types.js").Reply} Reply */
/** @typedef {import("../../net/types.js").Refusal} Refusal */
/** @typedef {import("../../net/types.js").Room} Room */

/**
 * @typedef {object} Plan
 * @property {string} [code] A room to join.
 * @property {string} [password]
 * @property {boolean} [spectate]
 * @property {() => Message | null} [open] A `create` or `quick_play`, for want of that room.
 */

/**
 * @typedef {object} LinkListener
 * @property {(message: Message) => void} message Called once the link's fields reflect it.
 * @property {(online: boolean) => void} connection
 * @property {(refusal: Refusal) => void} refused Turned away, or put out. The link is closed.
 */

const PASSING = ["offline", "busy", "rate_limited", "storage_failing", "room_moved"];

export class RoomLink {
  /** @type {Room | null} */
  room = null;
  /** @type {number | null} */
  seat = null;
  /** @type {import("../../net/types.js").Over | null} */
  over = null;
  /** Why the last start failed. @type {Refusal | null} */
  startRefusal = null;
  /** The answer to the last `list_removed`. @type {import("../../net/types.js").Player[]} */
  removed = [];
  playerId = "";
  online = false;
  #plan;
  #listener;
  #socket;
  #starting = false;
  /** @type {Message | null} */
  #heldBack = null;

  /**
   * @param {Plan} plan
   * @param {LinkListener} listener
   */
  constructor(plan, listener) {
    this.#plan = { ...plan };
    this.#listener = listener;
    this.#socket = new Socket({
      open: () => this.#enter(),
      message: (message) => this.#receive(message),
      down: () => this.#setOnline(false),
      ended: (code) => this.#end({ code }),
    });
  }

  get latency() {
    return this.#socket.latency;
  }

  get isHost() {
    return this.room?.host === this.playerId;
  }

  get isOwner() {
    return this.room?.owner === this.playerId;
  }

  /** Whether this player has asked not to be seated. Each `join` must say so again. */
  get watching() {
    return Boolean(this.#plan.spectate);
  }

  /** Whether the next match takes a vote: no host forces one on strangers, or after a rated one. */
  get needsVote() {
    return !this.isHost || Boolean(this.room?.strangers || (this.room?.rated && !this.alone));
  }

  /** Whether this player may end the match in play. */
  get mayInterrupt() {
    return this.isHost && !this.room?.rated && !this.room?.strangers && !this.ownerPlaysAlone;
  }

  /** Whether the one seat is the owner's, and this player is someone else. */
  get ownerPlaysAlone() {
    const owner = this.room?.players.find(({ id }) => id === this.room?.owner);
    return !this.isOwner && this.room?.capacity === 1 && owner?.seat === 0;
  }

  get me() {
    return this.room?.players.find(({ id }) => id === this.playerId);
  }

  /** Whether no other person is here. A bot that covers for someone has no `level`. */
  get alone() {
    return (this.room?.players ?? []).every(({ id, level }) => id === this.playerId || level);
  }

  /** The daily board is played alone. */
  get invitable() {
    const { room } = this;
    return !(room?.phase === "playing" ? room : (room?.next ?? room))?.options.daily;
  }

  /**
   * @param {Message} message
   * @returns {Promise<Reply>}
   */
  async request(message) {
    return this.online ? this.#socket.request(message) : { type: "error", code: "offline" };
  }

  /** @param {Message} message */
  post(message) {
    if (this.online) this.#socket.post(message);
  }

  /**
   * Sends a `create` or `configure` and starts the match, with no flash of the waiting room
   * between. With too few players, that is where it ends up.
   * @param {Message} setup
   */
  async startWith(setup) {
    this.#starting = true;
    let reply = await this.#socket.request(setup);
    if (reply.type === "ok") {
      const started = await this.#socket.request({ type: "start" });
      if (started.type === "error" && started.code === "too_few_players") {
        if (this.room?.next) reply = await this.#socket.request({ ...setup, now: true });
      } else if (started.type === "error") {
        if (setup.type === "create") this.startRefusal = started;
        else reply = started;
      }
    }
    this.#starting = false;
    if (this.#heldBack) this.#listener.message(this.#heldBack);
    this.#heldBack = null;
    return reply;
  }

  /** Stands up, or waits for a seat again. @param {boolean} watching */
  async watch(watching) {
    const reply = await this.request({ type: watching ? "stand" : "sit" });
    // In a crowd, this player may not be in the list that would have told.
    if (reply.type === "ok" && this.room) {
      this.#plan.spectate = watching;
      this.#listener.message({ type: "players" });
    }
    return reply;
  }

  close() {
    this.online = false;
    this.#heldBack = null;
    this.#socket.close();
  }

  async #enter() {
    let reply = await this.#socket.request({ type: "hello" });
    if (reply.type === "ok") reply = await this.#joinOrOpen();
    if (reply.type === "ok" || reply.code === "offline") return;
    if (this.room && PASSING.includes(reply.code)) this.#socket.retry();
    else this.#end(reply);
  }

  /** @returns {Promise<Reply>} */
  async #joinOrOpen() {
    const { code, password, spectate, open } = this.#plan;
    /** @type {Reply} */
    let reply = { type: "error", code: "no_such_room" };
    if (code) reply = await this.#socket.request({ type: "join", room: code, password, spectate });
    const opening = reply.type === "error" && !PASSING.includes(reply.code) && open?.();
    if (!opening) return reply;
    return opening.type === "create" ? this.startWith(opening) : this.#socket.request(opening);
  }

  /** @param {Refusal} refusal */
  #end(refusal) {
    this.close();
    this.#listener.refused(refusal);
  }

  /** @param {boolean} online */
  #setOnline(online) {
    this.online = online;
    this.#listener.connection(online);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "left") return this.#end({ code: message.reason });
    if (message.type === "room") return this.#receiveRoom(message);
    if (message.type === "welcome") this.playerId = message.player.id;
    if (message.type === "removed") this.removed = message.players;
    if (message.type === "players" && this.room) {
      const { host, owner, strangers, awaited, players, spectators } = message;
      this.room = { ...this.room, host, owner, strangers, awaited, players, spectators };
      this.seat = this.me?.seat ?? null;
      this.#noteWatching();
    } else if (message.type === "over" && this.room) {
      this.over = /** @type {any} */ (message);
      this.room = { ...this.room, phase: "over" };
    }
    this.#listener.message(message);
  }

  #noteWatching() {
    if (this.me) this.#plan.spectate = this.me.watching;
  }

  /** @param {Message} message */
  #receiveRoom(message) {
    const returning = !this.online;
    this.online = true;
    this.room = message.room;
    this.seat = message.seat;
    this.over = message.over ?? null;
    this.#noteWatching();
    this.startRefusal = null;
    this.#plan.code = message.room.code;
    this.#heldBack = this.#starting && !message.state ? message : null;
    if (!this.#heldBack) this.#listener.message(message);
    if (returning) this.#setOnline(true);
  }
}
