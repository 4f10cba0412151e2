// The test's own requests stand for the proxy's here. sign-on-nginx.test.js has a real one.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { admin } from "../support/api.js";
import { connect } from "../support/client.js";
import { asUser, CLUB, newMember, outcome, playerOf, SIGN_ON } from "../support/club.js";
import { get, PASSWORD, post } from "../support/http.js";
import { head, statusOf } from "../support/raw.js";
import { startServer } from "../support/server.js";

let server;
before(async () => {
  server = await startServer(null, { ...CLUB, ...SIGN_ON, registration: "off" });
});
after(() => server.stop());

const whoIs = (user, headers) => playerOf(server, asUser(user, headers));
const greet = async (options, fields = {}) => (await connect(server, options)).hello(fields);

test("the account is made once at first sight, by requests and sockets alike, and lasts", async () => {
  const bySocket = async () => (await greet(asUser("hana"))).player;
  const seen = await Promise.all([1, 2, 3, 4].flatMap(() => [whoIs("hana"), bySocket()]));
  for (const player of seen) assert.deepEqual(player, { ...seen[0], name: "hana", guest: false });
  assert.equal((await greet(asUser("socket first"))).player.name, "socket first");
  await server.restart();
  const { json, headers } = await get(server, "/api/config", asUser("hana"));
  assert.deepEqual([json.player, json.sign_on], [seen[0], { has_password: false }]);
  assert.equal(headers["set-cookie"], undefined);
  for (const password of ["", PASSWORD])
    assert.equal(
      outcome(await post(server, "/api/login", { login: "hana", password })),
      "401 bad_login",
    );
});

test("any user name gives a usable name, and an account of its own", async () => {
  const long = "abcdefghijklmnopqrstuvwxyz";
  for (const [user, name] of [
    ["joon@example.org", "joon"],
    ["joon@example.net", "joon 2"],
    ["Joon", "Joon 3"],
    ["j\u043e\u043en", "j\u043e\u043en 4"],
    ["CLUB\\sora", "sora"],
    ["김민아", "김민아"],
    [long, long.slice(0, 24)],
    [`${long}0`, `${long.slice(0, 22)} 2`],
    ["가".repeat(85), "가".repeat(24)],
    ["..", "Player"],
    ["\u200b", "Player 2"],
  ])
    assert.equal((await whoIs(user)).name, name);
  const namesakes = [];
  for (let i = 0; i < 10; i++) namesakes.push(await whoIs(`kim@${i}.example`));
  assert.equal(namesakes[8].name, "kim 9");
  assert.equal(namesakes[9].name, `kim ${namesakes[9].id.slice(0, 4)}`);
});

test("a user name that cannot be one is refused, and not left to the cookie", async (t) => {
  for (const lines of [["a", "b"], ["", "b"], ["x".repeat(256)], ["a\x01b"], ["\xff"]]) {
    const bytes = head("GET /api/config", ...lines.map((line) => `Remote-User: ${line}`));
    assert.equal(await statusOf(t, server, Buffer.from(bytes, "latin1")), 400, String(lines));
  }
  assert.equal(outcome(await get(server, "/api/me", asUser(""))), "401 members_only");
});

test("the proxy's word beats a cookie, and a token that is sent on purpose beats both", async () => {
  const before = await newMember(server, "Before");
  const cookie = `nolpan_token=${before.token}`;
  assert.equal((await playerOf(server, { headers: { cookie } })).name, "Before");
  assert.equal((await whoIs("next", { cookie })).name, "next");
  assert.equal((await greet(asUser("next", { cookie }))).player.name, "next");
  assert.equal((await whoIs("next", { authorization: `Bearer ${"0".repeat(64)}` })).name, "next");
  assert.equal((await whoIs("next", { authorization: `Bearer ${before.token}` })).name, "Before");
  assert.equal((await greet(asUser("next"), { token: before.token })).player.name, "Before");

  const socket = await greet(asUser("next", { cookie }));
  await admin(server, "ban", "next");
  assert.equal((await socket.waitForClose()).reason, "banned");
  assert.equal(
    outcome(await get(server, "/api/me", asUser("next", { cookie }))),
    "401 members_only",
  );
  await (await connect(server, asUser("next", { cookie }))).refused({ type: "hello" }, "banned");
});

test("a foreign page can neither write, nor read, nor open a socket with it", async () => {
  const { id } = await whoIs("victim");
  const foreign = { origin: "https://elsewhere.example" };
  const options = asUser("victim", foreign);
  assert.equal(outcome(await post(server, "/api/me/delete", {}, options)), "403 foreign_origin");
  const withToken = { ...options, token: "0".repeat(64) };
  assert.equal(outcome(await post(server, "/api/me/delete", {}, withToken)), "401 members_only");
  assert.equal(outcome(await get(server, "/api/leaderboards/snake", options)), "401 members_only");
  await assert.rejects(connect(server, options), /403/);

  assert.equal(outcome(await post(server, "/api/logout", {}, asUser("victim"))), "204");
  assert.equal((await whoIs("victim")).id, id);
  const own = asUser("victim", { origin: server.origin });
  assert.equal(outcome(await post(server, "/api/me/delete", {}, own)), "204");
  assert.notEqual((await whoIs("victim")).id, id);
});

test("an account with a password is handed over only while an admin has linked it", async () => {
  const { player } = await newMember(server, "Mina");
  await newMember(server, "Other");
  for (const user of ["Mina", "mina", player.id])
    assert.notEqual((await whoIs(user)).id, player.id);

  const spare = await greet(asUser("mina"));
  await admin(server, "link", "Mina", "mina");
  assert.equal((await spare.waitForClose()).code, 4002);
  assert.deepEqual(await whoIs("mina"), player);
  await assert.rejects(admin(server, "link", "Other", "mina"), /unlink it first/);

  const socket = await greet(asUser("mina"));
  const write = async (path, body) => outcome(await post(server, path, body, asUser("mina")));
  assert.equal(await write("/api/me/delete", {}), "400 missing_field");
  const change = { password: PASSWORD, new_password: "another long walk" };
  assert.equal(await write("/api/me/password", change), "204");
  await socket.ok({ type: "ping" });

  await admin(server, "unlink", "Mina");
  assert.equal((await socket.waitForClose()).code, 4002);
  assert.notEqual((await whoIs("mina")).id, player.id);
});
