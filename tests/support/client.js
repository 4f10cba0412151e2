// A player on a real WebSocket, written from docs/protocol.md and sharing no code with the web client.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import WebSocket from "ws";
import { noteClose, noteError } from "./received-codes.js";
import { TIMEOUT_MS } from "./wait.js";

/** A diff's field replaces the one of that name, and Minesweeper's `cells` are runs of `board`. */
export function foldDiff(state, { type, seq, by, ...fields }) {
  const next = { ...state };
  for (const [name, value] of Object.entries(fields)) if (name in state) next[name] = value;
  if (fields.cells && next.board) {
    next.board = [...next.board];
    for (const [x, y, run] of fields.cells) {
      next.board[y] = next.board[y].slice(0, x) + run + next.board[y].slice(x + run.length);
    }
  }
  return next;
}

/** A drop-in's diff may also bring a field that the state has not had before. */
export const foldDropInDiff = (state, { type, seq, by, ...fields }) => ({ ...state, ...fields });

/** A copy without the fields that end in `_ms`, for comparing two views of one match. */
export function withoutClocks(value) {
  return JSON.parse(JSON.stringify(value, (key, field) => (/_ms$/.test(key) ? undefined : field)));
}

export class Client extends EventEmitter {
  /** Every frame received, as text, and every message in them. */
  frames = [];
  messages = [];
  /** What the messages so far add up to. */
  player = null;
  token = null;
  room = null;
  seat = null;
  state = null;
  over = null;
  /** `{code, reason}` once the socket has closed. */
  closed = null;
  #fold;
  #lastId = 0;
  #taken = new Set();

  constructor(socket, fold) {
    super();
    this.setMaxListeners(0);
    this.socket = socket;
    this.#fold = fold;
    socket.on("message", (data) => this.#receive(data.toString()));
    socket.on("error", () => {}); // a close follows
    socket.on("close", (code, reason) => {
      noteClose(code);
      this.closed = { code, reason: reason.toString() };
      this.emit("change");
    });
  }

  #receive(frame) {
    this.frames.push(frame);
    for (const message of [JSON.parse(frame)].flat()) {
      this.messages.push(message);
      this.#apply(message);
      this.emit("message", message);
    }
    this.emit("change");
  }

  #apply(message) {
    const { type, ...fields } = structuredClone(message);
    if (type === "welcome") {
      this.player = fields.player;
      this.token = fields.token ?? this.token;
    } else if (type === "room") {
      const { room, seat, state, over = null } = fields;
      Object.assign(this, { room, seat, state, over });
    } else if (type === "players" && this.room) {
      const { host, players, spectators } = fields;
      this.room = { ...this.room, host, players, spectators };
    } else if (type === "diff" && this.state) {
      const fold = this.room.edition ? foldDropInDiff : this.#fold;
      this.state = fold(this.state, { type, ...fields });
    } else if (type === "over") {
      this.over = message;
      this.room = { ...this.room, phase: "over" };
    } else if (type === "error") {
      noteError(fields.code);
    }
  }

  /** Sends an object as JSON, and text or bytes as they are. */
  send(message) {
    const isRaw = typeof message === "string" || message instanceof Uint8Array;
    this.socket.send(isRaw ? message : JSON.stringify(message));
  }

  /** Sends with an id, and gives the `ok` or `error`. The events that it caused have arrived. */
  request(message) {
    const id = ++this.#lastId;
    this.send({ ...message, id });
    return this.#take(
      (answer) => answer.id === id && (answer.type === "ok" || answer.type === "error"),
      `an answer to ${JSON.stringify(message).slice(0, 200)}`,
      this.messages.length,
    );
  }

  /** A request that must succeed. */
  async ok(message) {
    const answer = await this.request(message);
    assert.equal(answer.type, "ok", `${JSON.stringify(message)} got ${JSON.stringify(answer)}`);
    return answer;
  }

  /** A request that must be refused, with `code` if one is given. */
  async refused(message, code) {
    const answer = await this.request(message);
    assert.equal(answer.type, "error", `${JSON.stringify(message)} was accepted`);
    if (code) assert.equal(answer.code, code, answer.message);
    return answer;
  }

  /** The earliest such message, past or future, that no wait has given yet. */
  waitFor(type, matches = () => true, timeoutMs = TIMEOUT_MS) {
    const wanted = (message) => message.type === type && matches(message);
    return this.#take(wanted, `${type} ${matches}`, 0, timeoutMs);
  }

  /** The first such message from now on. Call it before whatever causes the message. */
  next(type, matches = () => true, timeoutMs = TIMEOUT_MS) {
    const wanted = (message) => message.type === type && matches(message);
    return this.#take(wanted, `${type} ${matches}`, this.messages.length, timeoutMs);
  }

  #take(wanted, what, from, timeoutMs) {
    let index = from;
    const find = () => {
      for (; index < this.messages.length; index++) {
        const message = this.messages[index];
        if (this.#taken.has(message) || !wanted(message)) continue;
        this.#taken.add(message);
        return message;
      }
    };
    return this.until(find, what, timeoutMs);
  }

  /** Waits until `check(this)` is truthy, and gives that. Fails at once if the socket closes. */
  async until(check, what = String(check), timeoutMs = TIMEOUT_MS) {
    const signal = AbortSignal.timeout(timeoutMs);
    for (;;) {
      const value = check(this);
      if (value) return value;
      if (this.closed || signal.aborted) {
        const cause = this.closed ? `closed with ${this.closed.code}` : "timed out";
        const last = this.frames.slice(-3).map((frame) => frame.slice(0, 400));
        throw new Error(`${cause} waiting for ${what}; the last frames:\n${last.join("\n")}`);
      }
      await once(this, "change", { signal }).catch(() => {});
    }
  }

  all(type) {
    return this.messages.filter((message) => message.type === type);
  }

  async hello(fields) {
    this.token = fields.token ?? null;
    await this.ok({ type: "hello", ...fields });
    return this;
  }

  /** Opens a room and gives its code. */
  async create(game, options, fields) {
    await this.ok({ type: "create", game, options, ...fields });
    return this.room.code;
  }

  join(room, fields) {
    return this.ok({ type: "join", room, ...fields });
  }

  start() {
    return this.ok({ type: "start" });
  }

  /** Asks for a fresh view, and gives its state. */
  async sync() {
    await this.ok({ type: "sync" });
    return this.state;
  }

  waitForClose(timeoutMs) {
    return this.until(() => this.closed, "the socket to close", timeoutMs);
  }

  close() {
    this.socket.close(1000);
    return this.waitForClose();
  }

  /** Vanishes with no closing handshake. */
  drop() {
    this.socket.terminate();
    return this.waitForClose();
  }
}

/** Opens a socket and says nothing. `fold` replaces foldDiff; other options are those of `ws`. */
export async function connect(server, { fold = foldDiff, ...options } = {}) {
  const socket = new WebSocket(server.socketUrl, { handshakeTimeout: TIMEOUT_MS, ...options });
  const client = new Client(socket, fold);
  await once(socket, "open");
  return client;
}

/** A greeted player. `who` is a new guest's name, or anything with a `token`, such as a Client. */
export async function connectPlayer(server, who, options) {
  const client = await connect(server, options);
  return client.hello(typeof who === "string" ? { name: who } : { token: who.token });
}

/** That player on a new socket, in the room that they were in. */
export async function comeBack(server, player) {
  const back = await connectPlayer(server, player);
  await back.join(player.room.code);
  return back;
}

/** One player for each of `people`, seated in that order in a new room that has not started. */
export async function seatPlayers(server, people, game, options, connectOptions) {
  const players = [];
  for (const who of people) players.push(await connectPlayer(server, who, connectOptions));
  const code = await players[0].create(game, options);
  for (const player of players.slice(1)) await player.join(code);
  return players;
}
