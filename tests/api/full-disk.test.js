// A disk that is really full: a small tmpfs, in a mount namespace of the test's own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused } from "../support/api.js";
import { atEnd } from "../support/cleanup.js";
import { comeBack, seatPlayers } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { countCells } from "../support/minesweeper.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const UNSHARE = ["--user", "--map-root-user", "--mount"];
const MOUNT = ["mount", "-t", "tmpfs", "-o", "size=4m", "disk"];
const mayMount = spawnSync("unshare", [...UNSHARE, ...MOUNT, "/mnt"]).status === 0;
const needsMount = { skip: !mayMount && "this machine lets no user namespace mount a tmpfs" };

/** Programs see the disk at `folder` when they are launched with `options`. */
async function smallDisk(t) {
  const folder = temporaryFolder(t);
  const script = `${MOUNT.join(" ")} "$0" && echo mounted && exec cat`;
  const holder = spawn("unshare", [...UNSHARE, "sh", "-c", script, folder]);
  atEnd(t, () => holder.kill());
  await once(holder.stdout, "data");
  const fromOutside = `/proc/${holder.pid}/root${folder}`;
  const filler = join(fromOutside, "filler");
  const wrapper = ["nsenter", `--target=${holder.pid}`, "-U", "-m", "--preserve-credentials"];
  return {
    folder,
    data: join(folder, "data"),
    options: { wrapper },
    list: () => readdirSync(fromOutside).sort(),
    fill: () => assert.throws(() => writeFileSync(filler, Buffer.alloc(5 << 20)), /ENOSPC/),
    free: () => rmSync(filler),
  };
}

const BOARD = { mode: "coop", width: 100, height: 100, mines: 10 };
const flags = (player) => countCells(player.state.board, /F/g);
const health = async (server) => (await get(server, "/healthz")).status;
const told = (player, code) => player.waitFor("notice", (notice) => notice.code === code);

/** The log may have room to spare, so this flags until a move hangs. Gives that move's answer. */
async function flagUntilStuck(player) {
  const failing = told(player, "storage_failing");
  for (;;) {
    const cell = flags(player);
    const answer = player.ok({ type: "flag", x: cell % 100, y: Math.floor(cell / 100) });
    if ((await Promise.race([answer, failing])).type === "notice") return { answer };
  }
}

test("a full disk confirms nothing, tells everyone, and recovers", needsMount, async (t) => {
  const disk = await smallDisk(t);
  const server = await startServer(t, { data: disk.data }, disk.options);
  const [host, friend] = await seatPlayers(server, ["A", "B"], "minesweeper", BOARD);
  await host.start();

  disk.fill();
  const { answer } = await flagUntilStuck(host);
  const shown = flags(host);
  await told(friend, "storage_failing");
  assert.equal(await health(server), 503);
  assert.equal((await runNolpan(["health", "--host", "127.0.0.1", "--port", server.port])).code, 1);
  assert.match((await get(server, "/metrics")).text, /^nolpan_storage_failing 1$/m);
  await server.waitForLog(/disk is full/);
  const body = { name: "Turned away", password: PASSWORD };
  await assertRefused(server, "POST signup", { body }, "503 storage_failing");
  assert.equal((await get(server, "/")).status, 200);
  assert.deepEqual([flags(host), flags(friend)], [shown, shown]);

  disk.free();
  await answer;
  await Promise.all([told(host, "storage_ok"), told(friend, "storage_ok")]);
  await until(async () => (await health(server)) === 200);
  await signup(server, body.name);
  await server.restart();
  assert.equal(flags(await comeBack(server, host)), shown + 1);
});

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`${signal} on a full disk loses nothing that was shown`, needsMount, async (t) => {
    const disk = await smallDisk(t);
    const server = await startServer(t, { data: disk.data }, disk.options);
    const account = await signup(server, "Kept");
    const [player] = await seatPlayers(server, [account], "minesweeper", BOARD);
    await player.start();
    await player.ok({ type: "flag", x: 0, y: 0 });

    disk.fill();
    const { answer } = await flagUntilStuck(player);
    await Promise.all([server.kill(signal), assert.rejects(answer, /closed/)]);
    disk.free();
    await server.start();
    assert.equal(flags(await comeBack(server, player)), flags(player));
    const login = await post(server, "/api/login", { login: "Kept", password: PASSWORD });
    assert.equal(login.status, 200);
  });
}

test("a start or a backup on a full disk says so, and harms nothing", needsMount, async (t) => {
  const disk = await smallDisk(t);
  const assertFails = async (...args) => {
    const { code, stderr } = await runNolpan([...args, "--data", disk.data], disk.options);
    assert.equal(code, 1, stderr);
    assert.match(stderr, /disk is full|No space left/);
    assert.doesNotMatch(stderr, /damaged|chown/);
  };
  const serve = ["serve", "--host", "127.0.0.1", "--port", "0"];
  disk.fill();
  await assertFails(...serve);
  disk.free();

  const server = await startServer(t, { data: disk.data }, disk.options);
  const { token } = await signup(server, "Kept");
  disk.fill();
  await assertFails("backup", join(disk.folder, "backup.db"));
  assert.deepEqual(disk.list(), ["data", "filler"]);
  disk.free();
  await server.stop();

  disk.fill();
  await assertFails(...serve);
  disk.free();
  await server.start();
  assert.equal((await get(server, "/api/me", { token })).status, 200);
});
