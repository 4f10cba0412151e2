import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startServer } from "../support/server.js";
import { inRoom, person, press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const COOP = "?play=minesweeper&mode=coop";
const lost = (page) => page.getByText("Connection lost. Reconnecting…");

test("under a base path, a page outlasts a killed and then a silent server", async (t) => {
  const server = await startServer(t, { "base-path": "/games/" });
  const page = await stage.open(t, null);
  await page.clock.install();
  await page.goto(server.url + COOP);
  const before = await inRoom(page);
  await press(page, "Invite");
  const link = await page.getByLabel("Invite link").inputValue();
  assert.equal(link, `${server.origin}/games/?room=${before.code}`);

  await server.kill();
  await lost(page).waitFor();
  await server.start();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  assert.deepEqual(await inRoom(page), before);

  process.kill(server.pid, "SIGSTOP");
  try {
    for (let beat = 0; beat < 5; beat++) await page.clock.fastForward(2500);
    await lost(page).waitFor();
  } finally {
    process.kill(server.pid, "SIGCONT");
  }
  assert.deepEqual(await inRoom(page), before);
  await lost(page).waitFor({ state: "detached" });
});

test("a second tab takes the seat, and the first says so and does not fight", async (t) => {
  const first = await stage.open(t, COOP);
  const { code } = await inRoom(first);
  const second = await first.context().newPage();
  await second.goto(`${stage.server.url}?room=${code}`);
  await inRoom(second);
  await see(first, "This room is open in another tab.");
  const opened = await first.evaluate(() => {
    let count = 0;
    window.WebSocket = new Proxy(WebSocket, {
      construct(Real, args) {
        count++;
        return new Real(...args);
      },
    });
    dispatchEvent(new Event("online"));
    document.dispatchEvent(new Event("visibilitychange"));
    return count;
  });
  assert.equal(opened, 0);
  await press(first, "Play here");
  await inRoom(first);
  await see(second, "This room is open in another tab.");
});

test("someone who drops is shown away, and back", async (t) => {
  const page = await stage.open(t, COOP);
  const { code } = await inRoom(page);
  const friend = await connectPlayer(stage.server, "Joon");
  await friend.join(code);
  await friend.drop();
  await person(page, "Joon").getByText("away").waitFor();
  await (await connectPlayer(stage.server, friend)).join(code);
  await person(page, "Joon").getByText("away").waitFor({ state: "detached" });
});

test("a new build is told once, and failing storage for as long as it lasts", async (t) => {
  const page = await stage.open(t, null);
  let build = "old";
  let socket;
  await page.routeWebSocket(/\/ws$/, (route) => {
    socket = route;
    route.connectToServer().onMessage((text) => {
      route.send(text.replace(/"build":"\w+"/, `"build":"${build}"`));
    });
  });
  const reconnect = async () => {
    await socket.close({ code: 1001 });
    await lost(page).waitFor();
    await inRoom(page);
  };
  const update = page.getByText("A new version is ready.");
  await page.goto(stage.server.url + COOP);
  await inRoom(page);
  await reconnect();
  assert.equal(await update.count(), 0);
  build = "new";
  await reconnect();
  await update.getByRole("button", { name: "Close" }).click();
  await reconnect();
  assert.equal(await update.count(), 0);

  socket.send(JSON.stringify({ type: "notice", code: "storage_failing" }));
  await see(page, "The server cannot save just now.");
  socket.send(JSON.stringify({ type: "notice", code: "storage_ok" }));
  await page.getByText("The server cannot save").waitFor({ state: "detached" });
});
