import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { inRoom, press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const BUDGET_BYTES = 100_000;

test("with no WebGL, one click plays Minesweeper: under 100 kB, and no error", async (t) => {
  const page = await openPage(t, await launchBrowser(t, ["--disable-3d-apis"]));
  const errors = [];
  const sizes = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("response", (response) => {
    assert.ok(response.url().startsWith(stage.server.url));
    sizes.push(Number(response.headers()["content-length"]));
  });
  await page.goto(stage.server.url);
  await page.locator(".picker[data-portal=off]").waitFor();
  await page.getByRole("link", { name: "Minesweeper", exact: true }).click();
  assert.equal((await inRoom(page)).game, "minesweeper");
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes gzipped, in ${sizes.length} answers`);
  assert.ok(total < BUDGET_BYTES, `${total} bytes`);
  assert.deepEqual(errors, []);

  await page.goBack();
  await page.getByRole("link", { name: "Back to your Minesweeper room" }).waitFor();
  await press(page, "Log out");
  await page.getByRole("dialog").getByRole("button", { name: "Log out" }).click();
  await page.getByRole("link", { name: "Log in" }).waitFor();
  assert.equal((await page.request.get(`${stage.server.url}api/me`)).status(), 401);
});

test("the links work by keyboard while three.js is still on its way", async (t) => {
  const page = await stage.open(t, null);
  await page.route("**/assets/portal-*", () => {});
  await page.goto(stage.server.url);
  await page.getByRole("link", { name: "Minus Auction", exact: true }).press("Enter");
  await see(page, "Press to Start");
});

test("the 3D words grow under the pointer, orbit, zoom, and enter their game", async (t) => {
  const page = await stage.open(t, "", { language: "ko", viewport: { width: 1000, height: 640 } });
  await page.locator(".picker[data-portal=on]").waitFor();
  await assertAccessible(page);
  const clip = await page.locator(".picker").boundingBox();
  const picture = () => page.screenshot({ clip });
  const changedBy = async (action) => {
    const before = await picture();
    await action();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok(!before.equals(await picture()), String(action));
  };
  const word = await page.locator(".picker [data-game=auction]").boundingBox();
  const [x, y] = [word.x + word.width / 2, word.y + word.height / 2];
  await changedBy(() => page.mouse.move(x, y));
  await page.locator(".picker[data-chosen=auction]").waitFor();
  await changedBy(() => page.mouse.wheel(0, 200));
  await changedBy(async () => {
    await page.mouse.down();
    await page.mouse.move(x + 60, y);
    await page.mouse.up();
  });
  assert.equal(page.url(), stage.server.url);
  await page.mouse.click(x, y);
  assert.equal((await inRoom(page, "waiting")).game, "auction");
  assert.equal(await page.locator("canvas.portal").count(), 0);
});
