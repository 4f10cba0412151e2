// Writes a small data folder with this build, for every later one to open:
//   TEST_BINARY=build/nolpan node tests/tools/record-release.js NAME
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { winGame } from "../support/api.js";
import { connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { ROOT, runNolpan, startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const folder = join(ROOT, "tests/cases/releases", process.argv[2]);

async function take(players) {
  const mover = players[players[0].state.to_move];
  await mover.ok({ type: "take", turn: players[0].state.turn });
  await players[0].sync();
}

/** Serves, and keeps the paddle still for that many steps or to the end. */
async function holdPaddle(player, steps) {
  await player.ok({ type: "serve" });
  await until(async () => {
    await player.request({ type: "paddle", step: player.state.steps, path: Array(20).fill(0) });
    return player.over || player.state.steps >= steps;
  });
}

test("record a release", async (t) => {
  const server = await startServer(t);
  const accounts = [await signup(server, "Mina"), await signup(server, "하늘")];
  const start = async (people, game, options) => {
    const players = await seatPlayers(server, people, game, options);
    await players[0].start();
    await Promise.all(players.map((player) => player.until(({ state }) => state)));
    return players;
  };
  const [alone] = accounts;

  const bidders = await start(accounts, "auction");
  while (!bidders[0].over) await take(bidders);
  const ends = [bidders[0].over, await winGame(await connectPlayer(server, alone))];
  ends.push(await (await start([alone], "snake"))[0].waitFor("over"));
  const [juggler] = await start([alone], "pingpong");
  await holdPaddle(juggler, Number.POSITIVE_INFINITY);
  ends.push(juggler.over);

  const sweepers = await start(accounts, "minesweeper", { mode: "coop", level: "intermediate" });
  await sweepers[0].ok({ type: "click", x: 8, y: 8 });
  const table = await start(accounts, "auction");
  await take(table);
  const court = await start([alone], "pingpong");
  await holdPaddle(court[0], 30);
  const live = [sweepers, table, court, await start([alone], "snake")];
  const rooms = live.map(([{ room, state }]) => ({
    code: room.code,
    match: room.match,
    state: withoutClocks(state),
  }));

  const paths = [
    "/api/leaderboards/auction",
    "/api/leaderboards/minesweeper-beginner-noguess",
    ...ends.flatMap(({ match }) => [`/api/matches/${match}`, `/api/matches/${match}/replay`]),
  ];
  const answers = {};
  for (const path of paths) answers[path] = (await get(server, path)).json;
  await server.stop();

  mkdirSync(folder);
  const backup = await runNolpan(["backup", join(folder, "nolpan.db"), "--data", server.data]);
  assert.equal(backup.code, 0, backup.stderr);
  const logins = accounts.map(({ player }) => player.name);
  writeFileSync(join(folder, "expected.json"), `${JSON.stringify({ logins, rooms, answers })}\n`);
});
