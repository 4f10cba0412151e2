import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { enterAs, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const point = (x, y) => `.omok [data-x="${x}"][data-y="${y}"]`;

/** A page that plays White, against Black on a socket, which fills the top row. */
async function sitOpposite(t, pageOptions) {
  const rival = await connectPlayer(stage.server, "<b>Rival</b>");
  t.after(() => rival.close());
  const code = await rival.create("omok");
  const page = await stage.open(t, `?room=${code}`, { reducedMotion: "reduce", ...pageOptions });
  await enterAs(page, "Mina");
  await rival.until(() => rival.room.players.length === 2);
  await rival.start();
  let x = 0;
  const rivalPlays = async () => {
    await rival.until(() => rival.state.to_move === rival.seat);
    await rival.ok({ type: "place", x, y: 0 });
    await page.waitForSelector(`${point(x++, 0)} .last`);
  };
  await rivalPlays();
  return { page, rival, rivalPlays };
}

test("on a small phone a tap only aims, and the board and its pad fit", async (t) => {
  const viewport = { width: 320, height: 568 };
  const { page, rival, rivalPlays } = await sitOpposite(t, {
    phone: true,
    language: "ko",
    viewport,
  });
  await page.tap(point(4, 4));
  await page.tap(point(7, 7));
  await page.getByRole("button", { name: "오른쪽으로" }).tap();
  await assertAccessible(page);
  assert.equal((await rival.sync()).to_move, 1, "no stone has been placed");
  await page.getByRole("button", { name: "I8 착수" }).tap();
  await rivalPlays();
  await page.tap(point(3, 10));
  await page.tap(point(3, 10));
  await rivalPlays();
  assert.deepEqual(
    [rival.state.board[4], rival.state.board[7], rival.state.board[10]],
    ["...............", "........1......", "...1..........."],
  );

  for (const size of [viewport, { width: 568, height: 320 }]) {
    await page.setViewportSize(size);
    await page.waitForFunction(() => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } =
        document.querySelector(".dropin");
      return scrollWidth <= clientWidth && scrollHeight <= clientHeight;
    });
  }

  await page.getByRole("button", { name: "기권" }).tap();
  await page.getByRole("dialog").waitFor();
  assert.equal(rival.over, null);
  await page.getByRole("dialog").getByRole("button", { name: "기권" }).press("Enter");
  await see(page, "기권으로 끝났어요.");

  await rival.start();
  await page.waitForSelector(".dropin-seat.own.to-move .of-0");
  await page.locator(point(7, 7)).press("Enter");
  await page.waitForSelector(`${point(7, 7)}[aria-label^="H8, 흑"] .of-0`);
  await rival.ok({ type: "leave" });
  await see(page.locator(".end-card.won"), "<b>Rival</b> 님이 나갔어요.");
});

test("by keyboard to a five, which is marked, told and replayed", async (t) => {
  const { page, rival, rivalPlays } = await sitOpposite(t);
  for (let move = 0; move < 4; move++) {
    await page.keyboard.press("Enter");
    await rivalPlays();
    if (move === 0) await see(page.locator("[aria-live]"), "Black played B1.");
    await page.keyboard.press("ArrowRight");
  }
  assert.equal(rival.state.board[7], ".......1111....");
  await see(page, "Five in a line, in 9 moves.");
  assert.equal(await page.locator(".stone.winning").count(), 5);
  assert.equal(
    await page.getAttribute(point(4, 0), "aria-label"),
    "E1, Black, last move, in the winning line",
  );

  await page.goto(await page.$eval('.end-card a[href*="page=replay"]', ({ href }) => href));
  await page.getByRole("slider").press("End");
  await page.waitForSelector('.omok[data-stones="9"] .winning');
  assert.equal(await page.locator(".resign").count(), 0);
  assert.equal(await page.getByLabel("Seen by").count(), 0);

  await rival.ok({ type: "quick_play", game: "omok" });
  await page.goto(`${stage.server.url}?quick=omok`);
  await rival.until(() => rival.room.players.length === 2);
  assert.equal(rival.room.options.turn_seconds, 30);
});
