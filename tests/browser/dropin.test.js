// What the kit makes of a view.js, with the small games in dropin/.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertAccessible, launchBrowser, openPage, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { installGame, VIEW } from "../support/game-folders.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";
import { cuttableLine, inRoom, press, pressKey, see } from "./shell.js";

const games = temporaryFolder(null);
let server;
let browser;

before(async () => {
  cpSync(join(ROOT, "tests/browser/dropin"), games, { recursive: true });
  cpSync(join(games, "lamps"), join(games, "typo"), { recursive: true });
  writeFileSync(join(games, "typo/view.js"), "export default () => {\n  return [1, 2;\n};\n");
  const more = '// import "./old.js";\nimport "../nope.js";';
  installGame(games, "lacking", undefined, {
    "view.js": `import "./lib/more.js";\n${VIEW}`,
    "lib/more.js": more,
  });
  [server, browser] = await Promise.all([
    startServer(null, { games, "base-path": "/club" }),
    launchBrowser(null),
  ]);
});
after(async () => {
  await browser?.close();
  await server?.stop();
});

const open = (t, query, options) =>
  openPage(t, browser, query && server.url + query, { reducedMotion: "reduce", ...options });
const shows = (page, selector, text) => page.locator(`${selector}:text-is("${text}")`).waitFor();
const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const styleOf = (page, selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element)[name], name);
const cell = (page, x, y) => page.locator(`.dropin-cell[data-x="${x}"][data-y="${y}"]`);

/** Without a reload, so that what was loaded before stays in the page. */
const follow = (page, href) =>
  page.evaluate((href) => {
    document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
  }, href);

test("a plain view: options, keys, typing, a reconnect, a spectator and the replay", async (t) => {
  const page = await open(t, null);
  const line = await cuttableLine(page);
  await page.goto(`${server.url}?play=sticks&sticks=+9&pace=FAST&option-room=yes`);
  const { code } = await inRoom(page, "waiting");
  await see(page, "Sticks: 9 · Pace: Fast · Roomy");
  await see(page, "The last stick wins.");
  await pressKey(page, "options");
  await page.getByRole("spinbutton", { name: "Sticks" }).fill("7");
  await page.getByRole("radio", { name: "Slow" }).check();
  await page.keyboard.press("Enter");
  await see(page, "Sticks: 7 · Roomy");
  const rival = await connectPlayer(server, "<i>Rival</i>");
  await rival.join(code);
  assert.deepEqual(rival.room.options, { sticks: 7, pace: "Slow", room: true });
  await pressKey(page, "start");
  await shows(page, ".dropin-status", "Your turn");

  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, ".dropin h2", "5");
  assert.equal(await page.locator(".dropin-status").textContent(), "<i>Rival</i> to move");
  await rival.ok({ type: "take", count: 1 });
  await shows(page, "#announcer p", "Your turn");
  assert.equal(await focused(page), "Take 2");

  await page.getByLabel("Words").fill("half a thou");
  await rival.ok({ type: "say", words: "<img src=x onerror=alert(1)>" });
  await shows(page, ".dropin q", "<img src=x onerror=alert(1)>");
  await page.keyboard.type("ght");
  await page.keyboard.press("Enter");
  await shows(page, ".dropin q", "half a thought");
  await assertAccessible(page);
  await screenshot(page, "dropin-plain");

  await line.cut();
  assert.ok(await page.getByRole("button", { name: "Take 1" }).isDisabled());
  await rival.ok({ type: "say", words: "Meanwhile" });
  await line.mend();
  await shows(page, ".dropin q", "Meanwhile");

  const watcher = await open(t, `?room=${code}&watch=1`, { phone: true, language: "ko" });
  await watcher.locator(".gate input[name=name]").fill("구경꾼");
  await watcher.keyboard.press("Enter");
  await press(page, "Take 1");
  await rival.until(() => rival.state.left === 3);
  await shows(page, ".dropin h2", "3");
  assert.equal(await focused(page), "Sticks", "a click left the field, which must not get it back");
  await rival.ok({ type: "take", count: 1 });
  await press(page, "Take 3");
  await shows(page, ".toast", "There are not that many");
  await shows(watcher, ".dropin h2", "2");
  assert.equal(await watcher.locator(".dropin button:enabled").count(), 0);
  await screenshot(watcher, "dropin-plain-phone");
  await page.getByRole("button", { name: "Take 2" }).press("Enter");
  await shows(page, ".dropin-status", "You won!");
  await watcher.locator(".dropin-seat.won[data-seat='0']").waitFor();
  await page.locator(".end-ranking").waitFor();
  assert.deepEqual(await page.locator(".end-ranking .person > b").allTextContents(), ["", ""]);

  await follow(page, `?page=replay&match=${(await rival.until(() => rival.over)).match}&seat=1`);
  await shows(page, ".replay .dropin h2", "7");
  await page.keyboard.press("ArrowRight");
  await shows(page, ".dropin h2", "5");
  assert.equal(await page.locator(".dropin-status").textContent(), "<i>Rival</i> to move");
  assert.equal(await page.locator(".dropin button:enabled").count(), 0);
  await page.keyboard.press("End");
  await page.locator(".dropin-seat.won[data-seat='0']").waitFor();
});

test("a rich view: a grid, shortcuts, faults, its own ending, and styles of its own", async (t) => {
  const page = await open(t, "?play=lamps", { reducedMotion: "no-preference" });
  const { match } = await inRoom(page);
  await see(page, "The first is out of order.");
  assert.equal(await focused(page), "Row 2, column 2");
  for (const key of ["ArrowUp", "ArrowUp", "Home", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".toast", "That lamp is out of order.");
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await page.locator("#announcer", { hasText: "has lit 1" }).waitFor();
  assert.equal(await focused(page), "Row 1, column 2, lit");
  await assertAccessible(page);

  await page.getByRole("button", { name: "Clap" }).dblclick({ delay: 20 });
  await shows(page, "output", "1");
  const kept = await page.locator(".seats b").elementHandle();
  await cell(page, 2, 2).click();
  await shows(page, ".seats b:first-child", "8");
  assert.equal(await page.locator("output").textContent(), "1");
  assert.equal(await kept.evaluate((b) => b.isConnected && b.textContent), "1");
  await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "ㅊ", code: "KeyC" })),
  );
  await shows(page, "output", "2");
  await page.getByRole("button", { name: "Ask" }).press("Enter");
  await page.keyboard.press("c");
  await page.getByRole("button", { name: "Yes" }).press("Enter");
  await shows(page, "output", "3");

  assert.equal(await styleOf(page, ".dropin button", "fontStyle"), "italic");
  assert.equal(await styleOf(page, ".room-bar button", "fontStyle"), "normal");
  assert.equal(await styleOf(page, ".room-bar h1", "fontStyle"), "normal");
  assert.equal(await styleOf(page, ".dropin .seats", "display"), "block");
  assert.match(await styleOf(page, ".lamp", "animationName"), /^dropin-lamps-\w+-spin$/);
  assert.match(await styleOf(page, ".lamp", "backgroundImage"), /games\/lamps\/\w+\/spark\.svg/);

  await page.getByRole("button", { name: "Trip" }).press("Enter");
  await shows(page, ".dropin-fault code", "view.js:29: state.missing is not a function");
  await page.keyboard.press("c");
  await page.locator(".dropin-fault").waitFor({ state: "detached" });
  await cell(page, 0, 1).press("Enter");
  await shows(page, "#end-title", "All aglow");
  assert.equal(await styleOf(page, ".end-card .lamp", "backgroundColor"), "rgb(255, 200, 0)");
  await screenshot(page, "dropin-rich");

  await page.locator(".stage:not(.settling)").waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "output", "0");
  await page.keyboard.press("b");
  await page.locator(".dropin-fault code", { hasText: /^view\.js:3: / }).waitFor();
  await screenshot(page, "dropin-fault");
  await pressKey(page, "help");
  await page.locator("dialog .dropin-rules").waitFor();

  await t.test("a replay's timer goes by the replay's clock", async () => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await follow(page, `?page=replay&match=${match}`);
    await see(page, "3 lamps");
    const { frames } = await (await fetch(`${server.url}api/matches/${match}/replay`)).json();
    await page.clock.install();
    for (const _ of frames.slice(1)) await page.keyboard.press("ArrowRight");
    await page.clock.runFor(5000);
    const share = await page.locator(".dropin-countdown").evaluate((e) => e.style.cssText);
    assert.equal(share, `--share: ${(frames.at(-2).left_ms / 600_000).toFixed(3)};`);
  });

  await t.test("another game, and another edition, keep their own styles and strings", async () => {
    const edit = (file, from, to) => {
      const path = join(games, "lamps", file);
      writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    };
    edit("rules.lua", "600", "601");
    edit("style.css", "font-style: italic", "letter-spacing: 3px");
    edit("strings.json", "Clap", "Cheer");
    await server.restart();
    await follow(page, "?play=lamps");
    await shows(page, ".dropin button", "Cheer");
    assert.equal(await styleOf(page, ".row > button", "fontStyle"), "normal");
    await follow(page, `?page=replay&match=${match}`);
    await shows(page, ".replay .dropin button", "Clap");
    assert.equal(await styleOf(page, ".dropin .row > button", "letterSpacing"), "normal");
    await follow(page, "?play=sticks");
    await (await connectPlayer(server, "Second")).join((await inRoom(page, "waiting")).code);
    await pressKey(page, "start");
    await shows(page, ".dropin form button", "say");
    assert.equal(await styleOf(page, ".dropin button", "fontStyle"), "normal");
  });
});

test("a view.js that does not parse names its line, and the room works on", async (t) => {
  const page = await open(t, "?play=typo", { phone: true, language: "ko" });
  await page.locator(".dropin-fault code", { hasText: /^view\.js:2: Unexpected token/ }).waitFor();
  await see(page, "게임 화면을 불러오지 못했어요.");
  await screenshot(page, "dropin-unloaded-phone");
  await pressKey(page, "help");
  await page.locator("dialog", { hasText: "Light three lamps." }).waitFor();

  await t.test("and a missing import is named, with the line that asks for it", async () => {
    await page.goto(`${server.url}?play=lacking`);
    const hasText = /^lib\/more\.js:2: nope\.js cannot be imported: .*404/;
    await page.locator(".dropin-fault code", { hasText }).waitFor();
  });
});
