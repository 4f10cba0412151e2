import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../support/client.js";
import { asUser, CLUB, outcome, playerOf, SIGN_ON } from "../support/club.js";
import { startNats, startNodes } from "../support/cluster.js";
import { get, PASSWORD, post } from "../support/http.js";
import { runNolpan } from "../support/server.js";

test("a cluster has one gate, one account for a proxy's user, and one use of an invite", async (t) => {
  const nats = await startNats(t);
  const nodes = await startNodes(t, nats, 2, { ...CLUB, ...SIGN_ON });
  const greet = async (node, user) => (await connect(node, asUser(user))).hello({});
  const [mina, ...seen] = await Promise.all([
    greet(nodes[0], "mina"),
    ...nodes.map((node) => playerOf(node, asUser("mina"))),
  ]);
  assert.deepEqual(seen, [mina.player, mina.player]);

  const room = await mina.create("snake");
  const joon = await greet(nodes[1], "joon");
  await joon.join(room);
  assert.deepEqual(
    joon.room.players.map(({ name }) => name),
    ["mina", "joon"],
  );
  const stranger = await connect(nodes[1]);
  await stranger.refused({ type: "hello", name: "Ari" }, "members_only");
  for (const type of ["join", "knock", "watch_lobby"])
    await stranger.refused({ type, room }, "hello_first");
  assert.equal(outcome(await get(nodes[1], "/api/rooms")), "401 members_only");

  const admin = (...words) =>
    runNolpan(["admin", ...words, "--data", nodes[0].data, "--cluster", nats.url]);
  const { stdout: invite } = await admin("invite");
  const join = (node, i) =>
    post(node, "/api/signup", { name: `N${i}`, password: PASSWORD, invite });
  const answers = await Promise.all(nodes.map(join));
  assert.deepEqual(answers.map(outcome).sort(), ["201", "403 bad_invite"]);

  await admin("ban", "joon");
  assert.equal((await joon.waitForClose()).reason, "banned");
});
