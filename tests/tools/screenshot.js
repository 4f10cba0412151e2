// Makes docs/images/minesweeper.png from a real co-op game: `make && TEST_BINARY=build/nolpan node tests/tools/screenshot.js`
import { statSync } from "node:fs";
import { join } from "node:path";
import { actAs, evidentMoves, expectStatus } from "../browser/minesweeper/board.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { seatPlayers } from "../support/client.js";
import { ROOT, startServer } from "../support/server.js";

const PATH = join(ROOT, "docs/images/minesweeper.png");
const OPTIONS = { mode: "coop", width: 26, height: 16, mines: 74, no_guess: true };
const NAMES = ["Mina", "Joon", "Ari", "Theo"];
/** Where each player works. */
const HOMES = [
  [10, 8],
  [19, 4],
  [5, 3],
  [17, 12],
];
const CHAT = [
  [1, "I'll take the top right"],
  [2, "that 1-2-1 is a gift"],
  [3, "no lives lost yet, don't jinx it"],
];
const SHARE_CLEARED = 0.6;

async function nextMove(player, [homeX, homeY]) {
  const distance = ({ x, y }) => Math.hypot(x - homeX, y - homeY);
  const { board } = await player.sync();
  const [nearest] = evidentMoves(board).sort((a, b) => distance(a) - distance(b));
  if (nearest) return nearest;
  await player.ok({ type: "hint" });
  return { type: "click", x: player.state.hint.x, y: player.state.hint.y };
}

async function play(players) {
  const [host] = players;
  const goal = SHARE_CLEARED * (OPTIONS.width * OPTIONS.height - OPTIONS.mines);
  await host.start();
  await host.ok({ type: "click", x: HOMES[0][0], y: HOMES[0][1] });
  for (let turn = 1; host.state.cleared.reduce((a, b) => a + b) < goal; turn++) {
    const seat = turn % players.length;
    await players[seat].ok(await nextMove(players[seat], HOMES[seat]));
  }
}

const server = await startServer(null);
const browser = await launchBrowser(null);
try {
  const players = await seatPlayers(server, NAMES, "minesweeper", OPTIONS);
  await play(players);
  const page = await openPage(null, browser, null, { viewport: { width: 1280, height: 800 } });
  await actAs(page, server, players[0]);
  await page.goto(`${server.url}?room=${players[0].room.code}`);
  await expectStatus(page, "playing");
  await page.locator(".mines-coop").waitFor();
  for (const [seat, text] of CHAT) await players[seat].ok({ type: "chat", text });
  for (const seat of [1, 2, 3]) {
    const { x, y } = await nextMove(players[seat], HOMES[seat]);
    await players[seat].ok({ type: "cursor", x: x * 100 + 55, y: y * 100 + 55 });
  }
  await page.locator(".mines-cursor").nth(2).waitFor();
  await page.screenshot({ path: PATH, animations: "disabled" });
  console.log(`${PATH}: ${Math.round(statSync(PATH).size / 1000)} kB`);
} finally {
  await browser.close();
  await server.stop();
}
