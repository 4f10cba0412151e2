import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { sql } from "../store/past.js";
import { connectPlayer } from "../support/client.js";
import { startNats } from "../support/cluster.js";
import { add, installGame, readOk, replayOf, tallyRules, VIEW } from "../support/game-folders.js";
import { get, signup } from "../support/http.js";
import { enter } from "../support/kept-rooms.js";
import { startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

// More than one record of NATS holds.
const PICTURE = randomBytes(1_200_000);

test("a match keeps its rules and view on nodes whose folders differ", async (t) => {
  const nats = await startNats(t);
  const [ours, theirs] = [temporaryFolder(t), temporaryFolder(t)];
  const first = installGame(ours, "tally", tallyRules(), { "table.png": PICTURE });
  const second = installGame(theirs, "tally", tallyRules({ factor: 10 }));
  const startNode = (games) =>
    startServer(t, { cluster: nats.url, "cluster-snapshot-records": 10, games });
  const [home, bare] = await Promise.all([startNode(ours), startNode(null)]);
  const picture = `/games/tally/${first}/table.png`;

  const mina = await connectPlayer(home, await signup(home, "Mina"));
  const code = await mina.create("tally", { turns: 3 });
  const joon = await enter(bare, await signup(bare, "Joon"), code);

  await t.test("a node that lacks the game lists its room, and serves its view", async () => {
    assert.equal((await readOk(bare, `/api/games/tally?edition=${first}`)).json.title, "Tally 1");
    assert.equal((await readOk(bare, `/games/tally/${first}/view.js`)).text, VIEW);
    await until(async () => (await get(bare, "/api/rooms")).json.rooms[0]?.game === "tally");
    await until(async () => (await get(bare, picture)).bytes.equals(PICTURE));
  });

  await mina.start();
  await add(joon, 1);
  const records = [];
  for (const [name, amount] of Object.entries({ Low: 1, High: 9 })) {
    const player = await connectPlayer(home, name);
    await player.create("tally");
    await player.start();
    for (let turn = 0; turn < 2; turn++) await add(player, amount);
    records.push(player.over.match);
  }

  await t.test("it files records as the others do", async () => {
    assert.deepEqual(await replayOf(bare, records[0]), { edition: first, scores: [[1], [2]] });
    const entries = "SELECT list, sort_key, name FROM entries ORDER BY list, sort_key";
    await readOk(bare, `/api/matches/${records[1]}`);
    assert.match(sql(bare, entries), /^\S+High\n\S+Low\n/);
    assert.equal(sql(bare, entries), sql(home, entries));
  });

  await t.test("it takes the match over", async () => {
    const moved = joon.next("room");
    await home.stop();
    assert.equal((await moved).room.edition, first);
    await add(joon, 2);
    assert.deepEqual(joon.state.scores, [0, 3]);
  });

  await t.test("so does a node with other rules, which joined through a snapshot", async () => {
    // The edition is in the ledger's first 25 records.
    for (let i = 0; (await nats.streams()).NOLPAN_LEDGER.state.first_seq < 25; i++)
      await connectPlayer(bare, `Guest ${i}`);
    const late = await startNode(theirs);
    assert.deepEqual((await readOk(late, picture)).bytes, PICTURE);
    const back = await enter(late, mina, code);
    const moved = back.next("room");
    await bare.kill();
    assert.equal((await moved).room.edition, first);
    await add(back, 4);
    const { edition, scores } = await replayOf(late, back.over.match);
    assert.deepEqual([edition, scores.at(-1)], [first, [4, 3]]);
    await back.start();
    await add(back, 1);
    assert.deepEqual([back.room.edition, back.state.scores[back.seat]], [second, 10]);
  });
});
