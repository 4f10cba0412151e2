// What stands around a game, on small screens: the bar, the chat, the standings and the result card.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { seatPlayers } from "../support/client.js";
import { until } from "../support/wait.js";
import { click, expectCell, linkTo, SMALL } from "./minesweeper/board.js";
import { enterAs, inRoom, press, pressKey, sharedStage } from "./shell.js";

const stage = sharedStage();
const NARROW = { phone: true, viewport: { width: 320, height: 568 } };
const SIDEWAYS = { phone: true, viewport: { width: 844, height: 390 } };
const LONG_NAMES = [
  "가나다라마바사아자차카타파하가나다라마바사아자차",
  "무지개다리를건너온고양이",
  "하늘",
];

/** The texts of those of `selector` that an ellipsis, a scrolling box or the screen's edge cuts. */
const cutOff = (page, selector) =>
  page.locator(selector).evaluateAll(async (elements) => {
    if (elements.length === 0) return ["nothing matches"];
    const shares = await new Promise((resolve) => {
      const observer = new IntersectionObserver(resolve);
      for (const element of elements) observer.observe(element);
    });
    const overflows = ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1;
    return shares
      .filter(({ target, intersectionRatio }) => intersectionRatio < 0.98 || overflows(target))
      .map(({ target }) => target.textContent);
  });

const assertWhole = async (page, selector) => assert.deepEqual(await cutOff(page, selector), []);

/** Counts the wake locks held, and lets `setHidden` hide the tab, which ends them as browsers do. */
function fakeWakeLock() {
  window.locks = new Set();
  navigator.wakeLock.request = async () => {
    const lock = { release: async () => window.locks.delete(lock) };
    window.locks.add(lock);
    return lock;
  };
  window.setHidden = (value) => {
    if (value) window.locks.clear();
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

const holds = (page, count) => page.waitForFunction((n) => window.locks.size === n, count);

test("a narrow phone follows an auction: its title, its chat, its result and the standings", async (t) => {
  const players = await seatPlayers(stage.server, LONG_NAMES, "auction");
  const [host] = players;
  await host.ok({ type: "edit_room", title: "금요일 밤" });
  const page = await stage.open(t, null, { ...NARROW, language: "ko" });
  await page.addInitScript(fakeWakeLock);
  await page.goto(`${stage.server.url}?room=${host.room.code}&watch=1`);
  await enterAs(page, "구경꾼");
  await inRoom(page, "waiting");
  await assertWhole(page, ".seats bdi");
  assert.ok(await page.locator(".waiting").evaluate((box) => box.scrollWidth <= box.clientWidth));
  await holds(page, 0);

  await host.start();
  await inRoom(page);
  assert.equal(await page.locator(".room-bar h1").innerText(), "금요일 밤");
  await holds(page, 1);
  await page.evaluate(() => [true, false].map(window.setHidden));
  await holds(page, 1);

  const table = await page.locator(".stage").boundingBox();
  const lowestEdge = page.waitForFunction(() => {
    const lines = [...document.querySelectorAll("#toasts > *, .chat-ticker")];
    const edges = lines.map((line) => line.getBoundingClientRect().bottom);
    return lines.some((line) => line.textContent.includes("말 2")) && Math.max(...edges);
  });
  for (const [n, player] of players.entries()) await player.ok({ type: "chat", text: `말 ${n}` });
  assert.ok((await (await lowestEdge).jsonValue()) <= table.y, "the chat covers the table");
  assert.deepEqual(await page.locator(".stage").boundingBox(), table);

  // Whoever takes moves again, so one player takes all, and the other two share the win.
  const loser = players[host.state.to_move];
  while (!loser.over) {
    await loser.ok({ type: "take", turn: loser.state.turn });
    if (loser.state.to_move === null) await loser.until(() => loser.over);
  }
  await page.locator(".end-card").waitFor();
  await holds(page, 0);
  assert.equal(await page.locator(".end-body bdi").count(), 3);
  await assertWhole(page, ".end-body bdi, .end-card > h2 bdi");

  const [stands, stays] = players.filter((player) => player !== loser);
  await stands.ok({ type: "stand" });
  await pressKey(page, "side");
  await page.locator(".people .unseated", { hasText: stands.player.name }).waitFor();
  assert.deepEqual(await page.locator(".people bdi").allTextContents(), [
    ...[stays, stands, loser].map(({ player }) => player.name),
    "구경꾼",
  ]);
  assert.deepEqual(await page.locator(".people .person-rank").allTextContents(), [..."1133"]);
  await assertWhole(page, ".people bdi");
  await assertAccessible(page);
});

test("Snake's card fits a phone on its side, and a crowded one shows the way to the rest", async (t) => {
  const page = await stage.open(t, "?play=snake&width=12&height=12&tick_ms=50", SIDEWAYS);
  const { code } = await inRoom(page);
  await page.keyboard.press("ArrowUp");
  await page.locator(".end-card").getByRole("link", { name: "Replay" }).waitFor();
  await assertWhole(page, ".end-card :is(h2, a, button, .stats)");
  assert.ok(await page.locator(".end-card .more-below").isHidden());

  await press(page, "Invite");
  const link = new URL(await page.getByRole("textbox", { name: "Link to watch" }).inputValue());
  assert.equal(link.search, `?room=${code}&watch=1`);
  await assertWhole(page, "dialog :is(input + button, .invite-qr)");
  await page.keyboard.press("Escape");

  const names = Array.from({ length: 7 }, (_, n) => `Rival ${n}`);
  const [host] = await seatPlayers(stage.server, names, "snake", { tick_ms: 50 });
  await page.goto(`${stage.server.url}?room=${host.room.code}`);
  await until(async () => {
    if (await page.locator(".gate input[name=name]").isVisible()) await enterAs(page, "Mina");
    return host.room.players.length === 8;
  });
  await inRoom(page, "waiting");
  await assertWhole(page, '[data-key="start"]');
  await host.start();
  await page.locator(".end-ranking").waitFor();
  await assertWhole(page, ".end-ranking > .me");
  await press(page, "Show all 8 players");
  assert.equal(await page.locator(".end-ranking > li").count(), 8);
  await page.locator(".end-card .more-below").waitFor();
  await page.locator(".end-body").evaluate((body) => body.scrollTo(0, body.scrollHeight));
  await page.locator(".end-card .more-below").waitFor({ state: "hidden" });

  // What was said behind the card is read once the chat has its column again.
  await host.ok({ type: "chat", text: "gg" });
  await page.locator('[data-unread="1"]').waitFor();
  await press(page, "Details");
  await page.locator("[data-unread]").waitFor({ state: "detached" });
  await assertWhole(page, ".chat-log p:last-child");
});

test("sideways, a review has a tall board, and no arrow points to mere padding", async (t) => {
  const page = await stage.open(t, linkTo(SMALL), SIDEWAYS);
  await page.locator(".mines[data-status]").waitFor();
  await click(page, 0, 0);
  await expectCell(page, 2, 2, "1");
  await click(page, 3, 2);
  await press(page, "Review");
  await page.locator(".mines-verdict").waitFor();
  const { height } = await page.locator(".mines-review .mines-surface").boundingBox();
  assert.ok(height > SIDEWAYS.viewport.height / 2, `the board is ${height} px high`);
  await assertWhole(page, ".mines-verdict, .mines-key li, .mines-review button");
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 844, height: 300 });
  await pressKey(page, "help");
  const arrow = page.locator("dialog .more-below");
  await arrow.waitFor();
  await page.getByRole("dialog").evaluate((dialog) => {
    dialog.scrollTop = dialog.scrollHeight - dialog.clientHeight - 10;
  });
  await arrow.waitFor({ state: "hidden" });
});
