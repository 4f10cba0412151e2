// Someone at an event, who does what the page does. Five hundred share one process, so this keeps
// less than support/client.js, and parses only the messages that it acts on.
import { once } from "node:events";
import { Agent } from "node:http";
import WebSocket from "ws";
import { get, post } from "../support/http.js";
import { seededRandom } from "../support/random.js";

const anyCell = ({ width, height }, random) => ({
  x: random.below(width),
  y: random.below(height),
});

/** Mostly flags, so that a board lasts for some of the round. */
function sweep({ state, seat }, random) {
  if (state.status === "countdown") return null;
  if (state.mode === "duel" && state.to_move !== seat) return null;
  const clicks = state.mode === "duel" || state.status === "ready" || random.below(4) === 0;
  return { type: clicks ? "click" : "flag", ...anyCell(state, random) };
}

const MOVES = {
  minesweeper: sweep,
  auction: ({ state: { to_move: toMove, turn, chips }, seat }, random) =>
    toMove === seat && { type: chips > 0 && random.below(2) ? "pass" : "take", turn },
  snake: (_, random) => ({ type: "steer", dir: random.pick(["up", "down", "left", "right"]) }),
};

const TURNED_AWAY = /^(rate_limited|busy|server_full|too_many_rooms|no_such_room|no_such_event)$/;

export class EventGuest {
  /** Since `reset`: bytes of `event` messages and of all others, and when its match began. */
  eventBytes = 0;
  tableBytes = 0;
  playingAt = null;
  /** Whatever the server turned away for want of room. */
  refusals = [];
  event = null;
  #table = null;
  #game = null;
  #agent = new Agent({ keepAlive: true });

  constructor(server, name) {
    Object.assign(this, { server, name, random: seededRandom(name) });
  }

  async #call(answer) {
    const { status, json, text } = await answer;
    if (status >= 300) throw new Error(`${this.name} was refused: ${text}`);
    return json;
  }

  act(code, action) {
    const options = { token: this.token, agent: this.#agent };
    return this.#call(post(this.server, `/api/events/${code}/${action}`, { brief: true }, options));
  }

  async arrive(code) {
    const options = { agent: this.#agent };
    await this.#call(get(this.server, "/", options));
    await this.#call(get(this.server, "/api/config", options));
    const guest = post(this.server, "/api/guest", { name: this.name }, options);
    this.token = (await this.#call(guest)).token;
    await this.act(code, "join");
    this.socket = new WebSocket(this.server.socketUrl);
    this.socket.on("message", (data) => this.#receive(data));
    this.socket.on("error", (error) => this.refusals.push(error.message));
    this.socket.on("close", (status) => this.refusals.push(`close ${status}`));
    await once(this.socket, "open");
    this.#send({ type: "hello", token: this.token });
    this.#send({ type: "look_ahead" });
    this.#send({ type: "watch_event", event: code });
  }

  #send(message) {
    this.socket.send(JSON.stringify(message));
  }

  #receive(data) {
    const [, , , type] = data.toString("latin1", 0, 24).split('"');
    this[type === "event" ? "eventBytes" : "tableBytes"] += data.length;
    if (type === "event") this.#follow(JSON.parse(data));
    else if (type === "room") this.#enter(JSON.parse(data));
    else if (type === "diff" && this.#game) Object.assign(this.#game.state, JSON.parse(data));
    else if (type === "over" || type === "left") this.#game = null;
    else if (type === "error" && TURNED_AWAY.test(JSON.parse(data).code))
      this.refusals.push(data.toString());
  }

  #follow(event) {
    this.event = event;
    const table = event.you?.table;
    if (!table || table.state === "over" || table.room === this.#table) return;
    this.#table = table.room;
    this.#send({ type: "join", room: table.room });
  }

  #enter({ room, seat, state }) {
    const plays = room.code === this.#table && room.phase === "playing" && seat !== null;
    this.#game = plays ? { id: room.game, seat, state } : null;
    if (plays) this.playingAt ??= performance.now();
  }

  move() {
    const move = this.#game && MOVES[this.#game.id](this.#game, this.random);
    if (move) this.#send(move);
  }

  reset() {
    Object.assign(this, { eventBytes: 0, tableBytes: 0, playingAt: null });
  }

  goHome() {
    this.socket.removeAllListeners("close").terminate();
    this.#agent.destroy();
  }
}
