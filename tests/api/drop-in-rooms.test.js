// What a room does for any drop-in, shown with the game that `game new` writes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { comeBack, seatPlayers } from "../support/client.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";

test("a bot covers until one player is left, and the next seat begins after a crash", async (t) => {
  const games = join(temporaryFolder(t), "marks");
  await runNolpan(["game", "new", games]);
  const rules = join(games, "rules.lua");
  const text = readFileSync(rules, "utf8");
  writeFileSync(rules, text.replace("seats = 2,", "seats = { min = 2, max = 3 },"));
  const server = await startServer(t, { games });
  const [ara, bo, cy] = await seatPlayers(server, ["Ara", "Bo", "Cy"], "marks");
  await ara.start();
  await cy.ok({ type: "leave" });
  assert.equal((await ara.sync()).to_move, 0);
  assert.equal(ara.over, null);
  await bo.ok({ type: "leave" });
  const { results } = await ara.waitFor("over");
  assert.deepEqual(
    results.map(({ won, left = false }) => [won, left]),
    [
      [true, false],
      [false, true],
      [false, true],
    ],
  );

  await server.kill();
  await server.start();
  const back = await comeBack(server, ara);
  await comeBack(server, bo);
  await back.start();
  assert.equal((await back.sync()).to_move, 1);
});
