// One room whose players play match after match, and remember what they were shown.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get } from "../support/http.js";

export class Table {
  /** Each `over` that anyone was sent, by match. */
  overs = new Map();
  diffs = 0;
  #players = [];
  #views = new Map();

  constructor(name, plan, server, random) {
    Object.assign(this, { name, plan, server, random });
  }

  /** Opens a new room, and abandons any earlier one. */
  async seat(people) {
    const { game, options, connectOptions, bots = 0 } = this.plan;
    await Promise.all(this.#players.map((player) => player.drop()));
    const players = await seatPlayers(this.server, people, game, options, connectOptions);
    for (let bot = 0; bot < bots; bot++) await players[0].ok({ type: "add_bot" });
    this.#views.clear();
    this.#players = players.map((player) => this.#watch(player));
  }

  #watch(player) {
    const views = player.state ? [player.state] : [];
    this.#views.set(player, views);
    return player.on("message", (message) => {
      if (message.type === "room") views.length = 0;
      if (message.type === "room" || message.type === "diff") views.push(player.state);
      if (message.type === "diff") this.diffs++;
      if (message.type === "over") this.#noteOver(message);
    });
  }

  #noteOver({ match, results }) {
    assert.deepEqual(results, this.overs.get(match) ?? results, `${match} ended twice`);
    this.overs.set(match, results);
  }

  /** Ends when the sockets close. */
  async play() {
    const playAs = async (player) => {
      try {
        while (!player.closed) await this.#act(player);
      } catch (error) {
        if (!player.closed) throw error;
      }
    };
    await Promise.all(this.#players.map(playAs));
  }

  async #act(player) {
    const { phase, host, match } = player.room;
    const heard = player.messages.length;
    let message = phase !== "playing" && host === player.player.id && { type: "start" };
    if (phase === "playing") {
      const move = await this.plan.play(player, this.random);
      message = move && { ...move, match };
    }
    if (message) await player.request(message);
    else await player.until(() => player.messages.length > heard);
    await sleep(this.random.below(10));
  }

  /** After a restart: everyone takes their seat again, and finds what they were shown. */
  async comeBack() {
    const before = this.#players;
    this.#players = [];
    for (const seen of before) {
      const back = await connectPlayer(this.server, seen, this.plan.connectOptions);
      await back.join(seen.room.code);
      const [room, state] = [back.room, back.state];
      this.#players.push(this.#watch(back));
      if (back.over) this.#noteOver(back.over);
      assert.equal(back.seat, seen.seat);
      if (room.match && room.match === seen.room.match) {
        this.plan.assertKept(this.#views.get(seen), state);
        if (this.overs.has(room.match)) assert.equal(back.room.phase, "over");
      } else if (seen.room.match) {
        assert.ok(room.match && !this.overs.has(room.match), "the room is back at an older match");
        const { status } = await get(this.server, `/api/matches/${seen.room.match}`);
        assert.equal(status, 200, "the match that was shown is neither in play nor finished");
      }
      this.#views.delete(seen);
    }
  }
}
