// Every game, played to its end by mouse and keys in Firefox and in WebKit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linkTo, REST_OF_SMALL, SMALL } from "../browser/minesweeper/board.js";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { connectPlayer } from "../support/client.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { startFirefox, startWebKit } from "./engines.js";

/** In the page: where an element is, and what it says, once it is shown. */
function inspect(selector) {
  const element = document.querySelector(selector);
  if (!element) return null;
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const { localName, textContent: text, dataset } = element;
  return width > 0 && { x, y, left, top, width, localName, text, ...dataset };
}

/** In the page. */
function noteProblems() {
  window.problems = [];
  addEventListener("error", ({ message }) => window.problems.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.problems.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => window.problems.push(event.blockedURI));
}

function visitor(server, engine) {
  const find = (selector) => until(() => engine.evaluate(inspect, selector), selector);
  return {
    ...engine,
    find,
    async open(query) {
      await engine.goto(server.url + query);
      await engine.evaluate(noteProblems);
    },
    clickOn: async (selector) => engine.click(await find(selector)),
  };
}

/** A match between the page and a host on a socket. */
async function meet(server, page, game, options, follow) {
  const host = await connectPlayer(server, "Mina", follow);
  await page.open(`?room=${await host.create(game, options)}`);
  const { localName } = await page.find(".waiting-main, .gate input:focus");
  if (localName === "input") for (const key of ["j", "Enter"]) await page.press(key);
  await page.find(".waiting-main");
  await host.start();
  return host;
}

const GAMES = {
  async auction(server, page) {
    const host = await meet(server, page, "auction", {});
    const hostPlays = (type) => host.ok({ type, turn: host.state.turn });
    const pagePlays = async (move) => {
      const { turn } = host.state;
      await page.find(`.auction[data-turn="${turn}"] .auction-take[aria-disabled="false"]`);
      await move();
      await host.until(() => host.state.turn !== turn);
    };
    if (host.state.to_move === host.seat) await hostPlays("pass");
    await pagePlays(() => page.clickOn(".auction-take"));
    await pagePlays(() => page.press("p"));
    while (host.state.to_move === host.seat && !host.over) await hostPlays("take");
    assert.match((await page.find(".end-card")).text, /Mina/);
  },

  async omok(server, page) {
    const host = await meet(server, page, "omok", {});
    const hostPlays = async (x) => {
      await host.until(() => host.state.to_move === host.seat);
      await host.ok({ type: "place", x, y: 0 });
    };
    await hostPlays(0);
    await page.clickOn(".omok .active");
    await hostPlays(1);
    await page.find('.omok[data-stones="3"]');
    for (const key of ["ArrowLeft", "Enter"]) await page.press(key);
    await hostPlays(2);
    assert.equal(host.state.board[7], "......11.......");
    const { width } = await page.find(".omok .markings");
    assert.ok(Math.abs(width - (await page.find(".omok [role=grid]")).width) < 1);
    await host.ok({ type: "resign" });
    await page.find(".end-card.won");
  },

  async dice(server, page) {
    const host = await meet(server, page, "dice", { dice: 1 });
    const hostPlays = (move) => host.ok({ ...move, turn: host.state.turn });
    await hostPlays({ type: "bid", count: 1, face: 2 });
    await page.find(".dice .raise:enabled");
    await page.press("6");
    await page.clickOn(".dice .raise");
    await host.until(() => host.state.bids.at(-1)?.face === 6);
    await hostPlays({ type: "challenge" });
    const [{ face }, { reveal }] = [await page.find(".dice .hand .die"), await host.sync()];
    assert.deepEqual(reveal.hands[1], [Number(face)]);
    await page.find(".dice .verdict");
    await page.find(".room[data-phase=over]");
  },

  async snake(server, page) {
    const options = { width: 24, height: 24, tick_ms: 400 };
    const host = await meet(server, page, "snake", options, FOLLOWS_SNAKE);
    await page.find(".snake-board[data-head]");
    await page.press("ArrowLeft");
    await host.until(() => host.state.snakes[1].dir === "left");
    await host.ok({ type: "leave" });
    await page.find(".end-card.won");
  },

  async pingpong(server, page) {
    await page.open("?play=pingpong");
    await page.find(".pingpong-call strong:not(:empty)");
    await page.find(".pingpong-court canvas");
    const watcher = await connectPlayer(server, "Jun");
    await watcher.join((await page.find(".room")).code, { spectate: true });
    await page.clickOn(".pingpong-court");
    await page.find(".end-card:not([hidden])");
    assert.ok((await watcher.waitFor("over")).results[0].score > 0);
  },

  async minesweeper(_server, page) {
    const clickCell = async ([x, y], button) => {
      const { left, top, width } = await page.find(".mines[data-status] .mines-layer");
      const size = width / SMALL.width;
      await page.click({ x: left + (x + 0.5) * size, y: top + (y + 0.5) * size }, button);
    };
    await page.open(linkTo(SMALL));
    await clickCell([0, 0]);
    await page.find(".mines[data-status=playing]");
    for (const cell of REST_OF_SMALL) await clickCell(cell);
    await page.find(".end-card.won");
    await page.clickOn(".mines-face");
    await page.find(".mines[data-status=ready]");
    await clickCell([0, 0], "right");
    const corner = '[aria-rowindex="1"] [aria-colindex="1"]';
    await until(async () => /flag/i.test((await page.find(corner)).text), "the flag");
  },
};

for (const [name, start] of Object.entries({ firefox: startFirefox, webkit: startWebKit })) {
  test(name, async (t) => {
    const server = await startServer(t);
    const page = visitor(server, await start(t));
    for (const [game, play] of Object.entries(GAMES)) {
      await t.test(`${name} plays ${game}`, async () => {
        await play(server, page);
        assert.deepEqual(await page.evaluate(() => window.problems), []);
      });
    }
  });
}
