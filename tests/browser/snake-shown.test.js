// What Snake's page shows is so: a pause, and an arena on a slow link.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { startProxy } from "../support/proxy.js";
import { inRoom, press, see, sharedStage } from "./shell.js";

const stage = sharedStage();

/** In the page: a headless browser's tabs are never hidden. */
function glanceAtAnotherTab() {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}

/** In the page: turns left at the first sight of the board, then notes the heads' columns. */
function turnLeftAndWatch() {
  window.columns = [];
  new MutationObserver(([{ target }]) => {
    const { tick, heads } = target.dataset;
    if (tick === "0") dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft" }));
    else window.columns.push(heads.split(" ").map((cell) => Number.parseInt(cell, 10)));
  }).observe(document.body, { subtree: true, attributeFilter: ["data-heads"] });
}

describe("Snake's page", { concurrency: true }, () => {
  test("a solo game pauses by key, button, dialog, hidden tab, other page and reload, and is unranked", async (t) => {
    const page = await stage.open(t, "?play=snake&width=4&height=100&tick_ms=300");
    const { code } = await inRoom(page);
    const watcher = await connectPlayer(stage.server, "Jun", FOLLOWS_SNAKE);
    await watcher.join(code);
    const card = page.locator(".snake-paused");
    const comesTo = async (paused) => {
      await watcher.until(() => watcher.state.paused === paused);
      await card.waitFor({ state: paused ? "visible" : "hidden" });
    };

    await page.getByRole("button", { name: "Pause", exact: true }).dblclick();
    await comesTo(true);
    await card.getByText("A paused game is unranked.").waitFor();
    await assertAccessible(page);
    await page.keyboard.press("p");
    await comesTo(false);
    await page.locator(".snake-top").getByText("Unranked").waitFor();
    const [board, note] = await Promise.all(
      [".snake-board", ".snake-note"].map((part) =>
        page.$eval(part, (element) => element.getBoundingClientRect().toJSON()),
      ),
    );
    assert.ok(note.top >= board.bottom, "a note would cover the board");
    await watcher.until(() => watcher.state.tick > 0);

    const ways = [
      () => page.keyboard.press("p"),
      () => page.evaluate(glanceAtAnotherTab),
      async () => {
        await press(page, "How to play");
        await comesTo(true);
        await page.keyboard.press("Escape");
      },
      async () => {
        await page.getByRole("link", { name: "Lobby" }).click();
        await page.locator(".lobby").waitFor();
        await page.goBack();
      },
    ];
    for (const pause of ways) {
      await pause();
      await comesTo(true);
      await card.getByRole("button", { name: "Resume" }).press("Enter");
      await comesTo(false);
    }
    await page.reload();
    await comesTo(true);
    await page.keyboard.press("ArrowRight");
    await comesTo(false);
    await watcher.waitFor("over");
    assert.equal(watcher.state.snakes[0].dir, "right");
    await see(page, "Unranked: the game was paused.");
  });

  test("at 150 ms, two snakes are drawn at one time, and end where their heads met", async (t) => {
    // Both start on the middle row, 10 columns from column 20.
    const rival = await connectPlayer(stage.server, "Mina", FOLLOWS_SNAKE);
    const code = await rival.create("snake", { width: 40, height: 5 });
    const url = `http://127.0.0.1:${await startProxy(t, stage.server, { oneWayMs: 75 })}/`;
    const page = await stage.open(t, null, { phone: true, reducedMotion: "no-preference" });
    await page.request.post(`${url}api/guest`, { data: { name: "Jun" } });
    await page.goto(`${url}?room=${code}`);
    await inRoom(page, "waiting");
    await page.evaluate(turnLeftAndWatch);
    await rival.start();
    await rival.ok({ type: "steer", dir: "right" });
    await page.locator(".snake-board").waitFor();
    assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);

    await page.locator('.snake-board[data-tick="10"][data-heads="20,2 20,2"]').waitFor();
    assert.ok(rival.state.snakes.some(({ cause }) => cause === "head"));
    for (const [left, right] of await page.evaluate(() => window.columns)) {
      assert.ok(left <= 20 && left + right === 40, `heads drawn in columns ${left} and ${right}`);
    }
  });
});
