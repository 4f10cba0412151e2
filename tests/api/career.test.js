// What a profile says of Minesweeper: figures, boards given up, and avoidable losses.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { sql } from "../store/past.js";
import { admin, ask, assertRefused, call, RECORD_BOARD, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { guest, signup } from "../support/http.js";
import { cellsShowing, clearByDeduction, playRecorded, startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const LEVEL = { level: "intermediate", no_guess: true };

let server;
before(async () => {
  server = await startServer(null, { "room-linger": 0 });
});
after(() => server.stop());

async function begin(player, options = LEVEL) {
  await startGame(player, options);
  await player.ok({ type: "click", x: 4, y: 4 });
}

/** Games, wins and games given up, over all boards. */
async function totals({ player }) {
  const { stats } = await ask(server, `GET players/${player.id}`);
  const rows = stats.filter(({ game }) => game === "minesweeper");
  return ["played", "won", "abandoned"].map((key) => rows.reduce((n, row) => n + row[key], 0));
}

test("every way to give up a begun board is a loss, and stores no match", async () => {
  const boss = await signup(server, "Boss");
  await admin(server, "promote", "Boss");
  const account = await signup(server, "Restless");
  const player = await connectPlayer(server, account);
  await begin(player);
  await clearByDeduction(player);
  await player.start();
  await player.start();
  await player.ok({ type: "flag", x: 0, y: 0 });
  await player.start();
  assert.deepEqual(await totals(player), [1, 1, 0]);

  const ways = [
    () => player.start(),
    () => startGame(player, { level: "expert" }),
    () => player.ok({ type: "configure", game: "snake", options: {}, now: true }),
    () => player.ok({ type: "pause" }).then(() => player.start()),
    () => player.ok({ type: "invite" }).then(() => player.start()),
    () => player.ok({ type: "invite", on_arrival: true }).then(() => player.start()),
    () => player.ok({ type: "leave" }),
    () => player.create("minesweeper", {}),
    () => ask(server, `POST admin/rooms/${player.room.code}/close`, { who: boss }),
  ];
  for (const [index, giveUp] of ways.entries()) {
    await player.create("minesweeper", {});
    await begin(player);
    await giveUp();
    assert.deepEqual(await totals(player), [index + 2, 1, index + 1], String(giveUp));
  }
  const { stats, recent } = await ask(server, "GET players/Restless");
  assert.deepEqual([stats[0].streak, stats[0].best_streak, recent.length], [0, 1, 1]);
  assert.equal(sql(server, "SELECT count(*) FROM abandoned_matches WHERE NOT may_return"), "1");
});

test("a board that is left to rest is a loss until it is finished; downtime is none", async () => {
  const own = await guest(server, "Commuter");
  let player = await connectPlayer(server, own);
  await begin(player);
  await clearByDeduction(player);
  await begin(player);
  const { code } = player.room;
  for (let rests = 0; rests < 2; rests++) {
    player.close();
    await until(() => sql(server, `SELECT resting FROM rooms WHERE code = '${code}'`) === "1");
    assert.deepEqual(await totals(own), [2, 1, 1]);
    player = await connectPlayer(server, own);
    await player.join(code);
  }
  await clearByDeduction(player);
  const [{ played, won, streak }] = (await ask(server, `GET players/${own.player.id}`)).stats;
  assert.deepEqual([played, won, streak], [2, 2, 2]);
});

test("a board given up outlasts a kill, and a stop gives none up", async (t) => {
  const own = await startServer(t);
  const who = await signup(own, "Steady");
  for (const [played, end] of [
    [1, "kill"],
    [2, "stop"],
  ]) {
    const player = await connectPlayer(own, who);
    await begin(player);
    await begin(player);
    await own[end]();
    await own.start();
    assert.equal((await ask(own, "GET players/Steady")).stats[0].played, played);
  }
});

test("a record's figures are on the leaderboard, in the history and in the download", async () => {
  const player = await connectPlayer(server, "=민아");
  const flagOne = async () => {
    const [cell] = cellsShowing(player.state.board, ".");
    for (let i = 0; i < 2; i++) await player.ok({ type: "flag", ...cell });
  };
  do await winGame(player, {}, flagOne);
  while (!player.over.board);
  const { results, match } = player.over;
  const { time_ms, bbbv, bbbv_done, clicks, flags } = results[0];
  const board = `GET leaderboards/${RECORD_BOARD}?players=${player.player.id}`;
  const profile = `GET players/${player.player.id}`;
  const { bests, recent } = await ask(server, profile);
  const { times } = await ask(server, `${profile}/times?board=${RECORD_BOARD}`);
  const { matches } = await ask(server, "GET me/export", { who: player });
  for (const row of [times.at(-1), recent[0], matches[0]]) {
    assert.deepEqual(row, { ...row, match, time_ms, bbbv, bbbv_done, clicks, flags });
  }
  assert.equal(bests[0].by.bbbv.match, match);

  const [row] = (await ask(server, board)).rows;
  const plain = (await call(server, `${board}&format=csv`)).text.split("\r\n");
  const speed = (Math.round((row.bbbv * 1e5) / row.score) / 100).toFixed(2);
  const efficiency = Math.round((100 * row.bbbv) / row.clicks);
  assert.equal(
    (await call(server, `${board}&format=spreadsheet`)).bytes.toString(),
    `\uFEFF${plain[0]},3BV,3BV/s,efficiency,no_flag\r\n` +
      `${plain[1]},${row.bbbv},${speed},${efficiency}%,${row.flags === 0}\r\n`,
  );
  assert.match(plain[1], /^\d+,'=민아,true,\d+,\w+,[^,]+$/);
});

test("a loss was avoidable if it opened a proved mine, or guessed beside a safe cell", async () => {
  const player = await connectPlayer(server, "Hasty");
  const route = `GET players/${player.player.id}/losses`;
  assert.deepEqual(await ask(server, route), { losses: [], avoidable: 0, pending: 0 });
  /** On one row of eight, with mines under the third, sixth and last cells. */
  const lose = async (...columns) => {
    const layout = [2, 5, 7].map((x) => [x, 0]);
    const moves = columns.map((x) => ["click", x, 0]);
    await playRecorded(player, { width: 8, height: 1, layout, moves });
    return player.over.match;
  };
  const verdicts = {
    mine: await lose(0, 2),
    avoidable: await lose(0, 3, 7),
    forced: await lose(0, 5),
  };
  await winGame(player);
  await startGame(player, { daily: true });
  while (!player.over) {
    await player.ok({ type: "click", ...cellsShowing(player.state.board, ".")[0] });
  }
  const answers = await Promise.all([ask(server, route), ask(server, route)]);
  assert.deepEqual(answers[0], answers[1]);
  const { losses, avoidable, pending } = answers[0];
  if ((await ask(server, `GET matches/${player.over.match}`)).sealed) {
    assert.deepEqual([losses.length, avoidable, pending], [3, 2, 0]);
  }
  for (const [verdict, match] of Object.entries(verdicts)) {
    assert.equal((await ask(server, `GET matches/${match}/review`)).next.verdict, verdict);
    assert.equal(losses.find((loss) => loss.match === match).avoidable, verdict !== "forced");
  }
  await assertRefused(server, "GET players/nobody/losses", {}, "404 no_such_player");
});
