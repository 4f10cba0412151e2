// A site under its own name: on the screen, in its links, on a home screen and in a frame.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { RECORD_BOARD, winGame } from "../support/api.js";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { logoFile } from "../support/previews.js";
import { startServer } from "../support/server.js";
import { inRoom, press, see } from "./shell.js";

const NAME = "The <Friday> Night Puzzle & Games Circle";
const PUBLIC_URL = "https://club.example/play/";
const SMALL_PHONE = { phone: true, viewport: { width: 320, height: 568 } };

let server;
let browser;
/** The club's own web site, which shows in a frame what its query names. */
const host = createServer(({ url }, response) => {
  response.setHeader("content-type", "text/html");
  const framed = server.url + url.slice(1);
  response.end(`<iframe width="420" height="360" src="${framed}"></iframe>`);
});
const hostAt = (name) => `http://${name}:${host.address().port}`;

before(async () => {
  await once(host.listen(0, "127.0.0.1"), "listening");
  const ring = '<circle cx="50" cy="50" r="36" fill="none" stroke="#f66" stroke-width="24"/>';
  [server, browser] = await Promise.all([
    startServer(null, {
      "site-name": NAME,
      "site-logo": logoFile(null, 100, 100, ring),
      "public-url": PUBLIC_URL,
      "base-path": "games",
      "frame-ancestors": hostAt("localhost"),
      "review-pace": 100_000,
    }),
    launchBrowser(null, ["--disable-3d-apis", "--test-third-party-cookie-phaseout"]),
  ]);
});
after(async () => {
  await browser.close();
  host.close();
  await server.stop();
});

const open = (t, url, options) =>
  openPage(t, browser, url, { reducedMotion: "reduce", ...options });

test("the name and logo are on a small phone's screen, and links are public", async (t) => {
  const page = await open(t, server.url, SMALL_PHONE);
  await page.getByRole("heading", { level: 1, name: NAME }).waitFor();
  assert.equal(await page.title(), NAME);
  assert.equal(await page.locator(".brand").innerText(), NAME);
  await page.locator(".brand img[src*='logo.png']").evaluate((image) => image.decode());
  for (const part of await page.locator(".brand span, #nav .button:visible, h1").all()) {
    const { x, width } = await part.boundingBox();
    assert.ok(x >= 0 && x + width <= 320 && width >= 36, `${await part.innerText()}: ${width}`);
  }
  await assertAccessible(page);

  await page.getByRole("link", { name: "Play now" }).click();
  const { code } = await inRoom(page);
  assert.ok((await page.title()).endsWith(` · ${NAME}`));
  await press(page, "Invite");
  const link = page.getByRole("textbox", { name: "Invite link" });
  assert.equal(await link.inputValue(), `${PUBLIC_URL}?room=${code}`);
});

test("Chromium would install it under its sub-path, and the app has a way back", async (t) => {
  const page = await open(t, `${server.url}?page=lobby`, SMALL_PHONE);
  const session = await page.context().newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { name, display, startUrl, scope, id } = manifest;
  assert.deepEqual([name, display], [NAME, "kStandalone"]);
  assert.deepEqual([startUrl, scope, id], [server.url, server.url, server.url]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // Every page of a test is incognito. The headless shell finds no fault at all: for this check to
  // count, set CHROMIUM to a whole browser.
  const faults = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(faults, []);

  // Chromium cannot emulate a display mode.
  await page.evaluate(() => {
    const real = matchMedia;
    window.matchMedia = (query) => real(query.replace("standalone", "browser"));
  });
  await page.getByRole("link", { name: "Leaderboards" }).click();
  await page.getByRole("button", { name: "Back" }).click();
  await page.waitForURL(`${server.url}?page=lobby`);
});

test("a named origin's frame shows a bare leaderboard, and another's shows nothing", async (t) => {
  await winGame(await connectPlayer(server, "Swift"));
  const query = `/?page=leaderboards&board=${RECORD_BOARD}`;
  const page = await open(t, null);
  await page.addInitScript(() => {
    for (const storage of window === top ? [] : ["localStorage", "sessionStorage"])
      Object.defineProperty(window, storage, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
  });
  await page.goto(hostAt("localhost") + query);
  const frame = page.frameLocator("iframe");
  const player = frame.getByRole("link", { name: "Swift", exact: true });
  await player.waitFor();
  assert.equal(await frame.locator("#nav nav, h1:visible, .ranks-filters:visible").count(), 0);
  const [tab] = await Promise.all([page.context().waitForEvent("page"), player.click()]);
  await tab.getByRole("heading", { name: "Swift" }).waitFor();
  assert.ok(await player.isVisible());

  const refused = page.waitForEvent("console", (note) => /frame-ancestors/.test(note.text()));
  await page.goto(hostAt("127.0.0.1") + query);
  await refused;
  assert.equal(await frame.locator("#nav").count(), 0);
  page.problems.length = 0;

  await server.restart({ "members-only": "on" });
  await page.goto(hostAt("localhost") + query);
  await see(frame, "This server is for members only.");
  await frame.getByRole("link", { name: "Open in a new tab" }).waitFor();
  assert.equal(await frame.locator("input, table").count(), 0);
});
