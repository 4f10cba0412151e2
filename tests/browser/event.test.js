// A whole game night: an organiser, the big screen, and a phone that plays beside 30 scripted players.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, screenshot } from "../support/browser.js";
import { foldDiff } from "../support/client.js";
import { eventReaches, joinCrowd, quickMove } from "../support/events.js";
import { get } from "../support/http.js";
import { cellsShowing } from "../support/minesweeper.js";
import { until } from "../support/wait.js";
import { cellPoint, expectText } from "./minesweeper/board.js";
import { inRoom, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const CROWD = 30;
const NAME = "민아";
const TITLE = "Friday <night>";

async function addRound(organiser, game, setOptions = () => {}) {
  await pressKey(organiser, "add-round");
  const dialog = organiser.getByRole("dialog");
  await dialog.locator(`label:has([name=game][value=${game}])`).click();
  await setOptions(dialog);
  await dialog.locator("[type=submit]").click();
  await dialog.waitFor({ state: "detached" });
}

async function setUp(t) {
  const organiser = await stage.open(t, "?page=events");
  // The form has no field for it, and a slow machine's phone must not be counted absent.
  await organiser.route("**/api/events", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), wait_s: 600 } }),
  );
  await addRound(organiser, "minesweeper", async (dialog) => {
    await dialog.locator("label:has([name=mode][value=race])").click();
    await dialog.locator("label:has([name=level][value=custom])").click();
    for (const [name, value] of Object.entries({ width: 6, height: 6, mines: 8 }))
      await dialog.locator(`[name=${name}]`).fill(String(value));
  });
  await addRound(organiser, "pingpong");
  await addRound(organiser, "auction");
  await organiser.locator("[name=title]").fill(TITLE);
  await organiser.locator("[name=name]").fill("Olga");
  await pressKey(organiser, "create");
  const code = await organiser.locator(".event[data-phase=waiting]").getAttribute("data-code");
  return { organiser, code };
}

/** What the page's sockets have been told of its match. */
function overhear(page) {
  const heard = { state: null, over: null };
  const hear = (message) => {
    if (message.type === "room") Object.assign(heard, { over: null }, message);
    else if (message.type === "diff") heard.state = foldDiff(heard.state, message);
    else if (message.type === "over") heard.over = message;
  };
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => [JSON.parse(payload)].flat().forEach(hear)),
  );
  return heard;
}

/** Answers the page's next `watch_event` as a busy server would. */
const refuseNextWatch = (page) =>
  page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      const { type, id } = JSON.parse(text);
      if (type !== "watch_event") return send.call(this, text);
      WebSocket.prototype.send = send;
      const data = JSON.stringify({ type: "error", code: "busy", id });
      setTimeout(() => this.onmessage({ data }));
    };
  });

/** The first item goes round the table, so the phone has one turn before someone takes them all. */
function crowdMove(player) {
  const { room, state, seat } = player;
  if (room.game !== "auction") return quickMove(player);
  const type = state.turn < room.players.length - 1 ? "pass" : "take";
  return state.to_move === seat && { type, turn: state.turn };
}

/** Taps the cells that a rival who has finished found safe. */
async function clearRace(phone, heard, solved) {
  for (const { x, y } of cellsShowing(solved, "012345678")) {
    if (heard.state.board[y][x] !== ".") continue;
    const point = await cellPoint(phone, x, y);
    await phone.touchscreen.tap(point.x, point.y);
    await until(() => heard.state.board[y][x] !== ".", `cell ${x},${y} to open`);
  }
}

async function passInAuction(phone, heard, rivals) {
  await until(() => heard.state.to_move === heard.seat, "the phone's turn");
  const rival = rivals.find(({ room }) => room.code === heard.room.code);
  // A pass that the turn's timer makes is by nobody.
  const passed = rival.next("diff", ({ by }) => by === heard.seat);
  await Promise.all([phone.tap(".auction-pass"), passed]);
}

/** The texts of `cells` in each of `rows`. */
const textsIn = (rows, cells) =>
  rows.evaluateAll(
    (all, cells) => all.map((row) => cells.map((cell) => row.querySelector(cell).textContent)),
    cells,
  );

const asRows = (standings) =>
  standings.map(({ rank, player, points }) => [String(rank), player.name, String(points)]);

test("an organiser, the big screen and a phone play three games beside 30 others", async (t) => {
  const { server } = stage;
  const { organiser, code } = await setUp(t);
  const screenHref = await organiser.locator('[data-key="screen"]').getAttribute("href");
  const screen = await stage.open(t, screenHref, { viewport: { width: 1280, height: 720 } });
  const onScreen = (phase, round) =>
    screen.locator(`.big[data-phase=${phase}][data-round="${round}"]`).waitFor();
  await expectText(screen.locator("h1"), TITLE);
  await expectText(screen.locator(".big-code"), code);

  const crowd = await joinCrowd(t, server, code, CROWD, crowdMove);
  const phone = await stage.open(t, null, { phone: true, language: "ko" });
  const heard = overhear(phone);
  const atTable = async (game) => {
    await until(() => heard.room?.game === game, `the phone to reach its table for ${game}`);
    await inRoom(phone);
  };
  await phone.goto(`${server.url}?event=${code}`);
  await phone.locator("[name=name]").fill(NAME);
  await phone.tap('[data-key="join"]');
  await expectText(screen.locator(".big-heading"), `31 playersJust in: ${NAME}`);
  assert.equal(await screen.locator(".big-chip").count(), CROWD + 1);

  // A race at one table: every bar is on the screen, and only the phone's is not yet full.
  await refuseNextWatch(phone);
  await pressKey(organiser, "next");
  await atTable("minesweeper");
  await until(async () => (await screen.locator(".big-lane > .icon").count()) === CROWD);
  await expectText(screen.locator(".big-lane", { hasText: NAME }).locator("b"), /^\d\d?%$/);
  await screenshot(screen, "event-screen-race");
  await see(phone, "1/3 라운드");
  await clearRace(phone, heard, crowd[0].state.board);
  const raced = await eventReaches(server, code, "between", 1);
  const { results } = raced.tables[0];
  const { id } = raced.standings.find(({ player }) => player.name === NAME).player;
  const { rank, points, absent } = results.find(({ player }) => player === id);
  assert.deepEqual({ rank, points, absent }, { rank: CROWD + 1, points: 0, absent: false });
  assert.ok((await until(() => heard.over)).results[heard.seat].finished);
  await onScreen("between", 1);
  const shown = await textsIn(screen.locator(".big-row"), [".big-rank", ".name", ".big-points"]);
  assert.deepEqual(shown, asRows(raced.standings).slice(0, 30));

  // One ball each. The phone is taken there from its last table.
  await pressKey(organiser, "next");
  await atTable("pingpong");
  await expectText(screen.locator(".big-tally b"), `${CROWD} / ${CROWD + 1}`);
  await expectText(screen.locator(".big-countdown"), /^Time left\d:\d\d$/);
  await expectText(screen.locator(".big-lane .name").first(), NAME);
  // A serve from the edge, so that the paddle misses.
  await phone.locator(".stage-view canvas").tap({ position: { x: 10, y: 300 } });
  await eventReaches(server, code, "between", 2);
  await until(() => heard.over);
  assert.ok(heard.state.served);

  // Six auctions. This time the phone is taken there from another page of the site.
  await phone.goto(`${server.url}?page=leaderboards`);
  await expectText(phone.locator(".escort bdi"), TITLE);
  await pressKey(organiser, "next");
  await atTable("auction");
  await expectText(screen.locator(".big-tally b"), "5 / 6");
  assert.equal(await screen.locator(".big-table").count(), 6);
  await expectText(screen.locator(".big-table").first(), new RegExp(NAME));
  await passInAuction(phone, heard, crowd);

  const { standings } = await eventReaches(server, code, "over");
  assert.equal(standings.length, CROWD + 1);
  await onScreen("over", 3);
  for (const place of [1, 2, 3]) {
    const names = standings.filter(({ rank }) => rank === place).map(({ player }) => player.name);
    const step = await screen.locator(`.big-step[data-rank="${place}"] .name`).allTextContents();
    assert.deepEqual(step, names.slice(0, Math.max(1, step.length)));
  }
  await assertAccessible(screen);
  await screenshot(screen, "event-screen-podium");
  assert.deepEqual(await screen.context().cookies(), []);

  const lasting = (page) =>
    textsIn(page.locator(".event-standings tbody tr"), [".event-rank", ".name", "b"]);
  await organiser.locator(".event[data-phase=over]").waitFor();
  assert.deepEqual(await lasting(organiser), asRows(standings));
  const [download] = await Promise.all([
    organiser.waitForEvent("download"),
    pressKey(organiser, "csv"),
  ]);
  const csv = readFileSync(await download.path(), "utf8").trim();
  const [head, ...lines] = csv.split(/\r?\n/).map((line) => line.replaceAll('"', "").split(","));
  const columns = ["rank", "name", "points"].map((name) => head.indexOf(name));
  assert.deepEqual(
    lines.map((line) => columns.map((column) => line[column])),
    asRows(standings),
  );

  // Nobody touches the phone: it leaves the last table by itself.
  await phone.locator(".event[data-phase=over]").waitFor();
  assert.deepEqual(await lasting(phone), asRows(standings));
  for (const number of [1, 2, 3]) {
    const { tables } = (await get(server, `/api/events/${code}/round?number=${number}`)).json;
    const absent = tables.flatMap(({ results }) => results.filter(({ absent }) => absent));
    assert.deepEqual(absent, []);
  }
});
