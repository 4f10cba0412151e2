// Makes the README's pictures, from scripted games on a real server. Name games to make only those:
//     make && TEST_BINARY=build/nolpan node tests/tools/screenshot.js [GAME]...
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { STEPS } from "../../web-client/src/games/snake/model.js";
import { actAs, evidentMoves, expectStatus } from "../browser/minesweeper/board.js";
import { keepBallUp } from "../cluster/table.js";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { seatPlayers } from "../support/client.js";
import { guest } from "../support/http.js";
import { ROOT, startServer } from "../support/server.js";

const NAMES = ["Mina", "Joon", "Ari", "Theo"];
const server = await startServer(null);
const browser = await launchBrowser(null);

/** Shows `host`'s room as `viewer` sees it. A seated viewer's own socket is closed by this. */
async function show(page, host, viewer, query = "") {
  await actAs(page, server, viewer);
  await page.goto(`${server.url}?room=${host.room.code}${query}`);
  await page.locator('.room[data-online="true"]').waitFor();
}

const watch = async (page, host) => show(page, host, await guest(server, "Hana"), "&watch=1");
const say = (player, text) => player.ok({ type: "chat", text });

async function nearestMove(player, [homeX, homeY]) {
  const distance = ({ x, y }) => Math.hypot(x - homeX, y - homeY);
  const { board } = await player.sync();
  const [nearest] = evidentMoves(board).sort((a, b) => distance(a) - distance(b));
  if (nearest) return nearest;
  await player.ok({ type: "hint" });
  return { type: "click", x: player.state.hint.x, y: player.state.hint.y };
}

async function minesweeper(page) {
  const options = { mode: "coop", width: 26, height: 16, mines: 74, no_guess: true };
  const homes = [
    [10, 8],
    [19, 4],
    [5, 3],
    [17, 12],
  ];
  const players = await seatPlayers(server, NAMES, "minesweeper", options);
  const [mina, joon, ari, theo] = players;
  const goal = 0.6 * (options.width * options.height - options.mines);
  await mina.start();
  await mina.ok({ type: "click", x: homes[0][0], y: homes[0][1] });
  for (let move = 1; mina.state.cleared.reduce((a, b) => a + b) < goal; move++) {
    const seat = move % players.length;
    await players[seat].ok(await nearestMove(players[seat], homes[seat]));
  }
  await show(page, mina, mina);
  await expectStatus(page, "playing");
  await page.locator(".mines-coop").waitFor();
  await say(joon, "I'll take the top right");
  await say(ari, "that 1-2-1 is a gift");
  await say(theo, "no lives lost yet, don't jinx it");
  for (const seat of [1, 2, 3]) {
    const { x, y } = await nearestMove(players[seat], homes[seat]);
    await players[seat].ok({ type: "cursor", x: x * 100 + 55, y: y * 100 + 55 });
  }
  await page.locator(".mines-cursor").nth(2).waitFor();
}

async function auction(page) {
  const players = await seatPlayers(server, NAMES, "auction");
  const [mina, joon, ari] = players;
  await mina.start();
  for (;;) {
    const mover = players[(await mina.sync()).to_move];
    const { turn, left, pot, item, chips } = await mover.sync();
    const isLate = left < 18;
    if (mover === mina && isLate && pot >= 3 && chips > 0) break;
    const takes = chips === 0 || pot >= (isLate ? 7 : 2 - item / 7);
    await mover.ok({ type: takes ? "take" : "pass", turn });
  }
  await show(page, mina, mina);
  await say(joon, "that pile looks good on you");
  await say(ari, "she has chips left, I counted");
  await page.locator('.auction-take[aria-disabled="false"]').waitFor();
  await page.getByText("I counted").first().waitFor();
}

/** Towards the nearest food, by a cell that is free and has free neighbours. */
function safeDirection({ snakes, food, width, height }, seat) {
  const taken = new Set(snakes.flatMap(({ alive, body }) => (alive ? body.map(String) : [])));
  const isFree = ([x, y]) => x >= 0 && y >= 0 && x < width && y < height && !taken.has(`${x},${y}`);
  const around = ([x, y]) => Object.values(STEPS).map(([dx, dy]) => [x + dx, y + dy]);
  const apart = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
  const rivals = snakes.filter((snake) => snake.alive && snake.seat !== seat);
  const cost = (cell) => {
    if (!isFree(cell)) return 1e6;
    const isContested = rivals.some(({ body }) => apart(body[0], cell) === 1);
    const isNarrow = around(cell).filter(isFree).length < 2;
    return Math.min(...food.map((meal) => apart(meal, cell))) + 100 * isContested + 20 * isNarrow;
  };
  const costs = around(snakes[seat].body[0]).map(cost);
  return Object.keys(STEPS)[costs.indexOf(Math.min(...costs))];
}

async function snake(page) {
  const players = await seatPlayers(server, NAMES, "snake", { tick_ms: 150 }, FOLLOWS_SNAKE);
  const [mina, joon] = players;
  for (const player of players) {
    player.on("message", ({ steps }) => {
      if (steps) player.send({ type: "steer", dir: safeDirection(player.state, player.seat) });
    });
  }
  await watch(page, mina);
  await say(joon, "last one alive picks the next game");
  const hasDeath = () => mina.state.snakes.some(({ alive }) => !alive);
  do {
    await mina.start();
    await mina.until(({ state }) => state.tick >= 120 || hasDeath());
  } while (hasDeath());
}

async function pingpong(page) {
  const [mina] = await seatPlayers(server, ["Mina"], "pingpong");
  await mina.start();
  await watch(page, mina);
  await page.locator(".pingpong-court canvas, canvas.pingpong-court").waitFor();
  await mina.ok({ type: "serve" });
  const ended = keepBallUp(mina, 14);
  await page.locator(".pingpong-hits").getByText("12", { exact: true }).waitFor();
  return { ended };
}

async function save(page, game) {
  const path = join(ROOT, "docs/images", `${game}.webp`);
  const devTools = await page.context().newCDPSession(page);
  const { data } = await devTools.send("Page.captureScreenshot", { format: "webp", quality: 90 });
  const bytes = Buffer.from(data, "base64");
  writeFileSync(path, bytes);
  console.log(`${path}: ${Math.round(bytes.length / 1000)} kB`);
}

const SCENES = { minesweeper, auction, snake, pingpong };
try {
  for (const game of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES)) {
    const page = await openPage(null, browser, null, { reducedMotion: "reduce" });
    const scene = await SCENES[game](page);
    await save(page, game);
    await scene?.ended;
    await page.context().close();
  }
} finally {
  await browser.close();
  await server.stop();
}
