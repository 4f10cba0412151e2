// docs/club.md, step by step.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startHaproxy, startNats } from "../support/cluster.js";
import { get, PASSWORD as password, post } from "../support/http.js";
import { setRecord, startReceiver } from "../support/receiver.js";
import { freePort, runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";
import { submit } from "./account/people.js";
import { inRoom, person, press, pressKey, sharedStage } from "./shell.js";

const stage = sharedStage();
const NAME = "달빛 Club";
const TITLE = "Friday *7pm*";

const settingsOf = (url, receiver) => ({
  "site-name": NAME,
  "public-url": url,
  "base-path": "/games/",
  "time-zone": "Asia/Seoul",
  "members-only": "on",
  "webhook-url": receiver.url,
});

async function runAdmin(settings, ...words) {
  const flags = Object.entries(settings).flatMap(([key, value]) => [`--${key}`, String(value)]);
  const { code, stdout, stderr } = await runNolpan(["admin", ...words, ...flags]);
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

/** Without home's 3D picker, which would take most of the time. */
async function follow(t, link, options) {
  const page = await stage.open(t, null, options);
  await page.route("**/assets/portal-*", (route) => route.abort());
  await page.goto(link);
  return page;
}

async function signUp(page, name) {
  await page.locator("[data-card=invite]").waitFor();
  await submit(page, { name, password });
  await press(page, "I have saved it");
}

/** `club` has the `url` that people use, its `nodes`, its `receiver` and the first `invite`. */
async function runClub(t, { url, nodes, receiver, invite }) {
  const site = { url, socketUrl: `${url.replace("http", "ws")}ws` };
  const restart = async (changes) => {
    await Promise.all(nodes.map((node) => node.kill()));
    await Promise.all(nodes.map((node) => node.start(changes)));
    await until(async () => (await get(site, "/healthz").catch(() => ({}))).status === 200);
  };
  // After a kill, the last message may come again.
  const posted = (pattern) =>
    until(() => receiver.taken.find(({ body }) => pattern.test(body))?.json, `${pattern}`);

  assert.ok(invite.startsWith(`${url}?invite=`), invite);
  const mina = await follow(t, invite);
  await signUp(mina, "Mina");
  assert.match(await runAdmin(nodes.at(-1).settings, "promote", "Mina"), /is now an admin/);
  await until(() => mina.evaluate(async () => (await fetch("api/admin/held")).ok));
  await mina.reload();
  await mina.locator("#nav").getByRole("link", { name: "Admin" }).click();
  await pressKey(mina, "new-invite");
  await submit(mina, { note: "for Joon" });
  const second = await mina.locator(".admin-secret").innerText();
  await mina.locator(".admin-log li", { hasText: "Made the invite “for Joon”" }).waitFor();

  await mina.goto(url);
  assert.equal(await mina.title(), NAME);
  await mina.getByRole("link", { name: "Keep a new room" }).click();
  await submit(mina, { title: TITLE });
  const { code } = await inRoom(mina, "waiting");
  const link = `${url}?room=${code}`;
  await pressKey(mina, "menu");
  await press(mina, "Leave the room");
  await mina.locator(`.yours [data-code="${code}"]`).waitFor();

  assert.doesNotMatch((await get(site, `/?room=${code}`)).text, /Friday/);
  assert.equal((await get(site, "/api/matches")).status, 401);
  const joon = await follow(t, link, { phone: true });
  await press(joon, "Join with an invite");
  await joon.locator("[name=invite]").fill(second);
  await signUp(joon, "Joon");
  assert.equal((await inRoom(joon, "waiting")).code, code);
  const { type, data } = await posted(/room\.alive/);
  assert.deepEqual(
    [type, data.title, data.player.name, data.url],
    ["room.alive", TITLE, "Joon", link],
  );
  await joon.goto("about:blank");

  const { json: account } = await post(site, "/api/login", { login: "Joon", password });
  for (const [format, level, pattern] of [
    ["discord", "beginner", /^{"content":"🏆 Joon set a new record in Minesweeper: Beginner/],
    [
      "slack",
      "intermediate",
      /"plain_text","text":"🏆 Joon set a new record in Minesweeper: Inter/,
    ],
  ]) {
    // A room that is not kept would now be deleted at once.
    await restart({ "webhook-format": format, "room-linger": 0 });
    const player = await connectPlayer(site, account);
    await setRecord(player, level);
    await posted(pattern);
    await player.close();
  }

  await mina.reload();
  await mina.locator(`.yours [data-code="${code}"]`).getByRole("link").click();
  await joon.goto(link);
  for (const page of [mina, joon]) assert.equal((await inRoom(page, "waiting")).code, code);
  await person(mina, "Joon").waitFor();
  assert.ok((await mina.title()).includes(TITLE));
}

test("a club goes from an empty folder to a kept room, on one server", async (t) => {
  const [receiver, port] = await Promise.all([startReceiver(t), freePort()]);
  const url = `http://127.0.0.1:${port}/games/`;
  const settings = { ...settingsOf(url, receiver), port, data: join(temporaryFolder(t), "data") };
  const invite = await runAdmin(settings, "invite");
  await runClub(t, { url, nodes: [await startServer(t, settings)], receiver, invite });
});

test("and on a cluster behind a balancer", async (t) => {
  const [receiver, nats, ...ports] = await Promise.all([
    startReceiver(t),
    startNats(t),
    freePort(),
    freePort(),
  ]);
  const balancer = await startHaproxy(t, (example) =>
    example
      .replace(/^resolvers system\n.*\n| resolvers system|.*node3.*\n/gm, "")
      .replace(/ check inter.*|.*httpchk.*\n/g, "")
      .replace(/node(\d):8080/g, (_, number) => `127.0.0.1:${ports[number - 1]}`),
  );
  const url = `${balancer.url}games/`;
  const settings = { ...settingsOf(url, receiver), cluster: nats.url };
  const nodes = await Promise.all(ports.map((port) => startServer(t, { ...settings, port })));
  await runClub(t, { url, nodes, receiver, invite: await runAdmin(nodes[0].settings, "invite") });
});
