// What the shell says of a browser, of a room that has gone and of the connection, and where.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { guest } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { openAs } from "./account/people.js";
import { click } from "./minesweeper/board.js";
import { cuttableLine, inRoom, see, sharedStage } from "./shell.js";

const stage = sharedStage();

test("a browser that is too old is told so, and which ones work", async (t) => {
  const page = await stage.open(t, null);
  await page.addInitScript(() => delete AbortSignal.timeout);
  await page.goto(`${stage.server.url}?play=minesweeper`);
  await see(page, /too old for Nolpan.*Chrome.*Firefox.*Safari/);
  await see(page, "브라우저가 너무 오래되어");
  assert.doesNotMatch(await page.locator("body").innerText(), /connection/);
});

test("blocked cookies are named, whether or not the browser admits to it", async (t) => {
  const page = await stage.open(t, null);
  await page.route("**/api/guest", async (route) => {
    const json = await guest(stage.server, route.request().postDataJSON().name);
    await route.fulfill({ status: 201, json });
  });
  await page.goto(`${stage.server.url}?play=minesweeper`);
  await see(page, "Nolpan needs cookies");
  await page.goto(`${stage.server.url}?page=lobby`);
  await page.getByRole("button", { name: "New room" }).first().click();
  await page.locator("dialog [type=submit]").click();
  await page.locator("dialog .problem", { hasText: "Nolpan needs cookies" }).waitFor();

  await page.addInitScript(() => {
    Object.defineProperty(navigator, "cookieEnabled", { value: false });
    for (const storage of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, storage, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
  });
  await page.goto(`${stage.server.url}?page=lobby`);
  await see(page, "Allow cookies for this site to play.");
  await page.locator("[data-key=account]").click();
  await see(page, "Nolpan needs cookies");
});

test("the way back is offered only while the room is there", async (t) => {
  const server = await startServer(t, { "room-linger": 0 });
  const mina = await guest(server, "Mina");
  const page = await openAs(t, stage, mina, "?play=minesweeper&level=expert", { server });
  const { code } = await inRoom(page);
  await click(page, 4, 4);
  await page.locator(".mines[data-status=playing]").waitFor();
  await page.goto(server.url);
  const back = page.getByRole("link", { name: "Back to your Minesweeper room" });
  await back.waitFor();

  const elsewhere = await connectPlayer(server, mina);
  await elsewhere.join(code);
  await elsewhere.ok({ type: "leave" });
  await until(async () => (await elsewhere.request({ type: "knock", room: code })).code);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await back.waitFor({ state: "hidden" });

  // As for a click in the moment that it closes.
  await page.locator("a[data-return]").evaluate((link) => link.click());
  await see(page, "This room has closed.");
  await page.getByRole("link", { name: "New Minesweeper game" }).waitFor();
});

test("on a desktop, messages cover nothing of the game", async (t) => {
  const page = await stage.open(t, null);
  const line = await cuttableLine(page);
  await page.goto(`${stage.server.url}source.html?play=minesweeper&level=expert`);
  await inRoom(page);
  await line.cut();
  for (const width of [1280, 920]) {
    await page.setViewportSize({ width, height: 700 });
    const overlaps = await page.evaluate(async () => {
      const { toast } = await import("./src/ui/toast.js");
      for (const words of ["one ", "two ", "three "]) toast(words.repeat(20));
      for (const animation of document.querySelector("#toasts").getAnimations({ subtree: true }))
        animation.finish();
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const boxes = [...document.querySelectorAll(".stage, .toast")].map((element) =>
        element.getBoundingClientRect(),
      );
      const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes.map((a) => boxes.filter((b) => a !== b && meet(a, b)).length);
    });
    assert.deepEqual(overlaps, [0, 0, 0, 0, 0]);
  }
});
