import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, ask, winGame } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { guest, PASSWORD, signup } from "../support/http.js";
import { cellsShowing, clearByDeduction, startGame } from "../support/minesweeper.js";
import { openAs, playAuction, playSnake, shownBoard } from "./account/people.js";
import { inRoom, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const LONG_NAME = "오늘도지뢰를밟고야만김민준입니다";
const SMALLEST = { phone: true, viewport: { width: 320, height: 568 } };

const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((element) => element.getBoundingClientRect().toJSON()));

async function assertShowsEveryRacer(page, count) {
  await page
    .locator(".mines-lane")
    .nth(count - 1)
    .waitFor();
  const [board] = await boxesOf(page, ".mines-surface");
  const bars = (await boxesOf(page, ".mines-lane .mines-meter")).filter(
    ({ width, left, right, bottom }) =>
      width >= 10 && left >= 0 && right <= 320 && bottom <= board.top,
  );
  assert.equal(bars.length, count);
  assert.ok(board.height > 568 / 2, `the board has ${board.height} px`);

  await page.locator(".mines-more").click();
  const name = page.locator(".mines-pack bdi", { hasText: LONG_NAME });
  assert.ok(
    await name.evaluate((text) => text.clientWidth > 100 && text.scrollWidth <= text.clientWidth),
  );
  assert.deepEqual(await boxesOf(page, ".mines-surface"), [board]);
  await assertAccessible(page);
}

/** The replay that the page is at must end on this racer's board and figures. */
async function assertReplayOf(page, racer, result) {
  await page.locator(".replay-transport").waitFor();
  await page.keyboard.press("End");
  const label = `${result.rank}. ${racer.player.name}`;
  await page.locator(".mines-lane.own", { hasText: label }).waitFor();
  const board = racer.state.board.map((row) => row.replace(/\D/g, "."));
  assert.deepEqual(await shownBoard(page), board);
  await page.locator(".replay-figures", { hasText: (result.time_ms / 1000).toFixed(3) }).waitFor();
}

test("a race shows 30 bars on a phone, and its replay opens on whom it was opened for", async (t) => {
  const { server } = stage;
  const names = Array.from({ length: 29 }, (_, seat) => (seat === 9 ? LONG_NAME : `Racer ${seat}`));
  const racers = await seatPlayers(server, names, "minesweeper", {
    mode: "race",
    level: "beginner",
  });
  const [host, winner] = racers;
  const own = await guest(server, "Slowpoke");
  const page = await openAs(t, stage, own, `?room=${host.room.code}`, SMALLEST);
  await inRoom(page, "waiting");
  await host.start();
  await assertShowsEveryRacer(page, 30);
  assert.match(await page.locator(".mines-lane.own").textContent(), /^1\. Slowpoke/);

  const slow = await comeBack(server, { ...own, room: host.room });
  await winner.until(({ state }) => state.status === "playing");
  await clearByDeduction(winner);
  for (const racer of racers) if (racer !== winner) await racer.ok({ type: "leave" });
  await clearByDeduction(slow);
  const { match, results } = await slow.until(() => slow.over);

  await page.reload();
  const link = await page
    .locator(".standing")
    .getByRole("link", { name: "Replay" })
    .getAttribute("href");
  await page.goto(server.url + link);
  await assertReplayOf(page, slow, results[29]);
  await page.goto(`${server.url}?page=replay&match=${match}`);
  await assertReplayOf(page, winner, results[1]);
  await page.locator(".mines-more").click();
  await page.locator(".mines-lane", { hasText: "Slowpoke" }).click();
  await assertReplayOf(page, slow, results[29]);
  assert.equal(page.url(), server.url + link);

  await page.goto(`${server.url}?page=profile&id=${racers[28].player.id}`);
  await page
    .locator(".profile-matches")
    .getByRole("link", { name: /^Replay/ })
    .click();
  await assertReplayOf(page, racers[28], results[28]);
});

test("the card gives the true reason for no rating, and offers only what signing up does", async (t) => {
  const { server } = stage;
  const own = await signup(server, "Stayer");
  const page = await openAs(t, stage, own, "?page=profile");
  /** A duel that `end` ends, and its card. */
  const cardOf = async (rival, options, end) => {
    const [host, other] = await seatPlayers(server, [own, rival], "minesweeper", {
      mode: "duel",
      ...options,
    });
    await other.ok({ type: "ready" });
    await host.start();
    await end(other);
    await host.until(() => host.over);
    await page.goto(`${server.url}?room=${host.room.code}`);
    return page.locator(".standing").innerText();
  };
  const leave = (rival) => rival.ok({ type: "leave" });
  const vanish = (who) => ask(server, "POST me/delete", { who, body: { password: PASSWORD } });
  const rival = await signup(server, "Vanisher");
  assert.match(
    await cardOf(rival, { turn_seconds: 60 }, leave),
    /default board and time for a turn/,
  );
  assert.match(await cardOf("Visitor", {}, leave), /a guest had a seat/);
  assert.match(await cardOf(rival, {}, vanish), /a rival deleted their account/);
  await page.goto(server.url + (await page.locator(".standing a").getAttribute("href")));
  await see(page, "a rival deleted their account");

  const visitor = await connectPlayer(server, "Early bird");
  await startGame(visitor, { daily: true });
  while (!visitor.over)
    await visitor.ok({ type: "click", ...cellsShowing(visitor.state.board, ".")[0] });
  const daily = await openAs(t, stage, visitor, `?room=${visitor.room.code}`);
  await see(daily, "Sign up to be ranked in future dailies");
  assert.doesNotMatch(await daily.locator(".standing").innerText(), /keep your results/);
});

test("a profile counts no struck result, and fits every screen", async (t) => {
  const { server } = stage;
  const people = await Promise.all(["Sweeper", "Judge"].map((name) => signup(server, name)));
  const [own, judge] = people;
  await admin(server, "promote", "Judge");
  const { over } = await playAuction(server, people);
  const player = await connectPlayer(server, own);
  const wins = [
    await winGame(player, { level: "intermediate" }),
    await winGame(player, { level: "intermediate" }),
  ];
  for (const { match } of [over, wins[0]])
    await ask(server, `POST admin/matches/${match}/strike`, { who: judge });

  const page = await openAs(t, stage, own, "?page=profile", SMALLEST);
  await page.locator(".profile-matches").getByText("Intermediate").first().waitFor();
  assert.deepEqual((await page.locator("header .stats dd").allInnerTexts()).slice(0, 3), [
    "1",
    "100%",
    "1",
  ]);
  for (const width of [320, 600, 844, 1000]) {
    await page.setViewportSize({ width, height: 568 });
    const spilling = await page.$$eval(".account-card table", (tables) =>
      tables
        .filter((table) => table.offsetWidth > table.closest("section").clientWidth - 32)
        .map(({ tHead }) => tHead.textContent),
    );
    assert.deepEqual(spilling, [], `at ${width} px`);
  }
});

test("a first score of 0 is ranked, and is not called a new best", async (t) => {
  const who = await guest(stage.server, "Hungry");
  const { over, room } = await playSnake(stage.server, who);
  const page = await openAs(t, stage, who, `?room=${room.code}`);
  // Now and then an apple lies on the way to the wall.
  const expected = over.results[0].score === 0 ? /^Your best.* 0.*#1/ : /^New personal best/;
  assert.match(await page.locator(".standing-place").textContent(), expected);
});
