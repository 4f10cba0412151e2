// A cluster when a node dies, and when many rooms end at once.
import { setTimeout as sleep } from "node:timers/promises";
import { seatPlayers } from "../support/client.js";
import { printTable, times } from "./rounds.js";
import { cpuOf, startCluster, startLoad } from "./servers.js";

const MOVES_A_ROOM = 100;
const MOVES_A_SECOND = 20_000;
const ENDING_ROOMS = 200;
const COOP = { mode: "coop", level: "intermediate" };

/** The CPU includes the return of each room's four players, and the wait for the verdict. */
async function killOwner(rooms, natsCount) {
  const { nodes, nats, kill } = await startCluster(2, natsCount);
  const [owner, heir] = nodes;
  const load = startLoad(owner, {
    rooms,
    rate: MOVES_A_SECOND,
    "warm-up-ms": (1000 * rooms * MOVES_A_ROOM) / MOVES_A_SECOND,
    rejoin: true,
    "second-port": heir.port,
  });
  await load.playing;
  const before = [cpuOf([heir]), cpuOf(nats.servers)];
  await owner.kill();
  const { return_seconds } = await load.result;
  const spent = [cpuOf([heir]) - before[0], cpuOf(nats.servers) - before[1]];
  await kill();
  const each = spent.map((us) => (us / 1000 / rooms).toFixed(2));
  return [`${rooms} rooms, ${natsCount} NATS`, ...each, return_seconds.toFixed(1)];
}

async function openRoom(node) {
  const [host] = await seatPlayers(node, ["Host"], "minesweeper", COOP);
  await host.start();
  await host.ok({ type: "flag", x: 0, y: 0 });
  return host;
}

async function endRooms(natsCount) {
  const { nodes, nats, kill } = await startCluster(1, natsCount);
  const bystander = await openRoom(nodes[0]);
  const hosts = await times(ENDING_ROOMS, () => openRoom(nodes[0]));
  /** Moves for a second, 200 times at most: the longest wait, and NATS's CPU, both in ms. */
  const watch = async () => {
    const [cpuBefore, end] = [cpuOf(nats.servers), performance.now() + 1000];
    let longest = 0;
    while (performance.now() < end) {
      const start = performance.now();
      await bystander.ok({ type: "flag", x: 0, y: 0 });
      longest = Math.max(longest, performance.now() - start);
      await sleep(5);
    }
    return { longest, cpu: (cpuOf(nats.servers) - cpuBefore) / 1000 };
  };
  const calm = await watch();
  const [upset] = await Promise.all([watch(), ...hosts.map((h) => h.ok({ type: "close_room" }))]);
  await Promise.all([bystander, ...hosts].map((player) => player.drop()));
  await kill();
  const figures = [calm.longest, upset.longest, upset.cpu - calm.cpu];
  return [`${natsCount} NATS`, ...figures.map((ms) => ms.toFixed(0))];
}

export async function takeover() {
  printTable([
    ["kill -9 of the owner", "CPU a room, ms: the heir", "NATS", "all playing again, s"],
    await killOwner(250, 3),
    await killOwner(2500, 1),
    await killOwner(2500, 3),
  ]);
  printTable([
    [`${ENDING_ROOMS} rooms end`, "a bystander's worst move, ms: before", "then", "NATS's CPU, ms"],
    await endRooms(1),
    await endRooms(3),
  ]);
}
