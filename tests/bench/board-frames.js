// The longest main-thread task while a 100×100 board floods, is resized and is dragged, as CPU time
// from Chromium's trace: its script, with any layout that forces, and the whole of it.
import { click, expectStatus, linkTo, press } from "../browser/minesweeper/board.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { startServer } from "../support/server.js";
import { median, printTable } from "./rounds.js";

const BOARD = {
  width: 100,
  height: 100,
  layout: [
    [50, 0],
    [52, 0],
  ],
};
const ROUNDS = 5;
const SCRIPT = ["FunctionCall", "RunMicrotasks", "EvaluateScript"];

function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

async function longestTaskMs(chromium, page, action) {
  await chromium.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"],
  });
  await action();
  await frames(page, 15);
  const { traceEvents } = JSON.parse(await chromium.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === "FireAnimationFrame");
  const onMainThread = traceEvents.filter((event) => event.pid === pid && event.tid === tid);
  const tasks = onMainThread.filter(({ name }) => name === "RunTask");
  const calls = onMainThread.filter(({ name }) => SCRIPT.includes(name));
  const cpuMs = (events) => events.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000;
  const within = (outer) => (inner) =>
    inner !== outer && inner.ts >= outer.ts && inner.ts < outer.ts + outer.dur;
  const outermost = calls.filter((call) => !calls.some((other) => within(other)(call)));
  return {
    script: Math.max(...tasks.map((task) => cpuMs(outermost.filter(within(task))))),
    whole: Math.max(...tasks.map((task) => cpuMs([task]))),
  };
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

export async function browser() {
  const server = await startServer(null);
  const chromium = await launchBrowser(null);
  try {
    const times = { flood: [], resize: [], drag: [] };
    for (let round = 0; round < ROUNDS; round++) {
      const viewport = { width: 1400, height: 1000 };
      const page = await openPage(null, chromium, server.url + linkTo(BOARD), { viewport });
      await expectStatus(page, "ready");
      await press(page, "Zoom in or out");
      await frames(page, 15);
      for (const [name, action] of Object.entries(ACTIONS)) {
        times[name].push(await longestTaskMs(chromium, page, () => action(page)));
      }
      await page.close();
    }
    const worst = (runs, field) => Math.max(...runs.map((run) => run[field])).toFixed(1);
    printTable([
      ["longest task, ms", "script: median", "worst", "whole: median", "worst"],
      ...Object.entries(times).map(([name, runs]) => [
        name,
        ...["script", "whole"].flatMap((field) => [median(runs, field, 1), worst(runs, field)]),
      ]),
    ]);
  } finally {
    await chromium.close();
    await server.stop();
  }
}
