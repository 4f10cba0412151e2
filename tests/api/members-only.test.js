import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openTerminal } from "../snake/terminal.js";
import { admin, openapi } from "../support/api.js";
import { connect, connectPlayer } from "../support/client.js";
import { CLUB, newInvite, newMember, outcome, playerOf } from "../support/club.js";
import { get, guest, PASSWORD, post, request, signup } from "../support/http.js";
import { runNolpan, startServer } from "../support/server.js";

const OPEN = ["config", "login", "signup", "check-invite", "recover", "logout"];
const FOREIGN = { origin: "https://elsewhere.example" };

let server;
/** From before the server closed. */
let member, oldGuest, laterMember, banned;

before(async () => {
  server = await startServer(null, { "base-path": "/club/" });
  [oldGuest, laterMember] = [await guest(server, "Ari"), await guest(server, "Bo")];
  [member, banned] = [await signup(server, "Mina"), await signup(server, "Rude")];
  await admin(server, "ban", "Rude");
  await server.restart({ ...CLUB, "public-url": "https://club.example" });
});
after(() => server.stop());

const join = (name, invite, options, on = server) =>
  post(on, "/api/signup", { name, password: PASSWORD, invite }, options);

test("every described route is shut to strangers, guests and the banned, and open to members", async () => {
  const routes = Object.entries(openapi.paths)
    .filter(([path]) => !OPEN.includes(path.slice("/api/".length)))
    .map(([path, methods]) => [methods.get ? "GET" : "POST", path.replace(/{\w+}/, "Mina")]);
  for (const [method, path] of [...routes, ["GET", "/metrics"], ["GET", "/api/rooms/"]]) {
    for (const token of [undefined, "0".repeat(64), oldGuest.token, banned.token]) {
      const answer = await request(server, method, path, { token });
      assert.equal(outcome(answer), "401 members_only", `${method} ${path}`);
      assert.equal(answer.headers["cache-control"], "no-store");
    }
    assert.notEqual((await request(server, method, path, member)).status, 401, path);
  }
  const cookie = `nolpan_token=${member.token}`;
  assert.match((await get(server, "/metrics", { headers: { cookie } })).text, /^nolpan_/m);
  assert.equal((await request(server, "HEAD", "/api/players/Mina")).status, 401);
  assert.equal(
    outcome(await post(server, "/api/guest", { name: "X" }, member)),
    "403 guests_closed",
  );
});

test("a stranger gets the page, the health check, and of the settings what the log-in needs", async () => {
  const page = await get(server, "/?room=K7QW2M");
  const files = [...page.text.matchAll(/(?:src|href)="([^":]+)"/g)].map(([, path]) => path);
  assert.ok(files.length >= 3);
  for (const path of files) assert.equal((await get(server, path)).status, 200, path);
  const health = await runNolpan(["health", "--port", `${server.port}`, "--base-path", "/club/"]);
  assert.equal(health.code, 0, health.stderr);

  const shown = async (options) => {
    const { json } = await get(server, "/api/config", options);
    return [json.members_only, json.guests, json.registration, json.time_zone, json.public_url];
  };
  for (const who of [{}, oldGuest, banned])
    assert.deepEqual(await shown(who), [true, false, false, null, null]);
  const place = ["UTC", "https://club.example/club/"];
  assert.deepEqual(await shown(member), [true, false, false, ...place]);
});

test("another site reads a leaderboard with a member's token, but never with a cookie", async () => {
  const path = "/api/leaderboards/snake";
  const preflight = await request(server, "OPTIONS", path, { headers: FOREIGN });
  assert.equal(preflight.status, 204);
  assert.match(preflight.headers["access-control-allow-headers"], /Authorization/);
  const read = await get(server, path, { token: member.token, headers: FOREIGN });
  assert.deepEqual([read.status, read.headers["access-control-allow-origin"]], [200, "*"]);
  const headers = { ...FOREIGN, cookie: `nolpan_token=${member.token}` };
  assert.equal(outcome(await get(server, path, { headers })), "401 members_only");
});

test("a socket hears nothing until it greets as a member", async () => {
  const host = await connectPlayer(server, member);
  const code = await host.create("snake");
  const socket = await connect(server);
  await socket.refused({ type: "hello", name: "New" }, "members_only");
  await socket.refused({ type: "hello", token: oldGuest.token }, "members_only");
  await socket.refused({ type: "hello", token: banned.token }, "banned");
  await socket.refused({ type: "watch_lobby" }, "hello_first");
  await socket.refused({ type: "watch_lobby", padding: "x".repeat(9000) }, "hello_first");
  await socket.refused({ type: "join", room: code }, "hello_first");
  assert.deepEqual([...new Set(socket.messages.map(({ type }) => type))], ["error"]);
  await socket.ok({ type: "ping" });
  await socket.hello({ token: member.token });
  await socket.ok({ type: "watch_lobby" });
  assert.equal((await socket.waitFor("lobby")).rooms[0].code, code);
  await Promise.all([host.close(), socket.close()]);
});

test("a terminal says why it cannot join", async (t) => {
  const terminal = openTerminal(t, [`${server.url}?room=K7QW2M`, "--name", "Tty"]);
  const { status, stderr } = await terminal.ended();
  assert.equal(status, 1);
  assert.match(stderr, /members only.*NOLPAN_TOKEN/);
});

test("a sign-up needs an invite, and tells a stranger no member's name", async () => {
  for (const name of ["Mina", "Nobody"]) {
    assert.equal(outcome(await join(name)), "403 registration_closed");
    assert.equal(outcome(await join(name, "  ")), "403 registration_closed");
    assert.equal(outcome(await join(name, "AAAA-AAAA")), "403 bad_invite");
  }
  assert.equal(outcome(await join("Nobody", 7)), "400 bad_field");
});

test("an invite works as people paste it, and only an account that is made uses it up", async () => {
  const code = await newInvite(server);
  const check = async () => outcome(await post(server, "/api/check-invite", { invite: code }));
  assert.equal(outcome(await join("mina", code)), "409 name_taken");
  assert.equal(await check(), "204");
  const typed = ` ${code.toLowerCase().replaceAll("-", " ")}\n`;
  const { json } = await join("Bo", typed, laterMember);
  assert.deepEqual(await playerOf(server, json), { ...laterMember.player, guest: false });
  assert.equal(await check(), "403 bad_invite");

  const link = `<${server.url}?room=K7QW2M&invite=${await newInvite(server)}>`;
  const racers = await Promise.all(["R1", "R2", "R3", "R4"].map((name) => join(name, link)));
  assert.deepEqual(racers.map(outcome).sort(), ["201", ...Array(3).fill("403 bad_invite")]);
  const { json: found } = await get(server, "/api/players/-?name=R1", member);
  assert.equal(Boolean(found.player), racers[0].status === 201);
});

test("an invite opens a closed registration, and wrong guesses are slowed down", async (t) => {
  const own = await startServer(t, { registration: "off", "rate-limits": "on" });
  await newMember(own, "First");
  const invite = await newInvite(own);
  const check = (invite) => post(own, "/api/check-invite", { invite }).then(outcome);
  const friends = await Promise.all(Array.from({ length: 60 }, () => check(invite)));
  assert.deepEqual([...new Set(friends)], ["204"]);
  const guess = (_, i) => (i % 2 ? check(`${i}`) : join("G", `${i}`, {}, own).then(outcome));
  const guesses = await Promise.all(Array.from({ length: 60 }, guess));
  assert.deepEqual([...new Set(guesses)].sort(), ["403 bad_invite", "429 rate_limited"]);
});
