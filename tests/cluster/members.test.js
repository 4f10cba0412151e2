import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { admin, ask } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { PASSWORD as password, post, signup } from "../support/http.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";

const codeOf = (link) => new URL(link).searchParams.get("invite");

test("invites, renames and the admins' log are one across a cluster", async (t) => {
  const nats = await startNats(t);
  const data = join(temporaryFolder(t), "data");
  const early = await runNolpan(["admin", "invite", "--data", data, "--cluster", nats.url]);
  assert.match(early.stderr, /start that node first/);
  const founding = await admin({ data }, "invite");
  const closed = { "members-only": "on" };
  const first = await startServer(t, { data, cluster: nats.url, ...closed });
  const [second] = await startNodes(t, nats, 1, closed);
  const onSecond = (...words) => admin(second, ...words, "--cluster", nats.url);

  const invite = codeOf(await onSecond("invite"));
  const who = await signup(second, "Boss", { invite: codeOf(founding) });
  await onSecond("promote", "Boss");
  const race = await Promise.all(
    [first, second].map((node, i) =>
      post(node, "/api/signup", { name: `Racer ${i}`, password, invite }),
    ),
  );
  assert.deepEqual(race.map(({ status }) => status).sort(), [201, 403]);
  const member = race.find(({ status }) => status === 201).json;

  const player = await connectPlayer(first, member);
  await player.create("auction", {});
  const named = (name) => player.until(() => player.room.players[0].name === name);
  await ask(second, `POST admin/players/${member.player.id}/rename`, {
    who,
    body: { name: "Ari" },
  });
  await named("Ari");
  await onSecond("rename", "Ari", "Bo");
  await named("Bo");
  await assert.rejects(onSecond("rename", "Bo", "boss"), /an account has that name/);
  await first.waitForLog(`admin on the command line: rename for player ${member.player.id}`);

  await second.restart();
  const [log, copy] = await Promise.all(
    [first, second].map((node) => ask(node, "GET admin/log", { who })),
  );
  assert.deepEqual(copy, log);
  assert.deepEqual(
    log.acts.map(({ kind }) => kind),
    ["rename", "rename", "promote", "invite", "invite"],
  );
});
