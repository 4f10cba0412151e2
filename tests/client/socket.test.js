import assert from "node:assert/strict";
import { test } from "node:test";
import { Socket } from "../../web-client/src/net/socket.js";

/** A page with a clock that the test turns, and WebSockets that it answers by hand. */
function fakePage(t, href = "http://host/") {
  const page = { sockets: [], events: [], now: 0, window: new EventTarget() };
  const timers = new Set();
  class FakeSocket {
    static OPEN = 1;
    readyState = 0;
    sent = [];
    constructor(url) {
      Object.assign(this, { url, at: page.now });
      page.sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.readyState = 3;
    }
    open() {
      this.readyState = 1;
      this.onopen();
    }
    say(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
  }
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    document: new EventTarget(),
    location: { href },
    addEventListener: (...args) => page.window.addEventListener(...args),
  });
  t.mock.method(globalThis, "setTimeout", (run, ms) => {
    const timer = { run, at: page.now + ms };
    timers.add(timer);
    return timer;
  });
  t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  page.timers = timers;
  page.nextTimer = () => {
    assert.equal(timers.size, 1, "there is one loop");
    const [timer] = timers;
    timers.delete(timer);
    page.now = timer.at;
    timer.run();
  };
  page.socket = new Socket({
    open: () => page.events.push("open"),
    down: () => page.events.push("down"),
    ended: (code) => page.events.push(code),
    message: (message) => page.events.push(message.type),
  });
  page.last = () => page.sockets.at(-1);
  return page;
}

test("the socket's address follows the page's scheme and base path", (t) => {
  const page = fakePage(t, "https://example.test/games/?room=ABC#top");
  assert.equal(page.last().url, "wss://example.test/games/ws");
});

test("retries are one loop, growing, capped and jittered", (t) => {
  const page = fakePage(t);
  const pauses = Array.from({ length: 30 }, () => {
    const failed = page.last();
    failed.onclose({ code: 1006 });
    page.nextTimer();
    return page.last().at - failed.at;
  });
  assert.ok(pauses[0] >= 200 && pauses[0] <= 400);
  const late = pauses.slice(6);
  assert.ok(late.every((pause) => pause >= 4000 && pause <= 8000));
  assert.ok(new Set(late).size > 20);
});

test("a connection that opens and is cut at once does not reset the pause", (t) => {
  const page = fakePage(t);
  for (let i = 0; i < 8; i++) {
    page.last().open();
    page.last().onclose({ code: 1008 });
    page.nextTimer();
  }
  assert.ok(page.last().at - page.sockets.at(-2).at >= 4000);
});

test("a silent server is given up within 10 s, and what waited for it is answered", async (t) => {
  const page = fakePage(t);
  page.last().open();
  const answer = page.socket.request({ type: "sync" });
  while (!page.events.includes("down")) page.nextTimer();
  assert.equal(page.now, 10_000);
  assert.equal(page.sockets[0].readyState, 3);
  assert.deepEqual(await answer, { type: "error", code: "offline" });
});

test("a server that answers pings is kept", (t) => {
  const page = fakePage(t);
  page.last().open();
  while (page.now < 180_000) {
    page.nextTimer();
    assert.deepEqual(page.last().sent.at(-1), { type: "ping" });
    page.last().say({ type: "pong" });
  }
  assert.deepEqual(page.events, ["open"]);
});

for (const name of ["online", "visibilitychange"]) {
  test(`${name} retries at once, and starts no second loop`, (t) => {
    const page = fakePage(t);
    const fire = () => (name === "online" ? page.window : document).dispatchEvent(new Event(name));
    page.last().onclose({ code: 1006 });
    fire();
    assert.deepEqual([page.sockets.length, page.timers.size], [2, 1]);
    page.last().open();
    fire();
    assert.deepEqual([page.sockets.length, page.timers.size], [2, 1]);
  });
}

for (const [code, reason] of [
  [4001, "replaced"],
  [4002, "bad_token"],
]) {
  test(`close code ${code} is final`, (t) => {
    const page = fakePage(t);
    page.last().open();
    page.last().onclose({ code });
    page.window.dispatchEvent(new Event("online"));
    assert.deepEqual(page.events, ["open", reason]);
    assert.deepEqual([page.sockets.length, page.timers.size], [1, 0]);
  });
}
