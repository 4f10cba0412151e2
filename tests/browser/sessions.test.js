// Sessions that end, answers that are lost, and a recovery code that is told only once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, ask } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { PASSWORD, signup } from "../support/http.js";
import { listenBefore } from "../support/proxy.js";
import { openAs, submit } from "./account/people.js";
import { inRoom, press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const NEW_PASSWORD = "another long password";

const follow = (page, name) => page.locator("#screen").getByRole("link", { name }).first().click();
const header = (page, text) =>
  page.locator("[data-key=account]", { hasText: text }).waitFor({ state: "attached" });
const logIn = (login, password) => ask(stage.server, "POST login", { body: { login, password } });
const shownCode = (page) => page.locator(".me-code").innerText();

/** Changes the password on another device, to what it was. */
async function logOutEverywhere(name) {
  const body = { password: PASSWORD, new_password: PASSWORD };
  await ask(stage.server, "POST me/password", { who: await logIn(name, PASSWORD), body });
}

function countGuests(page) {
  const made = { count: 0 };
  page.context().on("request", (request) => (made.count += request.url().endsWith("/api/guest")));
  return made;
}

/** The server acts on the next request to `route`, and neither answer nor cookie arrives. */
function loseAnswer(page, route, who) {
  const lose = async (intercepted) => {
    await ask(stage.server, `POST ${route}`, { who, body: intercepted.request().postDataJSON() });
    await intercepted.abort();
  };
  return page.route(`**/api/${route}`, lose, { times: 1 });
}

async function submitTwice(page, fields) {
  await submit(page, fields);
  await page.locator(".problem:not(:empty)").waitFor();
  await submit(page, {});
}

test("an ended session offers the log-in, which leads back; a guest is made only on request", async (t) => {
  const page = await openAs(t, stage, await signup(stage.server, "Mina"), "?play=minesweeper");
  const guests = countGuests(page);
  const { code } = await inRoom(page);
  await logOutEverywhere("Mina");
  await see(page, "You have been logged out");
  await header(page, "Log in");
  await assertAccessible(page);
  await page.reload();
  await follow(page, "Log in");
  await submit(page, { login: "Mina", password: PASSWORD });
  assert.equal((await inRoom(page)).code, code);

  const otherTab = await page.context().newPage();
  await otherTab.goto(`${stage.server.url}?page=lobby`);
  await press(otherTab, "Log out");
  await otherTab.close();
  await page.getByRole("button", { name: "Play as a guest" }).waitFor();
  assert.equal(guests.count, 0);
  await press(page, "Play as a guest");
  assert.notEqual((await inRoom(page)).code, code);
  assert.equal(guests.count, 1);
});

test("a page with no room open learns of a lost cookie, a deletion and a ban", async (t) => {
  const page = await openAs(t, stage, await signup(stage.server, "Joon"), "?page=lobby");
  const guests = countGuests(page);
  await header(page, "Joon");
  await page.context().clearCookies();
  await page.locator("[data-key=leaderboards]").click();
  await header(page, "Log in");
  await page.locator("#notices").getByRole("link", { name: "Log in" }).click();
  await submit(page, { login: "Joon", password: PASSWORD });
  await page.waitForURL(/page=leaderboards/);

  await page.locator("[data-key=lobby]").click();
  await page.locator(".lobby").waitFor();
  const who = await logIn("Joon", PASSWORD);
  await ask(stage.server, "POST me/delete", { who, body: { password: PASSWORD } });
  await page.getByRole("button", { name: "New room" }).first().click();
  await page.locator("dialog [type=submit]").click();
  await page.locator("dialog .problem", { hasText: "You have been logged out." }).waitFor();
  await page.locator("dialog").getByRole("link", { name: "Log in" }).click();

  await signup(stage.server, "Pest");
  await submit(page, { login: "Pest", password: PASSWORD });
  await page.locator(".lobby").waitFor();
  await admin(stage.server, "ban", "Pest");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await header(page, "Banned");
  assert.equal(guests.count, 0);
});

test("a sign-up, a change of password, a recovery and a deletion outlast a lost answer", async (t) => {
  await signup(stage.server, "Taken");
  const page = await stage.open(t, "?page=account&card=signup");
  await submit(page, { name: "Taken", password: PASSWORD });
  await see(page, "That name belongs to someone else");
  await loseAnswer(page, "signup");
  await submit(page, { name: "Ari" });
  await see(page, "No connection to the server.");
  await submit(page, { password: NEW_PASSWORD });
  await see(page, "Your earlier try may have made this account.");
  await submit(page, { password: PASSWORD });
  const code = await shownCode(page);
  await press(page, "I have saved it");

  await press(page, "Log out");
  await page.locator("[data-key=account]", { hasText: "Log in" }).click();
  await press(page, "Forgot your password?");
  await loseAnswer(page, "recover");
  await submitTwice(page, { login: "Ari", recovery_code: code, password: NEW_PASSWORD });
  assert.notEqual(await shownCode(page), code);
  await press(page, "I have saved it");

  const [{ value: token }] = await page.context().cookies();
  await press(page, "Change password");
  await loseAnswer(page, "me/password", { token });
  await submitTwice(page, { password: NEW_PASSWORD, new_password: PASSWORD });
  await see(page, "Password changed.");

  await press(page, "Delete account");
  await loseAnswer(page, "me/delete", { token });
  await submitTwice(page, { password: PASSWORD });
  await page.locator(".home").waitFor();
  await header(page, "Log in");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("a sign-up that the browser itself sends twice makes one account", async (t) => {
  let lost = 0;
  const { port } = await listenBefore(t, stage.server, (near, far) => {
    near.pipe(far);
    far.on("data", (bytes) => {
      if (!bytes.includes("201 Created") || lost++) near.write(bytes);
      else near.destroy();
    });
  });
  const server = { url: `http://127.0.0.1:${port}/` };
  const page = await stage.open(t, "?page=account&card=signup", { server });
  await submit(page, { name: "Sora", password: PASSWORD });
  const body = { login: "Sora", recovery_code: await shownCode(page), password: NEW_PASSWORD };
  assert.equal(lost, 1);
  await ask(stage.server, "POST recover", { body });
});

test("a guest's recovery code outlasts a lost answer and a reload, and a closed tab is owned up to", async (t) => {
  const guest = await ask(stage.server, "POST guest", { body: { name: "Bo" } });
  const page = await openAs(t, stage, guest, "?page=account&card=signup");
  await loseAnswer(page, "signup", guest);
  await submitTwice(page, { name: "Bo", password: PASSWORD });
  const code = await shownCode(page);
  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await page.reload();
  assert.deepEqual([await shownCode(page), warnings], [code, ["beforeunload"]]);
  await page.locator("[data-key=lobby]").click();
  await page.getByRole("link", { name: "Save it" }).click();
  assert.equal(await shownCode(page), code);

  const later = await page.context().newPage();
  await page.close();
  await later.goto(`${stage.server.url}?page=account`);
  await see(later, "Your latest code was not marked as saved");
  await later.locator(".me-front .primary").click();
  await submit(later, { password: PASSWORD });
  const newCode = await shownCode(later);
  await press(later, "I have saved it");
  const stored = await later.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  assert.ok(!stored.includes(code) && !stored.includes(newCode), stored);
});
