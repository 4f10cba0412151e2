// Writes a data folder whose room has had an evening, for every later build to open:
//   TEST_BINARY=build/nolpan node tests/tools/record-evening.js NAME
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { signup } from "../support/http.js";
import { ROOT, runNolpan, startServer } from "../support/server.js";

const folder = join(ROOT, "tests/cases/evenings", process.argv[2]);
const COOP = { mode: "coop", width: 3, height: 3, layout: [[0, 0]] };

test("record an evening", async (t) => {
  const server = await startServer(t);
  const names = ["Host", "Muted", "Leaver", "Kicked", "Watcher", "Stranger"];
  const accounts = await Promise.all(names.map((name) => signup(server, name)));
  const [host, muted, leaver, kicked] = await seatPlayers(
    server,
    accounts.slice(0, 4),
    "minesweeper",
    COOP,
  );
  await (await connectPlayer(server, accounts[4])).join(host.room.code, { spectate: true });
  await host.ok({ type: "kick", player: kicked.player.id });
  await host.ok({ type: "mute", player: muted.player.id });
  await host.start();
  await host.ok({ type: "click", x: 2, y: 2 });
  await leaver.ok({ type: "leave" });
  await host.ok({ type: "edit_room", title: "금요일", password: "open" });
  await host.ok({ type: "lock" });
  const { room, over } = host;
  await server.stop();

  mkdirSync(folder, { recursive: true });
  const backup = await runNolpan(["backup", join(folder, "nolpan.db"), "--data", server.data]);
  assert.equal(backup.code, 0, backup.stderr);
  writeFileSync(
    join(folder, "expected.json"),
    `${JSON.stringify({ room, results: over.results })}\n`,
  );
});
