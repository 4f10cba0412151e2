import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { actOnEvent, createEvent, joinCrowd } from "../support/events.js";
import { guest } from "../support/http.js";
import { ROOT, startServer } from "../support/server.js";
import { inRoom, pressKey, see } from "./shell.js";

test("a void match is explained in its room, and on an event's page", async (t) => {
  const [server, browser] = await Promise.all([
    startServer(t, { games: join(ROOT, "tests/cases/faulty-games") }),
    launchBrowser(t),
  ]);
  const open = async ({ token }, query, options) => {
    const page = await openPage(t, browser, null, { reducedMotion: "reduce", ...options });
    await page.context().addCookies([{ name: "nolpan_token", value: token, url: server.url }]);
    await page.goto(server.url + query);
    return page;
  };
  const [ari, bom] = [await guest(server, "Ari"), await guest(server, "봄")];
  const desktop = await open(ari, "?play=brittle");
  const { code } = await inRoom(desktop);
  const phone = await open(bom, `?room=${code}`, { phone: true, language: "ko" });
  await inRoom(phone);
  await desktop.getByRole("button", { name: "Crash" }).click();
  for (const [page, words] of [
    [desktop, "Nobody won or lost"],
    [phone, "승패가 없고"],
  ]) {
    await inRoom(page, "waiting");
    await see(page, words);
  }
  await assertAccessible(desktop);
  await pressKey(desktop, "start");
  await inRoom(phone);
  assert.equal(await phone.locator(".void-note").count(), 0);

  const rounds = [{ game: "brittle" }, { game: "botless" }, { game: "brittle" }];
  const event = await createEvent(server, ari, { rounds, wait_s: 600 });
  await actOnEvent(server, bom, event.code, "join");
  const [rival] = await joinCrowd(t, server, event.code, 1, () => ({ type: "crash" }));
  await phone.goto(`${server.url}?event=${event.code}`);
  await actOnEvent(server, ari, event.code, "next");
  await phone.locator('.event-own[data-state="void"]').waitFor();
  await actOnEvent(server, rival, event.code, "leave");
  await actOnEvent(server, ari, event.code, "next");
  await phone.locator('.event-own[data-state="bye"]').waitFor();

  await actOnEvent(server, ari, event.code, "add-round", { game: "snake" });
  await server.restart({ games: null });
  await phone.evaluate(() => dispatchEvent(new Event("online")));
  await desktop.goto(`${server.url}?event=${event.code}`);
  const obstacle = desktop.getByText("Round 3 cannot start");
  assert.match(await obstacle.textContent(), /this server no longer has Brittle\./);
  await see(phone, "살얼음 게임이 더는 없어서 3라운드를 시작할 수 없어요");
  await pressKey(desktop, "drop-3");
  await desktop.getByRole("dialog").getByRole("button", { name: "Drop", exact: true }).click();
  await see(phone, "주최자가 누르면 시작해요");
});
