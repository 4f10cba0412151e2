// What a cluster keeps, and how a node comes to have it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { comeBack, connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { get, guest, PASSWORD, post, signup } from "../support/http.js";
import { clearByDeduction, startGame } from "../support/minesweeper.js";
import { freePort, runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";
import { flag, playAcross, SMALL_COOP } from "./table.js";

const logIn = (node, login) => post(node, "/api/login", { login, password: PASSWORD });
const serve = (t, ...flags) =>
  runNolpan([
    "serve",
    "--host",
    "127.0.0.1",
    "--port",
    "0",
    "--data",
    temporaryFolder(t),
    ...flags,
  ]);

describe("a cluster's storage", { concurrency: 2 }, () => {
  test("a single server's data becomes a cluster's, and no other's may join", async (t) => {
    const nats = await startNats(t);
    const [first, stranger] = [await startServer(t), await startServer(t)];
    const account = await signup(first, "Founder");
    const [player] = await playAcross([first], "minesweeper", SMALL_COOP, [account]);
    await player.ok(flag(0, 0));
    await guest(stranger, "Stranger");
    await Promise.all([first.stop(), stranger.stop()]);

    await first.start({ cluster: nats.url });
    const [second] = await startNodes(t, nats, 1);
    assert.equal((await logIn(second, "founder")).status, 200);
    const back = await comeBack(second, player);
    await back.ok({ type: "click", x: 2, y: 2 });
    const replay = await get(first, `/api/matches/${back.over.match}/replay`);
    assert.deepEqual(replay.json.frames[0].cells, [[0, 0, "F"]]);

    const refused = await serve(t, "--cluster", nats.url, "--data", stranger.data);
    assert.equal(refused.code, 1);
    assert.match(refused.stderr, /not this cluster's/);
  });

  test("the ledger is cut, a deleted account goes, and late nodes catch up", async (t) => {
    const nats = await startNats(t);
    const settings = { "cluster-snapshot-records": 10 };
    const [first, sleeper] = await startNodes(t, nats, 2, settings);
    await signup(first, "Early");
    await sleeper.stop();
    const doomed = await signup(first, "Forgettable");
    const deleted = await post(first, "/api/me/delete", { password: PASSWORD }, doomed);
    assert.equal(deleted.status, 204);
    for (let i = 0; i < 40; i++) await guest(first, "Filler");
    await until(async () => (await nats.streams()).NOLPAN_LEDGER.state.messages <= 11);
    await signup(first, "Late");

    await sleeper.start();
    const [fresh] = await startNodes(t, nats, 1, settings);
    for (const node of [sleeper, fresh]) {
      for (const name of ["Early", "Late"]) assert.equal((await logIn(node, name)).status, 200);
      const files = readdirSync(node.data).map((name) => readFileSync(join(node.data, name)));
      assert.ok(files.some((bytes) => bytes.includes("Early")));
      assert.ok(!files.some((bytes) => bytes.includes("Forgettable")));
    }
  });

  test("a result counts once, whoever restarts or takes its room over", async (t) => {
    const nats = await startNats(t);
    const nodes = await startNodes(t, nats, 2);
    const account = await signup(nodes[0], "Once");
    const [player] = await playAcross(nodes, "minesweeper", SMALL_COOP, [account, "Other"]);
    await player.ok({ type: "click", x: 2, y: 2 });
    await nodes[0].restart();
    assert.deepEqual((await comeBack(nodes[0], player)).over.results, player.over.results);
    for (const node of nodes) {
      const { stats } = (await get(node, "/api/players/Once")).json;
      assert.deepEqual(
        stats.map(({ played }) => played),
        [1],
      );
    }
  });

  test("a restarted board is one loss on every node, and one that moves is none", async (t) => {
    const nodes = await startNodes(t, await startNats(t), 2);
    const player = await connectPlayer(nodes[0], await signup(nodes[0], "Restless"));
    const totalsOn = async (node) => {
      const { stats } = (await get(node, "/api/players/Restless")).json;
      return stats.map(({ played, won }) => `${won}/${played}`).join();
    };
    for (let boards = 0; boards < 2; boards++) {
      await startGame(player, { level: "intermediate", no_guess: true });
      await player.ok({ type: "click", x: 4, y: 4 });
    }
    for (const node of nodes) await until(async () => (await totalsOn(node)) === "0/1");
    await nodes[0].stop();
    const back = await comeBack(nodes[1], player);
    assert.equal(await totalsOn(nodes[1]), "0/1");
    await clearByDeduction(back);
    assert.equal(await totalsOn(nodes[1]), "1/2");
  });

  test("ended rooms are purged, a dead node's too, and a resting one wakes anywhere", async (t) => {
    const nats = await startNats(t);
    const nodes = await startNodes(t, nats, 2, { "room-linger": 1 });
    const idle = await connectPlayer(nodes[0], "Idle");
    await idle.create("snake", {}, { private: true });
    const [player] = await playAcross([nodes[0]], "minesweeper", SMALL_COOP);
    // Enough for the journal to take several records of the ledger.
    for (let i = 0; i < 20000; i++) player.send({ type: "flag", x: 1, y: 1 });
    await player.ok(flag(0, 0));
    assert.equal((await nats.streams()).NOLPAN_ROOMS.state.num_subjects, 2);
    await nodes[0].kill();
    // A takeover leaves one record, its fence.
    await until(async () => (await nats.streams()).NOLPAN_ROOMS.state.messages === 1);

    await nodes[0].start();
    const back = await comeBack(nodes[0], player);
    assert.deepEqual(back.state.board, ["F..", "...", "..."]);
    await back.ok({ type: "click", x: 2, y: 2 });
    const replay = await get(nodes[1], `/api/matches/${back.over.match}/replay`);
    assert.equal(replay.json.frames.filter(({ by }) => by === 0).length, 20002);
    await back.refused({ type: "join", room: idle.room.code }, "no_such_room");
  });

  test("credentials are used and never shown, and a failed start names its cause", async (t) => {
    const nats = await startNats(t, 1, ["--user", "nolpan", "--pass", "hunter2"]);
    const url = nats.url.replace("//", "//nolpan:hunter2@");
    const node = await startServer(t, { cluster: url });
    await guest(node, "Guest");
    const shown = await runNolpan(["check-config", "--cluster", url]);
    assert.match(shown.stdout, /cluster = nats:\/\/\*\*\*@127/);
    const wrong = await serve(t, "--cluster", url.replace("hunter2", "hunter3"));
    const absent = await serve(t, "--cluster", `nats://127.0.0.1:${await freePort()}`);
    for (const { code, stderr } of [wrong, absent]) {
      assert.deepEqual([code, /cannot connect to NATS/.test(stderr)], [1, true], stderr);
    }
    assert.ok(!/hunter/.test(node.log + shown.stdout + wrong.stderr));
    assert.match((await serve(t, "--cluster", "127.0.0.1:4222")).stderr, /nats:\/\/HOST/);
  });
});
