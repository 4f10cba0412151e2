// The routes of events, as their contract and docs/api.md give them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { admin, ask, assertRefused, call } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { actOnEvent, createEvent, eventReaches } from "../support/events.js";
import { get, guest, post, signup } from "../support/http.js";
import { previewTitled, tagsOf } from "../support/previews.js";
import { startReceiver } from "../support/receiver.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const HOME = "https://club.example/games/";
const AUCTION = { game: "auction", options: {} };
const ONE_CLICK = { game: "minesweeper", options: { width: 4, height: 1, mines: 1 } };
const GIVEN = { width: 3, height: 3, layout: [[0, 0]] };
const DAY_MS = 86400000;

let server;
before(async () => {
  server = await startServer(null, { "public-url": HOME });
});
after(() => server.stop());

/** One solo round, in which the first of `names` wins and the rest give up. One more joins too late. */
async function playNight(server, names, fields = {}) {
  const host = await guest(server, "Host");
  const { code } = await createEvent(server, host, { rounds: [ONE_CLICK], ...fields });
  const players = [];
  for (const name of names) {
    players.push(await connectPlayer(server, name));
    await actOnEvent(server, players.at(-1), code, "join");
  }
  const { tables } = await actOnEvent(server, host, code, "next");
  await actOnEvent(server, await guest(server, "Late"), code, "join");
  for (const [i, player] of players.entries()) {
    await player.join(tables.find((table) => table.players[0] === player.player.id).room);
    await until(() => player.room.phase === "playing", "the table to start");
    await player.ok(i ? { type: "leave" } : { type: "click", x: 1, y: 0 });
  }
  return { host, players, event: await eventReaches(server, code, "over") };
}

test("a night's result is on its page, in its CSV and in profiles", async () => {
  const { host, players, event } = await playNight(server, ["미나", "=1+1", "007"]);
  const { code, standings, tables } = await ask(server, `GET events/${event.code.toLowerCase()}`);
  assert.equal(event.url, `${HOME}?event=${code}`);
  assert.doesNotMatch(JSON.stringify(event), /removed/);
  assert.deepEqual(
    standings.map(({ rank, player, points }) => `${rank} ${player.name} ${points}`),
    ["1 미나 100", "2 =1+1 25", "2 007 25"],
  );
  const ids = players.map(({ player }) => player.id);
  const { match } = tables.find(({ came }) => came[0] === ids[0]);
  assert.ok((await ask(server, `GET matches/${match}/replay`)).frames.length > 0);

  const rows = `rank,name,guest,points,round_1,id\r\n1,미나,true,100,100,${ids[0]}\r\n2,'=1+1,true,25,25,${ids[1]}\r\n`;
  const csv = (format) => call(server, `GET events/${code}?format=${format}`);
  assert.equal((await csv("CSV")).text, `${rows}2,007,true,25,25,${ids[2]}\r\n`);
  const { bytes, headers } = await csv("spreadsheet");
  assert.equal(bytes.toString(), `\uFEFF${rows}2,'007,true,25,25,${ids[2]}\r\n`);
  assert.equal(headers["content-disposition"], `attachment; filename="event-${code}.csv"`);

  assert.deepEqual((await ask(server, `GET players/${players[1].player.id}`)).events, [
    { code, title: "Game night", at: event.ended_at, rank: 2, points: 25, players: 3 },
  ]);
  const [own] = (await ask(server, "GET me/events", { who: host })).events;
  assert.deepEqual([own.code, own.organises], [code, true]);
  await assertRefused(server, `POST events/${code}/join`, { who: host }, "409 event_over");
  const tags = await previewTitled(server, `/?event=${code}`, "Game night");
  assert.equal(tags["og:description"], "Minesweeper · See the standings and replays.");
});

test("a bad plan is refused, with the field at fault", async () => {
  const who = await guest(server, "Host");
  const good = { title: "Friday", rounds: [AUCTION] };
  const second = (round) => ({ rounds: [AUCTION, round] });
  for (const [fields, expected] of [
    [{ title: "가".repeat(61) }, "400 too_long title"],
    [{ title: 7 }, "400 bad_field title"],
    [{ rounds: [] }, "400 bad_field rounds"],
    [{ rounds: ["auction"] }, "400 bad_field rounds"],
    [{ rounds: Array(21).fill(AUCTION) }, "400 too_long rounds"],
    [second({ ...AUCTION, limit_s: 9 }), "400 out_of_range limit_s"],
    [second({ game: "minesweeper", options: { mode: "coop" } }), "400 not_competitive options"],
    [{ starts_at: Math.floor(Date.now() / 1000) }, "400 bad_field starts_at"],
    [{ starts_at: Date.now() + 400 * DAY_MS }, "400 bad_field starts_at"],
    [{ pause_s: -1 }, "400 out_of_range pause_s"],
    [{ wait_s: 0 }, "400 out_of_range wait_s"],
  ]) {
    const body = { ...good, ...fields };
    const { message } = await assertRefused(server, "POST events", { who, body }, expected);
    if (fields.rounds?.length === 2) assert.match(message, /^round 2: /);
  }
  await assertRefused(server, "POST events", { body: good }, "401 bad_token");
  assert.deepEqual(await ask(server, "GET me/events", { who }), { events: [] });
  const rounds = [{ game: "minesweeper", options: { mode: "race", ...GIVEN } }];
  assert.doesNotMatch(JSON.stringify(await createEvent(server, who, { rounds })), /layout|bitmap/);
  for (let i = 1; i < 10; i++) await createEvent(server, who, good);
  await assertRefused(server, "POST events", { who, body: good }, "409 too_many_events");
});

test("only the organiser runs it, and each refusal has its status", async () => {
  const [host, mina] = [await guest(server, "Host"), await guest(server, "Mina")];
  const plan = { title: "  금요일\n게임 밤 ", rounds: Array(20).fill(AUCTION), wait_s: 600 };
  const { code, title, standings } = await createEvent(server, host, plan);
  assert.deepEqual([title, standings], ["금요일 게임 밤", []]);
  const refused = (who, action, body, expected) =>
    assertRefused(server, `POST events/${code}/${action}`, { who, body }, expected);
  await refused(host, "next", {}, "409 no_players");
  await refused(host, "add-round", AUCTION, "409 too_many_rounds");
  const brief = await actOnEvent(server, mina, code, "join", { brief: true });
  assert.deepEqual(brief, { code, phase: "waiting", round: 0 });
  const player = mina.player.id;
  const body = { ...AUCTION, player, room: "Z22222", round: 1 };
  const acts = "next edit remove restore end-table add-round drop-round hand-over finish";
  for (const action of acts.split(" ")) await refused(mina, action, body, "403 not_organiser");

  const presses = [1, 1].map((round) => actOnEvent(server, host, code, "next", { round }));
  for (const { round, tables } of await Promise.all(presses))
    assert.deepEqual([round, tables.map((table) => table.players)], [1, [[player]]]);
  await refused(host, "next", {}, "409 round_in_play");
  await refused(host, "end-table", body, "404 no_such_room room");
  await refused(host, "remove", { player: "nobody" }, "404 no_such_player player");
  await actOnEvent(server, host, code, "remove", { player });
  await refused(mina, "join", {}, "403 kicked");
  await assertRefused(server, `GET events/${code}/round?number=2`, {}, "400 bad_field number");
  for (const wrong of ["222222", "none"])
    await assertRefused(server, `GET events/${wrong}`, {}, "404 no_such_event");
  const tags = await previewTitled(server, `/?event=${code}&screen=1`, title);
  assert.equal(tags["og:description"], "마이너스 경매 · 링크를 열면 참가할 수 있어요.");

  const boss = await signup(server, "Boss");
  await assertRefused(server, `POST admin/events/${code}/end`, { who: boss }, "403 not_admin");
  await admin(server, "promote", "Boss");
  await refused(boss, "next", {}, "403 not_organiser");
  for (const action of ["end", "delete"])
    await ask(server, `POST admin/events/${code}/${action}`, { who: boss });
  await assertRefused(server, `GET events/${code}`, {}, "404 no_such_event");
  const { acts: logged } = await ask(server, "GET admin/log?limit=2", { who: boss });
  assert.deepEqual(
    logged.map(({ kind, subject }) => `${kind} ${subject}`),
    [`delete_event ${code}`, `end_event ${code}`],
  );
});

test("a full event takes nobody more", async () => {
  const who = await guest(server, "Host");
  const { code } = await createEvent(server, who, { rounds: [AUCTION] });
  const fill = `PRAGMA wal_autocheckpoint = 0; UPDATE events SET players = 1000 WHERE code = '${code}'`;
  execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(server.data, "nolpan.db"), fill]);
  await assertRefused(server, `POST events/${code}/join`, { who }, "409 event_full");
});

test("guessing runs out for new codes, but not for a hall's own event", async (t) => {
  const hall = await startServer(t, { "rate-limits": "on", "trusted-proxies": "127.0.0.1" });
  const from = (address) => ({ headers: { "x-forwarded-for": address } });
  const host = await guest(hall, "Host");
  const own = await createEvent(hall, host, { rounds: [AUCTION] });
  const other = await createEvent(hall, host, { rounds: [AUCTION] });
  const status = async (code, address = "192.0.2.1") =>
    (await get(hall, `/api/events/${code}`, from(address))).status;
  assert.equal(await status(own.code), 200);
  let misses = 0;
  for (let statuses = []; !statuses.includes(429); ) {
    statuses = await Promise.all(Array.from({ length: 20 }, () => status("222222")));
    misses += statuses.filter((one) => one === 404).length;
    assert.ok(misses < 1000);
  }
  assert.ok(misses >= 600, `${misses} misses`);
  assert.equal(await status(own.code), 200);
  assert.equal(await status(other.code, "192.0.2.2"), 200);
  const joined = await post(
    hall,
    `/api/events/${own.code}/join`,
    {},
    { ...from("192.0.2.1"), token: host.token },
  );
  assert.equal(joined.status, 200);
});

test("under members-only a stranger learns nothing of an event", async (t) => {
  const club = await startServer(t, { "members-only": "on" });
  const host = await signup(club, "Host", { invite: await admin(club, "invite") });
  const { code } = await createEvent(club, host, { title: "Secret", rounds: [AUCTION] });
  for (const route of ["", "?format=csv", "/round?number=1"])
    await assertRefused(club, `GET events/${code}${route}`, {}, "401 members_only");
  assert.doesNotMatch((await tagsOf(club, `/?event=${code}`)).html, /Secret/);
});

test("the result is posted in each format", { concurrency: true }, async (t) => {
  const posted = async (t, settings) => {
    const receiver = await startReceiver(t);
    const club = await startServer(t, {
      "webhook-url": receiver.url,
      "public-url": HOME,
      ...settings,
    });
    const { event } = await playNight(club, ["<b>", "준"], { title: "@all 밤" });
    const [{ json }] = await receiver.untilTaken(1);
    return { json, event };
  };
  await Promise.all([
    t.test("JSON", async (t) => {
      const { json, event } = await posted(t, {});
      const {
        code,
        title,
        url,
        standings: [{ player }],
      } = event;
      assert.equal(json.type, "event.finished");
      assert.deepEqual(json.data, {
        event: code,
        title,
        players: 2,
        rounds: 1,
        winners: [{ rank: 1, player, points: 100 }],
        url,
      });
    }),
    t.test("Discord, in Korean", async (t) => {
      const { json, event } = await posted(t, {
        "webhook-format": "discord",
        "webhook-language": "ko",
      });
      assert.equal(
        json.content,
        `🎉 “\\@all 밤” 결과가 나왔어요. 2명이 함께했어요.\n🥇 \\<b\\>, 100점\n${event.url}`,
      );
    }),
    t.test("Slack", async (t) => {
      const { json } = await posted(t, { "webhook-format": "slack" });
      assert.equal(
        json.text,
        "🎉 The results of “@all 밤” are in. Players: 2.\n🥇 &lt;b&gt;, 100 pts",
      );
    }),
  ]);
});
