// The game of docs/making-games.md and that of `nolpan game new`, from their files to a result.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertAccessible, launchBrowser, openPage, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { ROOT, runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { enterAs, inRoom, see } from "./shell.js";

const TUTORIAL = readFileSync(join(ROOT, "docs/making-games.md"), "utf8");
const BLOCKS = [...TUTORIAL.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```$/gms)].map(
  ([, language, file, text]) => ({ language, file, text }),
);

const games = temporaryFolder(null);
const folder = join(games, "twenty-one");
const check = (matches) => runNolpan(["game", "check", folder, "--matches", String(matches)]);
const files = {};

/** A second block for a file goes above its last line, as the tutorial says. */
function save({ file, text }) {
  files[file] = files[file]?.replace(/.*\n$/, (last) => `${text}\n${last}`) ?? text;
  writeFileSync(join(folder, file), files[file]);
}

let server;
let browser;
before(async () => {
  mkdirSync(folder);
  for (const block of BLOCKS.filter(({ file }) => file)) {
    save(block);
    if (!files["view.js"]) continue;
    const { stdout, stderr } = await check(/lua|js$/.test(block.file) ? 12 : 1);
    assert.match(stdout, /^No fault found in the rules\.$/m, stdout + stderr);
  }
  assert.equal((await runNolpan(["game", "new", join(games, "mine")])).code, 0);
  [server, browser] = await Promise.all([startServer(null, { games }), launchBrowser(null)]);
});
after(async () => {
  await browser?.close();
  await server?.stop();
});

/** A page in seat 1, opposite a host on a socket, with bots of these levels after them. */
async function sitDown(t, game, levels, pageOptions) {
  const host = await connectPlayer(server, "Joon");
  t.after(() => host.close());
  const code = await host.create(game, {}, { private: true });
  const url = `${server.url}?room=${code}`;
  const page = await openPage(t, browser, url, { reducedMotion: "reduce", ...pageOptions });
  await enterAs(page, "Mina");
  await host.until(() => host.room.players.length === 2);
  for (const level of levels) await host.ok({ type: "add_bot", level });
  await host.start();
  await inRoom(page);
  return { host, page };
}

test("the tutorial's game keeps its secrets, and is played to its end with a bot", async (t) => {
  const phone = { phone: true, language: "ko" };
  const { host, page } = await sitDown(t, "twenty-one", ["hard"], phone);
  const faces = (seat) => page.locator(".hand").nth(seat).locator(".face").allTextContents();
  const draw = page.getByRole("button", { name: "한 장 더" });
  assert.ok(await draw.isDisabled());
  assert.deepEqual(await faces(0), ["?", String(host.state.hands[0][1])]);
  const [secret] = await faces(1);
  assert.match(secret, /^\d+$/);
  assert.equal(host.state.hands[1][0], 0);

  await host.ok({ type: "hold" });
  await draw.click();
  await page.locator(".current .face").nth(2).waitFor();
  await assertAccessible(page);
  await screenshot(page, "tutorial-phone-ko");
  await page.getByRole("button", { name: "그만" }).click();

  const { results } = await host.next("over");
  await inRoom(page, "over");
  const { hands } = host.state;
  assert.equal(hands[1][0], Number(secret));
  assert.deepEqual(await faces(2), hands[2].map(String));
  const totals = hands.map((hand) => hand.reduce((sum, card) => sum + card));
  assert.deepEqual(
    results.sort((a, b) => a.seat - b.seat).map(({ score }) => score),
    totals.map((total) => (total > 21 ? 0 : total)),
  );
});

test("the tutorial's misspelling is reported as it shows", async () => {
  const rules = files["rules.lua"].replace("state.hands[seat]", "state.hand[seat]");
  writeFileSync(join(folder, "rules.lua"), rules);
  const { code, stderr } = await check(40);
  assert.equal(code, 1);
  assert.ok(stderr.startsWith(BLOCKS.find(({ language }) => language === "text").text), stderr);
});

test("a new game plays at once", async (t) => {
  const { host, page } = await sitDown(t, "mine", []);
  const cell = (x, y) => page.locator(`.dropin-cell[data-x="${x}"][data-y="${y}"]`);
  for (const x of [0, 1, 2]) {
    await host.until(() => host.state.to_move === 0);
    await host.ok({ type: "place", x, y: x === 1 ? 2 : 0 });
    await cell(x, x === 1 ? 2 : 0)
      .locator(".mark")
      .waitFor();
    if (x === 2) {
      await assertAccessible(page);
      await screenshot(page, "template-desktop-en");
    }
    await cell(x, 1).click();
  }
  await see(page, "You won!");
  await host.until(() => host.state.free === 3);
  assert.deepEqual(host.state.board, [0, -1, 0, 1, 1, 1, -1, 0, -1]);
});
