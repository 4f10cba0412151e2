import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const YELLOW = "rgb(255, 211, 92)";
const READY = '.auction-take[aria-disabled="false"]';
// With no GPU, several moving pages at once are slow.
const STILL = { reducedMotion: "reduce" };

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(null), launchBrowser(null)]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

const toNumber = (text) => Number(text.replace("−", "-"));
const turnOf = async (page) => Number(await page.getAttribute(".auction", "data-turn"));
const atTurn = (page, turn) => page.waitForSelector(`.auction[data-turn="${turn}"]`);

async function giveName(page, name) {
  await page.fill('input[name="name"]', name);
  await page.press('input[name="name"]', "Enter");
}

/** A page that has the turn, against one rival on a socket. */
async function sitOpposite(t, options, pageOptions) {
  const rival = await connectPlayer(server, "<b>Rival</b>");
  t.after(() => rival.close());
  const code = await rival.create("auction", options, { private: true });
  const page = await openPage(t, browser, `${server.url}?room=${code}`, pageOptions);
  await giveName(page, "Mina");
  await rival.until(() => rival.room.players.length === 2);
  await rival.start();
  const play = async (type) => {
    await rival.until(() => rival.state.to_move === rival.seat);
    await rival.ok({ type, turn: rival.state.turn });
    await atTurn(page, rival.state.turn);
  };
  if (rival.state.to_move === rival.seat) await play("pass");
  await page.waitForSelector(READY);
  return { page, rival, play };
}

test("three pages meet in the lobby, finish an auction without its host, and sweep mines", async (t) => {
  const lobby = `${server.url}?page=lobby`;
  const host = await openPage(t, browser, lobby, STILL);
  const bo = await openPage(t, browser, lobby, STILL);
  const cy = await openPage(t, browser, lobby, { ...STILL, phone: true, language: "ko" });

  await host.getByRole("button", { name: "New Room" }).first().click();
  await host.getByRole("dialog").getByRole("radio", { name: "Minus Auction" }).check();
  await host.waitForSelector('input[name="turn_seconds"]');
  await host.fill('input[name="title"]', "Game night");
  await assertAccessible(host);
  await giveName(host, "Ara");
  const start = host.getByRole("button", { name: "Press to Start" });
  assert.ok(await start.isDisabled());
  for (const [page, name] of [
    [bo, "Bo"],
    [cy, "하늘"],
  ]) {
    await page.locator(".room-front", { hasText: "Game night" }).click();
    await page.click('.flipped [data-key="join"]');
    await giveName(page, name);
    await page.waitForSelector(".auction-rules");
  }
  assert.equal(await bo.getByRole("button", { name: "Press to Start" }).count(), 0);
  await assertAccessible(bo);
  await assertAccessible(cy);
  await start.click();

  let pages = [host, bo, cy];
  const step = async (choose) => {
    const mover = await until(async () => {
      for (const page of pages) if (await page.isVisible(READY)) return page;
      return (await bo.isVisible(".end-card")) && "nobody";
    });
    if (mover === "nobody") return false;
    const turn = await turnOf(mover);
    const canPass = await mover.isVisible('.auction-pass[aria-disabled="false"]');
    await mover.keyboard.press(canPass && choose(mover, turn) === "pass" ? "p" : "t");
    await until(async () => (await turnOf(mover)) > turn);
    return true;
  };
  for (let i = 0; i < 21; i++) await step((_, turn) => (turn % 3 === 2 ? "take" : "pass"));
  await assertAccessible(bo);
  await assertAccessible(cy);

  await host.click('[data-key="menu"]');
  await host.getByRole("button", { name: "Leave the room" }).click();
  pages = [bo, cy];
  await bo.waitForSelector('.auction-seat[data-seat="0"] [aria-label="A bot is playing"]');
  // Passing until the bot has had a turn shows that it plays; taking the rest keeps the test short.
  let botWasAsked = false;
  const hurry = (mover) => {
    if (botWasAsked) return "take";
    botWasAsked = mover === cy;
    return "pass";
  };
  while (await step(hurry));

  await cy.waitForSelector(".end-ranking");
  const rows = await bo.$$eval(".end-ranking li", (list) =>
    list.map((row) => ({
      name: row.querySelector(".name").textContent,
      score: row.querySelector(".person > b").textContent,
      heads: [...row.querySelectorAll(".auction-tile")].map((tile) => tile.textContent),
      chips: Number(row.querySelector("p > :last-child").textContent.match(/\d+/)[0]),
    })),
  );
  assert.deepEqual(rows.map(({ name }) => name).sort(), ["Ara", "Bo", "하늘"]);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const scores = rows.map(({ score }) => toNumber(score));
  assert.deepEqual(
    scores,
    rows.map(({ heads, chips }) => sum(heads.map(toNumber)) + chips),
  );
  assert.ok(scores[0] >= scores[1]);
  assert.equal(rows[2].name, "Ara", "whoever walked out ranks last");
  assert.equal(sum(rows.map(({ chips }) => chips)), 30);
  const held = await bo.$$eval("[data-items]", (runs) => runs.map((run) => run.dataset.items));
  const hidden = toNumber(await bo.textContent(".auction-unsold .auction-tile"));
  assert.equal(new Set([...held.join(" ").split(" ").map(Number), hidden]).size, 33);
  await assertAccessible(bo);
  await assertAccessible(cy);

  await bo.click('[data-key="options"]');
  await bo.getByRole("dialog").getByRole("radio", { name: "Minesweeper" }).check();
  await bo.getByRole("button", { name: "Apply" }).click();
  await bo.getByRole("button", { name: "Press to Start" }).click();
  for (const page of pages) {
    await page.waitForSelector('.room[data-game="minesweeper"][data-phase="playing"] canvas');
    assert.equal(await page.locator(".auction").count(), 0);
  }
});

test("the window passes, the item takes, and a double click takes once", async (t) => {
  const { page, rival, play } = await sitOpposite(t);
  const color = (selector) => page.$eval(selector, (name) => getComputedStyle(name).color);
  assert.equal(await color(".auction-own .auction-name"), YELLOW);
  assert.notEqual(await color(".auction-rivals .auction-name"), YELLOW);
  assert.equal(await page.textContent(".auction-rivals .auction-name"), "<b>Rival</b>");
  assert.ok(await page.isHidden(".auction-rivals .auction-purse"));

  await page.$eval(".auction-flights", (layer) => {
    window.flown = [];
    new MutationObserver((changes) => {
      window.flown.push(...changes.flatMap(({ addedNodes }) => [...addedNodes]));
    }).observe(layer, { childList: true });
  });
  await page.click(".auction-window");
  await play("pass");
  const { item, pot, turn } = rival.state;
  assert.equal(await page.textContent(".auction-own .auction-purse"), "9 chips");
  assert.equal(toNumber(await page.textContent(".auction-item")), item);
  const cost = await page.textContent(".auction-take small");
  assert.equal(toNumber(cost.split("= ")[1]), item + pot);

  // The second click comes after the server's answer, when it would be a legal move.
  await page.dblclick(".auction-item", { delay: 120 });
  await page.waitForSelector(READY);
  await page.dblclick(".auction-take", { delay: 120 });
  await page.waitForSelector(READY);
  await page.click(".auction-pass");
  await rival.until(() => rival.state.to_move === rival.seat);
  assert.equal(rival.state.turn, turn + 3);
  assert.equal(rival.state.items[1].length, 2);
  assert.ok(rival.state.items[1].includes(item));
  const flown = await page.evaluate(() => window.flown.map(({ className }) => className));
  assert.deepEqual(
    flown.slice(0, 4),
    ["chip", "chip", "tile", "chip"].map((name) => `auction-${name}`),
  );
});

test("keys play in a Korean layout but not in the chat, and no chips means no pass", async (t) => {
  const { page, rival, play } = await sitOpposite(t, { turn_seconds: 600 }, { language: "ko" });
  await page.locator(".room input").last().pressSequentially("tp");
  await page.focus(".auction");
  for (let chips = 10; chips > 0; chips--) {
    await page.waitForSelector(READY);
    assert.equal(await page.textContent(".auction-own .auction-purse"), `칩 ${chips}개`);
    await page.dispatchEvent(".auction", "keydown", { key: "ㅔ", code: "KeyP" });
    if (chips === 1) await play("take");
    await play("pass");
  }
  await page.waitForSelector(READY);
  assert.equal(await page.getAttribute(".auction-pass", "aria-disabled"), "true");
  assert.equal(await page.textContent(".auction-tip"), "칩이 없으면 가져와야 해요.");
  assert.match(await page.textContent(".auction-clock"), /^(600|5\d\d)초$/);
  await assertAccessible(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await rival.until(() => rival.state.items[1].length === 1);
});

test("a phone shows seven seats and both buttons at once; a spectator gets no chips", async (t) => {
  const names = ["Bartholomew the Great", "Jun", "Sam", "Alex", "Noor", "하늘"];
  const rivals = await Promise.all(names.map((name) => connectPlayer(server, name)));
  const code = await rivals[0].create("auction", { rules: "classic" }, { private: true });
  for (const rival of rivals.slice(1)) await rival.join(code);
  const phone = await openPage(t, browser, `${server.url}?room=${code}`, { phone: true });
  await giveName(phone, "Mina");
  await rivals[0].until(({ room }) => room.players.length === 7);
  await rivals[0].start();
  while (rivals[0].state.to_move !== 6) {
    const { turn, to_move: seat } = rivals[0].state;
    await rivals[seat].ok({ type: "take", turn });
    await rivals[seat].ok({ type: "pass", turn: turn + 1 });
    await rivals[0].until(({ state }) => state.turn === turn + 2);
  }
  await phone.waitForSelector(READY);
  await assertAccessible(phone);
  const overflow = await phone.$eval(
    ".auction",
    (table) => table.scrollHeight - table.clientHeight,
  );
  assert.ok(overflow <= 1, `${overflow} px do not fit`);
  await phone.tap(".auction-window");
  await rivals[0].until(({ state }) => state.to_move === 0);

  const watcher = await openPage(t, browser, `${server.url}?room=${code}&watch=1`, STILL);
  await giveName(watcher, "Di");
  await atTurn(watcher, rivals[0].state.turn);
  assert.equal(await watcher.locator(".auction-seat").count(), 7);
  assert.equal(await watcher.locator(".auction-purse:visible, .auction-take:visible").count(), 0);
  await assertAccessible(watcher);
});

test("a full table's purses stay on their cards beside the result", async (t) => {
  const players = await seatPlayers(server, ["A", "B", "C", "D", "E", "F"], "auction", {});
  const [host] = players;
  await host.start();
  const page = await openPage(t, browser, `${server.url}?room=${host.room.code}&watch=1`, STILL);
  await page.setViewportSize({ width: 1280, height: 800 });
  await giveName(page, "Di");
  await atTurn(page, 0);
  while (host.state.to_move !== null) {
    const { turn, to_move: seat } = host.state;
    await players[seat].ok({ type: "take", turn });
    await host.until(({ state }) => state.turn > turn);
  }
  await page.getByRole("link", { name: "Replay" }).waitFor();
  const fits = await page
    .locator(".auction-panel:visible")
    .evaluateAll((cards) => cards.map((card) => card.scrollWidth <= card.clientWidth));
  assert.deepEqual(fits, Array(6).fill(true));
});

test("as a replay the table shows everyone's chips, and takes no move", async (t) => {
  const players = await seatPlayers(server, ["Ara", "Bo", "Cy"], "auction", { rules: "classic" });
  await players[0].start();
  let { to_move: seat } = players[0].state;
  for (let turn = 0; turn < 48; turn++) {
    await players[seat].ok({ type: turn % 2 ? "take" : "pass", turn });
    if (turn % 2 === 0) seat = (seat + 1) % 3;
  }
  const { match, results, summary } = await players[0].waitFor("over");

  const page = await openPage(t, browser, `${server.url}?page=lobby`);
  await page.waitForSelector("h1");
  await page.evaluate(
    async (room) => {
      const { state, frames } = await (await fetch(`api/matches/${room.match}/replay`)).json();
      const client = await (await import("./src/games/registry.js")).loadGame("auction");
      const stage = document.createElement("div");
      Object.assign(stage.style, { position: "relative", height: "680px" });
      document.querySelector("main").replaceChildren(stage);
      window.sent = [];
      const view = client.mount(stage, {
        replay: true,
        now: () => 0,
        send: (m) => window.sent.push(m),
      });
      view.snapshot({ room, seat: state.to_move, state });
      window.advance = (count) => {
        for (const frame of frames.splice(0, count)) view.diff(frame);
      };
    },
    { ...players[0].room, match },
  );
  const purses = () => page.locator(".auction-purse").allTextContents();
  assert.deepEqual(await purses(), ["11 chips", "11 chips", "11 chips"]);
  assert.ok(await page.isHidden(".auction-controls"));
  await page.keyboard.press("t");
  await page.dispatchEvent(".auction-item", "click");
  assert.deepEqual(await page.evaluate(() => window.sent), []);

  await page.evaluate(() => window.advance(48));
  for (const { seat, score } of results) {
    assert.equal(toNumber(await page.textContent(`[data-seat="${seat}"] .auction-total b`)), score);
  }
  const hidden = await page.locator(".auction-reveal .auction-tile").allTextContents();
  assert.deepEqual(hidden.map(toNumber), summary.hidden);
  await assertAccessible(page);
});
