// One server's life while its host edits a game, removes it and brings it back.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { describe, test } from "node:test";
import { sql } from "../store/past.js";
import { ask, assertRefused } from "../support/api.js";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { actOnEvent, createEvent, eventReaches, readEvent } from "../support/events.js";
import {
  add,
  installGame,
  readOk,
  removeGame,
  replayOf,
  tallyRules,
  VIEW,
} from "../support/game-folders.js";
import { get, signup } from "../support/http.js";
import { connectAccount, enter, roomsOf, untilAtRest } from "../support/kept-rooms.js";
import { startReceiver } from "../support/receiver.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const PICTURE = randomBytes(300_000);
const NEW_VIEW = `${VIEW}// new\n`;

async function playAlone(server, who, game, amounts) {
  const [player] = await seatPlayers(server, [who], game);
  await player.start();
  for (const amount of amounts) await add(player, amount);
  return player.over.match;
}

async function rowsOf(server, board) {
  const { rows } = await ask(server, `GET leaderboards/${board}`);
  return rows.map(({ player, score }) => `${player.name} ${score}`);
}

describe("editions", { concurrency: true }, () => {
  test("editing or removing a game harms no match, in play or stored", async (t) => {
    const games = temporaryFolder(t);
    const first = installGame(games, "tally", tallyRules(), { "art/table.png": PICTURE });
    installGame(games, "golf", tallyRules({ records: "lowest" }));
    const server = await startServer(t, { games, "room-linger": 0 });
    const [mina, joon] = [await signup(server, "Mina"), await signup(server, "Joon")];
    const fileOf = (edition, path, options) =>
      get(server, `/games/tally/${edition}/${path}`, options);

    const stored = await playAlone(server, mina, "tally", [1, 2]);
    await playAlone(server, joon, "tally", [4, 4]);
    await playAlone(server, mina, "golf", [1, 2]);
    await playAlone(server, joon, "golf", [4, 4]);
    const storedReplay = { edition: first, scores: [[1], [3]] };

    let pair = await seatPlayers(server, [mina, joon], "tally", { turns: 4 });
    await pair[0].start();
    await add(pair[0], 1);
    const waiting = await seatPlayers(server, ["A", "B", "C"], "tally", { turns: 3 });
    const [sleeper] = await seatPlayers(server, ["Sleeper"], "tally");
    await sleeper.start();
    await add(sleeper, 5);
    await sleeper.close();
    const owner = await connectAccount(server, "Owner");
    const kept = await owner.create("tally", { turns: 9 }, { keep: true, title: "Fridays" });
    await owner.ok({ type: "chat", text: "See you" });
    await owner.close();
    await untilAtRest(server, kept);
    const rounds = [
      { game: "tally", options: { turns: 9 } },
      { game: "tally" },
      { game: "auction" },
    ];
    const { code: event } = await createEvent(server, mina, { rounds });
    const guests = [await signup(server, "Hana"), await signup(server, "Duri")];
    for (const guest of guests) await actOnEvent(server, guest, event, "join");
    const storedBytes = () => Number(sql(server, "SELECT sum(length(bytes)) FROM game_file_parts"));
    await until(() => storedBytes() > PICTURE.length, "the picture to be stored");

    const edited = tallyRules({ factor: 10, mostTurns: 3, mostSeats: 2 });
    const second = installGame(games, "tally", edited, { "view.js": NEW_VIEW });
    await server.restart({ "room-linger": 120 });
    let table;

    await t.test("after an edit and kill -9, a match goes on under its own rules", async () => {
      pair = [await comeBack(server, pair[0]), await comeBack(server, pair[1])];
      assert.deepEqual([pair[0].room.edition, pair[0].room.options], [first, { turns: 4 }]);
      await add(pair[1], 2);
      assert.deepEqual(pair[1].state.scores, [1, 2]);
      assert.deepEqual(await replayOf(server, stored), storedReplay);
    });

    await t.test("each edition has its own entry and view", async () => {
      const old = await ask(server, `GET games/tally?edition=${first}`);
      assert.deepEqual([old.title, old.files], ["Tally 1", ["art/table.png", "view.js"]]);
      assert.equal((await ask(server, "GET games/tally")).edition, second);
      assert.equal((await fileOf(second, "view.js")).text, NEW_VIEW);
      const { text, headers } = await fileOf(first, "view.js");
      assert.equal(text, VIEW);
      const again = await fileOf(first, "view.js", { headers: { "if-none-match": headers.etag } });
      assert.equal(again.status, 304);
      assert.deepEqual((await fileOf(first, "art/table.png")).bytes, PICTURE);
      for (const path of ["rules.lua", "other.js"])
        assert.equal((await fileOf(first, path)).status, 404);
    });

    await t.test(
      "a waiting room takes up the new rules, with the seats that they have",
      async () => {
        const host = await comeBack(server, waiting[0]);
        const { edition, options, players } = host.room;
        assert.deepEqual([edition, options], [second, { turns: 3 }]);
        assert.equal(players.filter(({ seat }) => seat !== null).length, 2);
        await host.start();
        await add(host, 1);
        assert.deepEqual(host.state.scores, [10, 0]);
      },
    );

    await t.test(
      "a round whose options no longer pass is played with the default ones",
      async () => {
        const { tables } = await actOnEvent(server, mina, event, "next", { round: 1 });
        table = await Promise.all(guests.map((guest) => enter(server, guest, tables[0].room)));
        await table[0].until(() => table[0].room.phase === "playing");
        assert.deepEqual([table[0].room.edition, table[0].room.options], [second, { turns: 2 }]);
        await add(table[0], 1);
      },
    );

    const twice = { rounds: [{ game: "tally" }, { game: "tally" }], wait_s: 600 };
    const { code: unopened } = await createEvent(server, mina, twice);
    for (const guest of guests) await actOnEvent(server, guest, unopened, "join");
    await actOnEvent(server, mina, unopened, "next");
    removeGame(games, "tally");
    await server.restart();

    await t.test("after a removal, a rated match is played out, and no other starts", async () => {
      pair = [await comeBack(server, pair[0]), await comeBack(server, pair[1])];
      const { rooms } = await ask(server, "GET rooms");
      assert.equal(rooms.find(({ code }) => code === pair[0].room.code).game, "tally");
      for (const amount of [3, 4]) await add(pair[0], amount);
      const { results, edition } = await ask(server, `GET matches/${pair[0].over.match}`);
      assert.equal(edition, first);
      assert.deepEqual(
        results.map(({ score }) => score),
        [8, 2],
      );
      assert.ok(results[0].standing.rating_after > results[0].standing.rating_before);
      for (const type of ["start", "rematch", "ready"])
        await pair[0].refused({ type }, "unknown_game");
      await pair[0].ok({ type: "configure", game: "omok" });
      await pair[0].start();
      await pair[1].refused({ type: "create", game: "tally" }, "unknown_game");
    });

    await t.test("a resting match wakes, and sets its record", async () => {
      const back = await comeBack(server, sleeper);
      await add(back, 1);
      assert.deepEqual([back.room.edition, back.over.results[0].score], [first, 6]);
    });

    await t.test("a kept room opens whole", async () => {
      assert.deepEqual(
        (await roomsOf(server, owner)).map(({ title }) => title),
        ["Fridays"],
      );
      const back = await enter(server, owner, kept);
      assert.deepEqual([back.room.game, back.room.edition, back.room.keep], ["tally", first, true]);
      assert.ok(back.frames.join().includes("See you"));
      await back.refused({ type: "start" }, "unknown_game");
    });

    await t.test(
      "an event's table is played out, and its next round waits to be dropped",
      async () => {
        const back = await comeBack(server, table[0]);
        await add(back, 2);
        assert.equal(back.over.results[back.seat].score, 30);
        await eventReaches(server, event, "between", 1);
        await assertRefused(
          server,
          `POST events/${event}/next`,
          { who: mina, body: {} },
          "400 unknown_game round",
        );
        assert.match((await readOk(server, `/?event=${event}`)).text, /Tally 10, /);
        await actOnEvent(server, mina, event, "drop-round", { round: 2 });
        assert.equal(
          (await actOnEvent(server, mina, event, "next", { round: 2 })).phase,
          "playing",
        );
      },
    );

    await t.test(
      "a table that was laid before is a draw, and its players are told why",
      async () => {
        const { tables } = await readEvent(server, unopened);
        const player = await connectPlayer(server, guests[0]);
        await player.ok({ type: "watch_event", event: unopened });
        await player.refused({ type: "join", room: tables[0].room }, "no_such_room");
        const { you } = await player.waitFor("event", (news) => news.you.last);
        assert.deepEqual(you.last, {
          round: 1,
          rank: 1,
          points: 50,
          absent: false,
          void: "unknown_game",
        });
        assert.equal((await readEvent(server, unopened)).tables[0].void, "unknown_game");
      },
    );

    await t.test("a round that falls due waits too", async () => {
      await actOnEvent(server, mina, unopened, "edit", { pause_s: 600 });
      sql(server, `UPDATE events SET next_at = 1 WHERE code = '${unopened}'`);
      await actOnEvent(server, mina, unopened, "edit", { title: "Due" });
      await until(async () => (await readEvent(server, unopened)).next_at > Date.now());
      assert.equal((await readEvent(server, unopened)).round, 1);
    });

    await t.test(
      "its matches are still in profiles and the feed, with its last title",
      async () => {
        assert.deepEqual(await replayOf(server, stored), storedReplay);
        assert.equal((await ask(server, "GET games/tally")).title, "Tally 10");
        assert.ok(
          (await ask(server, "GET players/Mina")).stats.some(({ game }) => game === "tally"),
        );
        for (const route of ["players/Mina/matches", "matches?game=tally"])
          assert.ok(
            (await ask(server, `GET ${route}`)).matches.some(({ match }) => match === stored),
          );
        const page = () => readOk(server, `/?page=replay&match=${stored}`);
        await until(
          async () => (await page()).text.includes("Replay: Tally 10"),
          "its link's preview",
        );
        await assertRefused(server, "GET leaderboards/tally", {}, "404 no_such_board");
      },
    );

    await t.test("a backup needs no folder of games", async (t) => {
      const folder = temporaryFolder(t);
      const [file, data] = [join(folder, "backup.db"), join(folder, "data")];
      assert.equal((await runNolpan(["backup", "--data", server.data, file])).code, 0);
      assert.equal((await runNolpan(["restore", "--data", data, file])).code, 0);
      const copy = await startServer(t, { data });
      assert.deepEqual(await replayOf(copy, stored), storedReplay);
      assert.deepEqual((await readOk(copy, `/games/tally/${first}/art/table.png`)).bytes, PICTURE);
      assert.deepEqual((await comeBack(copy, waiting[0])).state.scores, [10, 0]);
    });

    await server.stop();
    sql(
      server,
      `UPDATE game_file_parts SET bytes = CAST(replace(bytes, '10', '11') AS BLOB)
               WHERE hash = '${second}'`,
    );
    const third = installGame(games, "tally", tallyRules({ factor: 100, mostTurns: 3 }));
    await server.start();

    await t.test("its leaderboards come back with it", async () => {
      assert.deepEqual(await rowsOf(server, "tally-highest"), ["Joon 8", "Mina 3"]);
      assert.deepEqual(await rowsOf(server, "golf-lowest"), ["Mina 3", "Joon 8"]);
      const rated = await rowsOf(server, "tally");
      assert.deepEqual(
        rated.map((row) => row.split(" ")[0]),
        ["Mina", "Joon"],
      );
      const back = await enter(server, owner, kept);
      assert.deepEqual([back.room.edition, back.room.options], [third, { turns: 2 }]);
      await back.start();
    });

    await t.test("stored rules that are damaged cost a room its match, and no more", async () => {
      const host = await connectPlayer(server, waiting[0]);
      await host.join(waiting[0].room.code);
      assert.deepEqual([host.room.phase, host.room.edition], ["waiting", third]);
      assert.match(server.log, /stored edition tally\/\w+ cannot be loaded: its text is damaged/);
    });
  });

  test("a drop-in's record is news, also once the game is gone", async (t) => {
    const games = temporaryFolder(t);
    installGame(games, "tally", tallyRules().replace("Tally 1", "Cops & <Robbers>"));
    const receiver = await startReceiver(t, { answer: () => [503] });
    const settings = { games, "webhook-url": receiver.url, "webhook-format": "slack" };
    const server = await startServer(t, settings);
    await playAlone(server, "Mina", "tally", [3, 4]);
    await server.waitForLog(/answered 503/);
    assert.match(receiver.requests[0].json.text, /Mina.*Cops &amp; &lt;Robbers&gt;.*\b7\b/);

    await server.stop();
    removeGame(games, "tally");
    receiver.answer = () => [204];
    await server.start();
    const [{ json }] = await receiver.untilTaken(1);
    assert.match(json.text, /Mina.*Cops &amp; &lt;Robbers&gt;.*\b7\b/);
  });
});
