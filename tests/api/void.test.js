// Void matches on the real server. tests/unit/void_test.c has the many ways to get one.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { comeBack, seatPlayers } from "../support/client.js";
import { actOnEvent, createEvent, eventReaches, joinCrowd } from "../support/events.js";
import { installGame, tallyRules } from "../support/game-folders.js";
import { get, guest, signup } from "../support/http.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";

function writeGames(t) {
  const games = temporaryFolder(t);
  cpSync(join(ROOT, "tests/cases/faulty-games"), games, { recursive: true });
  const rules = tallyRules({ mostSeats: 1 });
  installGame(
    games,
    "alone",
    rules.replace("state.left - 1", "state.left - 1 assert(move.amount < 3)"),
  );
  return games;
}

async function playOut([first, second]) {
  await first.start();
  for (let step = 0; step < 6; step++) await (step % 2 ? second : first).ok({ type: "step" });
}

test("a void match tells its players and the log, and leaves no trace", async (t) => {
  const server = await startServer(t, { games: writeGames(t) });
  const accounts = [await signup(server, "Ari"), await signup(server, "Bom")];
  const players = await seatPlayers(server, accounts, "brittle");
  const [ari, bom] = players;
  assert.match(ari.room.edition, /^[0-9a-f]{64}$/);
  await playOut(players);
  const read = (path) =>
    Promise.all(accounts.map(async ({ player }) => (await get(server, path(player.id))).json));
  const careers = async () => [
    await read((id) => `/api/players/${id}`),
    await read((id) => `/api/players/${id}/matches`),
  ];
  const before = await careers();
  assert.equal(before[1][0].matches.length, 1);

  await ari.start();
  const { match, rated } = ari.room;
  assert.ok(rated);
  await ari.ok({ type: "step" });
  const heard = bom.messages.length;
  await bom.refused({ type: "crash" }, "game_failed");
  assert.deepEqual(
    bom.messages.slice(heard).map(({ type }) => type),
    ["void", "room", "error"],
  );
  const { message, ...told } = await ari.waitFor("void");
  assert.deepEqual(told, { type: "void", match, code: "game_failed" });
  assert.doesNotMatch(message, /lua/);
  await server.waitForLog(
    new RegExp(`match ${match} of brittle is void: brittle/rules.lua:\\d+: `),
  );
  assert.match(
    (await get(server, "/metrics")).text,
    /^nolpan_matches_void_total{game="brittle"} 1$/m,
  );

  await server.restart();
  const back = [await comeBack(server, ari), await comeBack(server, bom)];
  assert.deepEqual([back[0].room.phase, back[0].room.voided], ["waiting", true]);
  assert.equal((await get(server, `/api/matches/${match}`)).status, 404);
  assert.deepEqual(await careers(), before);
  await playOut(back);
  assert.ok(back[1].over);

  await t.test("a game that always fails does not fill the log", async () => {
    await back[0].ok({ type: "configure", options: { flaw: "setup" } });
    for (let start = 0; start < 40; start++)
      await back[0].refused({ type: "start" }, "game_failed");
    const [leaver] = await seatPlayers(server, ["Cho", "Dan"], "botless");
    await leaver.start();
    await leaver.ok({ type: "leave" });
    await server.waitForLog(/the leave broke/);
    const lines = server.log.match(/the set-up broke/g).length;
    assert.ok(lines >= 20 && lines < 40, `${lines} lines`);
  });

  await t.test("an event goes on past a void table and a bye, which are draws", async (t) => {
    const organiser = await guest(server, "Organiser");
    const rounds = [{ game: "brittle" }, { game: "botless" }];
    const { code } = await createEvent(server, organiser, { rounds, wait_s: 600 });
    await joinCrowd(t, server, code, 3, ({ room, seat }) =>
      seat === 0 ? { type: room.game === "brittle" ? "crash" : "take" } : null,
    );
    const pointsAfter = async (phase) => {
      await actOnEvent(server, organiser, code, "next");
      return (await eventReaches(server, code, phase)).standings.map(({ points }) => points);
    };
    assert.deepEqual(await pointsAfter("between"), [50, 50, 50]);
    assert.deepEqual(await pointsAfter("over"), [150, 100, 50]);
  });

  await t.test("a void solo table is a draw too, and no loss", async (t) => {
    const organiser = await guest(server, "Organiser");
    const { code } = await createEvent(server, organiser, { rounds: [{ game: "alone" }] });
    await joinCrowd(t, server, code, ["1", "2", "3"], ({ player }) => ({
      type: "add",
      amount: Number(player.name),
    }));
    await actOnEvent(server, organiser, code, "next");
    const { standings, tables } = await eventReaches(server, code, "over");
    assert.deepEqual(
      standings.map(({ player, points }) => `${player.name}: ${points}`),
      ["2: 100", "3: 50", "1: 0"],
    );
    assert.deepEqual(
      tables.flatMap((table) => table.void ?? []),
      ["game_failed"],
    );
  });
});
