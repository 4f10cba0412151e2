// Frames, close codes, Origin, and readers that fall behind.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { atEnd } from "../support/cleanup.js";
import { connect, connectPlayer, seatPlayers } from "../support/client.js";
import { guest } from "../support/http.js";
import {
  frame,
  metric,
  OPCODE,
  openRaw,
  openRawWebSocket,
  refusals,
  statusOf,
  upgradeHead,
} from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

let server;
before(async () => {
  server = await startServer(null, { "allowed-origins": "https://friend.example" });
});
after(() => server.stop());

const PING = JSON.stringify({ type: "ping" });
const paddedPing = (bytes) => PING.padEnd(bytes);
const HUGE_BOARD = { mode: "coop", width: 100, height: 100, mines: 2000 };

test("a message may be 64 KB, and one byte more closes with 1009", async () => {
  const client = await connect(server);
  client.send(paddedPing(65_536));
  await client.waitFor("pong");
  client.send(paddedPing(65_537));
  assert.equal((await client.waitForClose()).code, 1009);
});

test("fragments are joined, even inside a character and around a ping", async (t) => {
  const hello = Buffer.from(JSON.stringify({ type: "hello", name: "미나" }));
  const cut = hello.indexOf("미") + 1;
  const raw = await openRawWebSocket(t, server);
  raw.write(frame(OPCODE.text, hello.subarray(0, cut), false)).write(frame(OPCODE.ping));
  raw.write(frame(OPCODE.continuation, hello.subarray(cut), false));
  raw.write(frame(OPCODE.continuation, ""));
  const welcome = await until(() => raw.frames.find(({ opcode }) => opcode === OPCODE.text));
  assert.equal(JSON.parse(welcome.payload).player.name, "미나");
});

test("a frame sent along with the handshake is not lost", async (t) => {
  const raw = await openRaw(t, server);
  raw.write(Buffer.concat([Buffer.from(upgradeHead()), frame(OPCODE.text, PING)]));
  await until(() => raw.text.includes("pong"));
});

test("an empty message is an error, and leaves the socket open", async () => {
  const client = await connect(server);
  client.send("");
  assert.equal((await client.waitFor("error")).code, "bad_json");
  await client.ok({ type: "ping" });
  await client.close();
});

test("a bad frame closes with its code, and nothing is written after that", async (t) => {
  const piece = (opcode) => frame(opcode, " ".repeat(40_000), false);
  const cases = [
    [frame(OPCODE.binary, PING), 1003],
    [frame(OPCODE.text, [0xff, 0xfe]), 1007],
    [frame(3), 1002],
    [frame(OPCODE.continuation, "x"), 1002],
    [Buffer.concat([piece(OPCODE.text), piece(OPCODE.continuation)]), 1009],
    [Buffer.from([0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32]), 1009],
  ];
  for (const [bytes, code] of cases) {
    const raw = await openRawWebSocket(t, server);
    raw.write(Buffer.concat([frame(OPCODE.text, PING), bytes]));
    assert.equal(await raw.waitForCloseCode(), code);
    raw.write(frame(OPCODE.close, [3, 232]));
    await raw.waitForEnd();
    assert.equal(raw.frames.at(-1).opcode, OPCODE.close, "nothing may follow a Close");
  }
});

test("a close that another socket caused carries its code", async () => {
  const [first] = await seatPlayers(server, ["Mina"], "minesweeper");
  const second = await connectPlayer(server, first);
  await second.join(first.room.code);
  assert.equal((await first.waitForClose()).code, 4001);
  assert.equal((await second.close()).code, 1000);
});

test("the cookie says who a socket is", async () => {
  const { token, player } = await guest(server, "Mina");
  const client = await connect(server, { headers: { cookie: `a=b; nolpan_token=${token}` } });
  assert.equal((await client.hello({})).player.id, player.id);
  await client.close();
});

test("a foreign Origin is refused before the upgrade, and the log names both values", async (t) => {
  const from = (origin, ...more) =>
    statusOf(t, server, upgradeHead("/ws", `Origin: ${origin}`, ...more));
  for (const origin of ["http://localhost", "HTTPS://LocalHost:443", "https://friend.example"]) {
    assert.equal(await from(origin), 101, origin);
  }
  const long = `http://${"a".repeat(400)}.example`;
  for (const origin of ["http://localhost:81", "http://friend.example", "null", long]) {
    assert.equal(await from(origin), 403, origin);
  }
  assert.equal(await from("https://other.example", "X-Forwarded-Host: other.example"), 403);
  await server.waitForLog(/Origin "https:\/\/other\.example".*Host "localhost"/);
});

test("a reader that pauses gets the whole stream, in order", async (t) => {
  const own = await startServer(t);
  const [reader, mover] = await seatPlayers(own, ["Slow", "Quick"], "minesweeper", HUGE_BOARD);
  await reader.start();
  const start = reader.messages.length;
  const expected = [];
  for (let round = 0; round < 3; round++) {
    reader.socket.pause();
    // Until the kernel is full, libwebsockets holds part of a write, and our own queue is in use.
    for (let x = 0; (await metric(own, "nolpan_queued_bytes")) < 100_000; x++) {
      const sent = await metric(own, "nolpan_messages_sent_total");
      for (let copy = 0; copy < 8; copy++) reader.send({ type: "sync" });
      reader.socket.ping();
      await until(async () => (await metric(own, "nolpan_messages_sent_total")) >= sent + 8);
      await mover.ok({ type: "flag", x, y: round });
      expected.push(...Array(8).fill("room"), "diff");
    }
    reader.socket.resume();
    await reader.until(() => reader.messages.length >= start + expected.length);
  }
  assert.deepEqual(
    reader.messages.slice(start).map(({ type }) => type),
    expected,
  );
  assert.deepEqual(reader.state.board, mover.state.board);
});

for (const ring of ["on", "off"]) {
  test(`writes that the kernel cuts short arrive whole, with io-uring ${ring}`, async (t) => {
    const own = await startServer(t, { "io-uring": ring });
    if (ring === "off") assert.equal(await metric(own, "nolpan_io_uring"), 0);
    const [host, ...readers] = await seatPlayers(
      own,
      ["Mina", "Jun", "Sora"],
      "minesweeper",
      HUGE_BOARD,
    );
    const titles = [];
    await host.start();
    for (const reader of readers) await reader.until(() => reader.state);
    for (let round = 0; round < 5; round++) {
      for (const reader of readers) reader.socket.pause();
      // Each edit sends everyone the whole board in one turn.
      while ((await metric(own, "nolpan_queued_bytes")) < 30_000) {
        titles.push(`Title ${titles.length}`);
        await host.ok({ type: "edit_room", title: titles.at(-1) });
        for (const reader of readers) reader.socket.ping();
      }
      for (const reader of readers) reader.socket.resume();
      for (const reader of readers) await reader.until(() => reader.room.title === titles.at(-1));
    }
    for (const { messages } of readers) {
      const seen = messages.map(({ room }) => room?.title).filter((title) => /^Title/.test(title));
      assert.deepEqual(seen, titles);
    }
    assert.equal(await metric(own, "nolpan_queued_bytes"), 0);
  });
}

test("a reader that stops is dropped, and its room plays on", async (t) => {
  const own = await startServer(t);
  const [player, stopped] = await seatPlayers(own, ["Mina", "Stuck"], "minesweeper", HUGE_BOARD);
  await player.start();
  stopped.socket.pause();
  // The flood waits its turn and the player does not, so on a slow build the moves outrun a row.
  for (let moves = 0; player.room.players[1].online; moves++) {
    assert.ok(moves < 2000, "the reader was never dropped");
    for (let copy = 0; copy < 50; copy++) stopped.send({ type: "sync" });
    await player.ok({ type: "flag", x: moves % HUGE_BOARD.width, y: 0 });
  }
  await player.ok({ type: "click", x: 50, y: 50 });
  assert.equal(await refusals(own, "slow_reader"), 1);
  assert.ok((await metric(own, "nolpan_queued_bytes")) < 128, "only its Close may wait");
  stopped.socket.resume();
  assert.equal((await stopped.waitForClose()).code, 1008);
});

test("a client that offers subprotocols is given ours, or else its first", async (t) => {
  for (const [offers, chosen] of [
    [[], ""],
    [["x"], "x"],
    [["a.b", "c"], "a.b"],
    [["x", "nolpan"], "nolpan"],
  ]) {
    const socket = new WebSocket(server.socketUrl, offers);
    atEnd(t, () => socket.terminate());
    await once(socket, "open");
    assert.equal(socket.protocol, chosen);
    socket.send('{"type":"hello","name":"Mina"}');
    assert.equal(JSON.parse((await once(socket, "message"))[0]).type, "welcome");
  }
});

test("frames that come in one piece with the handshake are all read", async (t) => {
  const hello = frame(OPCODE.text, '{"type":"hello","name":"Eager"}'.padEnd(9000));
  const raw = await openRaw(t, server);
  raw.write(Buffer.concat([Buffer.from(upgradeHead()), hello, frame(OPCODE.ping, "last")]));
  await until(() => raw.text.includes("Eager") && raw.text.includes("last"), "both answers");
});
