// A place in a room, kept through dropped connections. No DOM.
import { takeEarly, wasPassedOn } from "../../net/early-socket.js";
import { currentPlayer, newGuestToken } from "../../net/session.js";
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
 * @property {string} [token] In place of the cookie, for a page with several players.
 * @property {string} [event] The one whose table it is.
 * @property {() => Promise<string | undefined>} [find] Asks where today's one attempt is in play.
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
  /** When the last `room` came, by `performance.now()`. */
  roomHeardAt = 0;
  online = false;
  /** Whether it was turned away, or put out. */
  hasEnded = false;
  #plan;
  #listener;
  #socket;
  /** Whether this connection was opened ahead of the link, perhaps with older cookies. */
  #early;
  /** Whether it came from an event's page, which has said `hello` on it. */
  #greeted;
  #created = false;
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
    /** @type {import("../../net/socket.js").SocketListener} */
    const events = {
      open: () => this.#enter(),
      message: (message) => this.#receive(message),
      down: () => this.#setOnline(false),
      ended: (code) => this.#end({ code }),
    };
    const early = takeEarly();
    this.#early = Boolean(early);
    this.#greeted = wasPassedOn(early);
    if (this.#greeted) this.playerId = currentPlayer()?.id ?? "";
    this.#socket = new Socket(events, early);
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

  /** The daily board is played alone, and an event seats its own tables. */
  get invitable() {
    const { room } = this;
    if (room?.table) return false;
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
    const start = () => this.#socket.request({ type: "start" });
    const answer = this.#socket.request(setup);
    // Behind a refused `create` it does nothing. Behind a refused `configure` it would end a match.
    const sentBehind = setup.type === "create" ? start() : undefined;
    let reply = await answer;
    if (reply.type === "ok") {
      const started = await (sentBehind ?? start());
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
    const early = this.#early;
    const known = this.#greeted;
    this.#early = this.#greeted = false;
    const hello = { type: "hello", token: early ? newGuestToken() : this.#plan.token };
    // The server takes messages in order, so none waits for the answer to the one before.
    const [greeted, , entered] = await Promise.all([
      known ? /** @type {Reply} */ ({ type: "ok" }) : this.#socket.request(hello),
      // Where the host has turned this off, every move simply waits for its answer.
      this.#socket.request({ type: "look_ahead" }),
      this.#joinOrOpen(),
    ]);
    const reply = greeted.type === "ok" ? entered : greeted;
    if (reply.type === "ok" || reply.code === "offline") return;
    const staleCookie = early && reply.code === "bad_token";
    const expected = this.room || this.#plan.event;
    if (staleCookie || (expected && PASSING.includes(reply.code))) this.#socket.retry();
    else this.#end(reply);
  }

  /** @returns {Promise<Reply>} */
  async #joinOrOpen() {
    const { code, password, spectate, open } = this.#plan;
    /** @type {Reply} */
    let reply = { type: "error", code: "no_such_room" };
    if (code) reply = await this.#socket.request({ type: "join", room: code, password, spectate });
    const turnedAway = reply.type === "error" && ![...PASSING, "hello_first"].includes(reply.code);
    const opening = turnedAway && open?.();
    if (!opening) return reply;
    if (opening.type !== "create") return this.#socket.request(opening);
    const again = this.#created;
    this.#created = true;
    reply = await this.startWith(opening);
    if (!again || this.startRefusal?.code !== "already_played") return reply;
    // The first `start` worked, and only its answer was lost.
    const room = await this.#plan.find?.().catch(() => undefined);
    if (room) await this.#socket.request({ type: "join", room });
    return reply;
  }

  /** @param {Refusal} refusal */
  #end(refusal) {
    this.hasEnded = true;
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
      const { host, owner, strangers, awaited, players, spectators, absent } = message;
      this.room = { ...this.room, host, owner, strangers, awaited, players, spectators, absent };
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
    this.roomHeardAt = performance.now();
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
