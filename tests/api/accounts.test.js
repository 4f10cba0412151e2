import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { admin, ask, assertRefused, call, RECORD_BOARD, winGame } from "../support/api.js";
import { connect, connectPlayer, seatPlayers } from "../support/client.js";
import { guest, PASSWORD, signup } from "../support/http.js";
import { runNolpan, startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const LOGGED_OUT = 4002;

let server;
before(async () => {
  server = await startServer(null);
});
after(() => server.stop());

const credentials = (login, password = PASSWORD) => ({ body: { login, password } });
const logIn = (login, password, on = server) => ask(on, "POST login", credentials(login, password));
const assertLoggedOut = (who) => assertRefused(server, "GET me", { who }, "401 bad_token");
const storedBytes = ({ data }) =>
  Buffer.concat(readdirSync(data).map((name) => readFileSync(join(data, name))));

test("a name or email is one whatever its case, Unicode form and stray spaces", async () => {
  const { player } = await signup(server, " 민아 Kim ".normalize("NFD"), {
    email: " Mina@Example.org ",
  });
  assert.deepEqual([player.name, player.guest], ["민아 Kim", false]);
  for (const name of ["민아  KIM", "민아 Ｋｉｍ", "민아 K\u200bim"]) {
    const body = { name, password: PASSWORD };
    await assertRefused(server, "POST signup", { body }, "409 name_taken name");
    await assertRefused(server, "POST guest", { body: { name } }, "409 name_taken name");
    await (await connect(server)).refused({ type: "hello", name }, "name_taken");
    assert.equal((await logIn(name)).player.id, player.id);
  }
  const body = { name: "Other", password: PASSWORD, email: "MINA@example.ORG" };
  await assertRefused(server, "POST signup", { body }, "409 email_taken email");
  const who = await logIn("mina@EXAMPLE.org ");
  assert.deepEqual(await ask(server, "GET me", { who }), {
    player,
    role: "player",
    email: "Mina@Example.org",
  });
});

test("of many sign-ups for one name at once, one succeeds", async () => {
  const body = { name: "Contested", password: PASSWORD };
  const answers = await Promise.all([1, 2, 3, 4].map(() => call(server, "POST signup", { body })));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 409, 409, 409]);
});

test("a password is counted in characters, in NFC, and never trimmed", async () => {
  const password = `${"별".repeat(255)} `;
  await signup(server, "Star", { password: password.normalize("NFD"), email: "" });
  await logIn("Star", password);
  await assertRefused(server, "POST login", credentials("Star", password.trim()), "401 bad_login");
});

test("bad input is refused by field", async () => {
  for (const [fields, expected] of [
    [{ password: "별".repeat(7) }, "too_short password"],
    [{ password: "x".repeat(257) }, "too_long password"],
    [{ password: 12345678 }, "bad_field password"],
    [{ password: "eight\0 characters" }, "bad_field password"],
    [{ password: undefined }, "missing_field password"],
    [{ name: "  " }, "empty_field name"],
    [{ name: "n".repeat(25) }, "too_long name"],
    [{ email: "nobody" }, "bad_email email"],
  ]) {
    const body = { name: "Fine", password: PASSWORD, ...fields };
    await assertRefused(server, "POST signup", { body }, `400 ${expected}`);
  }
  await assertRefused(server, "POST login", { body: "login=a&password=b" }, "400 bad_json");
  await assertRefused(server, "GET login", {}, "405 bad_method");
  await assertRefused(server, "GET nothing", {}, "404 not_found");
});

test("an unknown name and a wrong password get the same answer", async () => {
  await signup(server, "Known");
  const wrong = await call(server, "POST login", credentials("Known", "not the password"));
  const unknown = await call(server, "POST login", credentials("Unknown", "not the password"));
  assert.equal(wrong.status, 401);
  assert.deepEqual([unknown.status, unknown.text], [wrong.status, wrong.text]);
});

test("a guest who signs up keeps id, results and socket", async () => {
  const player = await connectPlayer(server, "Visitor");
  const { match } = await winGame(player);
  const renamed = await ask(server, "POST me/name", { who: player, body: { name: "Lodger" } });
  const row = async (name) =>
    (await ask(server, `GET leaderboards/${RECORD_BOARD}?players=${name}`)).rows[0];
  assert.deepEqual((await row("lodger")).player, renamed.player);
  const account = await signup(server, "Resident", {}, { token: player.token });
  assert.deepEqual(account.player, { id: player.player.id, name: "Resident", guest: false });
  assert.deepEqual(
    [(await row("resident")).player, (await row("resident")).match],
    [account.player, match],
  );
  await player.until(() => player.room.players[0].name === "Resident");
  await assertRefused(
    server,
    "POST me/name",
    { who: account, body: { name: "X" } },
    "403 not_guest",
  );
});

test("the cookie is HttpOnly and SameSite, and no other origin can write with it", async () => {
  const { headers, json } = await call(server, "POST guest", { body: '{"name":"Curl"}' });
  assert.match(
    headers["set-cookie"][0],
    /^nolpan_token=\w{64}; Path=\/; .*HttpOnly; SameSite=Lax$/,
  );
  const cookie = headers["set-cookie"][0].split(";")[0];
  const foreign = { headers: { cookie, origin: "https://elsewhere.example" } };
  for (const route of ["POST logout", "POST me/delete", "POST guest"]) {
    await assertRefused(server, route, foreign, "403 foreign_origin");
  }
  const me = await call(server, "GET me", foreign);
  assert.equal(me.json.player.id, json.player.id);
  assert.equal(me.headers["access-control-allow-origin"], undefined);
  const out = await call(server, "POST logout", { headers: { cookie, origin: server.origin } });
  assert.match(out.headers["set-cookie"][0], /^nolpan_token=; .*Max-Age=0/);
  await assertLoggedOut(json);
  assert.equal((await ask(server, "GET config", { who: json })).player, null);
});

test("a log-out closes that token's sockets, and a new password the others'", async () => {
  const sessions = [
    await signup(server, "Devices"),
    await logIn("Devices"),
    await logIn("Devices"),
  ];
  const [phone, laptop, library] = await Promise.all(
    sessions.map((who) => connectPlayer(server, who)),
  );
  await ask(server, "POST logout", { who: phone });
  assert.equal((await phone.waitForClose()).code, LOGGED_OUT);
  await assertLoggedOut(phone);
  await library.ok({ type: "ping" });

  const change = (password) => ({
    who: laptop,
    body: { password, new_password: "a new password" },
  });
  await assertRefused(server, "POST me/password", change("wrong"), "403 wrong_password password");
  await ask(server, "POST me/password", change(PASSWORD));
  assert.equal((await library.waitForClose()).code, LOGGED_OUT);
  await assertLoggedOut(library);
  await laptop.ok({ type: "ping" });
  await ask(server, "GET me", { who: laptop });
  await assertRefused(server, "POST login", credentials("Devices"), "401 bad_login");
  await logIn("Devices", "a new password");
});

test("a recovery code works once, however it is typed", async () => {
  const old = await signup(server, "Forgetful");
  const recovery = (code) => ({
    body: { login: "forgetful", recovery_code: code, password: "remembered now" },
  });
  const typed = ` ${old.recovery_code.toLowerCase().replaceAll("-", " ").replaceAll("0", "O")}`;
  const who = await ask(server, "POST recover", recovery(typed));
  await assertLoggedOut(old);
  await logIn("Forgetful", "remembered now");
  const fresh = await ask(server, "POST me/recovery-code", {
    who,
    body: { password: "remembered now" },
  });
  for (const code of [old.recovery_code, who.recovery_code, ""]) {
    await assertRefused(server, "POST recover", recovery(code), "401 bad_recovery_code");
  }
  await ask(server, "POST recover", recovery(fresh.recovery_code));
});

test("an export holds one's matches; a deletion frees the name and takes it off all results", async () => {
  const who = await signup(server, "Leaver", { email: "leaver@example.org" });
  const [player, friend] = await seatPlayers(server, [who, "Friend"], "minesweeper", {
    mode: "coop",
  });
  const together = await winGame(player, { mode: "coop" });
  await friend.ok({ type: "leave" });
  const alone = await winGame(player);
  const exported = await ask(server, "GET me/export", { who });
  assert.deepEqual(
    exported.matches.slice(0, 1).map(({ match }) => match),
    [alone.match],
  );
  assert.equal(exported.email, "leaver@example.org");

  const wrong = { who, body: { password: "wrong" } };
  await assertRefused(server, "POST me/delete", wrong, "403 wrong_password password");
  await ask(server, "POST me/delete", { who, body: { password: PASSWORD } });
  assert.equal((await player.waitForClose()).code, LOGGED_OUT);
  await assertLoggedOut(who);
  await assertRefused(server, `GET players/${who.player.id}`, {}, "404 no_such_player");
  assert.doesNotMatch((await call(server, `GET leaderboards/${RECORD_BOARD}`)).text, /Leaver/);
  const shared = await ask(server, `GET matches/${together.match}`);
  assert.deepEqual(
    shared.results.map((result) => result.player.name),
    ["?", "Friend"],
  );
  await until(async () => (await call(server, `GET matches/${alone.match}`)).status === 404);
  await signup(server, "Leaver", { email: "leaver@example.org" });
});

test("nolpan admin resets a password and bans while the server runs", async () => {
  const first = await connectPlayer(server, await signup(server, "Rowdy One"));
  await winGame(first);
  const [, password] = (await admin(server, "reset-password", "rowdy one")).match(/: (\S+)\n/);
  assert.equal((await first.waitForClose()).code, LOGGED_OUT);
  const second = await connectPlayer(server, await logIn("Rowdy One", password));

  const rows = async () =>
    (await ask(server, `GET leaderboards/${RECORD_BOARD}?players=Rowdy One`)).rows;
  await admin(server, "ban", "Rowdy One");
  assert.equal((await second.waitForClose()).code, LOGGED_OUT);
  assert.match(await admin(server, "list"), /^banned +\w{16} +Rowdy One$/m);
  await assertRefused(server, "GET me", { who: second }, "403 banned");
  await assertRefused(server, "POST login", credentials("Rowdy One", password), "403 banned");
  await (await connect(server)).refused({ type: "hello", token: second.token }, "banned");
  assert.equal((await rows()).length, 0);
  await admin(server, "unban", "Rowdy One");
  assert.equal((await rows()).length, 1);

  const { player } = await guest(server, "Passer-by");
  const refused = await runNolpan(["admin", "--data", server.data, "ban", "Passer-by"]);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, new RegExp(`guest.*${player.id}`));
});

test("secrets are stored as hashes only, and a log-in follows a rise in cost", async (t) => {
  const own = await startServer(t);
  const { token, recovery_code } = await signup(own, "Hashed");
  for (const secret of [token, recovery_code, PASSWORD]) {
    assert.ok(!storedBytes(own).includes(secret) && !own.log.includes(secret));
  }
  assert.ok(storedBytes(own).includes("$argon2id$v=19$m=19456,t=2,"));
  await own.restart({ "password-passes": 3 });
  assert.ok(!storedBytes(own).includes("m=19456,t=3,"));
  await Promise.all([logIn("Hashed", PASSWORD, own), logIn("Hashed", PASSWORD, own)]);
  assert.ok(storedBytes(own).includes("m=19456,t=3,"));
  await logIn("Hashed", PASSWORD, own);
});

test("settings close guest play and registration, and set the shortest password", async (t) => {
  const own = await startServer(t, { guests: "off", "password-min-length": 40 });
  const body = { name: "Late", password: PASSWORD };
  await assertRefused(own, "POST guest", { body }, "403 guests_closed");
  assert.equal(
    (await assertRefused(own, "POST signup", { body }, "400 too_short password")).limit,
    40,
  );
  await own.restart({ registration: "off" });
  await assertRefused(own, "POST signup", { body }, "403 registration_closed");
  const config = await ask(own, "GET config");
  assert.deepEqual(
    [config.guests, config.registration, config.password_min_length],
    [false, false, 40],
  );
});

test("failed log-ins slow down by account, real or not, and by address", async (t) => {
  const own = await startServer(t, { "rate-limits": "on" });
  await Promise.all([signup(own, "Target"), signup(own, "Bystander")]);
  const guess = (login) => call(own, "POST login", credentials(login, "a wrong guess"));
  const slowed = async (logins) =>
    (await Promise.all(logins.map(guess))).filter(({ status }) => status === 429);
  for (let i = 0; i < 11; i++) await logIn("Target", PASSWORD, own);
  for (const name of ["Target", "Nobody"]) {
    const refused = await slowed([...Array(10).fill(name), name.toUpperCase()]);
    assert.equal(refused.length, 1);
    assert.ok(refused[0].headers["retry-after"] > 0);
  }
  await logIn("Bystander", PASSWORD, own);
  const [refused] = await slowed(Array.from({ length: 30 }, (_, i) => `name${i}`));
  assert.match(refused.json.error.message, /this address/);
});
