// People who play on through any failure, as a page does, and check all that they are told.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../support/client.js";
import { flag } from "./table.js";

const PAUSE_MS = 40;
// All share one address, and with it the allowance of wrong codes.
const TRY_AGAIN = ["storage_failing", "rate_limited"];

const sweep = ({ width, height }, random) => ({
  ...(random.below(3) ? { type: "click" } : flag()),
  x: random.below(width),
  y: random.below(height),
});
const minesweeper = (options) => ({
  game: "minesweeper",
  options,
  move: sweep,
  progress: ({ board }) => board.join("").replace(/[.F]/g, "").length,
});

/** `progress` never falls within a match, unless something that was shown is lost. */
export const TABLES = [
  minesweeper({ mode: "coop", level: "intermediate", no_guess: true }),
  minesweeper({ mode: "race" }),
  minesweeper({ mode: "duel", width: 8, height: 8, mines: 15 }),
  {
    game: "auction",
    options: {},
    move: ({ turn }, random) => ({ type: random.pick(["take", "take", "pass"]), turn }),
    progress: ({ turn }) => turn,
  },
  {
    game: "snake",
    options: { width: 12, height: 12, tick_ms: 100 },
    move: (_, random) => ({ type: "steer", dir: random.pick(["up", "down", "left", "right"]) }),
    progress: ({ snakes }) => snakes.reduce((sum, { score, alive }) => sum + score + !alive, 0),
  },
  {
    game: "pingpong",
    options: {},
    move: ({ served, steps }) =>
      served ? { type: "paddle", step: steps, path: Array(20).fill(0) } : { type: "serve" },
    progress: ({ hits }) => hits,
  },
];

export class Person {
  /** Each end that they saw, by match. */
  ends = new Map();
  confirmed = 0;
  client = null;
  #progress = new Map();
  #unanswered;

  /** `entry` is their `join`. */
  constructor({ nodes, table, account, entry, random }) {
    Object.assign(this, { nodes, table, account, entry, random });
  }

  #check(client, unanswered, message) {
    if (message.id !== undefined) {
      assert.ok(unanswered.delete(message.id), `a second answer: ${JSON.stringify(message)}`);
    }
    const { room, state, over } = client;
    if (!room?.match) return;
    assert.equal(room.code, this.entry.room);
    if (over && !this.ends.has(over.match)) this.ends.set(over.match, over.results);
    assert.deepEqual(over?.results, this.ends.get(room.match), "an end was taken back");
    const progress = this.table.progress(state);
    const before = this.#progress.get(room.match) ?? 0;
    assert.ok(progress >= before, `${room.game} fell from ${before} to ${progress}`);
    this.#progress.set(room.match, progress);
  }

  /** Sends them at once, and gives the last answer; nothing if the socket closed first. */
  async #ask(...messages) {
    const { client } = this;
    const unanswered = this.#unanswered;
    let id;
    for (const message of messages) {
      id = ++unanswered.lastId;
      unanswered.add(id);
      client.send({ ...message, id });
    }
    const what = `${this.account.player.name}'s answers to ${JSON.stringify(messages)}`;
    await client.until(() => unanswered.size === 0 || client.closed, what);
    if (!client.closed) return client.messages.findLast((message) => message.id === id);
    assert.ok([1001, 1006].includes(client.closed.code), JSON.stringify(client.closed));
  }

  async #enter() {
    const node = this.random.pick(this.nodes);
    const client = await connect(node, { handshakeTimeout: 1000 }).catch(() => null);
    if (!client) return;
    const unanswered = Object.assign(new Set(), { lastId: 0 });
    this.client = client;
    this.#unanswered = unanswered;
    client.on("message", (message) => this.#check(client, unanswered, message));
    for (const message of [{ type: "hello", token: this.account.token }, this.entry]) {
      const answer = await this.#ask(message);
      if (answer?.type === "ok") continue;
      assert.ok(!answer || TRY_AGAIN.includes(answer.code), JSON.stringify(answer));
      await client.drop();
      return;
    }
  }

  #choose() {
    const { room, state, seat } = this.client;
    const whim = this.random.below(40);
    if (whim === 0) return this.entry;
    if (whim === 1) return { type: "join", room: "222222" };
    if (room.phase !== "playing" && room.host === this.account.player.id) return { type: "start" };
    const canMove = room.phase === "playing" && seat !== null && whim > 3;
    return canMove ? this.table.move(state, this.random) : { type: "sync" };
  }

  async step() {
    await sleep(PAUSE_MS);
    if (!this.client || this.client.closed) return this.#enter();
    const count = 1 + this.random.below(2);
    const answer = await this.#ask(...Array.from({ length: count }, () => this.#choose()));
    assert.notEqual(answer?.code, "not_in_room");
    if (answer?.type === "ok") this.confirmed++;
  }
}
