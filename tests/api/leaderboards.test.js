import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import {
  admin,
  ask,
  assertRefused,
  call,
  RECORD_BOARD,
  RECORD_OPTIONS,
  winGame,
} from "../support/api.js";
import { atNoon } from "../support/calendar.js";
import { connectPlayer, foldDiff, seatPlayers, withoutClocks } from "../support/client.js";
import { request, signup } from "../support/http.js";
import { cellsShowing, clearByDeduction, startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

const BOARD = `GET leaderboards/${RECORD_BOARD}`;

let server;
before(async () => {
  server = await startServer(null, {}, atNoon(null));
});
after(() => server.stop());

async function everyRow(on) {
  const { boards } = await ask(on, "GET leaderboards");
  const routes = boards.flatMap(({ id }) =>
    ["all", "month", "week", "day"].map((period) => `GET leaderboards/${id}?period=${period}`),
  );
  return (await Promise.all(routes.map((route) => ask(on, route)))).flatMap(({ rows }) => rows);
}

async function openAllBut(player, layout) {
  const mines = new Set(layout.map(String));
  for (const { x, y } of cellsShowing(player.state.board, ".")) {
    const isSafe = !mines.has(`${x},${y}`) && player.state.board[y][x] === ".";
    if (isSafe) await player.ok({ type: "click", x, y });
  }
  return player.until(() => player.over);
}

test("a win is on its leaderboard by the time it is announced, with its replay", async () => {
  const player = await connectPlayer(server, "Winner");
  let live;
  const over = await winGame(player, {}, async () => {
    live = `GET matches/${player.room.match}`;
    for (const part of ["", "/replay", "/review"]) {
      await assertRefused(server, live + part, { who: player }, "404 no_such_match");
    }
  });
  const [row] = (await ask(server, `${BOARD}?players=${player.player.id}`)).rows;
  const { standing, ...result } = (await ask(server, live)).results[0];
  assert.deepEqual(result, over.results[0]);
  assert.deepEqual(
    [row.player, row.score, row.rank],
    [player.player, standing.best, standing.rank],
  );

  const replay = await ask(server, `${live}/replay?seat=0`);
  const end = replay.frames.reduce(
    (state, { at, step, ...diff }) => foldDiff(state, diff),
    replay.state,
  );
  assert.deepEqual(withoutClocks(end), withoutClocks(player.state));
  const packed = await call(server, `${live}/replay?seat=0`, {
    headers: { "accept-encoding": "gzip" },
  });
  assert.deepEqual(JSON.parse(gunzipSync(packed.bytes)), replay);
  await assertRefused(server, `${live}/replay?seat=1`, {}, "400 out_of_range seat");
  await assertRefused(server, `${live}/review?step=9999`, {}, "400 out_of_range step");
});

test("no layout, hint, co-op game, restart or forged message reaches a leaderboard", async (t) => {
  const own = await startServer(t);
  const account = await signup(own, "Hopeful");
  let player = await connectPlayer(own, account);
  const hinted = await winGame(player, {}, () => player.ok({ type: "hint" }));
  await startGame(player, { width: 8, height: 8, layout: hinted.summary.layout });
  const known = await openAllBut(player, hinted.summary.layout);
  const unranked = [
    hinted,
    known,
    await winGame(player, { flags_win: true }),
    await winGame(player, { mode: "coop" }),
    await winGame(player, {}, () => player.ok({ type: "invite" })),
    await winGame(player, { level: "custom", width: 9, height: 9, mines: 10 }),
  ];
  assert.deepEqual(
    unranked.map((over) => over.unranked),
    ["hint", "layout", "flags_win", "not_solo", "not_solo", "custom_options"],
  );

  do {
    await startGame(player, RECORD_OPTIONS);
    await player.ok({ type: "click", x: 4, y: 4 });
  } while (player.state.status !== "playing");
  const claim = { score: 1, time_ms: 1, won: true, board: RECORD_BOARD, results: known.results };
  for (const type of ["over", "result", "finish_match", "score", "diff"]) {
    await player.refused({ type, ...claim }, "unknown_type");
  }
  await player.request({ type: "click", x: 4, y: 4, ...claim });
  await player.refused(
    { type: "configure", options: { ...RECORD_OPTIONS, ...claim } },
    "unknown_field",
  );
  await assertRefused(
    own,
    `POST leaderboards/${RECORD_BOARD}`,
    { who: account, body: claim },
    "405 bad_method",
  );
  const { code } = player.room;
  await own.restart();
  player = await connectPlayer(own, account);
  await player.join(code);
  await clearByDeduction(player);
  assert.equal((await player.waitFor("over")).unranked, "interrupted");

  assert.deepEqual(await everyRow(own), []);
  await winGame(player);
  assert.ok((await everyRow(own)).length > 0);
});

test("pages, a place in the middle and friends agree on ranks", async () => {
  for (const name of ["Ara", "Bo", "Cy", "Di"]) await winGame(await connectPlayer(server, name));
  const { rows, total } = await ask(server, BOARD);
  assert.equal(total, rows.length);
  const paged = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await ask(server, `${BOARD}?limit=2&cursor=${cursor}`);
    paged.push(...page.rows);
    cursor = page.next;
  }
  assert.deepEqual(paged, rows);
  const middle = rows[2].player.name.toUpperCase();
  assert.deepEqual((await ask(server, `${BOARD}?around=${middle}&limit=3`)).rows, rows.slice(1, 4));
  assert.deepEqual(
    (await ask(server, `${BOARD}?players=di, ARA,,stranger&period=+All`)).rows,
    rows.filter(({ player }) => ["Di", "Ara"].includes(player.name)),
  );
});

test("names stay text in CSV", async () => {
  const cells = new Map([
    ["=1+1", "'=1+1"],
    ["＠SUM(A1)", "'＠SUM(A1)"],
    ['a,"b"', '"a,""b"""'],
    ["x;=2", '"x;\'=2"'],
    ["별빛", "별빛"],
  ]);
  for (const [name, cell] of cells) {
    const player = await connectPlayer(server, name);
    await winGame(player);
    const route = `${BOARD}?players=${player.player.id}`;
    const [{ rank, score, match, at }] = (await ask(server, route)).rows;
    const time = new Date(at).toISOString().replace(/\.\d+/, "");
    assert.equal(
      (await call(server, `${route}&format=csv`)).text,
      `rank,name,guest,score,match,at\r\n${rank},${cell},true,${score},${match},${time}\r\n`,
    );
  }
  const { headers } = await call(server, `${BOARD}?format=csv&limit=1`);
  assert.equal(headers["x-next-cursor"], (await ask(server, `${BOARD}?limit=1`)).next);
});

test("a bad parameter gets a 400 that names it, and any origin may read that", async () => {
  const headers = { origin: "https://community.example" };
  const tooMany = Array(101).fill("a").join();
  for (const query of [
    "limit=0",
    "limit=101",
    "limit=ten",
    "limit=1.5",
    "limit=99999999999999999999",
    "limit=1&limit=2",
    "period=year",
    "format=xml",
    "cursor=nonsense",
    "cursor=a1-1-",
    "date=2026-01-01",
    "around=%FF",
    `players=${tooMany}`,
  ]) {
    const response = await call(server, `${BOARD}?${query}`, { headers });
    const [name] = query.split("=");
    assert.deepEqual([response.status, response.json.error?.field], [400, name], query);
    assert.ok(response.json.error.message.includes(name));
    assert.equal(response.headers["access-control-allow-origin"], "*");
  }
  await assertRefused(
    server,
    "GET leaderboards/minesweeper-daily?date=1/2/2026",
    {},
    "400 bad_field date",
  );
  await assertRefused(server, "GET leaderboards/chess", {}, "404 no_such_board");
  await assertRefused(server, `${BOARD}?around=stranger`, {}, "404 no_such_player around");
  await assertRefused(server, "GET rooms?limit=-1", {}, "400 out_of_range limit");
  const preflight = await request(server, "OPTIONS", "/api/leaderboards", { headers });
  assert.deepEqual(
    [preflight.status, preflight.headers["access-control-allow-origin"]],
    [204, "*"],
  );
});

test("a profile has bests, totals, times, and matches in pages", async () => {
  const player = await connectPlayer(server, await signup(server, "별 Gazer"));
  for (let i = 0; i < 3; i++) await winGame(player);
  const overs = player.all("over");
  const records = overs.filter((over) => over.board).map((over) => over.results[0].score);
  const route = `GET players/${encodeURIComponent("별 gazer")}`;
  const { bests, stats, recent } = await ask(server, route);
  assert.deepEqual(
    [bests.length, bests[0].board, bests[0].score],
    [1, RECORD_BOARD, Math.min(...records)],
  );
  assert.deepEqual([stats[0].played, stats[0].won, stats[0].streak], Array(3).fill(overs.length));
  const { times } = await ask(server, `${route}/times?board=${RECORD_BOARD}`);
  assert.deepEqual(
    times.map(({ score }) => score),
    records,
  );
  const first = await ask(server, `${route}/matches?limit=2`);
  const second = await ask(server, `${route}/matches?cursor=${first.next}`);
  assert.deepEqual([[...first.matches, ...second.matches], second.next], [recent, null]);
});

test("the daily ranks accounts, and gives nothing away until its day is over", async () => {
  const guest = await connectPlayer(server, "Scout");
  await startGame(guest, { daily: true });
  await clearByDeduction(guest);
  assert.equal((await guest.waitFor("over")).unranked, "guest");
  const player = await connectPlayer(server, await signup(server, "Early Bird"));
  assert.equal((await ask(server, "GET daily", { who: player })).attempt, null);
  await startGame(player, { daily: true });
  await clearByDeduction(player);
  const { match, results } = await player.waitFor("over");
  const stored = await call(server, `GET matches/${match}`);
  const daily = await ask(server, "GET daily", { who: player });
  const { date } = stored.json;
  const { rows } = await ask(server, `GET leaderboards/minesweeper-daily?date=${date}`);
  assert.deepEqual(
    rows.map((row) => row.match),
    [match],
  );
  assert.deepEqual(daily.attempt, { state: "won", match, score: results[0].score, rank: 1 });
  assert.deepEqual([daily.streak, stored.json.sealed, stored.json.summary], [1, true, null]);
  assert.doesNotMatch(stored.text, /layout/);
  for (const part of ["replay", "replay?seat=0", "review", "review?step=0"]) {
    await assertRefused(server, `GET matches/${match}/${part}`, { who: player }, "403 sealed");
  }
  await player.refused({ type: "start" }, "already_played");
});

test("accounts are rated, and whoever leaves loses; a guest at the table rates nobody", async () => {
  const accounts = [await signup(server, "Stayer"), await signup(server, "Quitter")];
  const duel = async (people) => {
    const [stayer, quitter] = await seatPlayers(server, people, "minesweeper", { mode: "duel" });
    await quitter.ok({ type: "ready" });
    await stayer.start();
    await quitter.ok({ type: "leave" });
    const { results } = await ask(server, `GET matches/${(await stayer.waitFor("over")).match}`);
    return results.map(({ standing }) => standing.rating_after);
  };
  assert.deepEqual(await duel([accounts[0], "Guest"]), [null, null]);
  assert.deepEqual(await duel(accounts), [1662, 1338]);
  const { rows } = await ask(server, "GET leaderboards/minesweeper-duel");
  assert.deepEqual(
    rows.map(({ player, score }) => `${player.name} ${score}`),
    ["Stayer 1662", "Quitter 1338"],
  );
  const { ratings, bests } = await ask(server, "GET players/Quitter");
  assert.deepEqual([ratings[0].rating, ratings[0].rank, bests], [1338, 2, []]);
});

test("a record at no human pace waits for an admin, who can also strike it and close a room", async (t) => {
  const own = await startServer(t, { "rate-limits": "on", "review-pace": 1 });
  const who = await signup(own, "Keeper");
  const player = await connectPlayer(own, "Machine");
  let over = await winGame(player);
  while (!over.held) over = await winGame(player);
  const listed = async () => (await ask(own, BOARD)).rows.some(({ match }) => match === over.match);
  const judge = (verdict) => `POST admin/matches/${over.match}/${verdict}`;
  const close = `POST admin/rooms/${player.room.code}/close`;
  for (const route of ["GET admin/held", judge("approve"), judge("strike"), close]) {
    await assertRefused(own, route, {}, "401 bad_token");
    await assertRefused(own, route, { who }, "403 not_admin");
  }
  assert.equal(await listed(), false);
  await admin(own, "promote", "keeper");
  assert.equal((await ask(own, "GET admin/held", { who })).held.at(-1).match, over.match);
  await ask(own, judge("approve"), { who });
  assert.equal(await listed(), true);
  await ask(own, judge("strike"), { who });
  assert.equal(await listed(), false);
  await ask(own, close, { who });
  assert.equal((await player.waitFor("left")).reason, "closed");
  await admin(own, "demote", "Keeper");
  await assertRefused(own, "GET admin/held", { who }, "403 not_admin");
});
