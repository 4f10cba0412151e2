// One WebSocket that keeps itself alive: a watchdog, and one retry loop.
import { dial } from "./early-socket.js";
import { doubtPlayer, whyUnknown } from "./session.js";

/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").Reply} Reply */

/**
 * @typedef {object} SocketListener
 * @property {() => void} open Each time it connects.
 * @property {(message: Message) => void} message All but the answers to `request`, and pongs.
 * @property {() => void} down It dropped, or could not connect, and will try again.
 * @property {(code: string) => void} [ended] The server sent it away for good.
 */

const BEAT_MS = 2500;
// Counted in beats, not by the clock, so that a throttled or stalled tab is no false alarm.
const SILENT_BEATS = 3;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
/** @type {Record<number, string>} */
const FINAL_CLOSES = { 4001: "replaced", 4002: "bad_token" };
/** @type {Reply} */
const OFFLINE = { type: "error", code: "offline" };

/**
 * With no cookie at all, the server asks for a name, which this page never sends.
 * @param {Reply} reply
 */
async function readGreeting(reply) {
  if (reply.type === "ok") return reply;
  if (["banned", "members_only"].includes(reply.code)) doubtPlayer();
  const isUnknown = ["bad_token", "missing_field"].includes(reply.code);
  return isUnknown ? { type: reply.type, code: await whyUnknown() } : reply;
}

export class Socket {
  /** The recent round trip in ms. */
  latency = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();
  #lifetime = new AbortController();
  #listener;
  #lastId = 0;
  #failures = 0;
  #silentBeats = 0;
  #pingedAt = 0;
  /** The next beat while there is a socket, else the next try. */
  #timer = 0;

  /**
   * @param {SocketListener} listener
   * @param {WebSocket} [first] One that is open or opening already.
   */
  constructor(listener, first) {
    this.#listener = listener;
    const { signal } = this.#lifetime;
    addEventListener("online", () => this.#hurry(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#hurry(), {
      signal,
    });
    this.#connect(first);
  }

  get #isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Message} message */
  post(message) {
    if (this.#isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * @param {Message} message
   * @returns {Promise<Reply>} Never rejects.
   */
  request(message) {
    if (!this.#isOpen) return Promise.resolve(OFFLINE);
    const id = ++this.#lastId;
    this.post({ ...message, id });
    const answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    return message.type === "hello" ? answer.then(readGreeting) : answer;
  }

  /** Gives this connection up, and tries again after a pause. */
  retry() {
    if (!this.#socket) return;
    this.#release();
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Jitter keeps a restarted server from meeting every page at once.
    this.#timer = setTimeout(() => this.#connect(), ceiling * (0.5 + Math.random() / 2));
    this.#listener.down();
  }

  close() {
    this.#lifetime.abort();
    this.#release();
  }

  /** As `close`, but it gives the connection away if no answer is still to come on it. */
  detach() {
    const socket = this.#isOpen && this.#waiting.size === 0 ? this.#socket : null;
    if (socket) {
      Object.assign(socket, { onmessage: null, onclose: null });
      this.#socket = null;
    }
    this.close();
    return socket ?? undefined;
  }

  #hurry() {
    if (this.#isOpen) this.#ping();
    else this.#connect();
  }

  #connect(socket = dial()) {
    this.#release();
    this.#socket = socket;
    this.#silentBeats = 0;
    this.#timer = setTimeout(() => this.#beat(), BEAT_MS);
    const opened = () => {
      this.#ping();
      this.#listener.open();
    };
    if (this.#isOpen) queueMicrotask(opened);
    else socket.onopen = opened;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      const final = FINAL_CLOSES[code];
      if (!final) return this.retry();
      this.close();
      if (final === "bad_token") doubtPlayer();
      this.#listener.ended?.(reason === "banned" ? reason : final);
    };
  }

  #release() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
      this.#socket.close();
    }
    this.#socket = null;
    this.#pingedAt = 0;
    for (const resolve of this.#waiting.values()) resolve(OFFLINE);
    this.#waiting.clear();
  }

  #beat() {
    if (++this.#silentBeats > SILENT_BEATS) return this.retry();
    // Only a connection that lasts counts as a success, or a refusing server would be hammered.
    if (this.#isOpen) this.#failures = 0;
    this.#ping();
    this.#timer = setTimeout(() => this.#beat(), BEAT_MS);
  }

  #ping() {
    if (!this.#isOpen) return;
    this.#pingedAt ||= performance.now();
    this.post({ type: "ping" });
  }

  /** @param {Message} message */
  #receive(message) {
    this.#silentBeats = 0;
    const resolve = ["ok", "error"].includes(message.type) && this.#waiting.get(message.id);
    if (resolve) {
      this.#waiting.delete(message.id);
      resolve(/** @type {Reply} */ (message));
    } else if (message.type !== "pong") {
      this.#listener.message(message);
    } else if (this.#pingedAt) {
      const trip = performance.now() - this.#pingedAt;
      this.latency = this.latency ? (2 * this.latency + trip) / 3 : trip;
      this.#pingedAt = 0;
    }
  }
}

/**
 * Throws a refusal, for code that shows whatever is thrown.
 * @param {Promise<Reply>} answer
 */
export async function orThrow(answer) {
  const reply = await answer;
  if (reply.type === "error") throw reply;
}
