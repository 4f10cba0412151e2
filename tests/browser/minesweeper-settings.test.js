import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible } from "../support/browser.js";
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
import { pressKey, see } from "./shell.js";

const site = sharedSite();
const STILL = { reducedMotion: "reduce" };

test("the settings act at once, the help tells of them, and a reload keeps them", async (t) => {
  const page = await site.open(t, linkTo(SMALL), STILL);
  const devtools = await page.context().newCDPSession(page);
  await press(page, "Board settings");
  await page.getByLabel("Classic grey").check();
  await page.getByRole("slider", { name: "Cell size" }).fill("16");
  assert.equal((await cellPoint(page, 0, 0)).size, 16);
  assert.equal(await colourAt(page, 0, 0, 0), "198,198,198");
  for (const label of ["Both buttons", "On press", "Keys act on the cell under the mouse"]) {
    await page.getByLabel(label).check();
  }
  await press(page, "Restart F2");
  await page.keyboard.press("f");
  await see(page, "F is the key for “Flag”");
  await page.keyboard.press("r");
  await assertAccessible(page);
  await page.keyboard.press("Escape");

  // The focus is on the settings' button, which Space must not press.
  await hover(page, 0, 0);
  await page.keyboard.press("Space");
  await expectCell(page, 2, 2, "1");
  await hover(page, 3, 2);
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: "f", code: "KeyY" });
  await expectCell(page, 3, 2, "flag");
  await click(page, 2, 2);
  await hover(page, 4, 2);
  await page.mouse.down();
  await expectCell(page, 4, 2, "1");
  await page.mouse.up();
  await expectCell(page, 3, 1, "covered");
  await click(page, 2, 2, "middle");
  await expectCell(page, 3, 1, "2");

  const { x, y } = await cellPoint(page, 3, 0);
  const pen = { x, y, pointerType: "pen", button: "right", clickCount: 1 };
  await devtools.send("Input.dispatchMouseEvent", { ...pen, type: "mousePressed", buttons: 2 });
  await devtools.send("Input.dispatchMouseEvent", { ...pen, type: "mouseReleased" });
  await expectCell(page, 3, 0, "flag");

  await press(page, "Flag mode");
  await page.reload();
  await page.locator("[data-skin=classic]").waitFor();
  await page.getByRole("button", { name: "Flag mode", pressed: true }).waitFor();
  assert.equal((await cellPoint(page, 0, 0)).size, 16);
  await press(page, "How to play");
  await expectText(page.getByRole("dialog"), /Press both buttons.*under the mouse.*R restarts/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  await expectStatus(page, "ready");
});

test("a press outlasts a restart, and the daily is not given up unasked", async (t) => {
  const page = await site.open(t, "?play=minesweeper&level=classic", STILL);
  await expectText(page.locator("option:checked"), /^Classic \(30×16, 99 mines\).*world ranking/);
  const match = () => page.locator(".room").getAttribute("data-match");
  const first = await until(match, "a match");
  await hover(page, 15, 8);
  await page.mouse.down();
  await page.keyboard.press("F2");
  await until(async () => (await match()) !== first, "the new board");
  await page.mouse.up();
  await expectCell(page, 15, 8, "empty");

  await press(page, "Modes");
  await page.locator("[data-way=daily]").click();
  await page.locator(".room-name", { hasText: "Daily" }).waitFor();
  await expectStatus(page, "playing");
  const daily = await match();
  const refuse = async () => {
    await see(page, "your only attempt");
    await press(page, "Cancel");
    await page.getByText("your only attempt").waitFor({ state: "detached" });
    await press(page, "Close");
  };
  await pressKey(page, "options");
  await page.getByRole("radio", { name: "Extreme" }).check();
  await press(page, "Apply");
  await refuse();
  await pressKey(page, "menu");
  await press(page, "Leave the room");
  await refuse();
  await click(page, 8, 8);
  assert.equal(await match(), daily);
});

test("a phone shows a far start, few controls and one menu, and keeps its view", async (t) => {
  const board = { width: 60, height: 60, layout: [[58, 57]] };
  board.layout.push(...Array.from({ length: 60 }, (_, x) => [x, 56]));
  const page = await site.open(t, linkTo(board, "&start=59-59"), {
    ...STILL,
    phone: true,
    deviceScaleFactor: 1,
  });
  const start = await cellPoint(page, 59, 59);
  const surface = await page.locator(".mines-surface").boundingBox();
  assert.ok(start.x < surface.x + surface.width && start.y < surface.y + surface.height);
  const note = await page.locator(".mines-note").boundingBox();
  assert.ok(note.y + note.height < start.y - start.size, "the note must not hide the start");
  const controls = page.locator(":is(a, button, select):visible");
  assert.deepEqual(
    await controls.evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent)),
    ["Invite", "Menu", "Level", "New game (F2)", "Zoom in or out", "Flag mode"],
  );
  const face = await page.locator(".mines-face").boundingBox();
  const toastsTop = await page.locator("#toasts").evaluate((tray) => getComputedStyle(tray).top);
  assert.ok(Number.parseFloat(toastsTop) >= face.y + face.height);

  await page.touchscreen.tap(start.x, start.y);
  await expectStatus(page, "playing");
  await page.mouse.move(200, 300);
  await page.keyboard.press("+");
  await page.keyboard.press("PageUp");
  await page.keyboard.press("Home");
  const left = await cellPoint(page, 0, 49);
  assert.ok(left.size > start.size);
  await page.reload();
  await expectStatus(page, "playing");
  assert.deepEqual(await cellPoint(page, 0, 49), left);

  await pressKey(page, "all");
  await assertAccessible(page);
  await press(page, "Pause");
  await expectStatus(page, "paused");
  await pressKey(page, "lobby");
  await page.locator("#nav [aria-current=page]").waitFor();
});
