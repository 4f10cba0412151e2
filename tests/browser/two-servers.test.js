import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, openPage } from "../support/browser.js";
import { startServer } from "../support/server.js";

async function becomeGuest(name) {
  await fetch("api/guest", { method: "POST", body: JSON.stringify({ name }) });
}

function nameByCookie() {
  const socket = new WebSocket(new URL("ws", location.href.replace("http", "ws")), "x");
  return new Promise((resolve, reject) => {
    socket.onopen = () => socket.send('{"type":"hello"}');
    socket.onmessage = ({ data }) => resolve(JSON.parse(data).player?.name);
    socket.onerror = () => reject(new Error("the socket failed"));
  });
}

test("one browser is a guest on two ports, over sockets that offer a subprotocol", async (t) => {
  const servers = { Mina: await startServer(t), Joon: await startServer(t) };
  const page = await openPage(t, await launchBrowser(t));
  for (const [name, server] of Object.entries(servers)) {
    await page.goto(`${server.url}healthz`);
    await page.evaluate(becomeGuest, name);
  }
  for (const [name, server] of Object.entries(servers)) {
    await page.goto(`${server.url}healthz`);
    assert.equal(await page.evaluate(nameByCookie), name);
  }
});
