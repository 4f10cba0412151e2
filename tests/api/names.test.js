// Which names can be taken, and that each works wherever a name is asked for.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sql } from "../store/past.js";
import { admin, ask, assertRefused } from "../support/api.js";
import { connect } from "../support/client.js";
import { get, guest, PASSWORD as password, signup } from "../support/http.js";
import { BEHIND_NGINX, startNginx } from "../support/nginx.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";

const escaped = encodeURIComponent;

/** A guest, a change of name and a sign-up must all be refused so. Gives the last error. */
async function assertNobodyTakes(server, who, name, expected) {
  const socket = await connect(server);
  await assert.rejects(socket.hello({ name }), new RegExp(expected.split(" ")[1]));
  await assertRefused(server, "POST guest", { body: { name } }, expected);
  await assertRefused(server, "POST me/name", { who, body: { name } }, expected);
  return assertRefused(server, "POST signup", { body: { name, password } }, expected);
}

/** Puts every player on Snake's leaderboard. */
const listEveryone = (server) =>
  sql(
    server,
    `PRAGMA wal_autocheckpoint = 0;
    INSERT INTO lists (id, board, period, first_day) VALUES (1, 'snake', 'all', 0);
    INSERT INTO entries SELECT 1, 1, 1, id, name, guest, 1, 'm' FROM players`,
  );

async function friends(server, list) {
  const { rows } = await ask(server, `GET leaderboards/snake?players=${escaped(list)}`);
  return rows.map(({ player }) => player.name).sort();
}

test("nobody takes a name that passes for an account's, or that cannot be seen", async (t) => {
  const server = await startServer(t);
  const who = await guest(server, "Visitor");
  const mina = await signup(server, "Mina");
  for (const name of ["Min\u0430", "Mina\u2065", "\u041cINA", "rnina", "Mi\u{e0fff}na \ufff0"]) {
    const { message } = await assertNobodyTakes(server, who, name, "409 name_taken name");
    assert.match(message, /looks like a name that is taken/);
  }
  const unseen = ["\u0335", "\u2800", "\u{1d159}", "\u3164\u115f", "\u0301 \u20dd", "\u2065"];
  for (const name of unseen) await assertNobodyTakes(server, who, name, "400 empty_field name");
  for (const name of [".", " .. "])
    await assertNobodyTakes(server, who, name, "400 bad_field name");
  const body = { name: who.player.id.toUpperCase(), password };
  await assertRefused(server, "POST signup", { body }, "409 name_taken name");

  // A guest's name keeps nobody out, and nor does a deleted account's.
  for (const name of ["V\u0456sitor", "오빠", "옵바", "Kai", "Kal", "..."])
    await signup(server, name);
  await server.restart();
  await assertNobodyTakes(server, who, "K\u0430i", "409 name_taken name");
  await ask(server, "POST me/delete", { who: mina, body: { password } });
  await signup(server, "Min\u0430");
  assert.equal(sql(server, "SELECT count(*) FROM name_looks"), String(3 * 7));
});

test("accounts of the release keep names that nobody could take today", async (t) => {
  const folder = { data: temporaryFolder(t) };
  copyFileSync(join(ROOT, "tests/cases/releases/0.1.0/nolpan.db"), join(folder.data, "nolpan.db"));
  const names = ["sora", "sor\u0430", "sora\u2065", "\u0335", ".", "..", "id0"];
  const rows = names.map((name, i) => `('id${i}', '${name}')`);
  sql(
    folder,
    `INSERT INTO players (id, name, name_key, guest, password_hash, created_at, seen_at)
    SELECT column1, column2, column2, 0, (SELECT max(password_hash) FROM players), 1, 1
    FROM (VALUES ${rows})`,
  );
  const server = await startServer(t, folder);
  for (const [i, name] of names.entries()) {
    const player = { id: `id${i}`, name, guest: false };
    const session = await ask(server, "POST login", { body: { login: name, password } });
    assert.deepEqual(session.player, player);
    assert.deepEqual((await ask(server, `GET players/-?name=${escaped(name)}`)).player, player);
  }
  assert.equal((await ask(server, `GET players/${escaped(names[1])}`)).player.id, "id1");
  const first = await ask(server, "POST login", { body: { login: "sora", password } });
  await ask(server, "POST me/delete", { who: first, body: { password } });
  await assertRefused(server, "POST guest", { body: { name: "sora" } }, "409 name_taken name");
});

test("every name has a profile, logs in and can be listed, through a proxy too", async (t) => {
  const server = await startServer(t, BEHIND_NGINX);
  const proxy = await startNginx(t, server);
  const hiddenByProxies = ["../../../..", "x/metrics"];
  const names = [
    ...["Kim, Joon", ",", "a,,b,", '"Ari"', "Ari", "AC/DC", "Ari/matches", "/", "../me", "C++"],
    ...["C", "a b", "?#%;&=\\", "%2F", "a@b.c", "-", "--help", "0123456789abcdef", "matches"],
    ...hiddenByProxies,
  ];
  const people = await Promise.all(names.map((name) => signup(server, name)));
  listEveryone(server);
  const read = async (through, path) => (await get(through, `/api/${path}`, { ca: proxy.ca })).json;
  for (const { player } of people) {
    const { name } = player;
    const through = hiddenByProxies.includes(name) ? server : proxy;
    assert.deepEqual((await read(through, `players/${escaped(name)}`)).player, player, name);
    assert.deepEqual((await read(through, `players/${escaped(name)}/matches`)).matches, [], name);
    assert.deepEqual((await read(proxy, `players/-?name=${escaped(name)}`)).player, player, name);
    const around = await read(proxy, `leaderboards/snake?limit=1&around=${escaped(name)}`);
    assert.deepEqual(around.rows[0].player, player);
    for (const list of [name, `“${name}”`]) {
      const { rows } = await read(proxy, `leaderboards/snake?players=${escaped(`C, ${list}`)}`);
      assert.ok(
        rows.some((row) => row.player.id === player.id),
        list,
      );
    }
  }
  assert.equal((await read(proxy, "players/C++")).player.name, "C++");
  assert.equal((await read(proxy, "players/a+b")).player.name, "a b");
  assert.equal((await read(proxy, "players/a%2Bb")).error.code, "no_such_player");
  for (const login of ["a@b.c", "Kim, Joon"]) {
    assert.equal(
      (await ask(server, "POST login", { body: { login, password } })).player.name,
      login,
    );
  }
  for (const name of ["--help", "0123456789abcdef", "Kim, Joon"]) {
    assert.equal(await admin(server, "ban", "--", name), `${name} is banned\n`);
  }
  // A proxy resolves this to /games/api/metrics, so it must not be the metrics to the server.
  const path = "/games/api/players/a%2Fb/../../../metrics";
  assert.equal((await get(server, "/", { path })).status, 404);
});

test("a comma in a list of friends is part of a name where it has to be", async (t) => {
  const server = await startServer(t);
  const names = ["Kim, Joon", "Joon", "Mina", "Ari", "Mina, Ari", '"Ari"'];
  await Promise.all(names.map((name) => signup(server, name)));
  listEveryone(server);
  for (const [list, ...expected] of [
    ["Kim, Joon", "Kim, Joon"],
    ["mina, KIM,  joon ,Joon", "Joon", "Kim, Joon", "Mina"],
    ["Lee, Joon", "Joon"],
    [" ,Mina,,Ari, ", "Ari", "Mina"],
    ["Mina, Ari", "Ari", "Mina", "Mina, Ari"],
    ['"Mina, Ari", "Joon"', "Joon", "Mina, Ari"],
    ['"Ari"', '"Ari"'],
    [`${",".repeat(5000)}Mina`, "Mina"],
  ]) {
    assert.deepEqual(await friends(server, list), expected, list);
  }
});

test("an invite to which a mailer has added arguments gets the page", async (t) => {
  const server = await startServer(t, { "base-path": "/games/" });
  const page = (await get(server, "/?room=K7QW2M")).text;
  const added = (count) => Array.from({ length: count }, (_, i) => `utm${i}=x`).join("&");
  for (const count of [17, 100, 1000]) {
    const { status, text } = await get(server, `/?room=K7QW2M&${added(count)}`);
    assert.deepEqual([status, text], [200, page]);
  }
  const query = `?${added(100)}&room=K7QW2M`;
  const { headers } = await get(server, "/", { path: `/games${query}` });
  assert.equal(headers.location, `/games/${query}`);
});
