// Each node keeps its rooms in a stream of its own.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { comeBack, connectPlayer, seatPlayers } from "../support/client.js";
import { awaitLogs, logOf, startNats, startNodes } from "../support/cluster.js";
import { get } from "../support/http.js";
import { until } from "../support/wait.js";
import { flag, insist, playAcross, SMALL_COOP } from "./table.js";

const times = (count, task) => Promise.all(Array.from({ length: count }, task));

describe("a node's log", { concurrency: 2 }, () => {
  test("takes many rooms' moves in a record, is trimmed, and goes after a takeover", async (t) => {
    const nats = await startNats(t);
    const [owner, heir] = await startNodes(t, nats, 2);
    await awaitLogs([owner, heir]);
    const tables = await times(20, () => playAcross([owner, heir], "minesweeper", SMALL_COOP));
    const [log, before] = [logOf(owner), await nats.streams()];
    const toggle = ([player], count) => {
      for (let i = 0; i < count; i++) player.send({ type: "flag", x: 1, y: 1 });
      return player.ok(flag(0, 0));
    };
    await Promise.all(tables.map((table) => toggle(table, 1000)));
    // So long a journal is checkpointed over many commits.
    await toggle(tables[0], 12_000);
    const after = await until(async () => {
      const streams = await nats.streams();
      return streams[log].state.first_seq > 1 && streams;
    });
    assert.ok(after[log].state.last_seq - before[log].state.last_seq < 32_000 / 10);
    assert.equal(after.NOLPAN_ROOMS.state.last_seq, before.NOLPAN_ROOMS.state.last_seq);

    await owner.stop();
    await Promise.all(tables.map(([, player]) => insist(player, flag(2, 0))));
    for (const [, { state }] of tables) assert.deepEqual(state.board, ["F.F", "...", "..."]);
    await until(async () => !(await nats.streams())[log]);
    const [, player] = tables[0];
    await player.ok({ type: "flag", x: 2, y: 0 });
    await player.ok({ type: "click", x: 2, y: 2 });
    const { frames } = (await get(heir, `/api/matches/${player.over.match}/replay`)).json;
    assert.equal(frames.filter(({ by }) => by === 0).length, 13_001);
  });

  test("outlasts its leader; and a node that cannot make one plays without", async (t) => {
    const nats = await startNats(t, 3);
    const [first] = await startNodes(t, nats, 1);
    const [late] = await startNodes(t, nats, 1);
    await awaitLogs([first, late]);
    const [player] = await playAcross([first], "minesweeper", SMALL_COOP);
    await player.ok(flag(0, 0));
    const { leader } = await until(async () => {
      const { cluster } = (await nats.streams())[logOf(first)] ?? {};
      return cluster?.leader && cluster;
    });
    const lost = nats.servers[Number(leader.at(-1))];
    await lost.kill();
    await insist(player, flag(1, 0));

    await late.stop();
    await late.start();
    await first.stop();
    const back = await until(() => comeBack(late, player).catch(() => {}));
    await insist(back, flag(2, 0));
    await lost.start();
    await awaitLogs([late]);
    await insist(back, flag(0, 1));
    await late.stop();
    await first.start();
    assert.deepEqual((await comeBack(first, back)).state.board, ["FFF", "F..", "..."]);
  });

  test("a node that starts reads hundreds of cards", async (t) => {
    const nats = await startNats(t);
    const [first] = await startNodes(t, nats, 1);
    await times(150, () => seatPlayers(first, ["Host"], "auction"));
    const [second] = await startNodes(t, nats, 1);
    const pages = async (node) => {
      const page = (await get(node, "/api/rooms?limit=100")).json;
      const rest = page.next && (await get(node, `/api/rooms?limit=100&cursor=${page.next}`)).json;
      return [...page.rooms, ...(rest?.rooms ?? [])];
    };
    await until(async () => (await pages(second)).length === 150);
    assert.deepEqual(await pages(second), await pages(first));
    await (await connectPlayer(second, "Guest")).join((await pages(second))[149].code);
  });
});
