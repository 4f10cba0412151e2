// The longest main-thread task while a 100×100 board floods, is resized and is dragged, as CPU time
// from Chromium's trace: `make && TEST_BINARY=build/nolpan node tests/tools/board-frames.js`
import { click, expectStatus, linkTo, press } from "../browser/minesweeper/board.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { startServer } from "../support/server.js";

const BOARD = {
  width: 100,
  height: 100,
  layout: [
    [50, 0],
    [52, 0],
  ],
};
const ROUNDS = 5;

function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

async function longestTaskMs(browser, page, action) {
  await browser.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  await action();
  await frames(page, 15);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === "FireAnimationFrame");
  const tasks = traceEvents.filter(
    (event) => event.name === "RunTask" && event.pid === pid && event.tid === tid,
  );
  return Math.max(...tasks.map(({ tdur = 0 }) => tdur)) / 1000;
}

const ACTIONS = {
  async flood(page) {
    await click(page, 50, 50);
    await expectStatus(page, "playing");
  },
  async resize(page) {
    for (const height of [900, 820, 960, 1000]) {
      await page.setViewportSize({ width: height + 400, height });
      await frames(page, 3);
    }
  },
  async drag(page) {
    await press(page, "Zoom in or out");
    await page.mouse.move(500, 400);
    for (let step = 0; step < 10; step++) await page.mouse.wheel(30, 30);
  },
};

const server = await startServer(null);
const browser = await launchBrowser(null);
try {
  const times = { flood: [], resize: [], drag: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const viewport = { width: 1400, height: 1000 };
    const page = await openPage(null, browser, server.url + linkTo(BOARD), { viewport });
    await expectStatus(page, "ready");
    await press(page, "Zoom in or out");
    await frames(page, 15);
    for (const [name, action] of Object.entries(ACTIONS)) {
      times[name].push(await longestTaskMs(browser, page, () => action(page)));
    }
    await page.close();
  }
  for (const [name, list] of Object.entries(times)) {
    list.sort((a, b) => a - b);
    console.log(
      `${name.padEnd(8)}median ${list[ROUNDS >> 1].toFixed(1)} ms, worst ${list.at(-1).toFixed(1)} ms`,
    );
  }
} finally {
  await browser.close();
  await server.stop();
}
