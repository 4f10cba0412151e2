import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import { startServer } from "../support/server.js";

const LIMITED = { "rate-limits": "on" };

test("bad input is refused with its field, and changes nothing", async (t) => {
  const server = await startServer(t);
  const [player] = await seatPlayers(server, ["A"], "minesweeper", { level: "expert" });
  await player.start();
  await player.ok({ type: "click", x: 5, y: 5 });
  const before = withoutClocks([player.room, player.state]);
  const cases = [
    ['"type":"click","x":"3","y":0', "bad_field", "x"],
    ['"type":"click","x":0,"y":0.5', "bad_field", "y"],
    ['"type":"click","x":0', "missing_field", "y"],
    ['"type":"click","x":-1,"y":0', "out_of_range", "x"],
    ['"type":"click","x":0,"y":16', "out_of_range", "y"],
    ['"type":"click","x":4294967297,"y":0', "out_of_range", "x"],
    ['"type":"click","x":123456789012345678901234567890,"y":0', "out_of_range", "x"],
    ['"type":"click","x":1e999,"y":0', "out_of_range", "x"],
    ['"type":"click","x":0,"y":0,"match":7', "bad_field", "match"],
    ['"type":"flag","x":0,"y":0,"mark":"star"', "bad_field", "mark"],
    ['"type":"take","turn":0', "not_playing", "type"],
    ['"type":"teleport"', "unknown_type", "type"],
    ['"type":7', "bad_field", "type"],
    ['"x":1', "missing_field", "type"],
    ['"type":"hello","name":"B"', "already_greeted", "type"],
    ['"type":"chat","text":"a\\u0000b"', "bad_field", "text"],
    ['"type":"chat","text":" \\u200b "', "empty_field", "text"],
    [`"type":"chat","text":"${"가".repeat(501)}"`, "too_long", "text"],
    ['"type":"create","game":"chess"', "unknown_game", "game"],
    ['"type":"create","game":"snake","options":[]', "bad_field", "options"],
    ['"type":"create","game":"snake","options":{"speed":1}', "unknown_field", "speed"],
    ['"type":"create","game":"snake","private":"yes"', "bad_field", "private"],
    [`"type":"edit_room","private":true,"title":"${"x".repeat(61)}"`, "too_long", "title"],
    ['"type":"add_bot","level":"expert"', "bad_field", "level"],
    ['"type":"chat","text":"half an emoji \\ud83d"', "bad_json"],
    ['"type":"ping","a":{"id":1},"a":"\\",\\"id\\":2,","idle":3', "bad_json"],
    [`"type":"ping","a":${"[".repeat(99)}${"]".repeat(99)}`, "bad_json"],
    [`"type":"ping","a":[${"1e999,".repeat(9)}0]`, "bad_json"],
  ];
  for (const [index, [fields, code, field]] of cases.entries()) {
    player.send(`{${fields},"id":${1000 + index}}`);
    const error = await player.waitFor("error");
    assert.deepEqual([error.id, error.code, error.field], [1000 + index, code, field], fields);
    assert.ok(error.message.length > 10);
  }
  for (const broken of ["", "{", "null", "[]", '{"type":"ping"}x', "[".repeat(60000)]) {
    player.send(broken);
    assert.equal((await player.waitFor("error")).code, "bad_json");
  }
  player.send({ type: "ping", id: "seven" });
  assert.equal((await player.waitFor("error")).field, "id");
  await player.sync();
  assert.deepEqual(withoutClocks([player.room, player.state]), before);
});

test("a socket must greet first, and may try again", async (t) => {
  const client = await connect(await startServer(t));
  await client.refused({ type: "create", game: "snake" }, "hello_first");
  await client.refused({ type: "hello" }, "missing_field");
  await client.refused({ type: "hello", token: "made up" }, "bad_token");
  await client.refused({ type: "hello", name: "x".repeat(25) }, "too_long");
  await client.hello({ name: `  ${"하늘".normalize("NFD")}\r\n` });
  assert.equal(client.player.name, "하늘");
  await client.refused({ type: "click", x: 0, y: 0 }, "not_in_room");
});

test("messages sent without waiting are answered in order, each after its events", async (t) => {
  const client = await connect(await startServer(t));
  const messages = [
    { type: "hello", name: "A" },
    { type: "create", game: "minesweeper", options: { level: "expert", no_guess: true } },
    { type: "start" },
    { type: "click", x: 5, y: 5 },
    { type: "click", x: 5, y: 5 },
    { type: "click", x: 99, y: 5 },
    { type: "ping" },
  ];
  await Promise.all(messages.map((message) => client.request(message)));
  assert.equal(
    client.messages.map(({ type, id }) => type + (id ?? "")).join(" "),
    "welcome ok1 room ok2 room ok3 diff ok4 ok5 error6 pong ok7",
  );
});

test("a burst of moves passes, and a flood closes that socket alone", async (t) => {
  const server = await startServer(t, LIMITED);
  const [player, flooder] = await seatPlayers(server, ["A", "B"], "minesweeper", { mode: "coop" });
  await player.start();
  const flag = { type: "flag", x: 0, y: 0 };
  await Promise.all(Array.from({ length: 500 }, () => player.ok(flag)));
  for (let i = 0; i < 20000; i++) flooder.send(flag);
  assert.equal((await flooder.waitForClose()).code, 1008);
  assert.equal(flooder.all("error").at(-1).code, "rate_limited");
  await player.ok(flag);
});

/** The code with which the first of `count` attempts is refused. */
async function firstRefusal(count, attempt) {
  for (let i = 0; i < count; i++) {
    const answer = await attempt(i);
    if (answer.type === "error") return answer.code;
  }
}

test("chat, rooms a player and guesses at a password have limits", async (t) => {
  const server = await startServer(t, LIMITED);
  const host = await connectPlayer(server, "A");
  const room = await host.create("snake", {}, { password: "secret" });
  const chat = () => host.request({ type: "chat", text: "hi" });
  assert.equal(await firstRefusal(100, chat), "rate_limited");

  const create = async () => {
    const tab = await connectPlayer(server, host);
    const answer = await tab.request({ type: "create", game: "snake" });
    await tab.close();
    return answer;
  };
  assert.equal(await firstRefusal(30, create), "too_many_rooms");

  let answer;
  for (let i = 0; i < 100 && !/wrong codes/.test(answer?.message); i++) {
    const guesser = await connectPlayer(server, "G");
    answer = await guesser.request({ type: "join", room, password: `guess ${i}` });
    await guesser.close();
  }
  assert.equal(answer.code, "rate_limited");
  await (await connectPlayer(server, host)).join(room);
});

test("a full server refuses a room, with its limit", async (t) => {
  const server = await startServer(t, { "max-rooms": 1 });
  await seatPlayers(server, ["A"], "snake");
  const late = await connectPlayer(server, "B");
  assert.equal((await late.refused({ type: "create", game: "snake" }, "server_full")).limit, 1);
});
