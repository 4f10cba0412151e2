import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { sql } from "../store/past.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { signup } from "../support/http.js";
import {
  closeFromList,
  connectAccount,
  enter,
  keepRoom,
  playDuel,
  roomsOf,
  scoreSeenBy,
  untilAtRest,
  visitedBy,
} from "../support/kept-rooms.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const titlesOf = async (node, who) => (await roomsOf(node, who)).map(({ title }) => title).sort();

test("kept rooms are listed, bounded, woken and closed from any node", async (t) => {
  const [home, other] = await startNodes(t, await startNats(t), 2, { "room-linger": 0 });
  const mina = await connectAccount(home, "Mina");
  const resting = await keepRoom(mina, { title: "Monday" });
  const code = await keepRoom(mina, { title: "Thursday" });
  const joon = await enter(other, "Joon", code);
  await mina.ok({ type: "edit_room", title: "Friday" });
  await untilAtRest(other, resting);
  assert.deepEqual(await titlesOf(other, mina), ["Friday", "Monday"]);
  await playDuel(mina, joon);

  await t.test("a backup has one that is in play, with its score", async (t) => {
    const folder = temporaryFolder(t);
    const [file, data] = [join(folder, "backup.db"), join(folder, "data")];
    assert.equal((await runNolpan(["backup", "--data", home.data, file])).code, 0);
    assert.equal((await runNolpan(["restore", "--data", data, file])).code, 0);
    const alone = await startServer(t, { data });
    assert.deepEqual(await scoreSeenBy(await enter(alone, joon, code)), { Mina: 2, Joon: 0 });
  });

  await t.test("a member finds it from another node, until they are removed", async () => {
    const member = await enter(home, await signup(home, "Member"), code);
    assert.deepEqual(await visitedBy(other, member), ["Friday"]);
    await mina.ok({ type: "kick", player: member.player.id });
    assert.deepEqual(await visitedBy(other, member), []);
  });

  await t.test("two nodes together let an account keep ten", async () => {
    const account = await signup(home, "Hoarder");
    const nodes = Array(7).fill([home, other]).flat();
    const sockets = await Promise.all(nodes.map((node) => connectPlayer(node, account)));
    const create = { type: "create", game: "auction", keep: true };
    const answers = await Promise.all(sockets.map((socket) => socket.request(create)));
    const refusals = answers.flatMap((answer) => answer.code ?? []);
    assert.deepEqual(refusals, Array(4).fill("too_many_kept_rooms"));

    const atHome = sockets.find(({ room }, i) => room && nodes[i] === home);
    assert.equal((await closeFromList(other, account, atHome.room.code)).status, 204);
    assert.equal((await atHome.waitFor("left")).reason, "closed");
    assert.equal((await roomsOf(home, account)).length, 9);
  });

  await t.test(
    "it outlasts its node, which is no news, and one closed meanwhile stays closed",
    async () => {
      const doomed = await keepRoom(await connectPlayer(home, mina));
      const moved = joon.next("room");
      await home.kill();
      assert.equal((await closeFromList(other, mina, doomed)).status, 204);
      assert.deepEqual([(await moved).room.keep, joon.room.owner], [true, mina.player.id]);
      const news = () => sql(other, `SELECT count(*) FROM feed WHERE subject = '${code}'`);
      assert.equal(news(), "0");
      const visitor = await connectPlayer(other, "Visitor");
      await visitor.refused({ type: "join", room: doomed }, "no_such_room");

      await joon.close();
      await untilAtRest(other, code);
      await home.start();
      assert.deepEqual(await scoreSeenBy(await enter(home, "Newcomer", code)), {
        Newcomer: 0,
        Mina: 2,
      });
      await until(() => news() === "1");
      assert.equal((await closeFromList(home, mina, resting)).status, 204);
      await visitor.refused({ type: "join", room: resting }, "no_such_room");
      assert.deepEqual(await titlesOf(other, mina), ["Friday"]);
    },
  );
});
