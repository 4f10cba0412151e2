// The admin's page: invites, members and the log.
import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, ask } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { guest, PASSWORD, signup } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { openAs, submit } from "./account/people.js";
import { inRoom, press, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();

const confirm = (page) => page.locator("dialog .danger").click();
const members = (page) => page.locator("[role=search] + div li");

async function manage(page, { player }, action) {
  await pressKey(page, `manage-${player.id}`);
  await pressKey(page, action);
}

async function startClub(t, settings) {
  const server = await startServer(t, settings);
  const [boss, mina] = [await signup(server, "Boss"), await signup(server, "Mina <i>")];
  await admin(server, "promote", "Boss");
  return { server, boss, mina };
}

test("an admin invites, renames, resets and hands over, under a sub-path", async (t) => {
  const { server, boss, mina } = await startClub(t, { "base-path": "/club" });
  await Promise.all(Array.from({ length: 12 }, (_, i) => guest(server, `Guest ${i}`)));
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openAs(t, stage, boss, "?page=admin", { server, permissions });
  const copySecret = async () => {
    await page.locator("[data-key=copy]:focus").waitFor();
    await page.keyboard.press("Enter");
    await see(page, "Copied.");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(await page.locator(".admin-secret").textContent(), copied);
    await pressKey(page, "done");
    return copied;
  };

  await see(page, "No invite is open.");
  await press(page, "New invite");
  await submit(page, { uses: "2", note: "Chess <b>" });
  const link = await copySecret();
  assert.ok(link.startsWith(`${server.url}?invite=`), link);
  await signup(server, "Joon", { invite: new URL(link).searchParams.get("invite") });
  await page.reload();
  await page.locator(".admin-invites li", { hasText: /Chess <b>1 of 2 used · Until/ }).waitFor();
  await press(page, "Manage Joon");
  await see(page, "Invited by Boss");
  await page.keyboard.press("Escape");
  await press(page, "Revoke");
  await confirm(page);
  await see(page, "No invite is open.");

  await page.getByLabel("Guests").check();
  await see(page, "Shown: 10 of 12.");
  await pressKey(page, "more-members");
  await until(async () => (await members(page).count()) === 12);
  await page.getByLabel("Accounts").check();

  const hers = await openAs(t, stage, mina, "?play=minesweeper&level=beginner", { server });
  await inRoom(hers);
  await manage(page, mina, "rename");
  await submit(page, { name: "b0ss" });
  await see(page, "That name belongs to someone else");
  await submit(page, { name: "Min" });
  await page.locator(".admin-log li", { hasText: /Renamed MinMina <i> → MinBoss/ }).waitFor();
  await until(
    async () => (await hers.locator("[data-key=account]").textContent()).trim() === "Min",
  );
  await hers.close();

  await manage(page, mina, "reset-password");
  await confirm(page);
  await ask(server, "POST login", { body: { login: "Min", password: await copySecret() } });

  await pressKey(page, `manage-${boss.player.id}`);
  assert.deepEqual(await page.locator("dialog .me-menu button").allTextContents(), [
    "Rename",
    "Remove as admin",
  ]);
  await pressKey(page, "demote");
  await confirm(page);
  await see(page, "That would leave no admin.");
  await manage(page, mina, "promote");
  await confirm(page);
  await see(page, "Made Min an admin");
  await manage(page, boss, "demote");
  await confirm(page);
  await see(page, "This is for admins only.");
});

test("on a phone, in Korean, an admin links an account to the proxy's user", async (t) => {
  const proxy = { "proxy-user-header": "Remote-User", "trusted-proxies": "127.0.0.1" };
  const { server, boss, mina } = await startClub(t, proxy);
  const page = await openAs(t, stage, boss, "?page=admin", { server, phone: true, language: "ko" });
  const whoIs = async (user) =>
    (await ask(server, "GET me", { headers: { "Remote-User": user } })).player.id;
  await manage(page, mina, "link");
  await submit(page, { user: " 민아 " });
  await see(page, "통합 로그인: 민아");
  await manage(page, mina, "link");
  await submit(page, { user: "mina@example.org" });
  await see(page, "통합 로그인: mina@example.org");
  assert.equal(await whoIs("mina@example.org"), mina.player.id);
  await assertAccessible(page);
  assert.equal(await page.getByText(/admin\.\w+/).count(), 0, "a string is missing");
  await manage(page, mina, "unlink");
  await confirm(page);
  await see(page, "연결을 해제했어요.");
  assert.notEqual(await whoIs("mina@example.org"), mina.player.id);
  await ask(server, "POST login", { body: { login: "Mina <i>", password: PASSWORD } });
});
