import assert from "node:assert/strict";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { until } from "../support/wait.js";
import { enterAs, inRoom, person, press, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const ONE_CLICK = { mode: "coop", width: 3, height: 1, layout: [[0, 0]] };

async function guestOf(code, name = "Joon") {
  const guest = await connectPlayer(stage.server, name);
  await guest.join(code);
  return guest;
}

/** A page that has joined the room of a host on a plain socket. */
async function visit(t, options = ONE_CLICK, fields = {}) {
  const host = await connectPlayer(stage.server, "Host");
  const code = await host.create("minesweeper", options, fields);
  const page = await stage.open(t, `?room=${code.toLowerCase()}`);
  await enterAs(page, "민아");
  return { host, page, code };
}

test("the level is in the address, and a reload returns to the same board and seat", async (t) => {
  const page = await stage.open(t, "?play=minesweeper&level=intermediate");
  const first = await inRoom(page);
  await pressKey(page, "options");
  await page.getByRole("radio", { name: /Expert/ }).check();
  await press(page, "Apply");
  await page.waitForURL(/play=minesweeper.*level=expert/);
  const second = await inRoom(page);
  assert.equal(second.code, first.code);
  assert.notEqual(second.match, first.match);
  await page.reload();
  assert.deepEqual(await inRoom(page), second);

  const watcher = await guestOf(first.code);
  assert.equal(watcher.state.width, 32);
  await page.waitForURL(`**/?room=${first.code}`);
  await page.reload();
  await inRoom(page);
  await watcher.sync();
  const [{ seat, online, id }] = watcher.room.players;
  assert.deepEqual({ seat, online, id }, { seat: 0, online: true, id: watcher.room.host });
});

test("Invite makes the board co-op, and a friend with the link sits at it", async (t) => {
  const page = await stage.open(t, "?play=minesweeper");
  const { code, match } = await inRoom(page);
  await press(page, "Invite");
  const link = await page.getByLabel("Invite link").inputValue();
  assert.equal(link, `${stage.server.url}?room=${code}`);
  await page.getByRole("img", { name: "QR code of the link" }).waitFor();
  await press(page, "Close");

  const friend = await stage.open(t, `?room=${code}`);
  await enterAs(friend, "x".repeat(200));
  await see(friend, /Name: too long \(the limit is \d+\)/);
  await enterAs(friend, "<b>준</b>");
  assert.equal((await inRoom(friend)).match, match);
  await see(page, "Players · 2/32");
  await person(friend, "<b>준</b>").click();
  await friend.getByLabel("Nickname", { exact: true }).fill("Joon");
  await press(friend, "Save");
  await person(page, "Joon").waitFor();
});

test("with no clipboard API, Copy copies another way or admits that it did not", async (t) => {
  const page = await stage.open(t, null);
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
  });
  await page.goto(`${stage.server.url}?play=minesweeper`);
  await press(page, "Invite");
  const link = await page.getByLabel("Invite link").inputValue();
  await press(page, "Copy");
  await see(page, "Link copied.");
  await page.evaluate(() => {
    document.execCommand = () => false;
  });
  await press(page, "Copy");
  await see(page, "The link is selected");
  assert.equal(await page.getByText("Link copied.").count(), 0);
  const selected = await page.evaluate(() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
  });
  assert.equal(selected, link);
  await press(page, "Close");
  await pressKey(page, "menu");
  await page.getByLabel("Password").press("Control+V");
  assert.equal(await page.getByLabel("Password").inputValue(), link);
});

test("Enter in the middle of a Korean syllable sends one whole message", async (t) => {
  const { host, page } = await visit(t);
  const input = page.getByRole("textbox", { name: "Message" });
  await input.focus();
  const ime = await page.context().newCDPSession(page);
  const enter = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 };
  for (const repeatsTheKey of [true, false]) {
    await ime.send("Input.insertText", { text: "안" });
    await ime.send("Input.imeSetComposition", { text: "녕", selectionStart: 1, selectionEnd: 1 });
    await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...enter });
    await ime.send("Input.insertText", { text: "녕" });
    if (repeatsTheKey) await page.keyboard.press("Enter");
    await host.waitFor("chat");
    assert.equal(await input.inputValue(), "");
  }
  await input.fill("end");
  await input.press("Enter");
  await host.waitFor("chat", ({ text }) => text === "end");
  assert.deepEqual(
    host.all("chat").map(({ text }) => text),
    ["안녕", "안녕", "end"],
  );
});

test("chat stays text, can be hidden, and a refused message is kept", async (t) => {
  const { host, page, code } = await visit(t);
  await inRoom(page, "waiting");
  await host.ok({ type: "chat", text: "<img src=x> hi" });
  await see(page, "<img src=x> hi");
  await person(page, "Host").click();
  await page.getByLabel("Hide their messages").check();
  await press(page, "Close");
  await host.ok({ type: "chat", text: "unheard" });
  await (await guestOf(code)).ok({ type: "chat", text: "heard" });
  await see(page, "Joon heard");
  assert.equal(await page.getByText("unheard").count(), 0);

  await host.ok({ type: "mute", player: host.room.players[1].id });
  const input = page.getByRole("textbox", { name: "Message" });
  await input.fill("let me speak");
  await input.press("Enter");
  await see(page, "The host has muted you.");
  await until(async () => (await input.inputValue()) === "let me speak");
});

test("the host titles, protects and locks the room, and mutes, kicks and lets back", async (t) => {
  const page = await stage.open(t, "?play=minesweeper&mode=coop");
  const { code } = await inRoom(page);
  const guest = await guestOf(code);
  await pressKey(page, "menu");
  await page.getByLabel("Title").fill("금요일 밤");
  await page.getByLabel("Password").fill("moon");
  await page.getByLabel("Private").uncheck();
  await page.getByLabel("Lock the room").check();
  await press(page, "Save");
  await guest.until(({ room }) => room.locked);
  const { title, password, private: hidden } = guest.room;
  assert.deepEqual([title, password, hidden], ["금요일 밤", true, false]);

  await person(page, "Joon").click();
  await page.getByLabel("Mute for everyone").check();
  await guest.until(({ room }) => room.players[1]?.muted);
  await press(page, "Remove from the room");
  await page.getByRole("button", { name: "Remove from the room" }).nth(1).click();
  await guest.waitFor("left", ({ reason }) => reason === "kicked");
  await person(page, "Joon").waitFor({ state: "detached" });
  assert.equal(await page.getByText("Joon left").count(), 0);

  await pressKey(page, "menu");
  await page.getByLabel("Lock the room").uncheck();
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await guest.refused({ type: "join", room: code, password: "moon" }, "kicked");
  await pressKey(page, "menu");
  await press(page, "Removed people");
  await see(page, "Only a lock on the room stops that.");
  await press(page, "Let back in");
  await see(page, "Nobody is kept out.");
  await guest.join(code, { password: "moon" });
});

test("a password is asked for, and every way of being turned away is explained", async (t) => {
  const { host, page } = await visit(t, ONE_CLICK, { password: "moon" });
  await page.getByLabel("Password").fill("sun");
  await press(page, "Join");
  await see(page, "That is not the password.");
  await page.getByLabel("Password").fill("moon");
  await press(page, "Join");
  await see(page, "Waiting for Host to start.");
  await host.sync();
  await host.ok({ type: "kick", player: host.room.players[1].id });
  await see(page, "The host removed you from this room.");
  await page.goto(`${stage.server.url}?room=ZZZZZZ`);
  await see(page, "No room has that code.");
  await page.goto(`${stage.server.url}?play=chess`);
  await see(page, "This server has no such game.");
  await page.goto(`${stage.server.url}?play=minesweeper&width=5&height=5&mines=21`);
  await see(page, /\b8\b/);
  await press(page, "Play with the usual options");
  await inRoom(page);
});

test("a match ends in a card and a rematch; then the next host changes the game", async (t) => {
  const { host, page } = await visit(t);
  await inRoom(page, "waiting");
  await host.start();
  await host.ok({ type: "click", x: 2, y: 0 });
  const { match } = await inRoom(page, "over");
  await see(page, "Tonight's score");
  await press(page, "Rematch");
  await see(page, "1 of 2 ready");
  await host.ok({ type: "rematch" });
  assert.notEqual((await inRoom(page)).match, match);

  await host.ok({ type: "leave" });
  await see(page, "민아 is now the host");
  await pressKey(page, "options");
  await page.getByRole("radio", { name: "Minus Auction" }).check();
  await press(page, "Apply");
  assert.equal((await inRoom(page, "waiting")).game, "auction");
  assert.ok(await page.getByRole("button", { name: "Press to Start" }).isDisabled());
  await press(page, "Add a bot");
  await page.getByRole("dialog").getByRole("button", { name: "Add a bot" }).click();
  await press(page, "Press to Start");
  await inRoom(page);
  await see(page, "Tonight's score");
});

test("alone in mid-game, a race gets its waiting room; a begun daily is found again", async (t) => {
  const page = await stage.open(t, "?play=minesweeper");
  const { code } = await inRoom(page);
  await pressKey(page, "options");
  await page.getByRole("radio", { name: "Race" }).check();
  await press(page, "Apply");
  assert.equal((await inRoom(page, "waiting")).code, code);

  await page.goto(`${stage.server.url}?play=minesweeper&daily=1`);
  const daily = await inRoom(page);
  await page.goto(`${stage.server.url}?daily=true&play=Minesweeper`);
  assert.deepEqual(await inRoom(page), daily);
});

test("quick play offers a bot to someone alone, and seats two people together", async (t) => {
  const page = await stage.open(t, "?quick=minesweeper&mode=duel");
  await see(page, "Looking for an opponent…");
  await press(page, "Easy");
  await inRoom(page);
  await person(page, "Easy").waitFor();

  await page.goto(`${stage.server.url}?quick=auction`);
  const { code } = await inRoom(page, "waiting");
  const rival = await connectPlayer(stage.server, "Rival");
  await rival.ok({ type: "quick_play", game: "auction" });
  assert.equal(rival.room.code, code);
  await inRoom(page);
});

test("switching the language keeps the match and the chat, and is remembered", async (t) => {
  const { host, page } = await visit(t);
  await inRoom(page, "waiting");
  await host.start();
  await host.ok({ type: "chat", text: "hello" });
  const before = await inRoom(page);
  await press(page, "한국어");
  await page.getByRole("heading", { name: "지뢰찾기" }).waitFor();
  assert.deepEqual(await inRoom(page), before);
  await see(page, "Host hello");
  await page.reload();
  await page.locator("html[lang=ko]").waitFor();
});
