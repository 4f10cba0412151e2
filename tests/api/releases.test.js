// What each release stored must open, whole, in this build. Never change a folder under releases/
// or evenings/.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jumpClock, sql } from "../store/past.js";
import { connectPlayer } from "../support/client.js";
import { get, PASSWORD, post } from "../support/http.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const RELEASES = join(ROOT, "tests/cases/releases");
const EVENINGS = join(ROOT, "tests/cases/evenings");

/** A later version may add fields, and nothing else. */
function assertHolds(actual, expected, where) {
  if (expected === null || typeof expected !== "object") {
    assert.equal(actual, expected, where);
    return;
  }
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, where);
  for (const [key, value] of Object.entries(expected)) {
    assertHolds(actual?.[key], value, `${where}.${key}`);
  }
}

for (const release of readdirSync(RELEASES)) {
  test(`the data folder of release ${release} opens whole`, async (t) => {
    const data = temporaryFolder(t);
    copyFileSync(join(RELEASES, release, "nolpan.db"), join(data, "nolpan.db"));
    const { logins, rooms, answers } = JSON.parse(
      readFileSync(join(RELEASES, release, "expected.json"), "utf8"),
    );
    const server = await startServer(t, { data, "keep-replay-days": 36500 });
    const accounts = [];
    for (const login of logins) {
      const answer = await post(server, "/api/login", { login, password: PASSWORD });
      assert.equal(answer.status, 200, login);
      accounts.push(answer.json);
    }
    for (const [path, expected] of Object.entries(answers)) {
      assertHolds((await get(server, path)).json, expected, path);
    }
    for (const { code, match, state } of rooms) {
      const player = await connectPlayer(server, accounts[0]);
      await player.join(code);
      const first = player.all("room")[0];
      assert.deepEqual([first.seat, first.room.match, first.room.phase], [0, match, "playing"]);
      assertHolds(first.state, state, first.room.game);
    }
  });
}

for (const release of readdirSync(EVENINGS)) {
  test(`a room of release ${release} wakes with its people`, async (t) => {
    const data = temporaryFolder(t);
    copyFileSync(join(EVENINGS, release, "nolpan.db"), join(data, "nolpan.db"));
    const { room, results } = JSON.parse(
      readFileSync(join(EVENINGS, release, "expected.json"), "utf8"),
    );
    const server = await startServer(t, { data });
    const logIn = async (login) =>
      connectPlayer(server, (await post(server, "/api/login", { login, password: PASSWORD })).json);
    const [host, muted, watcher, leaver, kicked, stranger] = await Promise.all(
      ["Host", "Muted", "Watcher", "Leaver", "Kicked", "Stranger"].map(logIn),
    );
    await watcher.join(room.code, { spectate: true });
    await muted.join(room.code);
    await host.join(room.code);
    assertHolds(host.room, { ...room, owner: room.host }, "room");
    assertHolds(host.over.results, results, "results");
    await muted.refused({ type: "chat", text: "hi" }, "muted");
    await leaver.join(room.code);
    await kicked.refused({ type: "join", room: room.code, password: "open" }, "kicked");
    await stranger.refused({ type: "join", room: room.code, password: "open" }, "room_locked");
    await host.ok({ type: "unkick", player: kicked.player.id });
    await kicked.join(room.code);
  });
}

test("an upgrade under a clock that is a year ahead deletes nothing", async (t) => {
  const folder = { data: temporaryFolder(t) };
  copyFileSync(join(RELEASES, "0.1.0", "nolpan.db"), join(folder.data, "nolpan.db"));
  jumpClock(folder, 365);
  const counts = () =>
    sql(
      folder,
      ["tokens", "replays", "entries"].map((table) => `SELECT count(*) FROM ${table}`).join(";"),
    );
  const before = counts();
  const server = await startServer(t, { data: folder.data });
  await until(() => sql(server, "SELECT reading - trusted > 364 * 86400000 FROM clock") === "1");
  assert.equal(counts(), before);
});
