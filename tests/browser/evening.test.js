import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { PASSWORD } from "../support/http.js";
import { startServer } from "../support/server.js";
import { submit } from "./account/people.js";
import { click, linkTo } from "./minesweeper/board.js";
import { cuttableLine, enterAs, inRoom, person, press, pressKey, see } from "./shell.js";

const ONE_CLICK = { width: 3, height: 1, layout: [[0, 0]] };
const PAUSE_AFTER_TAKE_MS = 400;

test("an evening of three games, in which each of four people is away once", async (t) => {
  const [server, browser] = await Promise.all([
    startServer(t, { "seat-hold": 1 }),
    launchBrowser(t),
  ]);
  const open = () => openPage(t, browser, null, { reducedMotion: "reduce" });
  const pages = { Mina: await open(), Joon: await open(), Ari: await open(), Bo: await open() };
  const { Mina: mina, Joon: joon, Ari: ari, Bo: bo } = pages;
  const line = await cuttableLine(bo);

  await mina.request.post(`${server.url}api/guest`, { data: { name: "Mina" } });
  await mina.goto(server.url + linkTo(ONE_CLICK, "&mode=coop"));
  const { code } = await inRoom(mina);
  await pressKey(mina, "menu");
  await mina.getByLabel("Password").fill("moon");
  await press(mina, "Save");
  await mina.getByRole("dialog").waitFor({ state: "detached" });
  for (const name of ["Joon", "Ari", "Bo"]) {
    await pages[name].goto(`${server.url}?room=${code}`);
    await enterAs(pages[name], name);
    await pages[name].getByLabel("Password").fill("moon");
    await press(pages[name], "Join");
    await inRoom(pages[name]);
  }
  const scorer = await connectPlayer(server, "Scorer");
  await scorer.join(code, { password: "moon", spectate: true });
  await pressKey(mina, "menu");
  await mina.getByLabel("Lock the room").check();
  await press(mina, "Save");
  await scorer.until(({ room }) => room.locked);

  const points = { Mina: 0, Joon: 0, Ari: 0, Bo: 0 };
  const score = async () => {
    const { results } = await scorer.waitFor("over");
    assert.equal(results.length, 4);
    for (const { player, rank, won } of results) {
      points[player.name] += results.filter((other) => other.rank > rank).length + Number(won);
    }
  };
  /** That page has everyone's points and Mina as the host, and has not been asked for anything. */
  const isWhole = async (page) => {
    for (const [name, n] of Object.entries(points)) {
      await person(page, name).locator("b").getByText(String(n), { exact: true }).waitFor();
    }
    await person(page, "Mina").getByRole("img", { name: "Host" }).waitFor();
  };
  const gone = (name) => scorer.until(({ room }) => room.players.every((p) => p.name !== name));
  const comeBack = (page) => page.getByRole("link", { name: /^Back to your/ }).click();
  const choose = async (game, fields = {}) => {
    await pressKey(mina, "options");
    await mina.getByRole("radio", { name: game }).check();
    await submit(mina, fields);
    await inRoom(mina, "waiting");
  };

  await click(mina, 2, 0);
  await score();
  assert.deepEqual(points, { Mina: 1, Joon: 1, Ari: 1, Bo: 1 });
  await scorer.ok({ type: "chat", text: "well played" });
  await joon.reload();
  await isWhole(joon);
  await see(joon, "Scorer well played");

  await pressKey(mina, "leaderboards");
  await gone("Mina");
  const standIn = scorer.room.players.find(({ id }) => id === scorer.room.host).name;
  await person(bo, standIn).getByText("stand-in").waitFor();
  const options = pages[standIn].locator("[data-key=options]");
  await options.click();
  await pages[standIn].getByRole("dialog").waitFor();
  await comeBack(mina);
  await isWhole(mina);
  await options.waitFor({ state: "detached" });
  await pages[standIn].getByRole("dialog").waitFor({ state: "detached" });
  const height = async (name) => (await person(mina, name).boundingBox()).height;
  assert.equal(await height("Mina"), await height("Bo"));

  await choose("Minus Auction");
  for (const page of Object.values(pages)) await page.clock.install();
  await press(mina, "Press to Start");
  await scorer.until(({ room }) => room.game === "auction" && room.phase === "playing");
  while (scorer.state.item !== null) {
    const { turn, to_move: seat } = scorer.state;
    const page = pages[scorer.room.players.find((player) => player.seat === seat).name];
    await page.locator(`.auction.own-turn[data-turn="${turn}"]`).waitFor();
    await page.keyboard.press("t");
    await scorer.until(({ state }) => state.turn !== turn || state.item === null);
    await page.clock.fastForward(PAUSE_AFTER_TAKE_MS);
  }
  await score();

  await choose("Snake", { width: "8", height: "8", tick_ms: "50" });
  await pressKey(ari, "account");
  await gone("Ari");
  await submit(ari, { name: "Ari", password: PASSWORD });
  await ari.locator("[data-card=signup]").waitFor({ state: "detached" });
  await comeBack(ari);
  await isWhole(ari);

  await line.cut();
  await gone("Bo");
  await line.mend();
  await inRoom(bo, "waiting");
  await isWhole(bo);

  await press(mina, "Press to Start");
  await score();
  for (const page of Object.values(pages)) await isWhole(page);
  const newcomer = await connectPlayer(server, "Newcomer");
  await newcomer.refused({ type: "join", room: code, password: "moon" }, "room_locked");
  await scorer.sync();
  assert.equal(scorer.room.password, true);
});
