// The auction's table at every size, with long names and full hands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seatPlayers } from "../support/client.js";
import { enterAs, sharedStage } from "./shell.js";

const stage = sharedStage();
const RIVALS = [
  "동해물과백두산이마르고닳도록하느님이보우",
  "Bartholomew the Great",
  "김수한무거북이와두루미",
  "Sam",
  "하늘",
];
const SIZES = [
  [320, 568],
  [390, 844],
  [844, 390],
  [1280, 800],
];

/** In the page: what is wrong with the table as it stands. */
function findFaults() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const holds = (outer, inner) =>
    ["left", "top"].every((side) => box(inner)[side] >= box(outer)[side] - 1) &&
    ["right", "bottom"].every((side) => box(inner)[side] <= box(outer)[side] + 1);
  const isOnTop = (element) => {
    const { x, y, width, height } = box(element);
    return [2, height - 2].every((down) =>
      element.contains(document.elementFromPoint(x + width / 2, y + down)),
    );
  };
  const isCut = (name) =>
    name.scrollWidth > name.clientWidth || !holds(name.closest(".auction-panel"), name);
  const isRed = (tile) => {
    const [red, green, blue] = getComputedStyle(tile).backgroundColor.match(/\d+/g).map(Number);
    return red > 1.5 * Math.max(green, blue);
  };
  const faults = {
    hidden: all(".auction-run, .auction-controls .button").filter((part) => !isOnTop(part)),
    cut: all(".auction-seat bdi").filter(isCut),
    friendly: all(".auction-tile, .auction-item").filter((tile) => !isRed(tile)),
  };
  return Object.entries(faults).flatMap(([fault, parts]) =>
    parts.map(({ textContent }) => `${fault}: ${textContent}`),
  );
}

test("six seats, one's own items and both buttons show whole, and penalties are red", async (t) => {
  const page = await stage.open(t, null, { phone: true, language: "ko" });
  const data = { name: "무궁화꽃이피었습니다삼천리" };
  const own = await page.request.post(`${stage.server.url}api/guest`, { data });
  const players = await seatPlayers(stage.server, [...RIVALS, await own.json()], "auction", {});
  const [host] = players;
  await host.start();
  // Everyone takes three items, and the page's player seven.
  while (host.state.items.flat().length < 22) {
    const { turn, to_move: seat, items } = host.state;
    const share = seat < RIVALS.length ? 3 : 7;
    await players[seat].ok({ type: items[seat].length < share ? "take" : "pass", turn });
    await host.until(({ state }) => state.turn > turn);
  }
  await page.goto(`${stage.server.url}?room=${host.room.code}`);
  await page.locator(".auction-take").waitFor();

  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    assert.deepEqual(await page.evaluate(findFaults), [], `at ${width} × ${height}`);
  }
});

test("on the smallest phone the result ranks all three players, with their sums on request", async (t) => {
  const players = await seatPlayers(stage.server, RIVALS.slice(0, 3), "auction", {});
  const [host] = players;
  await host.start();
  while (host.state.to_move !== null) {
    const { turn, to_move: seat } = host.state;
    await players[seat].ok({ type: "take", turn });
    await host.until(({ state }) => state.turn > turn);
  }
  const viewport = { width: 320, height: 568 };
  const page = await stage.open(t, `?room=${host.room.code}&watch=1`, { phone: true, viewport });
  await enterAs(page, "Di");
  const last = await page.locator(".end-ranking > li").nth(2).boundingBox();
  const body = await page.locator(".end-body").boundingBox();
  assert.ok(last.y + last.height <= body.y + body.height);
  await page.getByRole("button", { name: "How it adds up" }).click();
  assert.equal(await page.locator(".auction-sum:visible").count(), 3);
});
