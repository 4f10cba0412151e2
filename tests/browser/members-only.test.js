import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { admin } from "../support/api.js";
import { assertAccessible, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { CLUB, newInvite, newMember, SIGN_ON } from "../support/club.js";
import { PASSWORD, post } from "../support/http.js";
import { startServer } from "../support/server.js";
import { submit } from "./account/people.js";
import { inRoom, press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
let server, host, room;

before(async () => {
  const settings = { "base-path": "/club/", "site-name": "Friday Club" };
  server = await startServer(null, { ...CLUB, ...SIGN_ON, ...settings });
  host = await connectPlayer(server, await newMember(server, "Mina"));
  room = await host.create("auction");
});
after(() => server.stop());

const atDoor = (page, card) => page.locator(`.me-welcome ~ * [data-card=${card}]`).waitFor();
const problem = (page, hasText) => page.locator(".problem", { hasText }).waitFor();

test("a stranger gets the log-in and nothing else, and then the room that was linked", async (t) => {
  const joon = await newMember(server, "Joon");
  const page = await stage.open(t, null, { server });
  const asked = new Set();
  page.on("request", (request) => asked.add(request.url().split("/api/")[1] ?? "config"));
  for (const query of ["", "?play=minesweeper", "?page=nowhere", `?room=${room}`]) {
    await page.goto(server.url + query);
    await atDoor(page, "login");
  }
  assert.deepEqual([...asked], ["config"]);
  await page.getByRole("heading", { name: "Friday Club" }).waitFor();
  assert.equal(await page.locator("#nav nav a").count(), 0);
  await assertAccessible(page);
  await screenshot(page, "door");
  await submit(page, { login: "joon", password: PASSWORD });
  assert.equal((await inRoom(page, "waiting")).code, room);

  await admin(server, "reset-password", joon.player.name);
  await atDoor(page, "login");
  assert.equal(await page.getByText("You have been logged out.").count(), 1);
  assert.equal(page.url(), `${server.url}?room=${room}`);
});

test("an invite leaves the address, and leads by the recovery code into the room", async (t) => {
  const link = `?room=${room}&invite=${await newInvite(server)}`;
  const page = await stage.open(t, link, { server, phone: true, language: "ko" });
  await atDoor(page, "invite");
  assert.doesNotMatch(page.url(), /invite=/);
  await page.reload();
  await atDoor(page, "invite");
  await assertAccessible(page);
  await screenshot(page, "door-invite-phone-ko");
  await submit(page, { name: "하늘", password: PASSWORD });
  await press(page, "저장했어요");
  assert.equal((await inRoom(page, "waiting")).code, room);
  await page.goto(server.url + link);
  await inRoom(page, "waiting");

  const late = await stage.open(t, link, { server });
  await problem(late, "This invite is used up");
  await screenshot(late, "door-used-up");
  await submit(late, { invite: "AAAA", name: "Late", password: PASSWORD });
  await problem(late, "That invite does not work");
});

test("a pasted invite outlasts a lost answer; a member has the lobby, and after a log-out the door", async (t) => {
  const page = await stage.open(t, "?page=lobby", { server });
  await press(page, "Join with an invite");
  const invite = `${server.url}?invite=${await newInvite(server)}`;
  await submit(page, { invite, name: "mina", password: PASSWORD });
  await problem(page, "That name belongs to someone else");
  // The invite is used up, but the answer is lost.
  const loseAnswer = async (route) => {
    await post(server, "/api/signup", route.request().postData());
    await route.abort();
  };
  await page.route("**/api/signup", loseAnswer, { times: 1 });
  await submit(page, { name: "Sora" });
  await problem(page, "No connection");
  await submit(page, {});
  await press(page, "I have saved it");
  await page.locator(".lobby", { hasText: "Mina" }).waitFor();
  await press(page, "Log out");
  await atDoor(page, "login");
});

test("on an open server an invite opens the sign-up; a guest meets the door when it closes", async (t) => {
  const own = await startServer(t);
  const page = await stage.open(t, "?play=minesweeper", { server: own });
  await inRoom(page);
  await page.goto(`${own.url}?invite=AAAA`);
  await atDoor(page, "signup");
  await problem(page, "This invite is used up");
  await page.goto(`${own.url}?page=lobby`);
  await page.locator(".lobby").waitFor();
  await own.restart(CLUB);
  await atDoor(page, "login");
  await page.goto(`${own.url}?invite=${await newInvite(own)}`);
  await see(page, "Every result that you set as a guest stays yours.");
  await submit(page, { password: PASSWORD });
  await press(page, "I have saved it");
  await page.locator(".picker").waitFor();
});

test("someone whom a proxy names plays at once, and is offered no log-out or password", async (t) => {
  const page = await stage.open(t, null, { server });
  await page.setExtraHTTPHeaders({ "remote-user": "hana@example.org" });
  await page.goto(`${server.url}?page=account`);
  await see(page, "Logged in by single sign-on");
  const offered = page.getByRole("button", { name: /Log out|password|recovery code/ });
  assert.equal(await offered.count(), 0);
  await screenshot(page, "signed-on");
  await page.goto(`${server.url}?room=${room}`);
  await inRoom(page, "waiting");
  await host.until(() => host.room.players.some(({ name }) => name === "hana"));
});

test("a phone's bar is one row, and a banned member can make way for another", async (t) => {
  const pest = await newMember(server, "Pest");
  const page = await stage.open(t, "?page=leaderboards&period=week", { server, phone: true });
  await submit(page, { login: "Pest", password: PASSWORD });
  await page.locator(".ranks").waitFor();
  for (const width of [390, 320]) {
    await page.setViewportSize({ width, height: 640 });
    assert.ok((await page.locator("#nav").boundingBox()).height < 60);
    await screenshot(page, `club-bar-${width}`);
  }
  await admin(server, "ban", pest.player.id);
  await page.reload();
  await page.getByText("You are banned from this server.").waitFor();
  await screenshot(page, "door-banned");
  await press(page, "Log out");
  await atDoor(page, "login");
  await submit(page, { login: "Mina", password: PASSWORD });
  await page.locator("[data-key=account]", { hasText: "Mina" }).waitFor();
});
