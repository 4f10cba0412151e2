// The delay and the cost of a move on a single server, on a room's owner, and relayed from another
// node; and how long a takeover keeps players waiting.
//   TEST_BINARY=build/nolpan node tests/cluster/relay-bench.js
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { startServer } from "../support/server.js";
import { flag, insist, playAcross, SMALL_COOP } from "./table.js";

const [ROUNDS, ROOMS, LONE_MOVES, MOVES_A_ROOM] = [3, 100, 1000, 200];
const MS_A_TICK = 10;
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

function cpuMs(processes) {
  const ticks = processes.map(({ pid }) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return Number(fields[11]) + Number(fields[12]);
  });
  return MS_A_TICK * ticks.reduce((sum, count) => sum + count, 0);
}

/** Four players on `node`, in a room that `owner` has. */
async function seatFour(owner, node) {
  const founder = await connectPlayer(owner, "Founder");
  const code = await founder.create("minesweeper", SMALL_COOP);
  const players = [];
  for (let i = 0; i < 4; i++) {
    players.push(await connectPlayer(node, "Player"));
    await players[i].join(code);
  }
  await founder.ok({ type: "leave" });
  await players[0].start();
  await Promise.all(players.map((player) => player.until(({ state }) => state)));
  for (const { socket } of players) socket.removeAllListeners("message");
  return players;
}

/** Each move follows when the last has reached all four. Gives their delays in ms. */
async function play(players, moves) {
  const delays = [];
  for (let i = 0; i < moves; i++) {
    const heard = players.map(({ socket }) => new Promise((done) => socket.once("message", done)));
    const start = performance.now();
    players[i % 4].send({ type: "flag", x: 0, y: 0 });
    await Promise.all(heard);
    delays.push(performance.now() - start);
  }
  return delays.sort((a, b) => a - b);
}

async function measure({ rooms, nodes, nats }) {
  const delays = await play(rooms[0], LONE_MOVES);
  const before = [cpuMs(nodes), cpuMs(nats)];
  await Promise.all(rooms.map((players) => play(players, MOVES_A_ROOM)));
  const perMove = (ms) => (1000 * ms) / (ROOMS * MOVES_A_ROOM);
  return {
    "median ms": delays[LONE_MOVES / 2],
    "p99 ms": delays[LONE_MOVES * 0.99],
    "nodes' CPU µs": perMove(cpuMs(nodes) - before[0]),
    "NATS's CPU µs": perMove(cpuMs(nats) - before[1]),
  };
}

test("a move, local and relayed", async (t) => {
  const single = await startServer(t);
  const nats = await startNats(t, 3);
  const nodes = await startNodes(t, nats, 3);
  const ways = {
    "single server": { owner: single, node: single, nodes: [single], nats: [] },
    "on the owner": { owner: nodes[0], node: nodes[0], nodes, nats: nats.servers },
    relayed: { owner: nodes[0], node: nodes[1], nodes, nats: nats.servers },
  };
  for (const way of Object.values(ways)) {
    Object.assign(way, { rooms: [], rounds: [] });
    for (let i = 0; i < ROOMS; i++) way.rooms.push(await seatFour(way.owner, way.node));
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const way of Object.values(ways)) way.rounds.push(await measure(way));
  }
  const medians = ({ rounds }) =>
    Object.fromEntries(
      Object.keys(rounds[0]).map((key) => [key, +median(rounds.map((r) => r[key])).toFixed(2)]),
    );
  console.table(
    Object.fromEntries(Object.entries(ways).map(([name, way]) => [name, medians(way)])),
  );

  const [, survivor] = await playAcross(nodes.slice(0, 2), "minesweeper", SMALL_COOP);
  const start = performance.now();
  await nodes[0].kill();
  await insist(survivor, flag(0, 0));
  console.log(
    `play went on ${Math.round(performance.now() - start)} ms after kill -9 of the owner`,
  );
});
