// Programs as players: docs/programs.md.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { admin, ask, assertRefused, RECORD_BOARD, winGame } from "../support/api.js";
import { comeBack, connect, connectPlayer, seatPlayers } from "../support/client.js";
import { asUser, CLUB, SIGN_ON } from "../support/club.js";
import { actOnEvent, createEvent, readEvent } from "../support/events.js";
import { get, PASSWORD, signup } from "../support/http.js";
import { enter, keepRoom, playDuel, untilAtRest } from "../support/kept-rooms.js";
import { clearByDeduction, startGame } from "../support/minesweeper.js";
import { connectProgram, programsAmong } from "../support/programs.js";
import { startReceiver } from "../support/receiver.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

let server;
before(async () => {
  server = await startServer(null, { "room-linger": 0 });
});
after(() => server.stop());

const DUEL = { mode: "duel" };
const signUpProgram = (name) => signup(server, name, { program: true });
const rowsOf = async (board) => (await ask(server, `GET leaderboards/${board}`)).rows;

async function beginDuel(host, rival) {
  const players = await seatPlayers(server, [host, rival], "minesweeper", DUEL);
  await players[1].ok({ type: "ready" });
  await players[0].start();
  return players;
}

test("each way of making a player takes the mark, which then stays", async () => {
  const bySocket = await connectProgram(server, "Socket");
  const byRoute = await ask(server, "POST guest", { body: { name: "Route", program: true } });
  const account = await signUpProgram("Account");
  for (const made of [bySocket, byRoute, account]) {
    assert.equal(made.player.program, true);
    const back = await (await connect(server)).hello({ token: made.token, program: false });
    assert.deepEqual(back.player, made.player);
    assert.deepEqual((await ask(server, "GET me", { who: made })).player, made.player);
    assert.deepEqual((await ask(server, `GET players/${made.player.id}`)).player, made.player);
  }
  await bySocket.create("snake");
  await ask(server, "POST me/name", { who: bySocket, body: { name: "Renamed" } });
  const body = { name: "Grown", password: PASSWORD, program: false };
  const grown = { id: bySocket.player.id, name: "Grown", guest: false, program: true };
  assert.deepEqual((await ask(server, "POST signup", { who: bySocket, body })).player, grown);
  const login = { login: "Grown", password: PASSWORD };
  assert.deepEqual((await ask(server, "POST login", { body: login })).player, grown);
  await admin(server, "rename", "Grown", "Old");
  await bySocket.until(({ room }) => room.players[0].name === "Old");
  assert.deepEqual(programsAmong(bySocket.room.players), ["Old"]);

  const person = await signup(server, "Keeper", {}, { token: account.token });
  assert.deepEqual(Object.keys(person.player), ["id", "name", "guest"]);
  await admin(server, "promote", "Keeper");
  const { players } = await ask(server, "GET admin/players", { who: person });
  const listed = programsAmong(players.map(({ player }) => player));
  assert.deepEqual(listed.sort(), ["Account", "Old", "Route"]);
  await admin(server, "ban", "Account");
  assert.match(await admin(server, "list"), /Keeper\n.*Account {2}\(program\)\n/);

  const careless = await connect(server);
  await careless.refused({ type: "hello", name: "Typo", program: "yes" }, "bad_field");
  const typo = { body: JSON.stringify({ name: "Typo", program: 1 }) };
  typo.headers = { "content-type": "application/json" };
  await assertRefused(server, "POST guest", typo, "400 bad_field program");
});

test("a person cannot become a program, and so keeps a record and a rated loss", async () => {
  const guest = await connectPlayer(server, "Careless");
  while (!(await winGame(guest)).board);
  const body = { name: "Careless", password: PASSWORD, program: true };
  await assertRefused(server, "POST signup", { who: guest, body }, "403 not_program program");
  const socket = await connect(server);
  await socket.refused({ type: "hello", token: guest.token, program: true }, "not_program");
  assert.deepEqual((await socket.hello({ token: guest.token })).player, guest.player);
  assert.deepEqual((await rowsOf(RECORD_BOARD))[0].player, guest.player);

  const [host, loser] = await beginDuel(await signup(server, "Hana"), await signup(server, "Sly"));
  const dodge = { type: "hello", token: loser.token, program: true };
  await (await connect(server)).refused(dodge, "not_program");
  await loser.ok({ type: "leave" });
  const { results } = await ask(server, `GET matches/${(await host.waitFor("over")).match}`);
  assert.ok(results[1].standing.rating_after < 1500);
});

test("a program sets no record, takes no daily place and is marked in the news", async (t) => {
  const receiver = await startReceiver(t);
  const own = await startServer(t, {
    "webhook-url": receiver.url,
    "webhook-format": "discord",
    guests: "off",
  });
  const solver = await connectPlayer(own, await signup(own, "Solver", { program: true }));
  const over = await winGame(solver);
  assert.deepEqual([over.unranked, over.board, over.results[0].won], ["program", undefined, true]);
  await startGame(solver, { daily: true });
  await clearByDeduction(solver);
  assert.equal((await solver.until(() => solver.over)).unranked, "program");
  for (const board of [RECORD_BOARD, "minesweeper-daily"])
    assert.deepEqual((await ask(own, `GET leaderboards/${board}`)).rows, []);

  const mina = await connectPlayer(own, await signup(own, "Mina"));
  while (!(await winGame(mina)).board);
  const code = await keepRoom(mina);
  await mina.ok({ type: "leave" });
  await solver.join(code);
  const [record, visit] = (await receiver.untilTaken(2)).map(({ json }) => json.content);
  assert.match(record, /Mina set a new record/);
  assert.match(visit, /Solver \(program\) is in/);
});

test("a match with a program rates nobody, and marks it everywhere, through kill -9", async () => {
  const before = await beginDuel(await signUpProgram("Deep"), await signup(server, "Joon"));
  assert.equal(before[0].room.rated, false);
  await before[0].ok({ type: "chat", text: "beep" });
  assert.equal((await before[1].waitFor("chat")).player.program, true);
  const { rooms } = await ask(server, "GET rooms");
  const card = rooms.find(({ code }) => code === before[0].room.code);
  assert.deepEqual([card.host, card.host_program, card.programs], ["Deep", true, 1]);

  await server.restart();
  const joon = await comeBack(server, before[1]);
  assert.deepEqual(programsAmong(joon.room.players), ["Deep"]);
  assert.equal(joon.all("room")[0].chat[0].player.program, true);
  await (await comeBack(server, before[0])).ok({ type: "leave" });
  const over = await joon.waitFor("over");
  const match = await ask(server, `GET matches/${over.match}`);
  const feed = (await ask(server, "GET matches?limit=100")).matches.at(-1);
  for (const { results, ratings } of [over, match, feed]) {
    assert.deepEqual(programsAmong(results.map(({ player }) => player)), ["Deep"]);
    assert.ok(!ratings);
  }
  assert.deepEqual([over.why_unrated, match.why_unrated], ["program", "program"]);
  assert.ok(match.results.every(({ standing }) => standing.rating_after === null));
});

test("a kept room that has rested still marks a program who is not there", async () => {
  const owner = await connectPlayer(server, await signUpProgram("Landlord"));
  const code = await keepRoom(owner);
  const winner = await enter(server, await connectProgram(server, "Winner"), code);
  await playDuel(winner, owner, owner);
  const visitor = await enter(server, await signup(server, "Visitor"), code);
  for (const player of [winner, visitor, owner]) await player.ok({ type: "leave" });
  await untilAtRest(server, code);
  const [{ owner: listed }] = (await ask(server, "GET me/rooms", { who: visitor })).visited;
  assert.deepEqual(listed, owner.player);
  await visitor.join(code);
  assert.deepEqual(programsAmong(visitor.room.absent), ["Winner"]);
});

test("quick play pairs people with people, and programs with programs", async () => {
  const seek = async (player) => {
    await player.ok({ type: "quick_play", game: "minesweeper", options: DUEL });
    return player;
  };
  const first = await seek(await connectProgram(server, "First"));
  const mina = await seek(await connectPlayer(server, "Mina"));
  assert.notEqual(mina.room.code, first.room.code);
  const second = await connectProgram(server, "Second");
  await second.refused({ type: "join", room: mina.room.code }, "people_only");
  assert.equal((await seek(second)).room.code, first.room.code);
  const third = await seek(await connectProgram(server, "Third"));
  assert.notEqual(third.room.code, mina.room.code);
  await third.ok({ type: "stand" });
  assert.equal((await seek(await connectPlayer(server, "Sora"))).room.code, mina.room.code);
  assert.notEqual((await seek(await connectPlayer(server, "Yuna"))).room.code, third.room.code);
  await mina.until(({ room }) => room.phase === "playing");
  await third.join(mina.room.code, { spectate: true });
});

test("an event marks a program in its standings, its tables and its CSV", async () => {
  const organiser = await connectProgram(server, "Organiser");
  const { code } = await createEvent(server, organiser, { rounds: [{ game: "auction" }] });
  const csv = async () => (await get(server, `/api/events/${code}?format=csv`)).text;
  const mina = await connectPlayer(server, "Mina");
  await actOnEvent(server, mina, code, "join");
  assert.doesNotMatch(await csv(), /program/);
  await actOnEvent(server, organiser, code, "join");
  assert.match(await csv(), /,id,program\r\n.*Mina.*,false\r\n.*Organiser.*,true\r\n$/);
  const event = await ask(server, `GET events/${code}`);
  assert.deepEqual(event.organiser, organiser.player);
  assert.deepEqual(programsAmong(event.standings.map(({ player }) => player)), ["Organiser"]);

  await actOnEvent(server, organiser, code, "next");
  const [{ room }] = (await readEvent(server, code)).tables;
  await mina.join(room);
  await organiser.join(room);
  await mina.until(() => mina.room.phase === "playing");
  assert.deepEqual(programsAmong(mina.room.players), ["Organiser"]);
  const [{ names, programs }] = await until(async () => {
    const watcher = await connectPlayer(server, "Watcher");
    await watcher.ok({ type: "watch_event", event: code });
    const { watch } = await watcher.waitFor("event");
    return watch.length > 0 && watch;
  });
  assert.deepEqual(programs, [names.indexOf("Organiser")]);
});

test("a members-only server admits a program by an invite, or by its proxy", async (t) => {
  const club = await startServer(t, { ...CLUB, ...SIGN_ON });
  const invite = (await admin(club, "invite")).match(/invite=(\S+)/)[1];
  const invited = await signup(club, "Invited", { invite, program: true });
  assert.equal((await connectPlayer(club, invited)).player.program, true);

  const greet = async (user, fields) => (await connect(club, asUser(user))).hello(fields);
  const { player } = await greet("robot", { program: true });
  assert.equal(player.program, true);
  assert.deepEqual((await greet("robot", {})).player, player);
  await greet("hana", {});
  const hana = await connect(club, asUser("hana"));
  await hana.refused({ type: "hello", program: true }, "not_program");
});
