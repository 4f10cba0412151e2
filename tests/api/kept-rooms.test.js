// Kept rooms, on the real binary. What needs a clock is in tests/unit/*kept_rooms_test.c.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { DAY_MS, sql } from "../store/past.js";
import { admin } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import {
  closeFromList,
  connectAccount,
  enter,
  keepRoom,
  playDuel,
  roomsOf,
  SHORT_DUEL,
  scoreSeenBy,
  untilAtRest,
  visitedBy,
} from "../support/kept-rooms.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const about = (type, { player }) => ({ type, player: player.id });
const titlesOf = async (server, who) => (await roomsOf(server, who)).map(({ title }) => title);
const isStored = (server, code) =>
  sql(server, `SELECT 1 FROM rooms WHERE code = '${code}'`) === "1";

async function assertGone(server, code) {
  const visitor = await connectPlayer(server, "Visitor");
  await visitor.refused({ type: "join", room: code }, "no_such_room");
}

describe("kept rooms", { concurrency: true }, () => {
  let server;
  before(async () => {
    server = await startServer(null, { "room-linger": 0 });
  });
  after(() => server.stop());

  test("a guest cannot keep a room, and a refusal changes nothing", async () => {
    const guest = await connectPlayer(server, "Guest");
    const create = { type: "create", game: "auction", keep: true };
    assert.equal((await guest.refused(create, "account_needed")).field, "keep");
    await guest.create("auction", {}, { title: "Before" });
    await guest.refused({ type: "edit_room", keep: true, title: "After" }, "account_needed");
    assert.deepEqual(await roomsOf(server, guest), []);
    assert.equal((await get(server, "/api/me/rooms")).status, 401);

    await signup(server, "Signed", {}, { token: guest.token });
    await guest.refused({ type: "edit_room", keep: "yes" }, "bad_field");
    await guest.refused({ type: "edit_room", keep: true, title: "x".repeat(61) }, "too_long");
    await guest.sync();
    assert.deepEqual([guest.room.title, guest.room.keep], ["Before", false]);
    assert.deepEqual(await roomsOf(server, guest), []);
    await guest.ok({ type: "edit_room", keep: true, title: "금요일 7시" });
    assert.deepEqual([guest.room.title, guest.room.keep], ["금요일 7시", true]);
    assert.deepEqual(await titlesOf(server, guest), ["금요일 7시"]);
  });

  test("whoever comes first only stands in, and the owner is host again", async () => {
    const owner = await connectAccount(server, "Owner");
    const code = await keepRoom(owner, { title: "Friday", password: "open" });
    await owner.ok({ type: "leave" });
    await untilAtRest(server, code);
    const first = await connectAccount(server, "First");
    await first.refused({ type: "join", room: code }, "password_needed");
    await first.join(code, { password: "open" });
    assert.deepEqual([first.room.host, first.room.owner], [first.player.id, owner.player.id]);
    for (const message of [
      { type: "edit_room", keep: false },
      { type: "edit_room", password: "mine" },
      { type: "new_night" },
      { type: "close_room" },
      about("kick", owner),
    ]) {
      await first.refused(message, "not_owner");
    }
    assert.equal((await closeFromList(server, first, code)).json.error.code, "no_such_room");
    await first.ok({ type: "lock" });
    await owner.join(code);
    assert.equal(owner.room.host, owner.player.id);

    const news = sql(server, `SELECT player, data FROM feed WHERE subject = '${code}'`);
    assert.match(news, new RegExp(`^${first.player.id}\\|.*"private":true`));
    assert.doesNotMatch(news, /Friday|Owner|First/);
  });

  test("a stand-in's measures end when it rests, and the owner's stand against them", async () => {
    const [owner, deputy, pest, loud, victim] = await Promise.all(
      ["Keeper", "Deputy", "Pest", "Loud", "Victim"].map((name) => connectAccount(server, name)),
    );
    const code = await keepRoom(owner, { title: "Club" });
    for (const person of [deputy, pest, loud, victim]) await person.join(code);
    await owner.ok(about("kick", pest));
    await owner.ok(about("mute", loud));
    await owner.ok({ type: "lock" });
    await owner.ok({ type: "leave" });
    for (const [again, undo] of [
      [about("kick", pest), about("unkick", pest)],
      [about("mute", loud), { ...about("mute", loud), muted: false }],
      [{ type: "lock" }, { type: "lock", locked: false }],
    ]) {
      await deputy.ok(again);
      await deputy.refused(undo, "not_owner");
    }
    await owner.join(code);
    await owner.ok({ type: "lock", locked: false });
    await owner.ok({ type: "leave" });
    await deputy.ok({ type: "lock" });
    for (const type of ["mute", "kick", "unkick", "kick"]) await deputy.ok(about(type, victim));
    const lists = () => Promise.all([owner, loud, pest, victim].map((p) => visitedBy(server, p)));
    assert.deepEqual(await lists(), [[], ["Club"], [], []]);

    await Promise.all([deputy.close(), loud.close()]);
    await untilAtRest(server, code);
    assert.deepEqual(await lists(), [[], ["Club"], [], ["Club"]]);
    assert.equal((await enter(server, "Newcomer", code)).room.locked, false);
    await victim.join(code);
    await victim.ok({ type: "chat", text: "back" });
    await (await enter(server, loud, code)).refused({ type: "chat", text: "me too" }, "muted");
    await pest.refused({ type: "join", room: code }, "kicked");
  });

  test("the daily board, which would shut the owner out, is not played in one", async () => {
    const owner = await connectAccount(server, "Daily");
    const daily = { game: "minesweeper", options: { daily: true } };
    await owner.refused({ type: "create", ...daily, keep: true }, "no_kept_daily");
    await keepRoom(owner);
    await owner.refused({ type: "configure", ...daily }, "no_kept_daily");
  });

  test("an account keeps ten, however many it asks for at once", async () => {
    const account = await signup(server, "Hoarder");
    const sockets = await Promise.all(
      Array.from({ length: 13 }, () => connectPlayer(server, account)),
    );
    const create = { type: "create", game: "auction", keep: true };
    const answers = await Promise.all(sockets.map((socket) => socket.request(create)));
    assert.deepEqual(
      answers.filter(({ type }) => type === "error").map(({ code, limit }) => [code, limit]),
      Array(3).fill(["too_many_kept_rooms", 10]),
    );
    const late = sockets.find(({ room }) => !room);
    await late.create("auction");
    await late.refused({ type: "edit_room", keep: true }, "too_many_kept_rooms");

    const giver = await connectAccount(server, "Giver");
    const hoarder = await enter(server, account, await keepRoom(giver));
    const refusal = await giver.refused(about("make_host", hoarder), "too_many_kept_rooms");
    assert.equal(refusal.field, "player");

    const early = sockets.find(({ room }) => room?.keep);
    await early.ok({ type: "edit_room", keep: false });
    await late.ok({ type: "edit_room", keep: true });
    await early.close();
    await until(() => !isStored(server, early.room.code));
    assert.equal((await roomsOf(server, account)).length, 10);
  });

  test("make_host gives it to another account, and to no guest", async () => {
    const [owner, heir] = await Promise.all(["Old", "New"].map((n) => connectAccount(server, n)));
    const code = await keepRoom(owner, { title: "Club" });
    await heir.join(code);
    await owner.refused(about("make_host", await enter(server, "Guest", code)), "account_needed");
    await owner.ok(about("make_host", heir));
    await owner.sync();
    assert.deepEqual([owner.room.owner, owner.room.host], [heir.player.id, heir.player.id]);
    assert.deepEqual(await titlesOf(server, owner), []);
    assert.deepEqual(await titlesOf(server, heir), ["Club"]);
  });

  test("its owner closes it from inside or from the list, but not out of a rated match", async () => {
    const [owner, rival] = await Promise.all(["Ari", "Bom"].map((n) => connectAccount(server, n)));
    const resting = await keepRoom(owner);
    const inside = await keepRoom(owner);
    await rival.join(inside);
    await owner.ok({ type: "close_room" });
    assert.equal((await rival.waitFor("left")).reason, "closed");

    const live = await owner.create("auction", {}, { keep: true });
    await rival.join(live);
    await owner.start();
    assert.ok(owner.room.rated);
    await owner.refused({ type: "close_room" }, "rated_match");
    const { status, json } = await closeFromList(server, owner, live);
    assert.deepEqual([status, json.error.code], [409, "match_in_play"]);
    await Promise.all([owner.drop(), rival.drop()]);
    await untilAtRest(server, live);
    await untilAtRest(server, resting);

    const listed = await connectPlayer(server, owner);
    const open = await keepRoom(listed);
    for (const code of [live, resting.toLowerCase(), open]) {
      assert.equal((await closeFromList(server, owner, code)).status, 204);
    }
    assert.equal((await listed.waitFor("left")).reason, "closed");
    assert.deepEqual(await roomsOf(server, owner), []);
    for (const code of [resting, inside, live, open]) {
      assert.ok(!isStored(server, code));
      await assertGone(server, code);
    }
    assert.equal((await closeFromList(server, owner, "no code")).status, 404);
  });

  test("an admin lists them, and closes one that rests", async () => {
    const boss = await connectAccount(server, "Boss");
    await admin(server, "promote", "Boss");
    const owner = await connectAccount(server, "Rude");
    const code = await keepRoom(owner);
    await owner.close();
    await untilAtRest(server, code);
    await keepRoom(boss);
    const listed = [];
    for (let cursor = ""; cursor !== null; ) {
      const path = `/api/admin/kept-rooms?limit=1${cursor && `&cursor=${cursor}`}`;
      const { json } = await get(server, path, { token: boss.token });
      listed.push(...json.rooms.map((room) => `${room.code} ${room.owner.name}`));
      cursor = json.next;
    }
    assert.deepEqual(listed, [...new Set(listed)].sort());
    assert.ok(listed.includes(`${code} Rude`) && listed.includes(`${boss.room.code} Boss`));
    const close = () => post(server, `/api/admin/rooms/${code}/close`, {}, { token: boss.token });
    assert.equal((await close()).status, 204);
    assert.equal((await close()).status, 404);
    assert.deepEqual(await roomsOf(server, owner), []);
    await assertGone(server, code);
  });

  test("it waits out its owner's ban, and is an ordinary room once they are deleted", async () => {
    const account = await signup(server, "Leaver");
    const owner = await connectPlayer(server, account);
    const resting = await keepRoom(owner);
    const code = await keepRoom(owner);
    const friend = await connectAccount(server, "Stayer");
    await friend.join(code);
    await admin(server, "ban", "Leaver");
    await friend.until(({ room }) => room.host === friend.player.id);
    await friend.sync();
    assert.deepEqual([friend.room.keep, friend.room.owner], [true, owner.player.id]);

    await admin(server, "unban", "Leaver");
    const { json: back } = await post(server, "/api/login", {
      login: "Leaver",
      password: PASSWORD,
    });
    assert.equal((await roomsOf(server, back)).length, 2);
    await post(server, "/api/me/delete", { password: PASSWORD }, { token: back.token });
    await friend.sync();
    assert.deepEqual([friend.room.keep, friend.room.owner], [false, friend.player.id]);
    assert.equal(sql(server, `SELECT resting FROM rooms WHERE code = '${resting}'`), "1");
    await friend.ok({ type: "edit_room", keep: true });
    assert.deepEqual(await titlesOf(server, friend), ["Stayer"]);
  });
});

test("code, title, people, options and score outlast rest and kill -9, in no memory", async (t) => {
  const server = await startServer(t, { "room-linger": 0, "max-rooms": 1 });
  const mina = await connectAccount(server, "Mina");
  const code = await keepRoom(mina, { title: "Friday 7pm", private: true, password: "open" });
  const joon = await enter(server, "Joon", code, { password: "open" });
  const pest = await enter(server, "Pest", code, { password: "open" });
  await mina.ok(about("kick", pest));
  await playDuel(mina, joon);
  const { options } = mina.room;

  await server.restart();
  await untilAtRest(server, code);
  await server.restart();
  const other = await connectPlayer(server, "Other");
  await other.create("auction");
  const early = await connectPlayer(server, joon);
  await early.refused({ type: "join", room: code }, "server_full");
  await other.ok({ type: "close_room" });

  await early.join(code);
  const { room } = early;
  assert.deepEqual(
    [room.title, room.options, room.private, room.password, room.phase, room.host],
    ["Friday 7pm", options, true, true, "waiting", joon.player.id],
  );
  assert.deepEqual(room.absent, [{ ...mina.player, points: 2 }]);
  assert.equal(room.players.length, 1);
  await (await connectPlayer(server, pest)).refused({ type: "join", room: code }, "kicked");

  const owner = await enter(server, mina, code);
  assert.deepEqual(await scoreSeenBy(early), { Joon: 0, Mina: 2 });
  await owner.ok({ type: "new_night" });
  await server.restart({ "room-linger": 120 });
  assert.deepEqual(await scoreSeenBy(await enter(server, joon, code)), { Joon: 0, Mina: 0 });
});

test("an unfinished match between rivals waits only for the evening", async (t) => {
  const server = await startServer(t, { "room-linger": 0 });
  const accounts = await Promise.all(["Mina", "Joon", "Dan"].map((name) => signup(server, name)));
  const codes = {};
  for (const hours of [11, 13]) {
    const players = await Promise.all(accounts.map((account) => connectPlayer(server, account)));
    const [owner, ...rivals] = players;
    codes[hours] = await owner.create("auction", {}, { keep: true });
    for (const rival of rivals) await rival.join(codes[hours]);
    await owner.start();
    assert.ok(owner.room.rated);
    const { to_move: mover, turn } = await owner.sync();
    await players.find(({ seat }) => seat === mover).ok({ type: "take", turn });
    await Promise.all(players.map((player) => player.drop()));
    await untilAtRest(server, codes[hours]);
    const earlier = `visited_at - ${hours * 3600_000} WHERE code = '${codes[hours]}'`;
    await server.stop();
    sql(server, `UPDATE kept_rooms SET visited_at = ${earlier}`);
    await server.start();
  }
  assert.equal((await enter(server, accounts[0], codes[11])).room.phase, "playing");
  const owner = await enter(server, accounts[0], codes[13]);
  assert.deepEqual([owner.room.phase, owner.room.players.length], ["waiting", 1]);
  await owner.ok({ type: "close_room" });
  assert.equal(sql(server, "SELECT count(*) FROM results"), "0");
});

test("it lasts 180 days from the last visit, and its unfinished co-op board a week", async (t) => {
  const server = await startServer(t, { "room-linger": 0 });
  const account = await signup(server, "Mina");
  const codes = {};
  for (const days of [6, 179, 181]) {
    const owner = await connectPlayer(server, account);
    const coop = { ...SHORT_DUEL, mode: "coop" };
    codes[days] = await owner.create("minesweeper", coop, { keep: true, title: `${days}` });
    await owner.start();
    await owner.ok({ type: "click", x: 1, y: 1 });
    await owner.close();
    await untilAtRest(server, codes[days]);
  }
  await server.stop();
  for (const [days, code] of Object.entries(codes)) {
    const back = `${days * DAY_MS} WHERE code = '${code}'`;
    sql(server, `UPDATE rooms SET saved_at = saved_at - ${back}`);
    sql(server, `UPDATE kept_rooms SET visited_at = visited_at - ${back}`);
  }
  await server.start();
  await until(() => !isStored(server, codes[181]));
  await assertGone(server, codes[181]);
  assert.deepEqual(await titlesOf(server, account), ["6", "179"]);

  assert.equal((await enter(server, account, codes[6])).state.board[1], ".1.");
  assert.equal((await enter(server, "Newcomer", codes[179])).room.phase, "waiting");
  for (const room of await roomsOf(server, account)) {
    assert.equal(Math.round((room.expires_at - Date.now()) / DAY_MS), 180);
  }
});
