import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, openPage } from "../support/browser.js";
import { until } from "../support/wait.js";
import {
  cellPoint,
  click,
  colourAt,
  expectCell,
  expectStatus,
  expectText,
  hover,
  linkTo,
  press,
  SMALL,
  sharedSite,
} from "./minesweeper/board.js";

const site = sharedSite();

test("one click from home to a board, whose level is in the URL and survives a reload", async (t) => {
  const page = await openPage(t, site.browser, site.server.url);
  await page.locator('a[href="?play=minesweeper"]').first().click();
  await expectStatus(page, "ready");
  await page.getByLabel("Level").selectOption("expert");
  await expectText(page.locator(".mines-counter"), "100");
  await page.waitForURL(/level=expert/);
  await click(page, 16, 8);
  await expectCell(page, 16, 8, "empty");
  await page.reload();
  await expectCell(page, 16, 8, "empty");
  assert.equal(await page.getByRole("grid").getAttribute("aria-colcount"), "32");
  await assertAccessible(page);

  await page.getByLabel("Level").selectOption("custom");
  const dialog = page.getByRole("dialog");
  assert.ok(await dialog.getByRole("radio", { name: "Custom" }).isChecked());
  assert.equal(await dialog.getByRole("spinbutton", { name: "Width" }).inputValue(), "32");
  for (const [name, value] of [
    ["Width", "5"],
    ["Height", "5"],
    ["Mines", "21"],
  ]) {
    await dialog.getByRole("spinbutton", { name }).fill(value);
  }
  await page.keyboard.press("Enter");
  await expectText(dialog.getByRole("alert"), /has room for 8/);
  await assertAccessible(page);
  await dialog.getByRole("spinbutton", { name: "Mines" }).fill("8");
  await page.keyboard.press("Enter");
  await expectText(page.locator(".mines-counter"), "8");
});

test("hover, press and flag show while the server is stopped", async (t) => {
  const page = await site.open(t, linkTo(SMALL));
  const plain = await colourAt(page, 4, 1);
  process.kill(site.server.pid, "SIGSTOP");
  try {
    await hover(page, 4, 1);
    const hovered = await colourAt(page, 4, 1);
    await page.mouse.down();
    const pressed = await colourAt(page, 4, 1);
    assert.equal(new Set([plain, hovered, pressed]).size, 3);
    await page.mouse.up();
    await click(page, 3, 0, "right");
    assert.equal(await colourAt(page, 4, 1), pressed);
    await expectCell(page, 3, 0, "flag");
    await expectText(page.locator(".mines-counter"), "1");
  } finally {
    process.kill(site.server.pid, "SIGCONT");
  }
  await expectCell(page, 4, 1, "2");
});

test("the mouse flags, and chords three ways; a vain chord leaves nothing pressed", async (t) => {
  const page = await site.open(t, linkTo(SMALL));
  const bothButtons = async (x, y, whileDown) => {
    await hover(page, x, y);
    await page.mouse.down();
    await page.mouse.down({ button: "right" });
    await whileDown?.();
    await page.mouse.up();
    await page.mouse.up({ button: "right" });
  };
  await click(page, 0, 0, "right");
  await click(page, 0, 0);
  await expectCell(page, 0, 0, "flag");
  await expectStatus(page, "ready");
  await click(page, 0, 0, "right");
  await click(page, 0, 0);
  await expectCell(page, 2, 1, "2");

  const covered = await colourAt(page, 4, 0);
  await bothButtons(2, 2, async () => assert.notEqual(await colourAt(page, 3, 1), covered));
  await until(async () => (await colourAt(page, 3, 1)) === covered, "the cell to rise again");

  await click(page, 3, 2, "right");
  await bothButtons(2, 2);
  await expectCell(page, 3, 1, "2");
  await click(page, 4, 3, "middle");
  await expectCell(page, 4, 2, "1");
  await click(page, 4, 2);
  await expectCell(page, 4, 1, "2");
  await click(page, 4, 0);
  await expectText(page.locator(".end-card"), /Cleared!.*3BV5.*Efficiency\d+%/);
  await assertAccessible(page);
  await page.getByRole("button", { name: "New game" }).click();
  await expectCell(page, 0, 0, "covered");
});

test("the keyboard plays a whole game, with question marks, and F2 restarts", async (t) => {
  const page = await site.open(t, linkTo(SMALL));
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await press(page, "Board settings");
  await page.getByLabel("Question marks").check();
  await keys("Escape");
  await page.getByRole("grid").focus();
  await keys("Control+Home", "Space");
  await expectText(page.locator("#announcer"), "empty, 19 cells opened");
  await keys("End", "f", "f");
  await expectCell(page, 4, 0, "question mark");
  await keys("Enter", "ArrowDown", "Space", "ArrowDown", "Space", "ArrowLeft", "f");
  assert.equal(await page.getByRole("grid").getAttribute("aria-activedescendant"), "mines-cell-13");
  await keys("ArrowLeft", "c");
  await expectStatus(page, "won");
  await keys("F2");
  await expectStatus(page, "ready");
});

async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) => {
    const touchPoints = points.map(({ x, y }, id) => ({ x, y, id }));
    return session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
  };
}

test("a hold makes one flag with or without a contextmenu event; flag mode swaps it", async (t) => {
  const page = await site.open(t, linkTo(SMALL), { phone: true, language: "ko" });
  const touch = await fingersOn(page);
  const tap = async (x, y) => {
    const point = await cellPoint(page, x, y);
    await page.touchscreen.tap(point.x, point.y);
  };
  await tap(0, 0);
  await expectCell(page, 0, 0, "빈칸");
  for (const [y, android] of [
    [0, false],
    [2, true],
  ]) {
    await touch("Start", await cellPoint(page, 3, y));
    await expectCell(page, 3, y, "깃발");
    const showsMenu = (grid) =>
      grid.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
    if (android) assert.equal(await page.getByRole("grid").evaluate(showsMenu), false);
    await touch("End");
  }
  await page.getByRole("button", { name: "깃발 모드" }).tap();
  await tap(4, 0);
  await tap(2, 2);
  await expectCell(page, 3, 1, "2");
  await expectText(page.locator(".mines-counter"), "-1");
  await touch("Start", await cellPoint(page, 4, 1));
  await expectCell(page, 4, 1, "2");
  await touch("End");
  await assertAccessible(page);
});

test("on a phone an expert board fills the width, and pinching and dragging open nothing", async (t) => {
  const page = await site.open(t, "?play=minesweeper&level=expert", { phone: true });
  const touch = await fingersOn(page);
  const { size, x, y } = await cellPoint(page, 16, 8);
  assert.ok(size >= 22, `cells of ${size} px`);
  await touch("Start", { x: x - 30, y }, { x: x + 30, y });
  await touch("Move", { x: x - 60, y }, { x: x + 60, y });
  await touch("End");
  const zoomed = await cellPoint(page, 16, 8);
  assert.ok(Math.abs(zoomed.size - 2 * size) <= 1, `from ${size} to ${zoomed.size} px`);
  await touch("Start", { x, y });
  await touch("Move", { x: x - 40, y: y - 90 });
  await touch("End");
  const dragged = await cellPoint(page, 16, 8);
  assert.deepEqual([dragged.x - zoomed.x, dragged.y - zoomed.y].map(Math.round), [-40, -90]);
  await expectCell(page, 16, 8, "covered");
  await page.touchscreen.tap(dragged.x, dragged.y);
  await expectCell(page, 16, 8, "empty");
});

test("a flood of 100×100 is painted to its corners, also after a resize", async (t) => {
  const page = await site.open(
    t,
    linkTo({
      width: 100,
      height: 100,
      layout: [
        [50, 0],
        [52, 0],
      ],
    }),
  );
  await press(page, "Zoom in or out");
  await click(page, 50, 50);
  await expectStatus(page, "playing");
  await page.evaluate(() => {
    const surface = document.querySelector(".mines-surface");
    new MutationObserver(() => {
      const [old, fresh] = surface.querySelectorAll("canvas");
      if (fresh) window.standIn ??= old.getBoundingClientRect().height / old.height;
    }).observe(surface, { childList: true });
  });
  const before = (await cellPoint(page, 0, 0)).size;
  await page.setViewportSize({ width: 1100, height: 600 });
  const scale = (await cellPoint(page, 0, 0)).size / before;
  assert.ok(scale < 1, "the cells must have shrunk");
  assert.ok(Math.abs((await page.evaluate("standIn")) - scale) < 0.001, "so must the old picture");
  await until(
    async () => (await page.locator(".mines canvas").count()) === 1,
    "the old picture to go",
  );
  for (const [x, y] of [
    [0, 0],
    [99, 0],
    [0, 99],
    [99, 99],
  ]) {
    await until(
      async () => (await colourAt(page, x, y, -0.1, -0.1)) === "16,21,47",
      `${x},${y} to be open`,
    );
  }
  assert.equal(await page.getByRole("gridcell").count(), 81);
});
