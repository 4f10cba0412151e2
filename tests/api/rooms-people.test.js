// A room's people, on the real binary. What needs a clock is in tests/unit/room_people_test.c.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { sql } from "../store/past.js";
import { admin } from "../support/api.js";
import { atNoon } from "../support/calendar.js";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { clearByDeduction } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const COOP = { mode: "coop", width: 3, height: 3, layout: [[0, 0]] };
const COVERED = ".";
const WIN = { type: "click", x: 2, y: 2 };
const entryOf = (viewer, { player }) => viewer.room.players.find(({ id }) => id === player.id);
const about = (type, { player }, fields) => ({ type, player: player.id, ...fields });
const seatedNames = ({ room }) =>
  room.players.filter(({ seat }) => seat !== null).map(({ name }) => name);
const rename = (server, { token }, name) => post(server, "/api/me/name", { name }, { token });
const deleteAccount = (server, { token }) =>
  post(server, "/api/me/delete", { password: PASSWORD }, { token });

/** The people take every card as it comes. */
async function playAuction(people) {
  const [host] = people;
  while (host.room.phase === "playing") {
    const { turn, to_move } = host.state;
    const mover = people.find(({ seat }) => seat === to_move);
    await mover?.ok({ type: "take", turn });
    await host.until(() => host.state.turn !== turn || host.room.phase !== "playing");
  }
  await Promise.all(people.map((person) => person.sync()));
}

describe("people", { concurrency: true }, () => {
  let server;
  before(async () => {
    server = await startServer(null);
  });
  after(() => server.stop());
  const table = (people, options = COOP) => seatPlayers(server, people, "minesweeper", options);
  const accounts = (...names) => Promise.all(names.map((name) => signup(server, name)));

  test("thirty people take turns at six seats, and a host who watches stays host", async () => {
    const names = Array.from({ length: 31 }, (_, index) => `P${index}`);
    const people = await seatPlayers(server, names, "auction");
    const [host] = people;
    await host.ok({ type: "stand" });
    const played = [];
    for (let match = 0; match < 6; match++) {
      const next = host.room.players.filter((player) => player.next).map(({ name }) => name);
      await host.start();
      assert.deepEqual(seatedNames(host).sort(), next.sort());
      played.push(...seatedNames(host));
      await Promise.all(people.map((person) => person.sync()));
      if (match === 0) await playAuction(people);
    }
    assert.deepEqual(played.slice(0, 30).sort(), names.slice(1).sort());
    assert.deepEqual(played.slice(30).sort(), played.slice(0, 6).sort());
    assert.deepEqual([host.seat, host.room.host], [null, host.player.id]);
  });

  test("a solo board stays its player's, and a seat in play is given up at the end", async () => {
    const [host, watcher] = await table(["A", "B"], { ...COOP, mode: "solo" });
    for (let match = 0; match < 2; match++) {
      await host.start();
      await host.ok({ type: "click", x: 1, y: 1 });
      assert.deepEqual(seatedNames(host), ["A"]);
    }
    await host.join(host.room.code, { spectate: true });
    assert.deepEqual([host.seat, entryOf(host, host).watching], [0, true]);
    await host.ok(WIN);
    await watcher.until(() => watcher.seat === 0);
    assert.deepEqual([host.seat, host.room.host], [null, host.player.id]);
  });

  test("in co-op one stands up and sits down in mid-match", async () => {
    const [host, friend] = await table(["A", "B"]);
    await host.start();
    await friend.ok({ type: "stand" });
    await friend.refused(WIN, "not_seated");
    await friend.ok({ type: "sit" });
    await friend.ok(WIN);
    assert.equal(entryOf(friend, friend).points, 1);
  });

  test("someone who was removed can be let back, through a lock too", async () => {
    const [host, pest] = await table(["A", "B"]);
    await host.ok(about("kick", pest));
    await host.ok({ type: "lock" });
    await host.ok({ type: "list_removed" });
    assert.deepEqual((await host.waitFor("removed")).players, [pest.player]);
    await host.ok(about("unkick", pest));
    await pest.join(host.room.code);
    await pest.refused(about("unkick", host), "not_host");
    await host.refused({ type: "make_host", player: "nobody" }, "no_such_player");
  });

  test("whoever walks out of an unrated auction ranks last, however their bot plays", async () => {
    const [stayer, quitter] = await seatPlayers(server, ["A", "B"], "auction");
    await stayer.start();
    await quitter.ok({ type: "leave" });
    await playAuction([stayer]);
    const results = stayer.over.results.map(({ rank, won, left }) => [rank, won, left]);
    assert.deepEqual(results, [
      [1, true, undefined],
      [2, false, true],
    ]);
    assert.equal(entryOf(stayer, stayer).points, 2);
  });

  test("among strangers the host neither erases a match nor starts one unasked", async () => {
    const [host, rival] = await Promise.all(["A", "B"].map((name) => connectPlayer(server, name)));
    for (const player of [host, rival]) {
      await player.ok({ type: "quick_play", game: "minesweeper", options: COOP });
    }
    await host.until(({ room }) => room.phase === "playing");
    for (const message of [
      { type: "start" },
      { type: "configure", now: true },
      about("kick", rival),
    ]) {
      await host.refused(message, "among_strangers");
    }
    await host.ok(WIN);
    await host.refused({ type: "start" }, "among_strangers");
    await host.ok({ type: "configure", game: "auction" });
    await host.refused({ type: "start" }, "among_strangers");
    await rival.ok({ type: "ready" });
    await host.start();
    await rival.ok({ type: "leave" });
    await host.ok({ type: "configure", game: "snake", now: true });
  });

  test("a rating is at stake only for those who asked for the match or moved in it", async () => {
    for (const consent of [null, "ready", "move"]) {
      const [host, rival] = await table(await accounts(`Keen ${consent}`, `Shy ${consent}`), {
        mode: "duel",
      });
      if (consent === "ready") await rival.ok({ type: "ready" });
      await host.start();
      await rival.sync();
      for (
        let cell = 0;
        consent === "move" && !host.all("diff").some(({ by }) => by === 1);
        cell++
      ) {
        await [host, rival][host.state.to_move].request({ type: "click", x: cell, y: 0 });
        await host.sync();
      }
      await rival.ok({ type: "leave" });
      const { ratings, results } = await host.waitFor("over");
      assert.deepEqual(
        [ratings, results[1].unrated],
        consent ? ["minesweeper-duel", undefined] : [undefined, true],
      );
    }
  });

  for (const returns of [false, true]) {
    test(`those who raced are rated among themselves if the absent one ${returns ? "returns" : "stays away"}`, async (t) => {
      const own = await startServer(t, { "seat-hold": 3 });
      const people = await Promise.all(["Ari", "Bom", "Spare"].map((name) => signup(own, name)));
      const [winner, loser, spare] = await seatPlayers(own, people, "minesweeper", {
        mode: "race",
      });
      await loser.ok({ type: "ready" });
      await spare.drop();
      await winner.until(() => !entryOf(winner, spare).online);
      await winner.start();
      await loser.ok({ type: "leave" });
      if (returns) await (await comeBack(own, spare)).drop();
      await winner.ok({ type: "leave" });
      const rows = await until(async () => {
        const { json } = await get(own, "/api/leaderboards/minesweeper-race");
        return json.rows.length > 0 && json.rows;
      });
      assert.deepEqual(
        rows.map(({ player, score }) => `${player.name} ${score}`),
        ["Ari 1662", "Bom 1338"],
      );
    });
  }

  test("a spare who was away until the race was won changes nothing by moving", async () => {
    const [racer, spare] = await table(await accounts("Racer", "Spare"), { mode: "race" });
    await spare.drop();
    await racer.until(() => !entryOf(racer, spare).online);
    await racer.start();
    await racer.until(({ state }) => state.status === "playing");
    await clearByDeduction(racer);
    const back = await comeBack(server, spare);
    const y = back.state.board.findIndex((row) => row.includes(COVERED));
    await back.ok({ type: "flag", x: back.state.board[y].indexOf(COVERED), y });
    await back.ok({ type: "leave" });
    assert.equal((await racer.waitFor("over")).ratings, undefined);
  });

  test("bystanders beat a challenger who walks out, and do not meet each other", async () => {
    const ratingsAfter = async (people) => {
      const players = await table(people, { mode: "race" });
      await players[0].start();
      for (const player of players) await player.ok({ type: "leave" });
      const { json } = await get(server, `/api/matches/${players[0].room.match}`);
      return json.results.map(({ standing }) => standing.rating_after);
    };
    const [top, low, challenger, plain] = await accounts("Top", "Low", "Challenger", "Plain");
    assert.deepEqual(await ratingsAfter([low, top]), [1338, 1662]);
    const [, topAfter, plainAfter] = await ratingsAfter([challenger, top, plain]);
    assert.ok(topAfter > 1662);
    assert.equal(plainAfter, 1662);
  });

  test("joining a quick room by its code stakes nothing, and a race left alone is unrated", async () => {
    const people = await accounts("Seeker", "Visitor");
    const [seeker, visitor] = await Promise.all(people.map((who) => connectPlayer(server, who)));
    await seeker.ok({ type: "quick_play", game: "minesweeper", options: { mode: "race" } });
    await visitor.join(seeker.room.code);
    await seeker.until(({ room }) => room.rated);
    await visitor.ok({ type: "leave" });
    await seeker.until(({ room }) => !room.rated);
    await seeker.ok({ type: "configure", game: "snake", now: true });
  });

  test("a title does not follow the name of someone who has given the room up", async () => {
    const [opener, heir] = await table(["Opener", "Heir"]);
    await opener.ok({ type: "leave" });
    await rename(server, opener, "An insult");
    await comeBack(server, opener);
    await heir.sync();
    assert.equal(heir.room.title, "Opener");
  });

  test("a muted person's name is frozen in that room, through leaving too", async () => {
    const [host, pest] = await table(["A", "Pest"]);
    await host.ok(about("mute", pest));
    assert.equal((await rename(server, pest, "An insult")).status, 200);
    await pest.ok({ type: "leave" });
    await comeBack(server, pest);
    await host.sync();
    assert.ok(!host.frames.some((frame) => frame.includes("insult")));
    await rename(server, pest, "Sorry");
    await host.ok(about("mute", pest, { muted: false }));
    assert.equal(entryOf(host, pest).name, "Sorry");
  });

  test("names that look alike are numbered by arrival, and only its namesake retitles a room", async () => {
    const [host, same, alike] = await table(["Ari", "Ari", "\u0410ri"]);
    await alike.ok({ type: "chat", text: "hi" });
    await host.sync();
    assert.deepEqual(
      host.room.players.map(({ name, twin }) => [name, twin]),
      [
        ["Ari", undefined],
        ["Ari", 2],
        ["\u0410ri", 3],
      ],
    );
    assert.equal((await host.waitFor("chat")).player.twin, 3);
    await rename(server, same, "Other");
    await host.sync();
    assert.deepEqual([host.room.title, entryOf(host, same).twin], ["Ari", undefined]);
    await rename(server, host, "Ari Kim");
    await host.sync();
    assert.equal(host.room.title, "Ari Kim");
    await host.ok({ type: "edit_room", title: "Other" });
    await rename(server, same, "An insult");
    await host.sync();
    assert.equal(host.room.title, "Other");
  });

  test("a code may be copied out of a sentence", async () => {
    const [host, friend] = await table(["A", "B"]);
    const { code } = host.room;
    for (const typed of [`${code}.`, `${code})`, `("${code}"),`, `${code}으로`, `방 ${code}。`]) {
      await friend.join(typed);
    }
    await friend.refused({ type: "join", room: `${code}2` }, "no_such_room");
  });
});

test("the last 50 lines of chat come with `room`, after kill -9 too", async (t) => {
  const server = await startServer(t);
  const [host] = await seatPlayers(server, ["A"], "auction");
  const lines = Array.from({ length: 52 }, (_, index) => `줄 "${index}"`);
  for (const text of lines) await host.ok({ type: "chat", text });
  await server.restart();
  const back = await comeBack(server, host);
  assert.deepEqual(
    back.all("room")[0].chat,
    lines.slice(2).map((text) => ({ player: host.player, text })),
  );
  assert.deepEqual(back.all("chat"), []);
});

test("after kill -9 a room still knows the names of those who had left", async (t) => {
  const server = await startServer(t);
  const [first, pest, other] = await seatPlayers(server, ["A", "Pest", "Other"], "auction");
  for (const player of [pest, other]) await player.ok({ type: "leave" });
  await server.restart();
  const host = await comeBack(server, first);
  await host.ok(about("kick", other));
  await host.ok({ type: "list_removed" });
  assert.deepEqual((await host.waitFor("removed")).players, [other.player]);
  await host.ok(about("mute", pest));
  await rename(server, pest, "An insult");
  assert.equal(entryOf(await comeBack(server, pest), pest).name, "Pest");
  const twin = await connectPlayer(server, "Other");
  await twin.join(host.room.code);
  assert.equal(entryOf(twin, twin).twin, 2);
});

for (const rests of [false, true]) {
  test(`a deleted account is gone from a room ${rests ? "that rests" : "in memory"}`, async (t) => {
    const server = await startServer(t, { "room-linger": rests ? 1 : 120 });
    const opener = await signup(server, "Vanishing");
    const [host, friend] = await seatPlayers(server, [opener, "Friend"], "minesweeper", COOP);
    await host.ok({ type: "chat", text: "a secret" });
    await host.start();
    await host.ok(rests ? { type: "click", x: 1, y: 1 } : WIN);
    if (rests) {
      await Promise.all([host.drop(), friend.drop()]);
      await until(async () => /^nolpan_rooms 0$/m.test((await get(server, "/metrics")).text));
    } else {
      await host.ok({ type: "leave" });
    }
    assert.equal((await deleteAccount(server, opener)).status, 204);
    const back = await comeBack(server, friend);
    assert.deepEqual(
      [back.room.title, back.room.host, seatedNames(back)],
      ["Friend", friend.player.id, ["Friend"]],
    );
    assert.doesNotMatch(
      back.frames.join() + (await get(server, "/api/rooms")).text,
      /Vanishing|secret/,
    );
  });
}

test("a ban says so, and takes the player out of a room that was stored meanwhile", async (t) => {
  const server = await startServer(t);
  const people = [await signup(server, "First"), await signup(server, "Second"), "Friend"];
  const [first, , friend] = await seatPlayers(server, people, "auction");
  await admin(server, "ban", "First");
  assert.deepEqual(await first.waitForClose(), { code: 4002, reason: "banned" });
  await server.kill("SIGKILL");
  await admin(server, "ban", "Second");
  await server.start();
  const back = await comeBack(server, friend);
  assert.deepEqual(
    [seatedNames(back), back.room.owner, back.room.title],
    [["Friend"], friend.player.id, "Friend"],
  );
});

test("the daily resumes on another device after its room has rested, and stays ranked", async (t) => {
  const server = await startServer(t, { "room-linger": 0 }, atNoon(t));
  const account = await signup(server, "Mina");
  const [phone] = await seatPlayers(server, [account], "minesweeper", { daily: true });
  await phone.start();
  await phone.drop();
  // The metrics lose the room before that is stored, and a kill in between is downtime.
  await until(() => sql(server, "SELECT resting FROM rooms") === "1");
  await server.restart();
  const { json } = await post(server, "/api/login", { login: "Mina", password: PASSWORD });
  const { attempt } = (await get(server, "/api/daily", { token: json.token })).json;
  const desktop = await connectPlayer(server, json);
  await desktop.join(attempt.room);
  await clearByDeduction(desktop);
  assert.deepEqual([desktop.over.board, desktop.over.unranked], ["minesweeper-daily", undefined]);
});
