import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { assertAccessible, openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { until } from "../support/wait.js";
import {
  actAs,
  cellPoint,
  click,
  colourAt,
  evidentMoves,
  expectCell,
  expectStatus,
  expectText,
  hover,
  linkTo,
  press,
  REST_OF_SMALL,
  SMALL,
  sharedSite,
} from "./minesweeper/board.js";

const site = sharedSite();

async function joinAs(t, url, name, options) {
  const page = await openPage(t, site.browser, url, options);
  await page.locator("input[name=name]").fill(name);
  await page.keyboard.press("Enter");
  return page;
}

/** A page and a rival on a bare socket, in a started match on a known board. */
async function meetRival(t, options, pageOptions) {
  const rival = await connectPlayer(site.server, "Rival");
  t.after(() => rival.drop());
  const code = await rival.create("minesweeper", options);
  const page = await joinAs(t, `${site.server.url}?room=${code}`, "Mina", pageOptions);
  await rival.until(() => rival.room.players.length === 2);
  await rival.start();
  return { page, rival };
}

async function chooseWay(page, way) {
  await press(page, "Modes");
  await page.locator(`[data-way=${way}]`).click();
}

test("two people meet by Invite and finish a co-op game across a kill -9", async (t) => {
  const host = await site.open(t, linkTo(SMALL));
  await click(host, 0, 0);
  await expectStatus(host, "playing");
  await press(host, "Invite");
  const link = await host.getByLabel("Invite link").inputValue();
  await host.keyboard.press("Escape");
  const friend = await joinAs(t, link, "준호", { language: "ko" });
  await expectCell(friend, 2, 1, "2");
  await friend.getByRole("img", { name: "남은 목숨 3개" }).waitFor();

  await hover(friend, 4, 4);
  await expectText(host.locator(".mines-cursor"), "준호");
  await click(friend, 3, 2, "right");
  await expectCell(host, 3, 2, "flag");
  await hover(friend, 0, 4);
  assert.equal(await colourAt(host, 3, 2, 0, -0.14), "92,200,255");
  await click(host, 3, 0);
  await friend.getByRole("img", { name: "남은 목숨 2개" }).waitFor();
  await assertAccessible(friend);

  await site.server.kill();
  await friend.locator(".room[data-online=false]").waitFor();
  await site.server.start();
  for (const page of [host, friend]) await page.locator(".room[data-online=true]").waitFor();
  await expectCell(host, 3, 2, "flag");
  for (const [turn, [x, y]] of REST_OF_SMALL.entries()) await click(turn ? friend : host, x, y);
  await expectText(host.locator(".end-card"), /Cleared!.*20 cells.*준호3 cells/);
  await expectText(friend.locator(".end-card h2"), "성공!");
});

test("a move made while the connection is down arrives when it is back", async (t) => {
  const page = await site.open(t, linkTo(SMALL));
  await click(page, 0, 0);
  await expectStatus(page, "playing");
  await site.server.kill();
  await page.locator(".room[data-online=false]").waitFor();
  await click(page, 3, 1);
  await site.server.start();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expectCell(page, 3, 1, "2");
});

test("a wrong chord loses, the screen shows why, and the review finds it avoidable", async (t) => {
  const page = await site.open(t, linkTo(SMALL));
  await click(page, 0, 0);
  await expectCell(page, 2, 2, "1");
  await click(page, 3, 1, "right");
  await click(page, 2, 2);
  await expectCell(page, 3, 1, "wrong flag");
  await expectCell(page, 3, 2, "exploded mine");
  await expectText(page.locator(".mines-note"), /crossed-out flag/);
  await press(page, "Review");
  await expectText(
    page.locator(".mines-verdict"),
    /proved that this was a mine\. 4 cells were provably safe/,
  );
  await assertAccessible(page);
  await page.getByRole("slider").press("Home");
  await expectText(page.locator(".mines-steps"), "Move 1 of 3");

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /replay/i }).click();
  await page.locator(".mines-tools").getByRole("button", { name: "Review" }).waitFor();
  await page.getByRole("slider").press("End");
  await expectStatus(page, "lost");
  await page.getByRole("grid").click();
  await page.keyboard.press("ArrowLeft");
  await expectCell(page, 3, 1, "flag");
  await page.keyboard.press("ArrowLeft");
  await expectCell(page, 3, 1, "covered");
  await press(page, "Review");
  await expectText(page.locator(".mines-steps"), "Move 2 of 3");

  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await page.getByRole("grid").focus();
  for (const key of ["Control+Home", "ArrowRight", "."]) await page.keyboard.press(key);
  await expectCell(page, 3, 1, "flag");
  assert.equal(await page.getByRole("grid").getAttribute("aria-activedescendant"), "mines-cell-1");
});

test("a mistake is tried again from the review, in the room and from the replay", async (t) => {
  const page = await site.open(t, linkTo(SMALL, "&was_no_guess=1"));
  const blunder = async () => {
    await click(page, 3, 2);
    await expectStatus(page, "lost");
  };
  const tryAgain = async () => {
    await press(page, "Review");
    await press(page, "Try from here");
    await expectText(page.locator(".mines-note"), /^Practice/);
    await expectCell(page, 2, 2, "1");
  };
  await click(page, 0, 0);
  await expectStatus(page, "playing");
  await blunder();
  await tryAgain();
  await blunder();
  await page.getByRole("link", { name: /replay/i }).click();
  await page.getByRole("slider").press("End");
  await tryAgain();
  await page.reload();
  await expectCell(page, 2, 2, "1");
  await blunder();
  await press(page, "New board");
  await page.waitForURL(/width=5&height=5&mines=2&no_guess=1$/);
});

test("a duel's card says that it was won by forfeit", async (t) => {
  const { page, rival } = await meetRival(t, { mode: "duel", ...SMALL });
  await expectStatus(page, "playing");
  await rival.ok({ type: "leave" });
  await expectText(page.locator(".end-card"), /You won!.*By forfeit: Rival left\./);
});

test("a win by flags does not show the safe cells left covered as mines", async (t) => {
  const page = await site.open(t, linkTo(SMALL, "&flags_win=1"), { reducedMotion: "reduce" });
  await click(page, 0, 0);
  await expectStatus(page, "playing");
  for (const [x, y] of SMALL.layout) await click(page, x, y, "right");
  await expectStatus(page, "won");
  const isGold = async (x, y) => Number.parseInt(await colourAt(page, x, y, 0), 10) > 200;
  assert.deepEqual([await isGold(3, 0), await isGold(4, 0)], [true, false]);
});

test("hints clear a no-guess board, and a pause hides it", async (t) => {
  const page = await site.open(t, "?play=minesweeper");
  await chooseWay(page, "no_guess");
  await page.waitForURL(/no_guess=1/);
  await click(page, 4, 4);
  await expectStatus(page, "playing");
  await page.keyboard.press("p");
  await expectCell(page, 4, 4, "covered");
  await press(page, "Resume");
  await expectCell(page, 4, 4, "empty");
  await page.keyboard.press("ArrowLeft");
  const note = page.locator(".mines-note");
  while (await page.locator(".mines[data-status=playing]").count()) {
    await page.keyboard.press("h");
    await expectText(note, /green cell is safe/);
    await page.keyboard.press("Space");
    await expectText(note, "");
  }
  await expectStatus(page, "won");
});

test("a finished board is retried, sent as a link, exported and imported", async (t) => {
  const page = await site.open(t, "?play=minesweeper&width=9&height=9&mines=27");
  await click(page, 4, 4);
  await expectStatus(page, "playing");
  for (let x = 0; x < 81 && !(await page.locator(".end-card").isVisible()); x++) {
    await click(page, x % 9, Math.floor(x / 9));
  }
  await press(page, "Share");
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Export MBF").click(),
  ]);
  const buffer = readFileSync(await download.path());
  assert.deepEqual([...buffer.subarray(0, 4), buffer.length], [9, 9, 0, 27, 58]);
  const expectSameMines = async () => {
    await page
      .locator(".mines[data-status=ready] option:checked", { hasText: "Given" })
      .waitFor({ state: "attached" });
    await click(page, buffer[4], buffer[5]);
    await expectCell(page, buffer[4], buffer[5], "exploded mine");
    await expectCell(page, buffer[56], buffer[57], "mine");
  };
  await page.keyboard.press("Escape");
  await press(page, "Retry board");
  await page.waitForURL(/board=.*&start=4-4/);
  await page.reload();
  await expectText(page.locator(".mines-note"), /safe start/);
  await expectSameMines();
  await page.goto(link);
  await expectText(page.locator(".mines-note"), /safe start/);
  await expectSameMines();

  await press(page, "New board");
  await page.waitForURL(/width=9&height=9&mines=27$/);
  await press(page, "Modes");
  const pick = (bytes) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "판.mbf", mimeType: "application/octet-stream", buffer: bytes });
  await pick(buffer.subarray(0, 20));
  await expectText(page.getByRole("dialog").getByRole("alert"), /판\.mbf: The file is cut short/);
  await assertAccessible(page);
  await pick(buffer);
  await expectSameMines();
  await page.goto(link.slice(0, -3));
  await page.getByText("This board link is damaged").waitFor();
});

test("the end card sets a game against the player's best", async (t) => {
  const player = await connectPlayer(site.server, "Mina");
  await player.create("minesweeper", { no_guess: true });
  while (!player.over?.board) {
    await player.start();
    for (let move = { type: "click", x: 4, y: 4 }; move && !player.over; ) {
      await player.ok(move);
      [move] = evidentMoves(player.state.board);
    }
  }
  const best = (player.over.results[0].time_ms / 1000).toFixed(3);
  await player.start();
  for (let i = 0; !player.over; i++) await player.ok({ type: "click", x: i % 8, y: i >> 3 });
  await player.close();
  const page = await openPage(t, site.browser);
  await actAs(page, site.server, player);
  await page.goto(`${site.server.url}?room=${player.room.code}`);
  await expectText(page.locator(".mines-end"), new RegExp(`Your best${best}`));
});

test("a race counts down, freezes whoever hits a mine, and shows both boards at the end", async (t) => {
  const { page, rival } = await meetRival(t, { mode: "race", ...SMALL });
  await expectText(page.locator(".mines-curtain"), /Get ready/);
  await expectStatus(page, "playing");
  await click(page, 0, 0);
  await click(page, 3, 0);
  await expectText(page.locator(".mines-curtain"), /Frozen/);
  await assertAccessible(page);
  for (const [x, y] of [[0, 0], ...REST_OF_SMALL]) await rival.ok({ type: "click", x, y });
  await expectText(page.locator(".mines-lanes"), /1\. Rival\d+\.\d{3} s2\. Mina/);
  await page.locator(".mines-curtain").waitFor({ state: "hidden" });
  for (const [x, y] of REST_OF_SMALL) await click(page, x, y);
  await expectText(page.locator(".end-card h2"), "Rival wins");
  await expectCell(page, 3, 0, "exploded mine");
  await page.getByTitle("Show Rival’s board").click();
  await expectCell(page, 3, 0, "mine");
});

test("a duel is played to its end, in Korean", async (t) => {
  const board = { ...SMALL, layout: [...SMALL.layout, [4, 0]] };
  const { page, rival } = await meetRival(
    t,
    { mode: "duel", ...board },
    { language: "ko", phone: true },
  );
  if (rival.state.to_move === 0) await rival.ok({ type: "click", x: 0, y: 0 });
  await expectText(page.locator(".mines-turn b"), /내 차례/);
  await click(page, 3, 0);
  await expectCell(page, 3, 0, "찾은 지뢰");
  await click(page, 3, 1);
  await expectText(page.locator(".mines-turn b"), "Rival 님의 차례");
  await assertAccessible(page);
  for (const [x, y] of [
    [3, 2],
    [4, 1],
  ])
    await rival.ok({ type: "click", x, y });
  await expectText(page.locator(".mines-turn b"), /내 차례/);
  await click(page, 4, 0);
  await expectText(page.locator(".end-card"), /이겼어요!.*지뢰 2개.*지뢰 1개/);
});

test("a lone visitor gets a bot to play co-op with", async (t) => {
  const page = await site.open(t, "?play=minesweeper&level=intermediate");
  await chooseWay(page, "coop");
  await until(async () => (await page.locator(".mines-coop li").count()) === 2, "a second player");
  await chooseWay(page, "duel");
  await page.waitForURL(/quick=minesweeper&mode=duel|room=/);
});

/** Finds today's safe cells as the docs admit one can: with a new guest for each mine. */
async function scoutDaily() {
  const known = new Map();
  for (let index = 0; index < 256; ) {
    const scout = await connectPlayer(site.server, "Scout");
    await scout.create("minesweeper", { daily: true });
    await scout.start();
    for (; index < 256 && scout.state.status === "playing"; index++) {
      const [x, y] = [index % 16, index >> 4];
      await scout.ok({ type: "click", x, y });
      known.set([x, y], scout.state.board[y][x]);
    }
    await scout.close();
  }
  return [...known].filter(([, cell]) => cell !== "X").map(([place]) => place);
}

test("the daily is cleared once, and gives a streak and a text to share", async (t) => {
  const safeCells = await scoutDaily();
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await site.open(t, "?play=minesweeper", { permissions });
  await chooseWay(page, "daily");
  await expectStatus(page, "playing");
  assert.equal(await page.getByRole("button", { name: /Hint|Invite/ }).count(), 0);
  // The one attempt outlasts another game, and a slip of the hand.
  await page.goto(`${site.server.url}?play=minesweeper`);
  await chooseWay(page, "daily");
  await expectStatus(page, "playing");
  await page.getByLabel("Level").selectOption("expert");
  await page.getByText("your only attempt").waitFor();
  await page.keyboard.press("Escape");
  // In one go: 216 round trips to the browser would take many seconds.
  const { x: left, y: top, size } = await cellPoint(page, 0, 0);
  await page.getByRole("grid").evaluate(
    (grid, points) => {
      grid.parentElement.setPointerCapture = () => {};
      for (const [clientX, clientY] of points) {
        const event = { clientX, clientY, pointerType: "mouse", bubbles: true };
        grid.dispatchEvent(new PointerEvent("pointerdown", { ...event, buttons: 1 }));
        grid.dispatchEvent(new PointerEvent("pointerup", event));
      }
    },
    safeCells.map(([x, y]) => [left + x * size, top + y * size]),
  );
  await expectText(page.locator(".mines-streak b"), "Streak: 1 day");
  await press(page, "Share result");
  await page.getByText("Copied.").waitFor();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(
    text,
    /^Nolpan daily Minesweeper \d{4}-\d\d-\d\d\n(🟨){10} .*\nStreak: 1 day\nhttp.*daily=1$/u,
  );
  assert.equal(await page.getByRole("button", { name: /Play again|Retry|Review/ }).count(), 0);
  await page.goto(`${site.server.url}?play=minesweeper&daily=true`);
  await expectText(
    page.locator(".waiting-main .mines-end"),
    /Cleared!.*Streak: 1 day.*Share result/,
  );
});
