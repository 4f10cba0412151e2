import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { PASSWORD, post } from "../support/http.js";
import { cellsShowing } from "../support/minesweeper.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";
import { openAs } from "./account/people.js";
import { click, expectStatus, expectText } from "./minesweeper/board.js";
import { sharedStage } from "./shell.js";

const RELEASES = join(ROOT, "tests/cases/releases");
const stage = sharedStage();

/** From the one deal of that size in the file: a hex digit for four cells. */
function readMines(file, { width, height }) {
  const [, hex] = readFileSync(file, "latin1").match(
    `"mines":"([0-9a-f]{${(width * height) / 4}})"`,
  );
  return ({ x, y }) =>
    (Number.parseInt(hex[(y * width + x) >> 2], 16) >> ((y * width + x) & 3)) & 1;
}

test("two browsers finish the co-op game that the last release left in play", async (t) => {
  const release = join(RELEASES, readdirSync(RELEASES).sort().at(-1));
  const { logins, rooms } = JSON.parse(readFileSync(join(release, "expected.json"), "utf8"));
  const { code, state } = rooms.find((room) => room.state.mode === "coop");
  const isMine = readMines(join(release, "nolpan.db"), state);
  const data = temporaryFolder(t);
  copyFileSync(join(release, "nolpan.db"), join(data, "nolpan.db"));
  const server = await startServer(t, { data, "rate-limits": "on" });

  const pages = [];
  for (const login of logins) {
    const { json: who } = await post(server, "/api/login", { login, password: PASSWORD });
    pages.push(await openAs(t, stage, who, `?room=${code}`, { server }));
    await expectStatus(pages.at(-1), "playing");
  }
  const watcher = await connectPlayer(server, "Watcher");
  await watcher.join(code, { spectate: true });
  for (let turn = 0; !watcher.over; turn++) {
    const { x, y } = cellsShowing(watcher.state.board, ".").find((cell) => !isMine(cell));
    const opened = watcher.next("diff");
    await click(pages[turn % 2], x, y);
    if ((await opened).status) await watcher.waitFor("over");
  }
  assert.ok(watcher.over.results.every(({ won, cleared }) => won && cleared > 0));
  for (const page of pages) await expectText(page.locator(".end-card h2"), "Cleared!");
});
