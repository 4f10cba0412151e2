import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { connectProgram } from "../support/programs.js";
import { enterAs, inRoom, person, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const badgeIn = (place) => place.getByRole("img", { name: "Program", exact: true });

test("a program has its badge from the lobby to its profile, and a name cannot get one", async (t) => {
  const pebble = await connectProgram(stage.server, "Pebble");
  const code = await pebble.create("minesweeper", { mode: "duel" });
  const page = await stage.open(t, "?page=lobby");
  await badgeIn(page.locator(".room-card")).waitFor();

  await page.goto(`${stage.server.url}?room=${code}`);
  await enterAs(page, "Mina");
  await inRoom(page, "waiting");
  const pretender = await connectPlayer(stage.server, "Rock 🤖 (Program)");
  await pretender.join(code, { spectate: true });
  await pebble.ok({ type: "chat", text: "beep" });
  await badgeIn(person(page, "Pebble")).waitFor();
  await badgeIn(page.locator("li, p", { hasText: "beep" })).waitFor();
  await person(page, "Rock").waitFor();
  assert.equal(await badgeIn(person(page, "Rock")).count(), 0);

  await pebble.start();
  await pebble.ok({ type: "leave" });
  await see(page, "Unrated: a program had a seat.");
  await assertAccessible(page);

  for (const query of [
    `page=replay&match=${(await pretender.waitFor("over")).match}`,
    `page=profile&id=${pebble.player.id}`,
  ]) {
    await page.goto(`${stage.server.url}?${query}`);
    await badgeIn(page.locator(".account-player", { hasText: "Pebble" })).waitFor();
  }
});
