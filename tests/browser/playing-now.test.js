import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { get } from "../support/http.js";
import { until } from "../support/wait.js";
import { see, sharedStage } from "./shell.js";

const stage = sharedStage();

test("home shows who is playing, in the rooms that anyone may enter", async (t) => {
  const open = async (name, fields) =>
    (await connectPlayer(stage.server, name)).create("auction", {}, fields);
  await open("Hidden", { private: true });
  await open("Guarded", { password: "secret" });
  const gone = await connectPlayer(stage.server, "Gone");
  await gone.create("auction");
  await gone.close();
  await until(async () =>
    (await get(stage.server, "/api/rooms")).json.rooms.some(({ online }) => !online),
  );
  const page = await stage.open(t, null, { phone: true });
  // The 3D picker is slow with no GPU, and the page does without it.
  await page.route(/portal/, (route) => route.abort());
  await page.goto(stage.server.url);
  await see(page, "No open rooms right now.");
  const cards = await page.locator(".game-cards").boundingBox();

  const code = await open("<b>Ara</b>");
  await (await connectPlayer(stage.server, "Bo")).join(code);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await see(page, "2 players in 1 room");
  assert.deepEqual(await page.locator(".now-room b").allTextContents(), ["<b>Ara</b>'s room"]);
  const href = (name) => page.locator(".now").getByRole("link", { name }).getAttribute("href");
  assert.equal(await href("Join"), `?room=${code}`);
  assert.equal(await href("Watch"), `?room=${code}&watch=1`);
  assert.deepEqual(await page.locator(".game-cards").boundingBox(), cards);
  await assertAccessible(page);
});
