// One guest who keeps to the shipped limits spoils nobody else's evening.
import assert from "node:assert/strict";
import { test } from "node:test";
import { times } from "../bench/rounds.js";
import * as excess from "../neighbours/excesses.js";
import { DAY_MS, sql } from "../store/past.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { frame, head, metric, OPCODE, openRaw } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const { ELSEWHERE } = excess;
const LIMITED = { "rate-limits": "on" };
const MB = 2 ** 20;
const FLAG = { type: "flag", x: 0, y: 0 };

const gauge = (server, name) => metric(server, name, ELSEWHERE);

test("a reconnect renews no burst, and sockets open together each have theirs", async (t) => {
  const server = await startServer(t, LIMITED);
  const flood = await excess.reconnects(server);
  const began = performance.now();
  const accepted = await flood(4);
  const earned = (performance.now() - began) / 10;
  assert.ok(accepted > 500 && accepted <= 600 + earned, `${accepted} moves; ${earned} were earned`);

  const first = await connectPlayer(server, "Two tabs");
  const tabs = [first, await connectPlayer(server, first)];
  for (const tab of tabs) await startGame(tab, {});
  await Promise.all(tabs.map((tab) => times(550, () => tab.ok(FLAG))));
});

test("a stranger's deal does not wait behind another address's", async (t) => {
  const server = await startServer(t, LIMITED);
  const stranger = await connectPlayer(server, "Stranger", ELSEWHERE);
  await startGame(stranger, { no_guess: true });
  const answers = (await excess.deals(server, excess.DEAREST, 40))();
  let answered = 0;
  for (const answer of answers) answer.then(() => answered++);
  await Promise.any(answers);
  await stranger.ok({ type: "click", x: 4, y: 4 });
  assert.ok(answered < 20, `it came after ${answered} of 40`);
  await Promise.all(answers);
});

test("a hint that takes seconds is finished where no first click waits for it", async (t) => {
  const server = await startServer(t, LIMITED);
  const hint = (await excess.hardHint(server, 63))();
  const pending = (lane) => gauge(server, `nolpan_jobs_pending{lane="${lane}"}`);
  await until(() => pending("replay"));
  assert.equal(await pending("deal"), 0);
  assert.equal((await hint).kind, "safe");
});

test("a stranger's Snake bots steer while another address's bots race", async (t) => {
  const server = await startServer(t, LIMITED);
  await (await excess.racesOfBots(server))();
  const options = { width: 12, height: 8, tick_ms: 400 };
  const [host] = await seatPlayers(server, ["Stranger"], "snake", options, ELSEWHERE);
  await times(3, () => host.ok({ type: "add_bot", level: "normal" }));
  await host.start();
  await host.until(() => host.over || host.state.tick >= options.height);
  // Two may meet head-on by chance, but only one that got no turn to think runs into the wall.
  const deaths = host.all("diff").flatMap(({ died }) => died ?? []);
  assert.deepEqual(
    deaths.filter(({ seat, cause }) => seat > 0 && cause === "wall"),
    [],
  );
});

test("sockets that ask for more than they read wait, and nobody else is refused", async (t) => {
  const server = await startServer(t, LIMITED);
  const { play } = await excess.seatBystanders(server);
  const sockets = await (await excess.syncFlood(server))({ read: false });
  // All 19,200 answers would be 1.4 GB.
  for (let sent = -1, before; sent !== before; ) {
    await play();
    assert.ok((await gauge(server, "nolpan_queued_bytes")) < 48 * MB);
    await play();
    before = sent;
    sent = Math.round((await gauge(server, "nolpan_sent_bytes_total")) / MB);
  }
  assert.ok((await gauge(server, "nolpan_messages_received_total")) > 480 * 40);
  assert.ok((await gauge(server, "nolpan_sent_bytes_total")) < 400 * MB);
  await Promise.all(sockets.map((socket) => socket.drop()));
});

test("a stranger's large message is read ahead of 500 sockets' small ones", async (t) => {
  const server = await startServer(t, LIMITED);
  const stranger = await connectPlayer(server, "Stranger", ELSEWHERE);
  const burst = Buffer.concat(Array(590).fill(frame(OPCODE.text, `{${" ".repeat(40)}}`)));
  (await excess.frameFlood(t, server, burst))();
  await stranger.ok({ type: "ping", padding: "x".repeat(60_000) });
  const read = await gauge(server, "nolpan_messages_received_total");
  assert.ok(read < 500 * 590 * 0.5, `it came after ${read}`);
});

test("what a socket sent before it closed counts, however long it had to wait", async (t) => {
  const server = await startServer(t, LIMITED);
  const { mina, jo } = await excess.seatBystanders(server);
  mina.send({ type: "configure", options: excess.HEAVY_LAYOUT });
  for (let move = 0; move < 201; move++) mina.send(FLAG);
  mina.send({ type: "leave" });
  await mina.close();
  await jo.until(() => jo.room.players.length === 1);
  assert.deepEqual([jo.room.next.options.mines, jo.all("diff").length], [8000, 201]);
});

test("a player keeps about 30 empty rooms in memory, and the rest can still be joined", async (t) => {
  const server = await startServer(t, { ...LIMITED, "max-rooms": 60 });
  const codes = await (await excess.passingThrough(server))();
  const occupied = 6;
  await until(async () => (await gauge(server, "nolpan_rooms")) <= 30 + occupied);
  await server.restart();
  const restEnds =
    Number(sql(server, "SELECT max(saved_at) FROM rooms WHERE resting")) + 7 * DAY_MS;
  assert.ok(restEnds <= Date.now() + 120_000, "they are deleted when their linger ends");
  const stranger = await connectPlayer(server, "Stranger", ELSEWHERE);
  await stranger.create("snake");
  await stranger.join(codes[0]);
});

test("an address cannot take the last rooms or connections", async (t) => {
  const server = await startServer(t, { ...LIMITED, "max-rooms": 18, "max-connections": 45 });
  const hosts = await times(18, (at) => connectPlayer(server, `Host ${at}`));
  const answers = await times(18, (at) => hosts[at].request({ type: "create", game: "snake" }));
  assert.equal(answers.filter(({ code }) => code === "server_full").length, 2);
  const sockets = await times(30, () => openRaw(t, server));
  await until(() => sockets.filter((raw) => raw.ended).length === 18 + 30 - 40);
  await (await connectPlayer(server, "Stranger", ELSEWHERE)).create("snake");
});

test("a resting room wakes for all who ask at once, and a wrong password stays out", async (t) => {
  const server = await startServer(t, { "room-linger": 0 });
  const room = await excess.pauseOften(server, 200);
  await until(async () => (await gauge(server, "nolpan_rooms")) === 0);
  await server.restart({ ...LIMITED, "room-linger": 120 });
  const [owner, guesser] = [await connectPlayer(server, room), await connectPlayer(server, "G")];
  await Promise.all([
    guesser.refused({ type: "join", room: room.code, password: "wrong" }, "wrong_password"),
    owner.join(room.code),
  ]);
  assert.deepEqual([owner.room.match, owner.state.board[0][0]], [room.match, "0"]);
});

test("100 unread copies of a long replay are not made, and others get theirs", async (t) => {
  const server = await startServer(t);
  const match = await excess.recordLongReplay(server, 400);
  const short = await excess.recordLongReplay(server, 0);
  await server.restart(LIMITED);
  const sockets = await excess.askForReplay(t, server, match);
  await until(async () => (await gauge(server, "nolpan_queued_bytes")) > 24 * MB);
  const replay = () => get(server, `/api/matches/${match}/replay`, ELSEWHERE);
  for (const { status, bytes } of [await replay(), await replay()]) {
    assert.deepEqual([status, bytes.length > 8 * MB], [200, true]);
  }
  assert.ok((await gauge(server, "nolpan_queued_bytes")) < 36 * MB);

  const atHome = await get(server, `/api/matches/${short}/replay`);
  assert.equal(atHome.status, 200, "a short one passes, even for the same address");

  // Those that waited are answered once their address reads.
  const last = sockets.at(-1);
  for (const raw of sockets.slice(0, -1)) raw.socket.resetAndDestroy();
  last.socket.resume();
  assert.deepEqual(await last.waitForStatuses(1), [200]);
});

test("16 KB of combining marks are too long, wherever they are typed", async (t) => {
  const server = await startServer(t, LIMITED);
  const codes = (await excess.sendMarks(server)).map(({ json }) => json.error.code);
  assert.deepEqual(codes, ["too_long", "bad_login", "too_long"]);
  const [player] = await seatPlayers(server, ["Marks"], "snake");
  await player.refused({ type: "chat", text: excess.MARKS.slice(0, 7000) }, "too_long");
  const password = `a${"\u0301\u0316".repeat(128)}`;
  await signup(server, "Accented", { password });
  const again = await post(server, "/api/login", { login: "Accented", password });
  assert.equal(again.status, 200);
});

test("strangers' guesses lock out other strangers, and not the owner", async (t) => {
  const server = await startServer(t, LIMITED);
  const owner = await signup(server, "Owner", {}, ELSEWHERE);
  await server.restart();
  const statuses = (answers) => answers.map(({ status }) => status).sort();
  for (const login of ["Owner", owner.player.id]) {
    const guesses = await excess.guessPasswords(server, login);
    assert.deepEqual(statuses(guesses), [...Array(10).fill(401), 429]);
  }
  const right = { login: "Owner", password: PASSWORD };
  const third = { localAddress: "127.0.0.3" };
  assert.equal((await post(server, "/api/login", right, third)).status, 429);

  assert.equal((await post(server, "/api/login", right, ELSEWHERE)).status, 200);
  const renewed = await post(server, "/api/me/recovery-code", right, { ...owner, ...third });
  const recovery = { ...right, recovery_code: renewed.json.recovery_code };
  assert.equal((await post(server, "/api/recover", recovery, ELSEWHERE)).status, 200);
  const atHome = await excess.guessPasswords(server, "Owner", ELSEWHERE);
  assert.deepEqual(statuses(atHome), [...Array(10).fill(401), 429]);
});

test("an account with no usual address gets one when its token is used", async (t) => {
  const server = await startServer(t, LIMITED);
  const owner = await signup(server, "Owner");
  await server.stop();
  sql(server, "DELETE FROM usual_addresses");
  await server.start();
  await connectPlayer(server, owner, ELSEWHERE);
  await excess.guessPasswords(server, "Owner");
  const right = { login: "Owner", password: PASSWORD };
  assert.equal((await post(server, "/api/login", right, ELSEWHERE)).status, 200);
});

test("200 friends behind one address load the page, arrive and play", async (t) => {
  const server = await startServer(t, LIMITED);
  // A browser's six connections, which ask for 36 files between them and then stay open.
  for (let wave = 0; wave < 10; wave++) {
    await times(20 * 6, async () => {
      const raw = await openRaw(t, server);
      raw.write(head("HEAD /").repeat(6) + head("GET /api/config"));
      assert.deepEqual(await raw.waitForStatuses(7), Array(7).fill(200));
    });
  }
  await times(200, async (at) => {
    const guest = await post(server, "/api/guest", { name: `Friend ${at}` });
    await startGame(await connectPlayer(server, guest.json), {});
    const player = await connectPlayer(server, `Friend ${at}`);
    await startGame(player, { no_guess: true });
    await player.ok({ type: "click", x: 4, y: 4 });
  });
});

test("more friends log in at once than may guess wrong", async (t) => {
  const server = await startServer(t, LIMITED);
  await times(5, (at) => signup(server, `Friend ${at}`));
  const logIn = (at) =>
    post(server, "/api/login", { login: `Friend ${at % 5}`, password: PASSWORD });
  for (const { status } of await times(50, logIn)) assert.equal(status, 200);
});
