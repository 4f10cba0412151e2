import assert from "node:assert/strict";
import { test } from "node:test";
import { admin } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { guest, PASSWORD, post, signup } from "../support/http.js";
import { openAs } from "./account/people.js";
import { cuttableLine, inRoom, person, press, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const ONE_CLICK = { mode: "coop", width: 3, height: 1, layout: [[0, 0]] };
const WIN = { type: "click", x: 2, y: 0 };

/** A page in the room of a host on a plain socket, by way of a line that can be cut. */
async function visit(t, game, options, { name = "Ari", ...pageOptions } = {}) {
  const host = await connectPlayer(stage.server, "Mina");
  const code = await host.create(game, options);
  const page = await stage.open(t, null, pageOptions);
  const line = await cuttableLine(page);
  const answer = await page.request.post(`${stage.server.url}api/guest`, { data: { name } });
  await page.goto(`${stage.server.url}?room=${code}).`);
  await inRoom(page, "waiting");
  return { host, page, line, code, id: (await answer.json()).player.id };
}

async function joiner(code, who, fields) {
  const player = await connectPlayer(stage.server, who);
  await player.join(code, fields);
  return player;
}

/** The types of the commands that a page sends from here on. Each call gives those since the last. */
async function recordCommands(page) {
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.commands = [];
    WebSocket.prototype.send = function (text) {
      window.commands.push(JSON.parse(text).type);
      send.call(this, text);
    };
  });
  const noise = ["ping", "cursor"];
  return async () =>
    (await page.evaluate(() => window.commands.splice(0))).filter((type) => !noise.includes(type));
}

/** A double click whose second half comes after the answer to the first. */
async function slowDoubleClick(page, selector, answered) {
  await page.locator(selector).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await answered();
  }
}

test("ready, standing up and the host's role, by keyboard", async (t) => {
  const { host, page, line, id } = await visit(t, "minesweeper", ONE_CLICK);
  const me = () => host.room.players.find((player) => player.id === id);
  await page.getByRole("button", { name: "I'm ready" }).press("Enter");
  await see(page, "the host does nothing for a minute");
  await host.until(() => me().ready);

  await page.getByRole("button", { name: "Stand up and watch" }).press("Enter");
  await page.waitForURL(/watch=1/);
  await line.cut();
  await line.mend();
  await inRoom(page, "waiting");
  await page.reload();
  await inRoom(page, "waiting");
  await host.sync();
  assert.deepEqual([me().seat, me().watching], [null, true]);
  await page.getByRole("link", { name: "Take a seat" }).press("Enter");
  await host.until(() => me().seat === 1);

  await host.ok({ type: "make_host", player: id });
  await person(page, "Mina").press("Enter");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Make host" }).press("Enter");
  await page.getByRole("button", { name: "Make host" }).nth(1).press("Enter");
  await host.until(({ room }) => room.host === host.player.id);
});

test("a stand-in's Invite gives the link, and leaves the owner's board solo", async (t) => {
  const { host, page, code } = await visit(t, "minesweeper", { level: "expert" });
  await host.start();
  await host.ok({ type: "click", x: 5, y: 5 });
  const { match } = host.room;
  host.close();
  await page.locator('[data-key="options"]').waitFor();
  await pressKey(page, "invite");
  await see(page, "friends watch and chat");
  const { room } = await joiner(code, { token: host.token });
  assert.deepEqual([room.match, room.options.mode], [match, "solo"]);
});

test("the line shows its order, the focus outlasts a dialog, and a deleted player's lines go", async (t) => {
  const { host, page, code, id } = await visit(t, "pingpong", {});
  const goner = await joiner(code, await signup(stage.server, "Goner"));
  await goner.ok({ type: "chat", text: "a secret" });
  await page.getByRole("button", { name: "Leave the line" }).press(" ");
  await page.getByRole("link", { name: "Take a seat" }).press(" ");
  await person(page, "Ari").getByText("in line: 2").waitFor();
  assert.deepEqual(await page.locator(".people bdi").allTextContents(), ["Mina", "Goner", "Ari"]);

  await host.ok({ type: "make_host", player: id });
  await person(page, "Mina").press("Enter");
  await page.getByLabel("Mute for everyone").check();
  await host.until(({ room }) => room.players[0].muted);
  await page.keyboard.press("Escape");
  await page.locator(`[data-key="${host.player.id}"]:focus`).waitFor();

  await see(page, "Goner a secret");
  await post(stage.server, "/api/me/delete", { password: PASSWORD }, { token: goner.token });
  await person(page, "Goner").waitFor({ state: "detached" });
  assert.doesNotMatch(await page.locator(".room").innerText(), /Goner|secret/);
});

test("a double click starts one match, an idle Apply none, and each F2 one", async (t) => {
  const { host, page, id } = await visit(t, "minesweeper", ONE_CLICK);
  await host.ok({ type: "make_host", player: id });
  const sent = await recordCommands(page);
  const anew = () => {
    const { match } = host.room;
    return () => page.locator(`.room[data-phase=playing]:not([data-match="${match}"])`).waitFor();
  };
  await slowDoubleClick(page, "[data-key=start]", anew());
  assert.deepEqual(await sent(), ["start"]);
  await host.sync();
  await slowDoubleClick(page, ".mines-face", anew());
  assert.deepEqual(await sent(), ["start"]);
  await host.ok(WIN);
  await page.locator("[data-key=again]").dblclick();
  await inRoom(page);
  assert.deepEqual(await sent(), ["start"]);

  await pressKey(page, "options");
  await page.getByRole("radio", { name: "Co-op" }).waitFor();
  await press(page, "Apply");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  for (let i = 0; i < 3; i++) await page.keyboard.press("F2");
  assert.deepEqual(await sent(), ["start", "start", "start"]);
});

test("a form that is corrected and sent again at once is no double click", async (t) => {
  const page = await stage.open(t, "?play=minesweeper");
  await inRoom(page);
  await page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await page.getByLabel("Level").selectOption("custom");
  await page.getByRole("radio", { name: "Custom" }).check();
  const enter = async (name, value) => page.getByRole("spinbutton", { name }).fill(value);
  await enter("Width", "5");
  await enter("Height", "5");
  await enter("Mines", "21");
  await page.keyboard.press("Enter");
  await page.getByText("has room for 8").waitFor();
  await enter("Mines", "8");
  await page.keyboard.press("Enter");
  await page.locator('[role=grid][aria-colcount="5"]').waitFor();
});

test("among strangers nothing erases a match, and the next one takes a vote", async (t) => {
  const [own, other] = [await signup(stage.server, "Hana"), await signup(stage.server, "Rival")];
  const page = await openAs(t, stage, own, "?quick=minesweeper&mode=duel");
  await inRoom(page, "waiting");
  const rival = await connectPlayer(stage.server, other);
  await rival.ok({ type: "quick_play", game: "minesweeper", options: { mode: "duel" } });
  await inRoom(page);
  const sent = await recordCommands(page);
  await page.locator(".mines-face:disabled").waitFor();
  await page.keyboard.press("F2");
  await person(page, "Rival").click();
  await see(page, "can be removed once it is over");
  await press(page, "Close");
  assert.deepEqual(await sent(), []);

  await rival.ok({ type: "leave" });
  await inRoom(page, "over");
  await rival.ok({ type: "join", room: rival.room.code });
  await see(page, "Players · 2/2");
  await page.keyboard.press("F2");
  await see(page, "1 of 2 ready");
  await page.getByLabel("Level").selectOption("beginner");
  await inRoom(page, "waiting");
  await see(page, "It starts when everyone is ready.");
  assert.deepEqual(await sent(), ["ready", "configure", "ready"]);
  await rival.ok({ type: "ready" });
  await inRoom(page);
});

test("a duel that I never asked for is unrated, and a new level then waits for a vote", async (t) => {
  const { server } = stage;
  const friend = await connectPlayer(server, await signup(server, "Friend"));
  const code = await friend.create("minesweeper", { mode: "duel" });
  const own = await joiner(code, await signup(server, "Yuna"));
  await friend.start();
  await own.ok({ type: "leave" });
  const page = await openAs(t, stage, own, `?room=${code}`);
  await see(page, "Unrated for you: you did not ask for this match");
  await friend.ok({ type: "make_host", player: own.player.id });
  const sent = await recordCommands(page);
  await page.getByLabel("Level").selectOption("expert");
  await see(page, "1 of 2 ready");
  assert.deepEqual(await sent(), ["configure", "ready"]);
});

test("the chat's history comes back once, quietly, and without the hidden or the muted", async (t) => {
  const { host, page, line, code } = await visit(t, "minesweeper", ONE_CLICK, { phone: true });
  const log = () => page.locator(".chat-log p:not(.dim)").allTextContents();
  const pest = await joiner(code, "Pest");
  await host.ok({ type: "chat", text: "one" });
  await pest.ok({ type: "chat", text: "boo" });
  await page.locator('[data-unread="2"]').click();
  await person(page, "Pest").click();
  await page.getByLabel("Hide their messages").check();
  await page.reload();
  await inRoom(page, "waiting");
  assert.deepEqual(await log(), ["Mina one"]);

  await line.cut();
  await host.ok({ type: "chat", text: "one" });
  await line.mend();
  await inRoom(page, "waiting");
  await press(page, "한국어");
  await see(page, "준비 완료");
  assert.deepEqual(await log(), ["Mina one", "Mina one"]);
  assert.equal(await page.locator("[data-unread], #toasts *").count(), 0);

  const rude = await joiner(code, "Rude");
  await host.ok({ type: "mute", player: rude.player.id });
  await post(stage.server, "/api/me/name", { name: "Insult" }, { token: rude.token });
  await rude.ok({ type: "leave" });
  await rude.join(code);
  await host.ok({ type: "chat", text: "two" });
  await page.locator('[data-unread="1"]').waitFor();
  assert.deepEqual(await page.locator(".chat-log .dim").allTextContents(), [
    "Rude 님이 들어왔어요",
  ]);
});

test("a twin has a badge wherever the name shows, and a typed name has none", async (t) => {
  const { host, page, code } = await visit(t, "auction", {});
  const players = [host, null, await joiner(code, "Ari"), await joiner(code, "Ari (2)")];
  const badged = async (where) => {
    const tags = page.locator(`${where} .name:has(.twin)`);
    await tags.first().waitFor();
    assert.deepEqual(await tags.allTextContents(), ["Ari2"], where);
  };
  await players[2].ok({ type: "chat", text: "hi" });
  await players[3].ok({ type: "chat", text: "hi" });
  for (const where of [".seats", ".people", ".chat-log b"]) await badged(where);
  await host.start();
  await badged(".auction-rivals");
  await host.ok({ type: "configure", game: "snake", now: true });
  await host.start();
  await badged(".snake-scores");
  await host.ok({ type: "configure", game: "minesweeper", options: ONE_CLICK, now: true });
  await host.start();
  await badged(".mines-coop");
  await host.ok(WIN);
  await badged(".end-body");
  await players[2].ok({ type: "leave" });
  await page.reload();
  await badged(".end-body");
});

test("the daily resumes on another device of the account", async (t) => {
  const account = await signup(stage.server, "Daily");
  const first = await connectPlayer(stage.server, account);
  const code = await first.create("minesweeper", { daily: true });
  await first.start();
  await first.close();
  const page = await openAs(t, stage, account, "?play=minesweeper&daily=1");
  const { code: found, match } = await inRoom(page);
  assert.deepEqual([found, match], [code, first.room.match]);
});

test("a banned player is told so, and no way leads to a new guest", async (t) => {
  const { server } = stage;
  const banned = await guest(server, "Troll");
  const page = await openAs(t, stage, banned, "?play=minesweeper");
  await inRoom(page);
  await admin(server, "ban", banned.player.id);
  for (const query of [null, "?play=snake", "?room=K7QW2M", "?page=account"]) {
    if (query) await page.goto(server.url + query);
    await see(page, "You are banned from this server.");
    await page.getByRole("link", { name: "Banned" }).waitFor();
    assert.equal(await page.locator("main :is(button, input), [aria-label='Log out']").count(), 0);
  }
  await page.goto(`${server.url}?page=lobby`);
  await press(page, "New Room");
  await see(page, "You are banned from this server.");
  assert.equal((await page.request.get(`${server.url}api/me`)).status(), 403);

  await admin(server, "unban", banned.player.id);
  await page.goto(`${server.url}?play=minesweeper`);
  await person(page, "Troll").waitFor();
});

test("a restored arena says whom it waits for, and stands still", async (t) => {
  const { host, page, code } = await visit(t, "snake", { width: 40, height: 40, tick_ms: 200 });
  await host.start();
  await inRoom(page);
  await page.clock.install();
  await stage.server.restart();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await see(page, "Waiting for Mina to come back");
  const head = () => page.locator(".snake-board").getAttribute("data-head");
  const before = await head();
  await page.clock.fastForward(4500);
  await page.clock.runFor(100);
  assert.equal(await head(), before);
  await joiner(code, host);
  await page.locator(".snake-count:not(:empty)").waitFor();
  await page.locator(".snake-note:empty").waitFor({ state: "attached" });
});
