import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { seatPlayers } from "../support/client.js";
import { enterAs, inRoom, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const STILL = { reducedMotion: "reduce" };

const faces = (page, within) =>
  page.$$eval(`${within} .die`, (dice) => dice.map(({ dataset }) => Number(dataset.face)));

/** A page in the last seat, whose turn it is: the others have bid one more two each. */
async function sitDown(t, names, options, pageOptions) {
  const rivals = await seatPlayers(stage.server, names, "dice", options);
  t.after(() => Promise.all(rivals.map((rival) => rival.close())));
  const [host] = rivals;
  const page = await stage.open(t, `?room=${host.room.code}`, { ...STILL, ...pageOptions });
  await enterAs(page, "Mina");
  await host.until(() => host.room.players.length > names.length);
  await host.start();
  while (host.state.to_move !== names.length) {
    const { turn, to_move } = host.state;
    await rivals[to_move].ok({ type: "bid", turn, count: turn + 1, face: 2 });
    await host.until(() => host.state.turn > turn);
  }
  await page.waitForSelector(".raise:enabled");
  return { page, rivals, host };
}

const fits = (page) =>
  page.waitForFunction(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } =
      document.querySelector(".dropin");
    return scrollWidth <= clientWidth && scrollHeight <= clientHeight;
  });

/** For each timer and lost die's badge, whether it lies over its player's name. */
const coverNames = (page) =>
  page.$$eval(".dropin-seat :is(.dropin-countdown, .loss)", (badges) =>
    badges.map((badge) => {
      const name = badge.closest(".dropin-seat").querySelector(".dropin-who");
      return name.getBoundingClientRect().right > badge.getBoundingClientRect().left;
    }),
  );

test("six fit a small phone, through a bid, a challenge and the next roll", async (t) => {
  const names = ["<b>Ara</b>", "Bo", "Cy", "Di", "A very long name"];
  const phone = { phone: true, language: "ko", viewport: { width: 320, height: 568 } };
  const { page, rivals, host } = await sitDown(t, names, { turn_seconds: 600 }, phone);
  const hand = await faces(page, ".hand");
  assert.deepEqual(await faces(page, ".held"), Array(30).fill(0));
  const count = Math.max(host.state.bids.length, 1) + 1;
  await page.getByRole("button", { name: "눈 5" }).tap();
  await page.getByRole("button", { name: "개수 늘리기" }).tap();
  await assertAccessible(page);
  await fits(page);
  assert.deepEqual(await coverNames(page), [false]);
  await page.getByRole("button", { name: `부르기 5가 ${count}개` }).tap();
  await host.until(() => host.state.to_move === 0);
  assert.deepEqual(host.state.bids.at(-1), { seat: 5, count, face: 5 });

  await host.ok({ type: "challenge", turn: host.state.turn });
  const { reveal, turn } = await host.sync();
  await see(page, "<b>Ara</b> 님이 “거짓말!”");
  assert.deepEqual([hand, await faces(page, ".held")], [reveal.hands[5], reveal.hands.flat()]);
  assert.equal(await page.locator(".held .counts").count(), reveal.found);
  assert.deepEqual(await coverNames(page), [false]);
  await fits(page);
  // A tap so soon after the last, and in its place, would be dropped as half of a double one.
  await page.getByRole("button", { name: "다시 굴리기" }).press("Enter");
  await host.waitFor("diff", (diff) => diff.by === 5 && diff.to_move?.length === 5);
  for (const rival of rivals) await rival.request({ type: "roll", turn });
  await see(page, "2라운드 · 주사위 29개");
  assert.deepEqual(await faces(page, ".held"), Array(29).fill(0));

  await rivals[1].ok({ type: "leave" });
  await see(page.locator(".felt"), "Bo 님이 나가서 다시 굴렸어요.");
  await fits(page);
  for (const seat of [0, 2, 4, 3]) await rivals[seat].ok({ type: "leave" });
  await see(page.locator(".end-card.won"), "Di 님이 나갔어요.");
});

test("by keyboard to the end, while a spectator sees no die before the challenge", async (t) => {
  const { page, host } = await sitDown(t, ["Ara"], { dice: 1, wild: false });
  const spectator = await stage.open(t, `?room=${host.room.code}&watch=1`, STILL);
  await enterAs(spectator, "Jun");
  await inRoom(spectator);
  for (const key of ["4", "ArrowUp", "ArrowUp", "b"]) await page.keyboard.press(key);
  await spectator.locator(".current").getByRole("img", { name: "2 fours" }).waitFor();
  assert.deepEqual(await faces(spectator, ":is(.held, .hand)"), [0, 0]);
  assert.equal(await spectator.locator(".controls").count(), 0);

  await host.ok({ type: "bid", turn: host.state.turn, count: 2, face: 6 });
  await see(page.locator("[aria-live]"), "Ara bids 2 sixes.");
  assert.ok(await page.isDisabled(".raise"), "no bid is higher");
  await page.keyboard.press("l");
  await see(spectator, "Decided in 1 round.");
  const { reveal } = await host.sync();
  assert.deepEqual(await faces(spectator, ".held"), reveal.hands.flat());
  await see(page.locator(".end-card"), `${reveal.loser === 0 ? "Ara" : "Mina"} is out.`);
  await assertAccessible(page);

  await page.goto(await page.$eval('.end-card a[href*="page=replay"]', ({ href }) => href));
  assert.equal(await page.getByLabel("Seen by").locator(":checked").textContent(), "A spectator");
});
