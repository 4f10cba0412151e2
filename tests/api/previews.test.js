// What a chat shows for a link, and what it may not.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { admin, ask, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { startNats } from "../support/cluster.js";
import { get, PASSWORD, signup } from "../support/http.js";
import { clearByDeduction, startGame } from "../support/minesweeper.js";
import { previewTitled, tagsOf } from "../support/previews.js";
import { metric } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const ANY_ROOM = "Join a game on Nolpan";
const UNKNOWN = "?room=222222";

let server;
before(async () => {
  server = await startServer(null, { "room-linger": 0, "review-pace": 100_000 });
});
after(() => server.stop());

async function member(at, name) {
  return connectPlayer(at, await signup(at, name));
}

/** Leaves a room in mid-match, and waits until it is out of memory. */
async function putToRest(at, player) {
  await player.start();
  await player.ok({ type: "click", x: 4, y: 4 });
  await player.close();
  await until(async () => (await metric(at, "nolpan_rooms")) === 0);
}

async function assertLikeUnknown(at, code) {
  const [known, unknown] = [await get(at, `?room=${code}`), await get(at, UNKNOWN)];
  assert.equal(known.text, unknown.text);
  assert.deepEqual({ ...known.headers, date: 0 }, { ...unknown.headers, date: 0 });
}

test("a room's link shows its title as text, its game and a picture, also at rest", async () => {
  const title = `"><script>x</script> & 'co' %n`;
  const host = await connectPlayer(server, "Mina");
  const code = await host.create("minesweeper", { level: "expert" }, { title });
  const query = `?room=${code.toLowerCase()}&watch=1&utm_source=x`;
  const live = await previewTitled(server, query, title);
  assert.equal(live["og:description"], "Minesweeper · Open the link to watch.");
  assert.equal(live["og:url"], `${server.url}?room=${code}&watch=1`);
  assert.ok(live["og:image"].startsWith(`${server.url}pictures/minesweeper.png?`));
  assert.equal(live["twitter:card"], "summary_large_image");
  assert.doesNotMatch(live.html, /<script>x/);
  await putToRest(server, host);
  assert.equal((await previewTitled(server, query, title)).html, live.html);
  assert.equal(await metric(server, "nolpan_rooms"), 0, "a preview wakes no room");
});

test("a private or password room's page is that of a code that does not exist", async () => {
  assert.equal((await tagsOf(server, UNKNOWN))["og:title"], ANY_ROOM);
  for (const secret of [{ private: true }, { password: "hush" }]) {
    const host = await connectPlayer(server, "Mina");
    const code = await host.create("minesweeper", { level: "expert" }, { title: "Den", ...secret });
    await assertLikeUnknown(server, code);
    await putToRest(server, host);
    await assertLikeUnknown(server, code);
  }
});

test("a kept room is shown while empty, but not by the name of someone banned", async () => {
  const owner = await member(server, "Keeper");
  const code = await owner.create("snake", {}, { keep: true });
  await owner.close();
  await until(async () => (await metric(server, "nolpan_rooms")) === 0);
  const tags = await previewTitled(server, `?room=${code}`, "Keeper's room");
  assert.match(tags["og:image"], /snake\.png/);
  await admin(server, "ban", "Keeper");
  assert.doesNotMatch((await tagsOf(server, `?room=${code}`)).html, /Keeper/);
});

test("a replay's link has the result, and names nobody who is banned or deleted", async () => {
  const player = await member(server, "Swift");
  const { match, results } = await winGame(player);
  await player.close();
  const query = `?page=replay&match=${match}`;
  const game = "Replay: Minesweeper · Beginner · no guessing";
  const title = `${game} · ${(results[0].score / 1000).toFixed(3)} s`;
  const tags = await previewTitled(server, query, title);
  assert.equal(tags["og:description"], "Swift · Watch it move by move.");
  assert.equal(tags["og:url"], server.url + query);

  await admin(server, "ban", "Swift");
  assert.doesNotMatch((await previewTitled(server, query, game)).html, /Swift/);
  await admin(server, "unban", "Swift");
  const who = await ask(server, "POST login", { body: { login: "Swift", password: PASSWORD } });
  await ask(server, "POST me/delete", { who, body: { password: PASSWORD } });
  assert.equal((await tagsOf(server, query)).html, (await tagsOf(server, "/")).html);
});

test("the daily has a preview, and its sealed replay tells nothing of the attempt", async () => {
  const daily = await previewTitled(server, "?play=Minesweeper&daily", "Daily Minesweeper");
  assert.equal(daily["og:url"], `${server.url}?play=minesweeper&daily=1`);
  assert.match(daily["og:image"], /daily\.png/);
  const player = await member(server, "Early");
  await startGame(player, { daily: true });
  await clearByDeduction(player);
  const { match } = await player.until(() => player.over);
  await player.close();
  const query = `?page=replay&match=${match}`;
  const tags = await previewTitled(server, query, "Replay: Minesweeper · Daily");
  assert.equal(tags["og:description"], "It opens when its day is over.");
});

test("each game has a picture and its name, in Korean for a Korean site", async (t) => {
  const korean = await startServer(t, { "site-name": "금요 모임" });
  const { games } = (await get(server, "api/games")).json;
  const pictureOf = ({ id, edition }) => `pictures/${edition ? "games/" : ""}${id}.png`;
  for (const [title, at] of Object.entries({ title: server, korean_title: korean })) {
    for (const game of games) {
      const tags = await tagsOf(at, `?play=${game.id}`);
      assert.equal(tags["og:title"], game[title]);
      assert.ok(tags["og:image"].startsWith(at.url + pictureOf(game)), game.id);
    }
  }
  const pictures = [...games.map(pictureOf), "pictures/daily.png"];
  for (const path of pictures) assert.equal((await get(server, path)).status, 200, path);
});

test("without public-url, addresses are on the request's host, unless that is no host", async () => {
  const on = (host) => tagsOf(server, "/", { headers: { host, "x-forwarded-host": "x.example" } });
  assert.match((await on("club.example:81"))["og:image"], /^http:\/\/club\.example:81\/pictures\//);
  for (const host of ['a"><b>', "a/b", "user@host"])
    assert.equal((await on(host))["og:image"], undefined, host);
});

test("wrong codes use up an address's previews, and members-only leaves none", async (t) => {
  const own = await startServer(t, { "rate-limits": "on", "review-pace": 100_000 });
  const host = await member(own, "Mina");
  const { match } = await winGame(host);
  const code = await host.create("snake", {}, { title: "Friday" });
  const title = async () => (await tagsOf(own, `?room=${code}`))["og:title"];
  for (let i = 0; i < 70; i++) assert.equal(await title(), "Friday");
  await until(async () => {
    await Promise.all(Array.from({ length: 20 }, () => get(own, UNKNOWN)));
    return (await title()) === ANY_ROOM;
  });

  await own.restart({ "members-only": "on" });
  await assertLikeUnknown(own, code);
  const home = (await get(own, "/")).text;
  for (const query of [`?page=replay&match=${match}`, "?play=minesweeper&daily=1"])
    assert.equal((await get(own, query)).text, home);
});

test("every node of a cluster shows a room as it is now", async (t) => {
  const nats = await startNats(t);
  const [first, second] = await Promise.all(
    [0, 600].map((linger) => startServer(t, { cluster: nats.url, "room-linger": linger })),
  );
  const host = await connectPlayer(first, "Mina");
  const code = await host.create("minesweeper", { level: "expert" }, { title: "Friday" });
  const query = `?room=${code}`;
  await previewTitled(second, query, "Friday");
  await putToRest(first, host);
  await previewTitled(second, query, "Friday");

  const back = await connectPlayer(first, host);
  await back.join(code);
  await back.ok({ type: "edit_room", private: true });
  await previewTitled(second, query, ANY_ROOM);
  for (const node of [first, second]) await assertLikeUnknown(node, code);

  const owner = await member(second, "Jun");
  const empty = await owner.create("snake", {}, { title: "Sunday", keep: true });
  await previewTitled(first, `?room=${empty}`, "Sunday");
  await owner.ok({ type: "leave" });
  await until(async () => (await ask(first, "GET rooms")).rooms.length === 0);
  await previewTitled(first, `?room=${empty}`, "Sunday");
});
