// The command line: usage, settings from their three sources, starts that fail, and stops.
import assert from "node:assert/strict";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get } from "../support/http.js";
import { openRaw, openRawWebSocket } from "../support/raw.js";
import {
  BINARY,
  freePort,
  ROOT,
  runNolpan,
  startServer,
  temporaryFolder,
} from "../support/server.js";

async function checkConfig(args, env) {
  const { code, stdout, stderr } = await runNolpan(["check-config", ...args], { env });
  assert.equal(code, 0, stderr);
  return Object.fromEntries([...stdout.matchAll(/^(\S+) = (.*?) *# /gm)].map((m) => m.slice(1)));
}

function fileWith(t, text) {
  const path = join(temporaryFolder(t), "nolpan.ini");
  writeFileSync(path, text);
  return path;
}

async function assertFails(args, code, pattern, options) {
  const result = await runNolpan(args, options);
  assert.deepEqual([result.code, result.stdout], [code, ""], result.stderr);
  assert.match(result.stderr, pattern);
}

const serveIn = (data, port = 0) => ["serve", "--host=127.0.0.1", `--port=${port}`, "--data", data];

test("--help and --version go to standard output, and bad usage to standard error", async () => {
  assert.match((await runNolpan(["--version"])).stdout, /^nolpan \d+\.\d+\.\d+\n$/);
  const help = await runNolpan(["serve", "--help"]);
  assert.deepEqual([help.code, help.stderr], [0, ""]);
  for (const command of [
    "serve",
    "health",
    "check-config",
    "backup",
    "restore",
    "admin",
    "snake",
  ]) {
    assert.match(help.stdout, new RegExp(`^  ${command} `, "m"));
  }
  await assertFails([], 2, /^Usage: nolpan/);
  await assertFails(["dance"], 2, /unknown command "dance"\nTry 'nolpan --help'/);
  await assertFails(["backup"], 2, /backup needs a FILE/);
  await assertFails(["serve", "9000"], 2, /serve does not take "9000"/);
});

test("a flag beats a variable, which beats the file", async (t) => {
  const file = fileWith(t, "port = 1\nseat-hold = 1\nmax-rooms = 1\n");
  const env = { NOLPAN_CONFIG: file, NOLPAN_PORT: "tcp://beaten", NOLPAN_SEAT_HOLD: "2" };
  const settings = await checkConfig(["--port", "3"], { ...env, NOLPAN_MAX_ROOMS: "" });
  const { port, data, "seat-hold": seatHold, "max-rooms": maxRooms } = settings;
  assert.deepEqual([port, seatHold, maxRooms, data], ["3", "2", "1", "./data"]);
});

test("PORT counts when nothing else gives a port, and a service's address never does", async (t) => {
  const link = "tcp://127.0.0.1:80";
  const cases = [
    [{ PORT: "5000" }, "5000"],
    [{ PORT: "5000", NOLPAN_PORT: "1" }, "1"],
    [{ PORT: "5000", NOLPAN_CONFIG: fileWith(t, "port = 2") }, "2"],
    [{ PORT: "5000", NOLPAN_PORT: link }, "5000"],
    [{ PORT: "COM3" }, "8080"],
    [{ PORT: "", NOLPAN_PORT: link, NOLPAN_2_PORT: link }, "8080"],
  ];
  for (const [env, port] of cases) {
    assert.equal((await checkConfig([], env)).port, port, JSON.stringify(env));
  }
  const env = { PORT: await freePort(), NOLPAN_PORT: link };
  const server = await startServer(t, { port: null }, { env });
  assert.equal(server.port, env.PORT);
  await server.waitForLog(/ignoring the variable NOLPAN_PORT/);
  assert.equal((await runNolpan(["health"], { env })).code, 0);
});

test("a variable in a path is refused, unless a database is already there", async (t) => {
  const cwd = temporaryFolder(t);
  const args = ["check-config", "--config", fileWith(t, "data = $HOME/nolpan")];
  mkdirSync(join(cwd, "$HOME/nolpan"), { recursive: true });
  await assertFails(args, 2, /line 1: data must be written out in full.*"\$HOME\/nolpan"/, { cwd });
  writeFileSync(join(cwd, "$HOME/nolpan/nolpan.db"), "");
  assert.equal((await runNolpan(args, { cwd })).code, 0);
  for (const path of ["/mnt/c$/data", "/srv/100%/50%", "/srv/%EB%AF%B8"]) {
    assert.equal((await checkConfig(["--data", path])).data, path);
  }
});

test("an unknown key or a bad value ends the start, and is named with its source", async (t) => {
  await assertFails(["serve", "--prot", "1"], 2, /--prot: unknown setting.*did you mean port/);
  await assertFails(["serve", "--port", "65536"], 2, /--port: port must be .* 65535.*"65536"/);
  await assertFails(["serve", "--data", "--port", "1"], 2, /--data needs a value/);
  await assertFails(["serve"], 2, /NOLPAN_GUESTS: guests must/, { env: { NOLPAN_GUESTS: "2" } });
  await assertFails(["serve"], 2, /NOLPAN_PORTS: unknown/, { env: { NOLPAN_PORTS: "1" } });
  const file = fileWith(t, "# Colours\ncolour = red\n");
  await assertFails(["serve", "--config", file], 2, /line 2: unknown setting "colour"/);
  await assertFails(["serve", "--config", `${file}.missing`], 2, /\.missing: No such file/);
});

test("the example file and the manual give every setting, with its real default", async (t) => {
  const defaults = await checkConfig([]);
  const example = readFileSync(join(ROOT, "config/nolpan.ini"), "utf8");
  const manual = readFileSync(join(ROOT, "docs/settings.md"), "utf8");
  for (const [name, value] of Object.entries(defaults)) {
    assert.ok(example.includes(`\n# ${`${name} = ${value}`.trim()}\n`), `${name} in the example`);
    assert.ok(
      manual.includes(`| \`${name}\` | ${value && `\`${value}\``}`),
      `${name} in the manual`,
    );
  }
  const uncommented = fileWith(t, example.replace(/^# ([a-z-]+ =)/gm, "$1"));
  assert.deepEqual(await checkConfig(["--config", uncommented]), defaults);
});

test("127.0.0.1 binds that address alone, and one line says where", async (t) => {
  const server = await startServer(t);
  assert.equal(server.stdout, `Nolpan is listening on http://127.0.0.1:${server.port}\n`);
  await assert.rejects(openRaw(t, server, { host: "127.0.0.2" }), /ECONNREFUSED/);
  const byName = await startServer(t, { host: "localhost" });
  assert.equal((await get(byName, "/healthz")).status, 200);
});

test("by default every interface is served", async (t) => {
  const server = await startServer(t, { host: null });
  await openRaw(t, server, { host: "127.0.0.2" });
  assert.equal((await get(server, "/healthz")).status, 200);
  assert.equal(`${server.stdout}${server.log}`.match(/listening on/g).length, 1);
});

test("a busy port or a data folder in use ends the start, and harms nothing", async (t) => {
  const server = await startServer(t);
  const busy = new RegExp(`port ${server.port}.*already in use.*--port`);
  await assertFails(serveIn(temporaryFolder(t), server.port), 1, busy);
  await assertFails(serveIn(server.data), 1, new RegExp(server.data));
  await (await connectPlayer(server, "Mina")).close();
});

test("a data folder that cannot be written is named, with the uid and the fix", async (t) => {
  const folder = temporaryFolder(t);
  const data = join(folder, "data");
  const binary = join(folder, "nolpan");
  chmodSync(folder, 0o755);
  copyFileSync(BINARY, binary);
  mkdirSync(data, { mode: 0o555 });
  const uid = process.getuid() || 65_532;
  const named = new RegExp(`(?=.*${data})(?=.*${uid})(?=.*chown)`);
  await assertFails(serveIn(data), 1, named, { binary, uid, cwd: folder });
});

test("health follows the server", async (t) => {
  const server = await startServer(t, { "base-path": "/games/" });
  const env = { NOLPAN_PORT: server.port, NOLPAN_BASE_PATH: "/games/" };
  assert.equal((await runNolpan(["health"], { env })).code, 0);
  await assertFails(["health", "--base-path=/"], 1, /404/, { env });
  await server.stop();
  await assertFails(["health"], 1, /no server answers/, { env });
});

test("JSON logs are one object a line, and the level holds back the rest", async (t) => {
  const server = await startServer(t, { "log-format": "json", "log-level": "warning" });
  await get(server, "/api/rooms", { headers: { origin: 'http://"\\\t\xff' } });
  await server.stop();
  const lines = server.log.trimEnd().split("\n").map(JSON.parse);
  assert.ok(lines.every(({ level }) => level === "warning"));
  assert.match(lines.at(-1).message, /^foreign Origin "http:\/\/"\\/);
});

test("a stop in mid-game tells the players, waits for nobody, and the game goes on", async (t) => {
  const server = await startServer(t);
  const options = { mode: "coop", level: "expert" };
  const players = await seatPlayers(server, ["Mina", "Jo"], "minesweeper", options);
  await players[0].start();
  await players[0].ok({ type: "click", x: 4, y: 4 });
  (await openRawWebSocket(t, server)).socket.pause();
  (await openRaw(t, server)).write("GET / HT");

  await server.stop();
  for (const player of players) assert.equal((await player.waitForClose()).code, 1001);

  await server.start();
  const back = await connectPlayer(server, players[1]);
  await back.join(players[0].room.code);
  assert.deepEqual([back.seat, back.state.board], [1, players[0].state.board]);
  assert.deepEqual(await server.kill("SIGINT"), { code: 0, signal: null });
});

test("a stop tells each of a crowd that does not answer", async (t) => {
  const server = await startServer(t);
  const crowd = await Promise.all(
    Array.from({ length: 1200 }, () => openRawWebSocket(t, server, { allowHalfOpen: true })),
  );
  await server.stop();
  for (const raw of crowd) assert.equal(await raw.waitForCloseCode(), 1001);
});
