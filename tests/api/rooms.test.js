import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const COOP = { mode: "coop", width: 3, height: 3, layout: [[0, 0]] };
const click = (x, y) => ({ type: "click", x, y });
const names = (client) => client.room.players.map((player) => player.name);
const entryOf = (viewer, { player }) => viewer.room.players.find(({ id }) => id === player.id);

describe("rooms", { concurrency: true }, () => {
  let server;
  before(async () => {
    server = await startServer(null);
  });
  after(() => server.stop());
  const table = (people, options = COOP) => seatPlayers(server, people, "minesweeper", options);

  test("a code works however it is typed", async () => {
    const [host] = await table(["Host"]);
    const { code } = host.room;
    assert.match(code, /^[2-9A-HJKMNP-TV-Z]{6}$/);
    const wide = code.replace(/./g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0));
    const friend = await connectPlayer(server, "Friend");
    for (const typed of [code.toLowerCase(), ` ${code.slice(0, 3)}-${code.slice(3)}\n`, wide]) {
      await friend.join(typed);
      assert.equal(friend.seat, 1);
    }
    await friend.refused({ type: "join", room: "O0O0O0" }, "no_such_room");
    await friend.refused({ type: "join", room: "222222" }, "no_such_room");
    await friend.sync();
    assert.equal(friend.room.code, code);
  });

  test("the next in order hosts when the host leaves", async () => {
    const [first, second, third] = await table(["A", "B", "C"]);
    await second.refused({ type: "start" }, "not_host");
    await first.ok({ type: "leave" });
    await third.until(() => third.room.host === second.player.id);
    await second.start();
    assert.deepEqual([second.seat, names(second)], [0, ["B", "C"]]);
  });

  test("a dropped player is shown away, loses the host's role, and keeps the seat", async () => {
    const [host, friend] = await table(["A", "B"]);
    await host.drop();
    await friend.until(() => entryOf(friend, host).online === false);
    await friend.until(() => friend.room.host === friend.player.id);
    const back = await connectPlayer(server, host);
    await back.join(friend.room.code);
    assert.equal(back.seat, 0);
    await friend.until(() => entryOf(friend, host).online);
  });

  test("a newer socket takes the seat, and the older one's close marks nobody away", async () => {
    const [host, friend] = await table(["A", "B"]);
    const reloaded = await connectPlayer(server, host);
    await reloaded.join(host.room.code);
    assert.equal((await host.waitForClose()).code, 4001);
    await friend.sync();
    assert.deepEqual([reloaded.seat, friend.room.host], [0, host.player.id]);
    assert.ok(friend.all("players").every(({ players }) => players.every(({ online }) => online)));
  });

  test("a late arrival plays in co-op, and elsewhere watches until the next match", async () => {
    const [host] = await table(["A"]);
    await host.start();
    const late = await connectPlayer(server, "Late");
    await late.join(host.room.code);
    await late.ok(click(1, 1));
    assert.equal((await host.waitFor("diff", ({ cells }) => cells?.length)).by, 1);

    const [dealer] = await seatPlayers(server, ["A", "B"], "auction");
    await dealer.start();
    await late.join(dealer.room.code);
    assert.equal(late.seat, null);
    await late.refused({ type: "take", turn: late.state.turn }, "not_seated");
    await host.until(() => host.room.players.length === 1);
    await dealer.start();
    await late.until(() => late.seat === 2);
  });

  test("someone who asked to watch is never seated, nor sent the layout", async () => {
    const [host] = await table(["A"]);
    const watcher = await connectPlayer(server, "W");
    await watcher.join(host.room.code, { spectate: true });
    await host.start();
    await host.ok(click(1, 1));
    await watcher.until(() => watcher.state?.board[1] === ".1.");
    assert.deepEqual([watcher.seat, watcher.room.spectators], [null, 1]);
    assert.ok(!watcher.frames.some((frame) => frame.includes("layout")));
  });

  test("an invite keeps the board in play and makes it co-op", async () => {
    const [host] = await table(["A"], { level: "expert" });
    await host.start();
    await host.ok(click(5, 5));
    const { board } = host.state;
    await host.ok({ type: "invite" });
    const friend = await connectPlayer(server, "B");
    await friend.join(host.room.code);
    assert.deepEqual([friend.seat, friend.room.options.mode], [1, "coop"]);
    assert.deepEqual(friend.state.board, board);
  });

  test("an invite on arrival leaves the boards solo until a friend wants a seat", async (t) => {
    const server = await startServer(t);
    const [first] = await seatPlayers(server, ["A"], "minesweeper", { level: "expert" });
    await first.ok({ type: "invite", on_arrival: true });
    await first.start();
    await first.ok(click(5, 5));
    await server.restart();
    const host = await comeBack(server, first);
    const friend = await connectPlayer(server, "B");
    await friend.join(host.room.code, { spectate: true });
    assert.equal(friend.state.mode, "solo");

    await friend.ok({ type: "sit" });
    assert.deepEqual([friend.seat, friend.state.mode], [1, "coop"]);
    assert.deepEqual(friend.state.board, first.state.board);
    await host.ok({ type: "configure", options: {}, now: true });
    assert.equal(host.room.options.mode, "solo", "the promise is kept only once");
  });

  test("a friend who comes after the game leaves its result up, and plays the next", async () => {
    const [host] = await table(["A"], { width: 3, height: 1, layout: [[0, 0]] });
    await host.ok({ type: "invite", on_arrival: true });
    await host.start();
    await host.ok(click(2, 0));
    const friend = await connectPlayer(server, "B");
    await friend.join(host.room.code);
    await host.sync();
    assert.deepEqual([host.room.phase, host.state.status], ["over", "won"]);
    await host.start();
    await friend.sync();
    assert.deepEqual([friend.seat, friend.state.mode], [1, "coop"]);
  });

  test("private rooms are not listed, and a password is asked once", async () => {
    const host = await connectPlayer(server, "A");
    const hidden = await host.create("minesweeper", COOP, { private: true });
    const other = await connectPlayer(server, "B");
    const code = await other.create("minesweeper", COOP, {
      password: "한글",
      title: " <b>밤</b> ",
    });
    const { rooms } = (await get(server, "/api/rooms?limit=100")).json;
    assert.ok(!rooms.some((room) => room.code === hidden));
    const card = rooms.find((room) => room.code === code);
    assert.deepEqual([card.title, card.host, card.players], ["<b>밤</b>", "B", 1]);

    await host.refused({ type: "join", room: code }, "password_needed");
    await host.refused({ type: "join", room: code, password: "한국" }, "wrong_password");
    await host.join(code, { password: "한글 ".normalize("NFD") });
    await (await connectPlayer(server, host)).join(code);
  });

  test("a lock keeps strangers out, and a kick is for good", async () => {
    const [host, friend, pest] = await table(["A", "B", "C"]);
    const { code } = host.room;
    await host.ok({ type: "kick", player: pest.player.id });
    assert.equal((await pest.waitFor("left")).reason, "kicked");
    await pest.refused({ type: "join", room: code }, "kicked");
    await pest.refused({ type: "chat", text: "hi" }, "not_in_room");
    await host.refused({ type: "kick", player: host.player.id }, "no_such_player");

    await host.ok({ type: "lock" });
    const stranger = await connectPlayer(server, "D");
    await stranger.refused({ type: "join", room: code }, "room_locked");
    await (await connectPlayer(server, friend)).join(code);
    await host.ok({ type: "lock", locked: false });
    await stranger.join(code);
  });

  test("chat is normalised, reaches the sender too, and can be muted", async () => {
    const [host, friend] = await table(["A", "B"]);
    await friend.ok({ type: "chat", text: ` ${"안녕".normalize("NFD")} <i>"\\\u0007\r\n` });
    for (const reader of [host, friend]) {
      const { player, text } = await reader.waitFor("chat");
      assert.deepEqual([player, text], [friend.player, '안녕 <i>"\\']);
    }
    await host.ok({ type: "mute", player: friend.player.id });
    await friend.refused({ type: "chat", text: "hello?" }, "muted");
  });

  test("a rematch starts when all ask, takes no late click, and the score runs on", async () => {
    const [host, friend] = await table(["A", "B"]);
    await host.start();
    const { match } = host.room;
    await friend.refused({ type: "rematch" }, "not_over");
    await host.ok(click(2, 2));
    assert.equal(host.over.match, match);
    await friend.ok({ type: "rematch" });
    await host.ok({ type: "rematch" });
    await host.until(() => host.room.match !== match);
    await host.refused({ ...click(0, 0), match }, "stale_match");
    await host.ok({ type: "configure", game: "auction", now: true });
    assert.deepEqual([host.room.game, host.room.phase, host.state], ["auction", "waiting", null]);
    assert.deepEqual(
      host.room.players.map(({ points }) => points),
      [1, 1],
    );
  });

  test("options set in mid-match wait for the next", async () => {
    const [host] = await table(["A"], {});
    await host.start();
    await host.ok({ type: "configure", options: { level: "expert" } });
    assert.deepEqual([host.state.width, host.room.next.options.level], [8, "expert"]);
    await host.start();
    assert.deepEqual([host.state.width, host.room.next], [32, undefined]);
  });

  test("a rated match cannot be dodged, and a leaver ranks last", async () => {
    const accounts = [await signup(server, "Rated A"), await signup(server, "Rated B")];
    const [host, rival] = await table(accounts, { mode: "duel" });
    await host.start();
    await host.refused({ type: "start" }, "rated_match");
    await host.refused({ type: "configure", game: "snake", now: true }, "rated_match");
    await host.refused({ type: "kick", player: rival.player.id }, "rated_match");
    await host.ok({ type: "leave" });
    const { results, ratings } = await rival.waitFor("over");
    assert.deepEqual([results.map(({ rank }) => rank), ratings], [[2, 1], "minesweeper-duel"]);
  });

  test("two who ask for quick play at once meet, and it starts by itself", async () => {
    const players = [await connectPlayer(server, "A"), await connectPlayer(server, "B")];
    await Promise.all(players.map((player) => player.ok({ type: "quick_play", game: "auction" })));
    assert.equal(players[0].room.code, players[1].room.code);
    await players[0].until(({ room }) => room.phase === "playing");
  });

  test("a crowd of spectators is counted, not listed", async () => {
    const [host] = await table(["A"]);
    const crowd = await Promise.all(Array.from({ length: 90 }, () => connectPlayer(server, "W")));
    await Promise.all(crowd.map((watcher) => watcher.join(host.room.code, { spectate: true })));
    await host.until(() => host.room.spectators === 90);
    assert.equal(host.room.players.length, 33);
    assert.ok(host.all("players").length < 80);
  });
});

test("after seat-hold a seat is freed, but only if someone waits", async (t) => {
  const server = await startServer(t, { "seat-hold": 1 });
  const [alone] = await seatPlayers(server, ["Alone"], "minesweeper", { level: "expert" });
  await alone.start();
  await alone.ok(click(5, 5));
  await alone.drop();
  const [host, friend] = await seatPlayers(server, ["A", "B"], "minesweeper", COOP);
  await host.start();
  await host.drop();
  await friend.until(() => friend.room.players.length === 1);
  assert.equal(friend.room.host, friend.player.id);

  const back = await connectPlayer(server, alone);
  await back.join(alone.room.code);
  assert.deepEqual([back.seat, back.state.board], [0, alone.state.board]);
});

test("abandoned rooms go, and an unfinished board waits in the database", async (t) => {
  const server = await startServer(t, { "room-linger": 1 });
  const [idle] = await seatPlayers(server, ["A"], "auction");
  const [playing] = await seatPlayers(server, ["B"], "minesweeper", COOP);
  await playing.start();
  await playing.ok(click(1, 1));
  assert.match((await get(server, "/metrics")).text, /^nolpan_rooms 2$/m);
  await Promise.all([idle.drop(), playing.drop()]);
  await until(async () => /^nolpan_rooms 0$/m.test((await get(server, "/metrics")).text));
  assert.deepEqual((await get(server, "/api/rooms")).json, { rooms: [], next: null });

  const back = await connectPlayer(server, playing);
  await back.refused({ type: "join", room: idle.room.code }, "no_such_room");
  await back.join(playing.room.code);
  assert.deepEqual(back.state.board, ["...", ".1.", "..."]);
});

test("a lobby watcher hears of its own page alone", async (t) => {
  const server = await startServer(t);
  const open = async (game) => (await seatPlayers(server, ["Host"], game))[0].room.code;
  const codes = [await open("auction"), await open("auction"), await open("auction")];
  const watcher = await connectPlayer(server, "W");
  await watcher.ok({ type: "watch_lobby", game: "auction", limit: 2 });
  const first = await watcher.waitFor("lobby");
  const rest = (await get(server, `/api/rooms?game=auction&cursor=${first.next}`)).json;
  const listed = [...first.rooms, ...rest.rooms].map(({ code }) => code);
  assert.deepEqual([listed.sort(), rest.next], [codes.sort(), null]);

  for (let i = 0; i < 20; i++) await open("snake");
  const newest = await open("auction");
  assert.equal((await watcher.waitFor("lobby")).rooms[0].code, newest);
});
