import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DAY_MS, sql } from "../store/past.js";
import { admin, ask, assertRefused } from "../support/api.js";
import { PASSWORD as password, post, signup } from "../support/http.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";

const codeOf = (link) => new URL(link).searchParams.get("invite");
const joining = (name, invite) => ({ body: { name, password, invite } });

test("the first admin's invite is made in an empty folder, before the first start", async (t) => {
  const data = join(temporaryFolder(t), "data");
  const invite = (...words) => runNolpan(["admin", "invite", "--data", data, ...words]);
  for (const [word, complaint] of [
    ["5", /takes uses=N, days=N and note=TEXT, not "5"/],
    ["uses=many", /"uses" must be/],
    ["days=366", /"days" must be from 1 to 365/],
  ]) {
    const { code, stderr } = await invite(word);
    assert.deepEqual([code, existsSync(data)], [2, false]);
    assert.match(stderr, complaint);
  }

  const first = await invite("--host", "::1", "--port", "9000", "--base-path", "/play");
  assert.match(first.stdout, /^http:\/\/\[::1\]:9000\/play\/\?invite=[\w-]+\n$/);
  assert.match(first.stderr, /made a new database in/);
  assert.deepEqual(readdirSync(data), ["nolpan.db"]);
  const second = await invite(
    "Uses=3",
    "days=2",
    "note=금요일",
    "--public-url",
    "https://a.example",
  );
  assert.match(second.stdout, /^https:\/\/a\.example\/\?invite=[\w-]+\n$/);
  assert.equal(second.stderr, "");

  const server = await startServer(t, { data, "members-only": "on" });
  await signup(server, "Boss", { invite: codeOf(first.stdout) });
  assert.match(
    await admin(server, "invites"),
    /^\w{12} {2}0 of 3 used {2}until \d{4}-\S+Z {2}by \(command line\) {2}금요일\n$/,
  );
  await admin(server, "revoke", second.stdout);
  assert.equal(await admin(server, "invites"), "No invite is open.\n");
  await server.waitForLog(/admin on the command line: revoke \w{12}\n/);
  const late = joining("Late", codeOf(second.stdout));
  await assertRefused(server, "POST signup", late, "403 bad_invite invite");
});

test("an invite and the server's first start may come at the same moment", async (t) => {
  const data = join(temporaryFolder(t), "data");
  const [server, link] = await Promise.all([
    startServer(t, { data, registration: "off" }),
    admin({ data }, "invite"),
  ]);
  await signup(server, "Boss", { invite: codeOf(link) });
});

test("invites over the API", async (t) => {
  const server = await startServer(t, { "base-path": "/club" });
  const [who, deputy] = [await signup(server, "Boss"), await signup(server, "Deputy")];
  await admin(server, "promote", "Boss");
  await server.restart({ registration: "off" });
  const make = (body, maker = who) => ask(server, "POST admin/invites", { who: maker, body });
  const open = async () => (await ask(server, "GET admin/invites/open", { who })).invites;
  const assertDead = (invite) =>
    assertRefused(server, "POST signup", joining("Late", invite), "403 bad_invite invite");

  await t.test("a bad request names its field", async () => {
    for (const [body, expected] of [
      [{ uses: 0 }, "400 out_of_range uses"],
      [{ days: "7" }, "400 bad_field days"],
      [{ note: "x".repeat(61) }, "400 too_long note"],
    ])
      await assertRefused(server, "POST admin/invites", { who, body }, expected);
    await assertRefused(server, "POST admin/invites", { who: deputy }, "403 not_admin");
  });

  await t.test(
    "one lets in as many as it has uses, across kill -9, however it is typed",
    async () => {
      const { invite, url } = await make({ uses: 3 });
      assert.equal(url, `${server.url}?invite=${invite}`);
      await signup(server, "Mina", { invite: ` ${invite.toLowerCase().replaceAll("-", " ")}).` });
      await server.restart();
      assert.deepEqual(
        (await open()).map(({ used, maker, expires_at }) => [used, maker.name, expires_at]),
        [[1, "Boss", null]],
      );
      const rush = ["Ari", "Bo", "Cy", "Di"].map((name) =>
        post(server, "/api/signup", joining(name, `${url}&room=ABCDEF`).body),
      );
      const statuses = (await Promise.all(rush)).map(({ status }) => status);
      assert.deepEqual(statuses.sort(), [201, 201, 403, 403]);
      assert.deepEqual(await open(), []);
      const { players } = await ask(server, "GET admin/players?search=mina", { who });
      assert.deepEqual(players[0].invited_by, who.player);
    },
  );

  await t.test("its code is in no file and no log, and a revoked one is dead", async () => {
    const { invite, id } = await make();
    const files = readdirSync(server.data).map((name) => readFileSync(join(server.data, name)));
    assert.ok(files.some((bytes) => bytes.includes(id)));
    for (const text of [server.log, ...files])
      assert.ok(!text.includes(invite) && !text.includes(invite.replaceAll("-", "")));
    await ask(server, `POST admin/invites/${id}/revoke`, { who });
    await assertDead(invite);
    for (const gone of [id, encodeURIComponent("초대")])
      await assertRefused(
        server,
        `POST admin/invites/${gone}/revoke`,
        { who },
        "404 no_such_invite",
      );
  });

  await t.test("a ban ends the invites that the banned one made", async () => {
    await ask(server, `POST admin/players/${deputy.player.id}/promote`, { who });
    const { invite } = await make({ uses: 9 }, deputy);
    await ask(server, `POST admin/players/${deputy.player.id}/ban`, { who });
    await assertDead(invite);
  });

  await t.test("one ends after its days and is pruned, and 1,000 may be open", async () => {
    const { invite, id, expires_at: end } = await make({ days: 2 });
    assert.equal(end - (await open())[0].created_at, 2 * DAY_MS);
    await server.stop();
    sql(
      server,
      `UPDATE invites SET expires_at = expires_at - ${3 * DAY_MS};
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 999)
      INSERT INTO invites (id, code_hash, uses, created_at) SELECT i, i, 1, 0 FROM n`,
    );
    await server.start();
    await assertDead(invite);
    await make();
    await assertRefused(server, "POST admin/invites", { who }, "409 too_many_invites");
    await assertRefused(server, `POST admin/invites/${id}/revoke`, { who }, "404 no_such_invite");
  });
});
