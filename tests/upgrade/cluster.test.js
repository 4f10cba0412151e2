// A cluster of release 0.1.0 is upgraded as its manual says: one node at a time, while people play.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { flag, insist, playAcross } from "../cluster/table.js";
import { comeBack } from "../support/client.js";
import { awaitLogs, startNats, startNodes } from "../support/cluster.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { BINARY, ROOT, runNolpan } from "../support/server.js";
import { until } from "../support/wait.js";

const RELEASE = join(ROOT, "build/release/build/nolpan");
const skip = !existsSync(RELEASE) && "this copy of the repository lacks the release's commit";
const BOARD = { mode: "coop", width: 12, height: 12, mines: 1 };

async function upgrade(node) {
  await node.stop();
  node.useBinary(BINARY);
  await node.start();
}

/** A match on `nodes[0]`, with a player on each node, who come back to their node if they drop. */
async function seatTable(nodes, accounts) {
  const players = await playAcross(nodes, "minesweeper", BOARD, accounts);
  let flags = 0;
  const playOn = async () => {
    for (const [i, node] of nodes.entries()) {
      if (players[i].closed) players[i] = await comeBack(node, players[i]);
      await insist(players[i], flag(flags % 12, Math.floor(flags / 12)));
      flags++;
    }
    const shown = ({ state }) => state.board.join("") === "F".repeat(flags).padEnd(144, ".");
    for (const player of players) await player.until(shown);
  };
  await playOn();
  return { players, playOn };
}

const hasLogs = async (nats) => Object.keys(await nats.streams()).some((name) => /LOG/.test(name));

describe("from 0.1.0", { concurrency: 2, skip }, () => {
  test("accounts and rooms in play come through each step", async (t) => {
    const nats = await startNats(t, 3);
    const nodes = await startNodes(t, nats, 3, {}, { binary: RELEASE });
    const accounts = await Promise.all(nodes.map((node, i) => signup(node, `Veteran ${i}`)));
    const from = (first) => [...nodes.slice(first), ...nodes.slice(0, first)];
    const tables = [];
    for (const first of [0, 1, 2]) tables.push(await seatTable(from(first), accounts));
    const playOn = () => Promise.all(tables.map((table) => table.playOn()));

    for (const [at, node] of nodes.entries()) {
      assert.equal(await hasLogs(nats), false);
      await upgrade(node);
      await playOn();
      tables.push(await seatTable(from(at), accounts));
    }
    await awaitLogs(nodes);
    await playOn();
    // Each subject is down to its deed, so what follows comes from the logs.
    await until(
      async () => (await nats.streams()).NOLPAN_ROOMS.state.messages <= 2 * tables.length,
    );
    for (const node of nodes.slice(0, 2)) {
      await upgrade(node);
      await playOn();
    }

    const login = { login: "Veteran 1", password: PASSWORD };
    for (const node of nodes) assert.equal((await post(node, "/api/login", login)).status, 200);
    const [player] = tables[0].players;
    const flags = player.state.board.join("").replaceAll(".", "").length;
    for (let cell = 143; !player.over; cell--) {
      const at = { x: cell % 12, y: Math.floor(cell / 12) };
      await player.request({ type: "flag", mark: "none", ...at });
      await player.request({ type: "click", ...at });
    }
    const { frames } = (await get(nodes[2], `/api/matches/${player.over.match}/replay`)).json;
    const flagged = frames.filter(({ cells }) => cells?.length === 1 && cells[0][2] === "F");
    assert.ok(flagged.length >= flags);
  });

  test("an old node takes over from a new one, and cannot start once logs are in use", async (t) => {
    const nats = await startNats(t);
    const [fresh, old] = await startNodes(t, nats, 2, {}, { binary: RELEASE });
    await upgrade(fresh);
    const table = await seatTable([fresh, old]);
    await fresh.kill();
    await insist(table.players[1], flag(0, 0));
    await fresh.start();
    await table.playOn();

    await old.stop();
    await awaitLogs([fresh]);
    const stranded = await seatTable([fresh]);
    await fresh.stop();
    const flags = ["--host", "127.0.0.1", "--port", "0", "--cluster", nats.url, "--data", old.data];
    const refused = await runNolpan(["serve", ...flags], { binary: RELEASE });
    assert.equal(refused.code, 1);
    assert.match(refused.stderr, /from a newer version of Nolpan; upgrade this node/);
    await upgrade(old);
    await fresh.start();
    await Promise.all([table.playOn(), stranded.playOn()]);
  });
});
