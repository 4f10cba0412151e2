// What a node pays for play on other nodes: that does not shrink as nodes are added.
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get } from "../support/http.js";
import { until } from "../support/wait.js";
import { printTable, times } from "./rounds.js";
import { cpuOf, memoryBytes, startCluster, threadCpu } from "./servers.js";

const PLAYERS = 200;
const CARDS = 4000;
const SMALL_BOARD = { width: 10, height: 10, layout: [[9, 9]] };

/** `work` does something `count` times on another node than `idle`. */
async function measure(name, { idle, nats }, count, work) {
  const [before, natsBefore] = [threadCpu(idle), cpuOf(nats.servers)];
  await work();
  await get(idle, "/api/leaderboards/snake");
  const each = Object.entries(threadCpu(idle)).map(([id, us]) => (us - (before[id] ?? 0)) / count);
  const natsEach = (cpuOf(nats.servers) - natsBefore) / count;
  const [loop, busiest] = [each[0], Math.max(...each)];
  const all = each.reduce((sum, us) => sum + us, 0);
  return [name, ...[all, loop, busiest, natsEach, 1e6 / busiest].map((n) => n.toFixed(0))];
}

async function winMatches(player, count) {
  for (let match = 0; match < count; match++) {
    player.send({ type: "start" });
    for (let flag = 0; flag < 40; flag++) player.send({ type: "flag", x: 5, y: 5 });
    player.send({ type: "click", x: 0, y: 0 });
    await player.next("over");
  }
}

async function changeCards(host, count) {
  for (let change = 0; change < count; change++)
    await host.ok({ type: "edit_room", private: false, title: `Title ${change}` });
}

/** Rooms stay listed while their seats are held. */
async function openRooms(node, count) {
  for (let room = 0; room < count; room++) {
    const [host] = await seatPlayers(node, ["Host"], "minesweeper", { mode: "coop" });
    await host.drop();
  }
}

async function hasCards(node, { json: wanted }) {
  return (await get(node, "/api/rooms")).json.rooms[0]?.code === wanted.rooms[0].code;
}

export async function ceilings() {
  const { nodes, nats, kill } = await startCluster(2, 1, { "seat-hold": 600 });
  const [busy, idle] = nodes;
  const players = await times(PLAYERS, async () => {
    const player = await connectPlayer(busy, "Veteran");
    await player.create("minesweeper", SMALL_BOARD, { private: true });
    return player;
  });
  const forAll = (task, count) => () => Promise.all(players.map((one) => task(one, count)));
  printTable([
    ["on an idle node, µs", "all threads", "the loop", "the busiest", "NATS", "a second at most"],
    await measure("a result", { idle, nats }, PLAYERS * 25, forAll(winMatches, 25)),
    await measure("a card's change", { idle, nats }, PLAYERS * 50, forAll(changeCards, 50)),
  ]);
  await times(PLAYERS, async () => (await connectPlayer(busy, "Guest")).drop());
  const memoryBefore = memoryBytes(idle, "RssAnon");
  await times(PLAYERS, () => openRooms(busy, CARDS / PLAYERS));
  const bytes = (memoryBytes(idle, "RssAnon") - memoryBefore) / CARDS;
  console.log(`a listed room and its new guest take ${bytes.toFixed(0)} bytes on every node`);
  const lobby = await get(busy, "/api/rooms");
  await idle.kill();
  await idle.start();
  const began = performance.now();
  await until(() => hasCards(idle, lobby), "the cards", 60_000);
  const ms = (performance.now() - began).toFixed(0);
  console.log(`a node that starts has ${CARDS + PLAYERS} cards after ${ms} ms`);
  await Promise.all(players.map((player) => player.drop()));
  await kill();
}
