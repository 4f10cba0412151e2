// `nolpan game dev`, as an author uses it: save, and look.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, launchBrowser, openPage, screenshot } from "../support/browser.js";
import { atEnd } from "../support/cleanup.js";
import { BINARY, ROOT, runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

function copyOfSticks(t) {
  const folder = join(temporaryFolder(t), "sticks");
  cpSync(join(ROOT, "tests/browser/dropin/sticks"), folder, { recursive: true });
  return folder;
}

/** Stopped as by Ctrl+C when the test ends, after which nothing of it may be left. */
async function startDev(t, ...args) {
  const scratch = temporaryFolder(t);
  const env = { ...process.env, TMPDIR: scratch, NOLPAN_DATA: join(scratch, "real") };
  const child = spawn(BINARY, ["game", "dev", ...args], { env });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  atEnd(t, async () => {
    child.kill("SIGINT");
    assert.deepEqual(await closed, [0, null], output);
    assert.deepEqual(readdirSync(scratch), []);
  });
  const [url] = await until(() => output.match(/http:\/\/127\.0\.0\.1:\d+\/dev\b/), "its address");
  assert.deepEqual(output.match(/http:\S+/g), [url]);
  return url;
}

test("every seat side by side, through saves of each kind", async (t) => {
  const folder = copyOfSticks(t);
  /** As vim and many others save. */
  const save = (file, from, to) => {
    const path = join(folder, file);
    writeFileSync(`${path}~`, readFileSync(path, "utf8").replace(from, to));
    renameSync(`${path}~`, path);
  };
  save("rules.lua", "return {", "return {{");
  const [url, browser] = await Promise.all([startDev(t, folder, "--port", "0"), launchBrowser(t)]);
  const page = await openPage(t, browser, url, { reducedMotion: "reduce" });
  const pane = (seat) => page.locator(`.dev-pane[data-seat="${seat}"]`);
  const screen = (seat) => pane(seat).frameLocator("iframe");
  const left = (seat, n) => screen(seat).locator(`.dropin h2:text-is("${n}")`).waitFor();
  const take = (seat, n) => screen(seat).locator(`:enabled:text-is("Take ${n}")`).press("Enter");
  const banner = (hasText) => page.locator(".dev-banner", { hasText });

  await banner(/did not load.*sticks\/rules\.lua:\d+: /).waitFor();
  save("rules.lua", "return {{", "return {");
  await take(0, 2);
  await Promise.all([0, 1, "none"].map((seat) => left(seat, 10)));
  await page.locator(".dev-lines p", { hasText: /rules\.lua:19: seat\s0\stakes\s2/ }).waitFor();
  await page.getByRole("button", { name: "Raw views" }).click();
  assert.match(await pane(1).locator("pre").innerText(), /^left: 10\nmine: 1\n/);
  assert.doesNotMatch(await pane("none").locator("pre").innerText(), /mine: \d/);
  await assertAccessible(page);
  await screenshot(page, "game-dev");

  await t.test("a new file keeps the match, as do rules that do not load", async () => {
    writeFileSync(join(folder, "strings.json"), '{"say": "Shout"}');
    await screen(1).getByRole("button", { name: "Shout" }).waitFor();
    await left(1, 10);
    save("rules.lua", "left = options.sticks", "left = = options.sticks");
    await banner(/version before it.*sticks\/rules\.lua:12: /).waitFor();
    await take(1, 1);
    await left(0, 9);
  });

  await t.test("new rules start a new match, and their fault names its line", async () => {
    save("rules.lua", "left = = options.sticks", "left = options.sticks + 20");
    save("rules.lua", "move.count > state.left", "move.count == 3 and state.no.such");
    await left(0, 32);
    await take(0, 3);
    await banner(/void.*sticks\/rules\.lua:18: attempt to index/).waitFor();
    await screenshot(page, "game-dev-void");
  });

  await t.test("seats, a bot in the first of them, and options", async () => {
    await page.getByLabel("Who plays seat 0").selectOption("hard");
    await page.getByLabel("Seats").selectOption("3");
    await page.getByRole("button", { name: "Options" }).click();
    await page.getByRole("spinbutton").fill("50");
    await page.keyboard.press("Enter");
    await left(2, 69);
    assert.match(await pane(2).locator("pre").innerText(), /mine: 2\n.*\nto_move: 1/);
    assert.equal(await banner(/./).count(), 0);
  });
});

test("it takes a free port if the usual one is taken, and names what it cannot use", async (t) => {
  const folder = copyOfSticks(t);
  // Whoever has the port already serves the purpose as well.
  const usual = createServer().listen(8080, "127.0.0.1");
  await once(usual, "listening").catch(() => {});
  atEnd(t, () => usual.close());
  const { port } = new URL(await startDev(t, folder));
  assert.notEqual(port, "8080");
  for (const [args, code, message] of [
    [[folder, "--port", port], 1, /cannot listen on port/],
    [[join(folder, "..")], 1, /no folder with a rules\.lua\. There is a sticks\/rules/],
    [[folder, "--host", "0.0.0.0"], 2, /does not take "--host"/],
    [[], 2, /needs a FOLDER/],
  ]) {
    const run = await runNolpan(["game", "dev", ...args]);
    assert.equal(run.code, code);
    assert.match(run.stderr, message);
  }
});

test("an ordinary server has none of its paths", async (t) => {
  const server = await startServer(t, { games: copyOfSticks(t) });
  for (const path of ["dev", "dev-seat", "dev-news", "dev-source/0/src/main.js"])
    assert.equal((await fetch(server.url + path)).status, 404);
});
