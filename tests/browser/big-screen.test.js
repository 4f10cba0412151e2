// The big screen left alone on a projector. event.test.js follows it through a whole night.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { actOnEvent, createEvent } from "../support/events.js";
import { guest } from "../support/http.js";
import { until } from "../support/wait.js";
import { expectText } from "./minesweeper/board.js";
import { see, sharedStage } from "./shell.js";

const stage = sharedStage();
const PROJECTOR = { viewport: { width: 1024, height: 768 } };
const HALF_AN_HOUR_MS = 1_800_000;

test("it turns its own pages, counts down by the server's clock and outlasts a restart", async (t) => {
  const { server } = stage;
  const organiser = await guest(server, "Olga");
  const rounds = [{ game: "auction" }];
  const startsAt = Date.now() + HALF_AN_HOUR_MS;
  const { code } = await createEvent(server, organiser, { rounds, starts_at: startsAt });
  const join = async (name) => actOnEvent(server, await guest(server, name), code, "join");
  const names = Array.from({ length: 30 }, (_, i) => `아주 긴 이름을 가진 참가자 ${i}`);
  for (const name of names) await join(name);

  const page = await stage.open(t, null, PROJECTOR);
  await page.clock.install({ time: new Date("2020-01-01") });
  await page.goto(`${server.url}?event=${code.toLowerCase()}&screen=1`);
  await expectText(page.locator(".big-countdown b"), /^(30|2\d):\d\d$/);
  await expectText(page.locator(".big-address"), `${server.url}?event=${code}`);
  const overflow = ({ scrollHeight, clientHeight, scrollWidth, clientWidth }) =>
    scrollHeight > clientHeight || scrollWidth > clientWidth;
  for (const box of [".screen", ".big", ".big-box"])
    assert.equal(await page.locator(box).evaluate(overflow), false, box);
  await assertAccessible(page);

  const seen = new Set();
  await until(async () => {
    for (const name of await page.locator(".big-chip").allTextContents()) seen.add(name);
    await page.clock.fastForward(3000);
    return seen.size === names.length;
  }, "every name to have been shown");
  assert.ok((await page.locator(".big-chip").count()) < names.length);

  await page.keyboard.press("f");
  await page.waitForFunction(() => document.fullscreenElement);

  await server.kill();
  await until(async () => {
    await page.clock.fastForward(1000);
    return page.getByText("Reconnecting…").isVisible();
  });
  await expectText(page.locator("h2"), "30 players");
  await server.start();
  await join("Late");
  await expectText(page.locator(".big-heading"), "31 playersJust in: Late");
  await expectText(page.locator(".big-offline"), "");
  await join("Late");
  await until(async () => {
    await page.keyboard.press("ArrowRight");
    return page.locator(".big-chip .twin").count();
  }, "the namesake's badge");

  await actOnEvent(server, organiser, code, "finish");
  await page.locator(".big").waitFor({ state: "detached" });
  await see(page, /no (such )?event/i);
});
