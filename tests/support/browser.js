// Real Chromium: the one that CHROMIUM names, else Playwright's own, else the one on PATH.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { atEnd } from "./cleanup.js";
import { ROOT } from "./server.js";
import { TIMEOUT_MS } from "./wait.js";

// The headless shell takes half the CPU. Chrome comes next, since on Ubuntu the last two are a snap
// that cannot see our /tmp.
const NAMES = [
  "chromium-headless-shell",
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
];
const FLAGS = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // WebGL with no GPU.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // All else is drawn without it: the emulated GPU costs several times the CPU.
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
  "--disable-accelerated-2d-canvas",
];
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};
const LOCALES = { en: "en-US", ko: "ko-KR" };

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? [chromium.executablePath(), ...paths].find(existsSync);
  assert.ok(path, "no Chromium on PATH: install one, or set CHROMIUM to its path");
  return path;
}

/** Closed when test `t` ends. To share one in a file, pass null and call `close()` in `after`. */
export async function launchBrowser(t, flags = []) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...FLAGS, ...flags],
  });
  atEnd(t, () => browser.close());
  return browser;
}

/**
 * A new person's page, with cookies of its own, at `url` if one is given. An uncaught error or a CSP
 * violation in any of that person's tabs lands in `page.problems` and fails test `t` at its end.
 * Other options are those of Playwright's `newContext`.
 */
export async function openPage(t, browser, url, { phone, language = "en", ...options } = {}) {
  const context = await browser.newContext({
    ...(phone ? PHONE : DESKTOP),
    locale: LOCALES[language] ?? language,
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const problems = [];
  context.on("weberror", (event) => problems.push(event.error().stack ?? String(event.error())));
  context.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) problems.push(message.text());
  });
  atEnd(t, async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = Object.assign(await context.newPage(), { problems });
  if (url) await page.goto(url);
  return page;
}

/** A fade caught half-way would be measured, or pictured, as poor contrast. */
function finishAnimations(page) {
  return page.evaluate(() => {
    for (const animation of document.getAnimations()) {
      const ends = Number.isFinite(animation.effect.getComputedTiming().endTime);
      if (ends && animation.playbackRate !== 0) animation.finish();
    }
  });
}

/** Fails on any serious or critical fault that axe finds in the page as it stands. */
export async function assertAccessible(page) {
  await finishAnimations(page);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(faults, []);
}

/** Saves build/screenshots/NAME.png, and gives its path. */
export async function screenshot(page, name, options = {}) {
  const path = join(ROOT, "build/screenshots", `${name}.png`);
  await finishAnimations(page);
  await page.screenshot({ path, ...options });
  return path;
}
