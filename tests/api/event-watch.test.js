// `watch_event`, and the rounds and tables that move with nobody's word.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { times } from "../bench/rounds.js";
import { connect, connectPlayer } from "../support/client.js";
import { actOnEvent, createEvent, eventReaches } from "../support/events.js";
import { guest, post } from "../support/http.js";
import { startServer } from "../support/server.js";

const DUEL = { game: "minesweeper", options: { mode: "duel" } };
const latest = (client) => client.all("event").at(-1);
const watch = (client, event) => client.ok({ type: "watch_event", event });
const hears = (client, matches) => client.until(() => matches(latest(client)) && latest(client));

async function enter(server, code, name) {
  const player = await connectPlayer(server, name);
  await actOnEvent(server, player, code, "join");
  await watch(player, code);
  return player;
}

// Together, since most of their time is waiting.
describe("events", { concurrency: true }, () => {
  test("a watcher follows an event to their table, and after kill -9", async (t) => {
    const server = await startServer(t);
    const organiser = await guest(server, "Organiser");
    const { code } = await createEvent(server, organiser, { rounds: [DUEL, DUEL] });
    await (await connect(server)).refused({ type: "watch_event", event: code }, "hello_first");

    const mina = await connectPlayer(server, "Mina");
    await mina.refused({ type: "watch_event" }, "missing_field");
    await watch(mina, ` ${code.toLowerCase()} `);
    const { now, rounds, ...first } = latest(mina);
    assert.ok(Math.abs(now - Date.now()) < 60_000);
    assert.deepEqual(
      rounds.map(({ game, solo }) => [game, solo]),
      Array(2).fill(["minesweeper", false]),
    );
    assert.deepEqual(first, {
      ...{ type: "event", code, title: "Game night", phase: "waiting", round: 0 },
      ...{ organiser: organiser.player, next_at: null, starts_at: null, pause_s: null },
      ...{ players: 0, tables: 0, tables_over: 0, leaders: [], watch: [], you: null },
    });

    // A refusal changes nothing, so she still watches.
    for (const event of ["222222", "no such thing"])
      await mina.refused({ type: "watch_event", event }, "no_such_event");
    await actOnEvent(server, mina, code, "join");
    await hears(mina, ({ you }) => you);
    const joon = await enter(server, code, "Joon");
    assert.deepEqual([latest(joon).players, latest(joon).you.table], [2, null]);
    await hears(mina, ({ players }) => players === 2);

    const visitor = await connectPlayer(server, "Visitor");
    await watch(visitor, code);
    await visitor.ok({ type: "unwatch_event" });

    const { tables } = await actOnEvent(server, organiser, code, "next");
    const { room } = tables[0];
    for (const player of [mina, joon]) {
      assert.equal((await hears(player, ({ you }) => you.table)).you.table.room, room);
      await player.join(room);
    }
    const playing = await hears(mina, ({ you }) => you.table.state === "playing");
    assert.deepEqual(playing.watch[0].names.sort(), ["Joon", "Mina"]);
    await joon.ok({ type: "leave" });
    const [won, lost] = await times(2, (at) =>
      hears([mina, joon][at], (e) => e.phase === "between"),
    );
    assert.deepEqual(won.you.last, { round: 1, rank: 1, points: 100, absent: false });
    assert.deepEqual([lost.you.rank, lost.you.points, lost.you.table.state], [2, 0, "over"]);
    assert.deepEqual(won.leaders[0], { rank: 1, player: mina.player, points: 100 });
    assert.deepEqual([won.tables, won.tables_over, won.watch], [1, 1, []]);
    await visitor.ok({ type: "ping" });
    assert.equal(visitor.all("event").length, 1);

    await server.restart();
    const back = await connectPlayer(server, mina);
    await watch(back, code);
    assert.deepEqual({ ...latest(back), now }, { ...won, now });
    await actOnEvent(server, organiser, code, "remove", { player: mina.player.id });
    await hears(back, ({ you }) => you.removed);

    const unused = await createEvent(server, organiser, { rounds: [DUEL] });
    await watch(back, unused.code);
    await actOnEvent(server, organiser, unused.code, "finish");
    const gone = await hears(back, (event) => event.gone);
    assert.deepEqual(gone, { type: "event", code: unused.code, gone: true });
  });

  test("rounds start at their times and end with nobody there, unwatched", async (t) => {
    const server = await startServer(t);
    const organiser = await guest(server, "Organiser");
    const timing = { wait_s: 1, pause_s: 1 };
    const { code } = await createEvent(server, organiser, { rounds: [DUEL, DUEL], ...timing });
    await actOnEvent(server, organiser, code, "join");
    await actOnEvent(server, organiser, code, "edit", { starts_at: Date.now() + 500 });
    const { standings } = await eventReaches(server, code, "over", 2);
    assert.deepEqual(standings[0].scores, [0, 0]);
  });

  test("wrong codes are limited, but keep no player from their event or table", async (t) => {
    const server = await startServer(t, { "rate-limits": "on" });
    const organiser = await guest(server, "Organiser");
    const { code } = await createEvent(server, organiser, { rounds: [DUEL] });
    const mina = await enter(server, code, "Mina");
    const { tables } = await actOnEvent(server, organiser, code, "next");

    const guessers = await times(4, (at) => connectPlayer(server, `Guesser ${at}`));
    const guess = (at) => guessers[at % 4].refused({ type: "watch_event", event: "222222" });
    const answers = await times(120, guess);
    assert.deepEqual(
      new Set(answers.map(({ code }) => code)),
      new Set(["no_such_event", "rate_limited"]),
    );
    await watch(mina, code);
    await mina.join(tables[0].room);
  });

  test("one address watches only so many events at once", async (t) => {
    const server = await startServer(t);
    const organisers = await times(13, (at) => guest(server, `Organiser ${at}`));
    const events = await times(65, (at) =>
      createEvent(server, organisers[at % 13], { rounds: [DUEL] }),
    );
    await server.restart({ "rate-limits": "on" });
    const [last, ...others] = await times(65, () => connectPlayer(server, "Visitor"));
    await times(64, (at) => watch(others[at], events[at].code));
    await last.refused({ type: "watch_event", event: events[64].code }, "busy");
    await watch(last, events[0].code);
    await others[1].ok({ type: "unwatch_event" });
    await watch(last, events[64].code);
  });

  test("500 players behind one proxied address arrive at once, and play round after round", async (t) => {
    const server = await startServer(t, { "rate-limits": "on", "trusted-proxies": "127.0.0.1" });
    const school = { headers: { "x-forwarded-for": "192.0.2.1" } };
    const organiser = await guest(server, "Organiser");
    const solo = { game: "minesweeper", options: { no_guess: true } };
    const { code } = await createEvent(server, organiser, { rounds: [solo, DUEL], wait_s: 600 });

    const began = performance.now();
    const players = await times(500, async (at) => {
      const { token } = (await post(server, "/api/guest", { name: `Pupil ${at}` }, school)).json;
      const joined = await post(
        server,
        `/api/events/${code}/join`,
        { brief: true },
        { token, ...school },
      );
      assert.equal(joined.status, 200, joined.text);
      const player = await connectPlayer(server, { token }, school);
      await watch(player, code);
      return player;
    });
    const sitDown = async (player, round) => {
      const { you } = await hears(player, (event) => event.round === round);
      await player.join(you.table.room);
      await player.until(({ room }) => room.phase === "playing");
    };
    await actOnEvent(server, organiser, code, "next");
    await times(500, async (at) => {
      await sitDown(players[at], 1);
      await players[at].ok({ type: "click", x: 4, y: 4 });
      await players[at].ok({ type: "leave" });
    });
    await eventReaches(server, code, "between");
    await actOnEvent(server, organiser, code, "next");
    await times(500, (at) => sitDown(players[at], 2));

    const longest = Math.max(
      ...players[0].all("event").map((event) => JSON.stringify(event).length),
    );
    assert.ok(longest < 2500, `an event message of ${longest} bytes`);
    // One as it watches, four a round for its own table, and the crowd's news at its pace.
    const allowed = 1 + 2 * 4 + (performance.now() - began) / 2000;
    assert.ok(players.every((player) => player.all("event").length <= allowed));
    await Promise.all(players.map((player) => player.drop()));
  });
});
