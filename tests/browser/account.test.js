import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { admin, ask, assertRefused, RECORD_BOARD, winGame } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { PASSWORD, signup } from "../support/http.js";
import { startServer } from "../support/server.js";
import { openAs, shownBoard, submit, winByMouse } from "./account/people.js";
import { press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const NEW_PASSWORD = "별빛 아래 긴 산책 ";

const follow = (page, name) => page.getByRole("link", { name }).first().click();
const loggedInAs = (page, name) => page.locator("[data-key=account]", { hasText: name }).waitFor();

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(label).click()]);
  return readFile(await file.path(), "utf8");
}

test("a guest wins, signs up, finds the row, watches it, logs out and logs in", async (t) => {
  const page = await stage.open(t, "?play=minesweeper&level=beginner&no_guess=1");
  const { match, board } = await winByMouse(page);
  await see(page, "New personal best!");
  await see(page, "#1 of 1");
  await assertAccessible(page);

  await follow(page, "Sign up to keep your results");
  await submit(page, { name: " Mina ", password: PASSWORD, email: "Mina@Example.org" });
  await press(page, "I have saved it");
  const row = page.locator("tr[aria-current]");
  assert.match(await row.innerText(), /^1\s+Mina\s+(\d+:)?\d+\.\d{3}/);

  await follow(page, "Replay: Mina");
  await press(page, "Play");
  await page.getByLabel("Speed").selectOption("8");
  await page.locator(".replay-transport[data-state=ended]").waitFor();
  assert.equal(new URL(page.url()).searchParams.get("match"), match);
  assert.deepEqual(await shownBoard(page), board);

  await press(page, "Log out");
  await follow(page, "Log in");
  await submit(page, { login: "mina@example.org", password: "not the password" });
  await see(page, "That name and password do not match.");
  await submit(page, { password: PASSWORD });
  await follow(page, "Profile and matches");
  await see(page, "#1 of 1");
  await page.locator(".profile-plot circle").click();
  await page.waitForURL(`**/*match=${match}`);
});

test("the recovery code outlasts a change of language, and sets a new password", async (t) => {
  const page = await stage.open(t, "?page=account&card=signup&next=//elsewhere.invalid/");
  await submit(page, { name: "Joon", password: "short" });
  await see(page, "Password: use at least 8 characters.");
  await submit(page, { password: PASSWORD });
  const code = await page.locator(".me-code").innerText();
  assert.ok((await download(page, "Download")).includes(code));
  await press(page, "한국어");
  await see(page, "복구 코드를 저장하세요");
  assert.equal(await page.locator(".me-code").innerText(), code);
  await press(page, "저장했어요");
  assert.ok(page.url().startsWith(`${stage.server.url}?`));

  const other = await stage.open(t, "?page=account");
  await press(other, "Forgot your password?");
  await submit(other, { login: "JOON", recovery_code: "wrong", password: NEW_PASSWORD });
  await see(other, "That name and recovery code do not match.");
  await submit(other, { recovery_code: ` ${code.toLowerCase()} ` });
  assert.notEqual(await other.locator(".me-code").innerText(), code);
  await loggedInAs(other, "Joon");
  await ask(stage.server, "POST login", { body: { login: "Joon", password: NEW_PASSWORD } });
});

test("a player changes the password, renews the code, exports and deletes", async (t) => {
  const account = await signup(stage.server, "Leaver");
  const { match } = await winGame(await connectPlayer(stage.server, account));
  const page = await openAs(t, stage, account, "?page=account");
  await press(page, "Change password");
  const purposes = await page.$$eval("dialog input", (all) => all.map((one) => one.autocomplete));
  assert.deepEqual(purposes, ["username", "current-password", "new-password"]);
  await submit(page, { password: PASSWORD, new_password: NEW_PASSWORD });
  await see(page, "Password changed.");

  await press(page, "New recovery code");
  await submit(page, { password: NEW_PASSWORD });
  await press(page, "I have saved it");
  assert.equal(JSON.parse(await download(page, "Download my data")).matches[0].match, match);

  await press(page, "Delete account");
  await submit(page, { password: PASSWORD });
  await see(page, "That is not the password.");
  await submit(page, { password: NEW_PASSWORD });
  await loggedInAs(page, "Log in");
  await page.goto(`${stage.server.url}?page=profile&name=Leaver`);
  await see(page, "There is no such player.");
  await page.goto(`${stage.server.url}?page=replay&match=${match}`);
  await see(page, "There is no such match.");
});

test("closed doors are explained, and a log-in leads back", async (t) => {
  const server = await startServer(t);
  await signup(server, "Member");
  await server.restart({ registration: "off", guests: "off" });
  const page = await stage.open(t, "?page=account&card=signup&next=page%3Dlobby", { server });
  await see(page, "This server takes no new accounts.");
  await see(page, "This server is for accounts only.");
  assert.equal(await page.getByText("Sign up").count(), 0);
  await submit(page, { login: "Member", password: PASSWORD });
  await page.waitForURL("**/?page=lobby");
});

test("an admin approves and strikes records, and closes rooms", async (t) => {
  const server = await startServer(t, { "rate-limits": "on", "review-pace": 1 });
  const boss = await signup(server, "Boss");
  const page = await openAs(t, stage, boss, "?page=admin", { server });
  await see(page, "This is for admins only.");
  await admin(server, "promote", "Boss");
  const [quick, quicker] = [await connectPlayer(server, "Ari"), await connectPlayer(server, "Bo")];
  const { match } = await winGame(quick);
  await winGame(quicker);
  const ranked = async () =>
    (await ask(server, `GET leaderboards/${RECORD_BOARD}`)).rows.map(({ player }) => player.name);
  const confirm = () => page.locator("dialog .danger").click();
  const held = (name) =>
    page.locator(".admin-list li", { has: page.getByRole("link", { name, exact: true }) });

  await page.reload();
  await held("Ari").waitFor();
  await assertAccessible(page);
  await held("Ari").getByText("Approve").click();
  await held("Ari").waitFor({ state: "detached" });
  await held("Bo").getByText("Strike").click();
  await confirm();
  await see(page, "No record is waiting.");
  assert.deepEqual(await ranked(), ["Ari"]);

  await page.locator("li", { hasText: quick.room.code }).getByText("Close room").click();
  await confirm();
  assert.equal((await quick.waitFor("left")).reason, "closed");
  await page.getByLabel("Room code or invite link").fill(`${server.url}?room=${quicker.room.code}`);
  await page.keyboard.press("Enter");
  await confirm();
  await see(page, "No public room is open.");

  await page
    .getByLabel("Replay link or match id")
    .fill(` ${server.url}?page=replay&match=${match}`);
  await page.keyboard.press("Enter");
  await confirm();
  await page.locator("form[class]:has([aria-busy])").waitFor({ state: "detached" });
  assert.deepEqual(await ranked(), []);
  const again = `POST admin/matches/${match}/strike`;
  await assertRefused(server, again, { who: boss }, "409 not_counted");
});
