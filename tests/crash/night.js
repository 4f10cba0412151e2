// An event whose players come back after any crash, and the check of all that they were shown.
import assert from "node:assert/strict";
import { atEnd } from "../support/cleanup.js";
import { connectPlayer } from "../support/client.js";
import { actOnEvent, createEvent, followEvent, quickMove, readEvent } from "../support/events.js";
import { get, guest } from "../support/http.js";

export const DUEL = {
  game: "minesweeper",
  options: { mode: "duel", width: 5, height: 5, mines: 5 },
};
export const AUCTION = { game: "auction", options: {} };
export const OMOK = { game: "omok", options: {} };
export const DICE = { game: "dice", options: { dice: 1 } };
export const SOLO = { game: "minesweeper", options: { width: 6, height: 6, mines: 6 } };

/** The contract's points, where `compare` is below 0 if the first did better. */
function pointsOf(result, field, compare) {
  const rivals = field.filter((other) => other !== result);
  if (rivals.length === 0) return 100;
  const below = rivals.filter((rival) => compare(result, rival) < 0).length;
  const equal = rivals.filter((rival) => compare(result, rival) === 0).length;
  return Math.round((100 * (below + equal / 2)) / rivals.length);
}

const byRank = (a, b) => a.rank - b.rank;
const byTime = (a, b) => b.won - a.won || (a.won ? a.score - b.score : 0);
const placesOf = (results) =>
  results.map(({ seat, rank, score, won }) => [seat, rank, score, won]).sort();

export class Night {
  /** How many messages have come to the players, and what a player does next. */
  heard = 0;
  move = quickMove;
  #sockets = [];
  #following = [];
  /** All that was shown: by "round player" a room, by room a match, and by match its `over`. */
  #rooms = new Map();
  #matches = new Map();
  #overs = [];
  #faults = [];

  /** Nobody is absent from it, however slow the machine. */
  static async open(t, server, count, fields) {
    const night = new Night();
    night.organiser = await guest(server, "Organiser");
    night.code = (await createEvent(server, night.organiser, { wait_s: 600, ...fields })).code;
    night.people = [];
    for (let number = 1; number <= count; number++) {
      night.people.push(await guest(server, `Player ${number}`));
      await actOnEvent(server, night.people.at(-1), night.code, "join");
    }
    atEnd(t, () => night.#dismiss());
    return night;
  }

  async #dismiss() {
    await Promise.all(this.#sockets.map((socket) => socket.drop()));
    await Promise.all(this.#following);
    assert.deepEqual(this.#faults, []);
  }

  #noteOnce(map, key, value) {
    if ((map.get(key) ?? value) !== value)
      this.#faults.push(`${key} was ${map.get(key)}, and then ${value}`);
    map.set(key, value);
  }

  #note(person, message) {
    this.heard++;
    const { type, you, round, room } = message;
    if (type === "event" && you?.table)
      this.#noteOnce(this.#rooms, `${round} ${person.player.id}`, you.table.room);
    if (type === "room" && room.match) this.#noteOnce(this.#matches, room.code, room.match);
    if (type === "over" || message.over) this.#overs.push(message.over ?? message);
  }

  /** Gives their sockets, which follow the event until they close. */
  async connect(server, people = this.people) {
    const sockets = await Promise.all(people.map((person) => connectPlayer(server, person)));
    for (const [index, socket] of sockets.entries()) {
      socket.on("message", (message) => this.#note(people[index], message));
      const following = followEvent(socket, this.code, (player) => this.move(player));
      this.#following.push(following.catch((error) => this.#faults.push(error)));
    }
    this.#sockets.push(...sockets);
    return sockets;
  }

  /** Also reports what has gone wrong for a player, so that nobody waits for them in vain. */
  read(server) {
    assert.deepEqual(this.#faults, []);
    return readEvent(server, this.code);
  }

  async #auditTable(server, round, table) {
    for (const id of table.players) assert.equal(this.#rooms.get(`${round} ${id}`), table.room);
    assert.equal(table.match, this.#matches.get(table.room));
    const { results } = (await get(server, `/api/matches/${table.match}`)).json;
    for (const over of this.#overs.filter(({ match }) => match === table.match))
      assert.deepEqual(placesOf(results), placesOf(over.results));
    assert.equal(results.length, table.players.length + table.bots);
    return results;
  }

  /** Each player's points in that round, from its matches alone. */
  async #auditRound(server, round, solo) {
    const { tables } = (await get(server, `/api/events/${this.code}/round?number=${round}`)).json;
    assert.deepEqual(
      tables.flatMap(({ players }) => players).sort(),
      this.people.map(({ player }) => player.id).sort(),
    );
    const matches = await Promise.all(tables.map((one) => this.#auditTable(server, round, one)));
    const points = {};
    for (const field of solo ? [matches.flat()] : matches)
      for (const result of field.filter(({ bot }) => !bot))
        points[result.player.id] = pointsOf(result, field, solo ? byTime : byRank);
    return points;
  }

  /** Once it is over. */
  async audit(server) {
    const { phase, rounds, standings } = await this.read(server);
    assert.equal(phase, "over");
    assert.ok(this.#overs.length > 0);
    const points = [];
    for (const [index, { solo }] of rounds.entries())
      points.push(await this.#auditRound(server, index + 1, solo));
    const totalOf = (id) => points.reduce((sum, round) => sum + round[id], 0);
    assert.equal(standings.length, this.people.length);
    for (const { player, rank, points: total } of standings) {
      assert.equal(total, totalOf(player.id));
      const ahead = this.people.filter((other) => totalOf(other.player.id) > total);
      assert.equal(rank, ahead.length + 1);
      const { matches } = (await get(server, `/api/players/${player.id}/matches`)).json;
      assert.equal(matches.length, rounds.length);
    }
  }
}
