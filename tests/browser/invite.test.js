import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, openPage } from "../support/browser.js";
import { get } from "../support/http.js";
import { startServer } from "../support/server.js";
import { inRoom, pressKey } from "./shell.js";

test("an invite made on the server's own machine names its address on the network", async (t) => {
  const server = await startServer(t, { host: null });
  const page = await openPage(t, await launchBrowser(t), `${server.url}?play=minesweeper`);
  const { code } = await inRoom(page);
  await pressKey(page, "invite");
  // A machine with no network has only the loopback address to offer.
  const printed = server.stdout.match(/can open (\S+)/)?.[1] ?? server.origin;
  assert.equal(await page.locator(".invite-link input").inputValue(), `${printed}/?room=${code}`);

  const proxied = await get(server, "/api/config", { headers: { host: "games.example" } });
  assert.equal(proxied.json.lan_origin, null);
});
