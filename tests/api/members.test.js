// What admins do to members, and the log of it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { sql } from "../store/past.js";
import { admin, ask, assertRefused, call, RECORD_BOARD, winGame } from "../support/api.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { guest, PASSWORD as password, signup } from "../support/http.js";
import { runNolpan, startServer } from "../support/server.js";

let server;
let who;
before(async () => {
  server = await startServer(null, { "room-linger": 0 });
  who = await signup(server, "Boss");
  await admin(server, "promote", "Boss");
});
after(() => server.stop());

const route = (act, { player }) => `POST admin/players/${player.id}/${act}`;
const act = (name, member, body) => ask(server, route(name, member), { who, body });
const refused = (name, member, body, expected) =>
  assertRefused(server, route(name, member), { who, body }, expected);
const lastActs = async (limit) => (await ask(server, `GET admin/log?limit=${limit}`, { who })).acts;
const logIn = (login, secret = password) => ({ body: { login, password: secret } });
const nameIn = (client, { player }) => client.room.players.find(({ id }) => id === player.id)?.name;

test("every member is listed once, in pages, and accounts apart from guests", async () => {
  const guests = await Promise.all([1, 2, 3, 4, 5].map((n) => guest(server, `Paged ${n}`)));
  const account = await signup(server, "Paged");
  await guest(server, "Paged too");
  await act("ban", guests[0]);
  const walk = async (filter) => {
    const names = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await ask(server, `GET admin/players?${filter}&limit=2&cursor=${cursor}`, {
        who,
      });
      names.push(...page.players.map(({ player }) => player.name));
      cursor = page.next;
      assert.equal(page.more, names.length < page.total);
    }
    return names;
  };
  const found = await walk("search=PAGED");
  assert.deepEqual([found[0], found.length, new Set(found).size], [account.player.name, 7, 7]);
  assert.deepEqual((await walk("show=accounts")).sort(), ["Boss", "Paged"]);
  assert.equal((await walk("show=guests")).length, 5);
  assert.deepEqual(await walk("show=admins"), ["Boss"]);
  assert.deepEqual(await walk("show=banned"), ["Paged 1"]);
  await assertRefused(server, "GET admin/players?cursor=x", { who }, "400 bad_field cursor");
});

test("a rename follows the rules for names, and frees the old one", async () => {
  const [mina, visitor] = [await signup(server, "Mina"), await guest(server, "Visitor")];
  await winGame(await connectPlayer(server, mina));
  for (const [name, expected] of [
    ["boss", "409 name_taken name"],
    ["Bоss", "409 name_taken name"],
    [visitor.player.id, "409 name_taken name"],
    [" ", "400 empty_field name"],
    ["x".repeat(25), "400 too_long name"],
  ])
    await refused("rename", mina, { name }, expected);
  await refused("rename", visitor, { name: "Mina" }, "409 name_taken name");
  await refused("rename", { player: { id: "Mina" } }, { name: "X" }, "404 no_such_player");
  await ask(server, "POST login", logIn("Mina"));

  await act("rename", mina, { name: "MINA" });
  await act("rename", mina, { name: "  Min  Ah " });
  await server.restart();
  const { rows } = await ask(server, `GET leaderboards/${RECORD_BOARD}`);
  assert.deepEqual(rows[0].player, { ...mina.player, name: "Min Ah" });
  await ask(server, "POST login", logIn("min ah"));
  await assertRefused(server, "POST guest", { body: { name: "Min Аh" } }, "409 name_taken name");
  await signup(server, "Mina");
  await act("rename", visitor, { name: "Caller" });
  assert.equal((await ask(server, "GET me", { who: visitor })).player.name, "Caller");
  await signup(server, "Caller");
});

test("a rename leaves the old name nowhere in a room, in play or resting", async () => {
  const rude = await signup(server, "Rude");
  const [host, muted] = await seatPlayers(server, ["Host", rude], "auction", {});
  await host.start();
  await muted.ok({ type: "chat", text: "hello" });
  await host.ok({ type: "mute", player: rude.player.id });
  const snapshot = host.next("room");
  await act("rename", rude, { name: "Polite" });
  const shown = JSON.stringify(await snapshot);
  assert.doesNotMatch(shown, /Rude/);
  assert.match(shown, /"name":"Polite","guest":false},"text":"hello"/);

  await admin(server, "rename", "polite", "Kind");
  await host.until(() => nameIn(host, rude) === "Kind");

  const owner = await connectPlayer(server, rude);
  await owner.create("auction", {}, { keep: true });
  await owner.ok({ type: "chat", text: "see you" });
  const { code, title } = owner.room;
  assert.equal(title, "Kind");
  await owner.ok({ type: "leave" });
  await server.restart();
  await act("rename", rude, { name: "Gentle" });
  const visitor = await connectPlayer(server, "Newcomer");
  await visitor.join(code);
  assert.equal(visitor.room.title, "Gentle");
  assert.doesNotMatch(JSON.stringify(visitor.all("room")), /Kind/);
  assert.match(JSON.stringify(visitor.all("room")), /see you/);

  await ask(server, `POST admin/rooms/${code}/close`, { who });
  assert.equal((await visitor.waitFor("left")).reason, "closed");
  assert.deepEqual(
    (await lastActs(2)).map(({ kind }) => kind),
    ["close_room", "rename"],
  );
});

test("a reset password is the only way in, and is told only to the admin", async () => {
  const joon = await signup(server, "Joon");
  const socket = await connectPlayer(server, joon);
  const fresh = (await act("reset-password", joon)).password;
  await socket.waitForClose();
  await assertRefused(server, "GET me", { who: joon }, "401 bad_token");
  await assertRefused(server, "POST login", logIn("Joon"), "401 bad_login");
  await ask(server, "POST login", logIn("Joon", fresh));
  assert.ok(!(server.log + JSON.stringify(await lastActs(1))).includes(fresh));
  await refused("reset-password", who, undefined, "409 own_account");
  const visitor = await guest(server, "Passer-by");
  for (const name of ["reset-password", "promote"])
    await refused(name, visitor, undefined, "403 account_needed");
});

test("the last admin stays, even if two demote each other at once", async () => {
  await refused("demote", who, undefined, "409 last_admin");
  const rival = await signup(server, "Rival");
  await act("promote", rival);
  const answers = await Promise.all([
    call(server, route("demote", rival), { who }),
    call(server, route("demote", who), { who: rival }),
  ]);
  assert.equal(answers.filter(({ status }) => status === 204).length, 1);
  const [, last] = (await admin(server, "list")).match(/^admin +\w+ +(\w+)$/m);
  assert.match(await admin(server, "demote", last), /No admin is left/);
  await admin(server, "promote", "Boss");
});

test("the command line says what it did, and what it cannot", async () => {
  await signup(server, "Theo");
  assert.equal(await admin(server, "unban", "Theo"), "Theo was not banned\n");
  await admin(server, "ban", "Theo");
  assert.equal(await admin(server, "unban", "Theo"), "Theo is no longer banned\n");
  const linked = async () =>
    (await ask(server, "GET admin/players?search=theo", { who })).players[0].sign_on;
  await admin(server, "link", "theo");
  assert.equal(await linked(), "theo");
  await admin(server, "link", "theo", " CLUB\\theo ");
  assert.equal(await linked(), "CLUB\\theo");
  for (const [words, status, complaint] of [
    [["link", "Boss", "CLUB\\theo"], 1, /another account is linked/],
    [["link", "Boss", "a\nb"], 1, /one line of text/],
    [["rename", "Theo", "boss"], 1, /an account has that name/],
    [["rename", "Theo"], 2, /takes a name and the new one/],
  ]) {
    const { code, stderr } = await runNolpan(["admin", "--data", server.data, ...words]);
    assert.equal(code, status);
    assert.match(stderr, complaint);
  }
  await admin(server, "unlink", "Theo");
  assert.equal(await linked(), null);
});

test("each act is logged with who did it, a refused one is not, and a deleted name goes", async () => {
  const member = await signup(server, "Secretive");
  const { id } = member.player;
  const player = await connectPlayer(server, member);
  const { match } = await winGame(player);
  const { code } = player.room;
  await ask(server, `POST admin/matches/${match}/strike`, { who });
  await ask(server, `POST admin/rooms/${code.toLowerCase()}/close`, { who });
  await act("rename", member, { name: "Secretly" });
  await refused("rename", member, { name: "Boss" }, "409 name_taken name");
  await act("link", member, { user: "secret@example.org" });
  await admin(server, "promote", "Secretly");
  await ask(server, route("unban", who), { who: member });
  await server.waitForLog(`admin on the command line: promote for player ${id}\n`);
  assert.ok(server.log.includes(`admin ${who.player.id}: rename for player ${id}\n`));
  await server.restart();
  const line = (a) => [a.admin?.name, a.kind, a.player?.name ?? a.subject, a.old_name, a.new_name];
  assert.deepEqual((await lastActs(6)).map(line).reverse(), [
    ["Boss", "strike", match, null, null],
    ["Boss", "close_room", code, null, null],
    ["Boss", "rename", "Secretly", "Secretive", "Secretly"],
    ["Boss", "link", "Secretly", null, "secret@example.org"],
    [undefined, "promote", "Secretly", null, null],
    ["Secretly", "unban", "Boss", null, null],
  ]);
  assert.match(await admin(server, "log"), /Z {2}Boss {2}rename {2}Secretive -> Secretly$/m);

  await ask(server, "POST me/delete", { who: member, body: { password } });
  assert.equal((await lastActs(1))[0].admin.deleted, true);
  assert.doesNotMatch(sql(server, "SELECT * FROM admin_acts"), /secret/i);
});

test("the log is read in pages, and keeps 10,000 acts for a year", async () => {
  const first = await ask(server, "GET admin/log?limit=2", { who });
  const second = await ask(server, `GET admin/log?limit=2&cursor=${first.next}`, { who });
  assert.deepEqual([...first.acts, ...second.acts], await lastActs(4));
  await server.stop();
  sql(
    server,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
      INSERT INTO admin_acts (at, kind) SELECT iif(i <= 5, 0, ${Date.now()}), 'invite' FROM n`,
  );
  await admin(server, "unban", "Boss");
  const count = () => Number(sql(server, "SELECT count(*) FROM admin_acts"));
  assert.equal(count(), 10_000);
  await server.start();
  await act("unban", who);
  await server.stop();
  assert.equal(count(), 9997);
});
