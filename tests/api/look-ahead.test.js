import assert from "node:assert/strict";
import { test } from "node:test";
import { comeBack, connect, connectPlayer, seatPlayers } from "../support/client.js";
import { get } from "../support/http.js";
import { answersTo, OPENING, outlook, PROVED, STRIP } from "../support/look-ahead.js";
import { startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

const ASK = { type: "look_ahead" };
const click = (x, y) => ({ type: "click", x, y });

async function askAndOpen(server, options = STRIP) {
  const player = await connectPlayer(server, "Mina");
  await player.ok(ASK);
  await startGame(player, options);
  await player.ok(OPENING);
  return player;
}

/** Clicks only what was sent ahead, and checks each number against the one that then shows. */
async function clearByOutlook(player) {
  while (!player.over) {
    const cells = Object.entries(outlook(player));
    assert.ok(cells.length > 0, `nothing was sent for:\n${player.state.board.join("\n")}`);
    for (const [cell, number] of cells) {
      const [x, y] = cell.split(",").map(Number);
      if (player.state.board[y][x] === ".") await player.ok(click(x, y));
      assert.equal(player.state.board[y][x], number);
    }
  }
}

const CHECKS = {
  async "a move is followed by what it proves, once, and before its ok"(server) {
    const player = await connectPlayer(server, "Mina");
    await player.ok(ASK);
    await startGame(player, STRIP);
    assert.deepEqual(await answersTo(player, OPENING), ["diff", "ahead", "ok"]);
    await player.ok(click(3, 0));
    await player.ok(click(4, 1));
    assert.deepEqual(player.all("ahead"), [
      {
        type: "ahead",
        cells: [
          [3, 0, "1"],
          [3, 2, "1"],
        ],
      },
      {
        type: "ahead",
        cells: [
          [4, 0, "1"],
          [4, 1, "1"],
        ],
      },
      {
        type: "ahead",
        cells: [
          [5, 0, "01"],
          [5, 1, "012"],
          [4, 2, "1001"],
        ],
      },
    ]);
    assert.deepEqual(await answersTo(player, click(3, 2)), ["diff", "ok"]);
  },

  async "flags prove nothing and hide nothing"(server) {
    const player = await connectPlayer(server, "Mina");
    await player.ok(ASK);
    await startGame(player, STRIP);
    await player.ok({ type: "flag", x: 3, y: 0 });
    await player.ok(OPENING);
    assert.deepEqual(outlook(player), PROVED);
    assert.deepEqual(await answersTo(player, { type: "flag", x: 3, y: 1 }), ["diff", "ok"]);
  },

  async "a room is followed by all of it, and a pause by none until it ends"(server) {
    const player = await askAndOpen(server);
    for (const message of [{ type: "sync" }, { type: "lock" }]) {
      assert.deepEqual(await answersTo(player, message), ["room", "ahead", "ok"]);
      assert.deepEqual(outlook(player), PROVED);
    }
    assert.deepEqual(await answersTo(player, { type: "pause" }), ["diff", "ok"]);
    assert.deepEqual(await answersTo(player, { type: "sync" }), ["room", "ok"]);
    assert.deepEqual(await answersTo(player, ASK), ["ok"]);
    assert.deepEqual(await answersTo(player, { type: "resume" }), ["diff", "ahead", "ok"]);
    assert.deepEqual(outlook(player), PROVED);
    assert.deepEqual(await answersTo(player, { type: "start" }), ["room", "ok"]);
    await player.ok(OPENING);
    assert.deepEqual(outlook(player), PROVED);
  },

  async "it is asked for after hello, at any time, and can be stopped"(server) {
    const player = await connect(server);
    await player.refused(ASK, "hello_first");
    await player.hello({ name: "Mina" });
    assert.equal((await player.refused({ ...ASK, on: "yes" }, "bad_field")).field, "on");
    await startGame(player, STRIP);
    assert.deepEqual(await answersTo(player, OPENING), ["diff", "ok"]);
    assert.deepEqual(await answersTo(player, { ...ASK, on: true, match: "old" }), ["ahead", "ok"]);
    assert.deepEqual(outlook(player), PROVED);
    await player.ok({ ...ASK, on: false });
    assert.deepEqual(await answersTo(player, click(3, 0)), ["diff", "ok"]);
    await player.ok(ASK);
    await player.create("snake");
    await player.start();
    assert.deepEqual(await answersTo(player, ASK), ["ok"]);
  },

  async "in co-op it goes to each seat that asked, whoever moves"(server) {
    const options = { mode: "coop", ...STRIP };
    const [plain, asker] = await seatPlayers(server, ["Jo", "Mina"], "minesweeper", options);
    const watcher = await connectPlayer(server, "Watcher");
    await Promise.all([asker.ok(ASK), watcher.ok(ASK)]);
    await watcher.join(plain.room.code, { spectate: true });
    await plain.start();
    await plain.ok(OPENING);
    await Promise.all([asker, watcher].map((client) => client.ok({ type: "ping" })));
    assert.deepEqual(outlook(asker), PROVED);
    assert.deepEqual([plain.all("ahead"), watcher.all("ahead")], [[], []]);

    await watcher.ok({ type: "sit" });
    assert.deepEqual(outlook(watcher), PROVED);
    await asker.ok({ type: "stand" });
    await plain.ok(click(3, 0));
    await Promise.all([asker, watcher].map((client) => client.ok({ type: "ping" })));
    assert.deepEqual(outlook(watcher), { "3,2": "1", "4,0": "1", "4,1": "1" });
    assert.equal(asker.all("ahead").length, 1);
  },

  async "a racer gets only what their own board proves"(server) {
    const options = { mode: "race", ...STRIP };
    const [mina, jo] = await seatPlayers(server, ["Mina", "Jo"], "minesweeper", options);
    await Promise.all([mina.ok(ASK), jo.ok(ASK)]);
    await mina.start();
    await mina.until(({ state }) => state.status === "playing");
    await mina.ok(OPENING);
    await jo.sync();
    assert.deepEqual([outlook(mina), jo.all("ahead")], [PROVED, []]);
  },

  async "every racer gets it with the opening of the largest board"(server) {
    const options = { mode: "race", width: 100, height: 100, mines: 1000 };
    const racers = await seatPlayers(server, Array(32).fill("Racer"), "minesweeper", options);
    await Promise.all(racers.map((racer) => racer.ok(ASK)));
    await racers[0].start();
    const news = await Promise.all(racers.map((racer) => racer.waitFor("ahead")));
    for (const message of news) assert.deepEqual(message, news[0]);
  },

  async "a position to practise comes with what it proves"(server) {
    const player = await connectPlayer(server, "Mina");
    await player.ok(ASK);
    await startGame(player, { width: 4, height: 2, layout: { bitmap: "BA", known: "Bw" } });
    assert.deepEqual(player.state.board, ["01F.", "...."]);
    assert.deepEqual(outlook(player), { "0,1": "0", "1,1": "1", "3,0": "1", "3,1": "1" });
  },

  async "a duel has none"(server) {
    const options = { mode: "duel", ...STRIP };
    const players = await seatPlayers(server, ["Mina", "Jo"], "minesweeper", options);
    await Promise.all(players.map((player) => player.ok(ASK)));
    await players[0].start();
    await players[players[0].state.to_move].ok(OPENING);
    for (const player of players) {
      assert.equal((await player.sync()).board[0], "001.......");
      assert.deepEqual(player.all("ahead"), []);
    }
  },

  async "it alone clears the daily, and is not in the replay"(server) {
    const player = await connectPlayer(server, "Mina");
    await player.ok(ASK);
    await startGame(player, { daily: true });
    await clearByOutlook(player);
    assert.equal(player.over.results[0].won, true);

    const loser = await askAndOpen(server);
    await loser.ok(click(3, 1));
    const replay = await get(server, `/api/matches/${loser.over.match}/replay`);
    assert.equal(replay.status, 200);
    assert.doesNotMatch(replay.text, /ahead/);
  },
};

test("look-ahead", { concurrency: true }, async (t) => {
  const server = await startServer(t);
  await Promise.all(
    Object.entries(CHECKS).map(([name, check]) => t.test(name, () => check(server))),
  );
});

test("look-ahead goes on after kill -9, unless its setting is off", async (t) => {
  const server = await startServer(t);
  const player = await askAndOpen(server);
  await server.kill();
  await server.start();
  const back = await comeBack(server, player);
  assert.deepEqual(back.all("ahead"), []);
  await back.ok(ASK);
  assert.deepEqual(outlook(back), PROVED);

  await server.restart({ "look-ahead": "off" });
  const refused = await comeBack(server, player);
  assert.match((await refused.refused(ASK, "look_ahead_off")).message, /"look-ahead"/);
  assert.deepEqual(await answersTo(refused, click(3, 0)), ["diff", "ok"]);
});
