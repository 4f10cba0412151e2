// A click, tap or key acts only on what it was meant for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { signup } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { openAs } from "./account/people.js";
import { click, expectStatus, linkTo, SMALL } from "./minesweeper/board.js";
import { enterAs, inRoom, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();

const hasFocus = (page, selector) =>
  page.locator(`${selector}:focus`).waitFor({ state: "attached" });
const settled = (page) => page.locator(".stage:not(.settling) ~ .end-card").waitFor();
const nextMatch = (page, match) => page.locator(`.room:not([data-match="${match}"])`).waitFor();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A mouse and a finger whose events happen when they say, however late a busy page hears them. */
async function handsOf(page) {
  const session = await page.context().newCDPSession(page);
  return {
    async click(place, clickCount = 1, ms = Date.now()) {
      const event = { ...place, button: "left", clickCount, timestamp: ms / 1000 };
      for (const type of ["mousePressed", "mouseReleased"])
        await session.send("Input.dispatchMouseEvent", { type, ...event });
    },
    touch: (type, touchPoints = [], ms = Date.now()) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: ms / 1000 }),
    async tap(place, ms = Date.now()) {
      await this.touch("touchStart", [place], ms);
      await this.touch("touchEnd", [], ms + 30);
    },
  };
}

/** From now on, the page lists the controls that hear a click. */
async function watchPresses(page) {
  await page.evaluate(() => {
    window.pressed = [];
    document.addEventListener("click", ({ target }) => {
      const control = target.closest("a, button");
      if (control) window.pressed.push(control.textContent);
    });
  });
  return () => page.evaluate(() => window.pressed.splice(0));
}

test("a match that starts leaves the focus in the chat, or in a dialog", async (t) => {
  const rival = await connectPlayer(stage.server, "Rival");
  const code = await rival.create("auction");
  const page = await stage.open(t, `?room=${code}`);
  await enterAs(page, "Mina");
  await inRoom(page, "waiting");
  await page.locator(".chat input").click();
  await rival.start();
  if (rival.state.to_move === rival.seat) await rival.ok({ type: "pass", turn: rival.state.turn });
  await page.locator('.auction-take[aria-disabled="false"]').waitFor();
  await see(page, "Esc takes you to the game.");
  const { turn } = rival.state;
  await page.keyboard.type("thanks, pal\n");
  await rival.waitFor("chat", ({ text }) => text === "thanks, pal");
  assert.equal(rival.state.turn, turn);
  await page.keyboard.press("Escape");
  await page.keyboard.press("p");
  await rival.until(() => rival.state.turn > turn);

  await pressKey(page, "help");
  await rival.ok({ type: "configure", game: "minesweeper", options: { mode: "coop" }, now: true });
  await rival.start();
  await expectStatus(page, "ready");
  await hasFocus(page, "dialog button");
  await page.keyboard.press("Escape");
  await hasFocus(page, ".mines-grid");
});

test("neither a double click nor a resting mouse approves the record that moves up", async (t) => {
  const server = await startServer(t, { "rate-limits": "on", "review-pace": 1 });
  const boss = await signup(server, "Boss");
  await admin(server, "promote", "Boss");
  for (const name of ["Ari", "Bo", "Cy", "Di"]) await winGame(await connectPlayer(server, name));
  const page = await openAs(t, stage, boss, "?page=admin", { server, hasTouch: true });
  const approve = page.getByRole("button", { name: "Approve" });
  const remain = (n) => until(async () => (await approve.count()) === n);
  await remain(4);
  const [hands, pressed] = [await handsOf(page), await watchPresses(page)];
  await approve.first().hover();
  const place = await middleOf(approve.first());

  const beforeRedraw = Date.now();
  await approve.first().press("Enter");
  await remain(3);
  await hands.click(place, 1, beforeRedraw);
  assert.deepEqual(await pressed(), ["Approve"]);

  // A click elsewhere, so that the next does not seem to repeat the last.
  await page.mouse.click(1, 400);
  await page.mouse.click(place.x, place.y);
  await remain(2);
  await page.mouse.move(place.x + 1, place.y);
  await hands.click(place, 2);
  assert.deepEqual(await pressed(), ["Approve"]);

  await page.mouse.click(1, 400);
  const began = Date.now();
  await hands.tap(place, began);
  await remain(1);
  await hands.tap(place, began + 200);
  assert.deepEqual(await pressed(), ["Approve"]);
});

test("a room's title and password, and a double click in its list of removed people", async (t) => {
  const owner = await connectPlayer(stage.server, "Ara");
  const code = await owner.create("auction", {}, { title: "Game night" });
  for (const name of ["Bo", "Cy"]) {
    const visitor = await connectPlayer(stage.server, name);
    await visitor.join(code);
    await owner.ok({ type: "kick", player: visitor.player.id });
  }
  const page = await openAs(t, stage, owner, `?room=${code}`);
  await pressKey(page, "menu");
  await page.getByRole("button", { name: "Removed people" }).click();
  const undo = page.locator("dialog .person button");
  await undo.first().hover();
  const [hands, pressed] = [await handsOf(page), await watchPresses(page)];
  const place = await middleOf(undo.first());
  await hands.click(place);
  await until(async () => (await undo.count()) === 1);
  await hands.click(place, 2);
  assert.equal((await pressed()).length, 1);
  await page.keyboard.press("Escape");

  await page.getByPlaceholder("Host’s name").clear();
  const password = page.locator("input[name=password]");
  const kind = await password.evaluate((input) => input.type);
  await password.fill("열려라 참깨");
  await page.keyboard.press("Enter");
  await page.locator("dialog").waitFor({ state: "detached" });

  const guest = await openAs(t, stage, await connectPlayer(stage.server, "Di"), `?room=${code}`);
  const asked = guest.locator("input[name=password]");
  assert.deepEqual([kind, await asked.evaluate((input) => input.type)], ["text", "text"]);
  await asked.fill("열려라 참깨");
  await guest.keyboard.press("Enter");
  await inRoom(guest, "waiting");
  const last = await connectPlayer(stage.server, "Eun");
  await last.join(code, { password: "열려라 참깨" });
  assert.equal(last.room.title, "Ara");
});

test("Snake's card takes no late tap or key, and then Enter plays again", async (t) => {
  const page = await stage.open(t, null, { phone: true });
  // The page's timers stand still, so that all which follows the end comes just after it.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(Date.now());
  await page.goto(`${stage.server.url}?play=snake`);
  const { match } = await inRoom(page);
  const [hands, pressed] = [await handsOf(page), await watchPresses(page)];
  await page.keyboard.press("ArrowUp");
  await page.locator("[data-key=again]").waitFor();
  for (const control of await page.locator(".end-card :is(a, button):visible").all())
    await hands.tap(await middleOf(control));
  await page.keyboard.press("Enter");
  assert.deepEqual(await pressed(), []);

  await page.clock.resume();
  await settled(page);
  await page.keyboard.press("Enter");
  await nextMatch(page, match);
});

test("after a click on the toolbar Space serves, but a button reached by keys keeps it", async (t) => {
  const page = await stage.open(t, "?play=pingpong", { viewport: { width: 900, height: 500 } });
  const { code } = await inRoom(page);
  await page.locator(".pingpong-call strong:not(:empty)").waitFor();
  const watcher = await connectPlayer(stage.server, "Jun");
  await watcher.join(code, { spectate: true });
  const closeDialog = async () => {
    await page.locator("dialog[open]").press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  };
  await page.locator("[data-key=invite]").press("Space");
  await closeDialog();
  await hasFocus(page, "[data-key=invite]");

  await pressKey(page, "invite");
  await closeDialog();
  await page.keyboard.press("Space");
  await watcher.until(() => watcher.state.served);
});

test("Minesweeper: Enter plays again, and arrows only look through the levels", async (t) => {
  const page = await stage.open(t, linkTo(SMALL));
  const lost = await inRoom(page);
  await click(page, 0, 4);
  await click(page, 3, 0);
  await settled(page);
  const again = page.locator("[data-key=again]");
  assert.match(await again.evaluate((it) => getComputedStyle(it, "::after").content), /Enter/);
  await page.keyboard.press("Enter");
  await nextMatch(page, lost.match);

  const watcher = await connectPlayer(stage.server, "Jun");
  await watcher.join(lost.code, { spectate: true });
  const level = page.getByLabel("Level");
  await level.press("ArrowDown");
  await level.press("ArrowDown");
  const chosen = await level.inputValue();
  await page.keyboard.press("Enter");
  await watcher.until(() => watcher.state && watcher.room.options.level === chosen);
  const levels = watcher.all("room").map(({ room }) => room.options.level);
  assert.deepEqual([...new Set(levels)], ["custom", chosen]);

  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto(`${stage.server.url}?play=minesweeper&daily=1`);
  await inRoom(page);
  for (const line of await level.locator("option").allTextContents())
    assert.ok(line.length < 25, line);
  await pressKey(page, "options");
  const checked = () =>
    page.$$eval(".mines-options [type=radio]:checked", (all) => all.map((it) => it.value));
  await page.locator(".mines-options").waitFor();
  assert.deepEqual(await checked(), ["daily"]);
  for (const [value, expected] of [
    ["expert", ["solo", "expert"]],
    ["daily", ["daily"]],
    ["coop", ["coop", "beginner"]],
  ]) {
    await page.locator(`.mines-options [value=${value}]`).check();
    assert.deepEqual(await checked(), expected);
  }
});
