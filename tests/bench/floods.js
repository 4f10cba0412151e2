// Wave after wave of too much, with the limits as shipped: memory must stop growing.
import { connect, connectPlayer, seatPlayers } from "../support/client.js";
import { openRaw, waitUntilAsleep } from "../support/raw.js";
import { until } from "../support/wait.js";
import { printTable, times } from "./rounds.js";
import { memoryBytes, startNolpan } from "./servers.js";

const WAVES = 8;
const ELSEWHERE = { localAddress: "127.0.0.2" };

/** Each sends one wave, from a guest's token where it needs to be someone. */
const FLOODS = {
  async "600 half-sent requests"(server) {
    const sockets = await times(600, () => openRaw(null, server));
    for (const raw of sockets) raw.write(`GET / HTTP/1.1\r\nX-Slow: ${"x".repeat(15_000)}`);
    await until(() => sockets.some((raw) => raw.ended));
    for (const raw of sockets) raw.socket.destroy();
  },
  async "10 readers that stop"(server, someone) {
    const readers = await times(10, () => connectPlayer(server, someone));
    for (const reader of readers) {
      await reader.create("minesweeper", { width: 100, height: 100, mines: 2000 });
      await reader.start();
      reader.socket.pause();
      for (let copy = 0; copy < 400; copy++) reader.send({ type: "sync" });
    }

    await waitUntilAsleep(server);
    await Promise.all(readers.map((reader) => reader.drop()));
  },
  "50 × 2,000 messages": (server, someone) =>
    times(50, async () => {
      const client = await connectPlayer(server, someone);
      for (let copy = 0; copy < 2000; copy++) client.send({ type: "ping" });
      await client.waitForClose();
    }),
  "400 guests": (server) =>
    times(400, async () => {
      const client = await connect(server);
      await client.request({ type: "hello", name: "Flood" });
      await client.drop();
    }),
  "400 rooms": (server, someone) =>
    times(400, async () => {
      const client = await connectPlayer(server, someone);
      await client.request({ type: "create", game: "minesweeper" });
      await client.drop();
    }),
};

const peakMb = (server) => (memoryBytes(server, "VmHWM") / 1e6).toFixed(1);

async function weather(flood) {
  const server = await startNolpan({ "rate-limits": "on" });
  const options = { mode: "coop" };
  const [mina, jo] = await seatPlayers(server, ["Mina", "Jo"], "minesweeper", options, ELSEWHERE);
  await mina.start();
  const peaks = [peakMb(server)];
  for (let wave = 1; wave <= WAVES; wave++) {
    const someone = await connectPlayer(server, "Flood", ELSEWHERE);
    await Promise.all([
      flood(server, someone),
      jo.next("diff"),
      mina.ok({ type: "flag", x: 0, y: 0 }),
    ]);
    if ([1, WAVES / 2, WAVES].includes(wave)) peaks.push(peakMb(server));
  }
  await server.kill();
  return peaks;
}

export async function floods() {
  const rows = [["peak resident MB", "before", "1 wave", `${WAVES / 2} waves`, `${WAVES} waves`]];
  for (const [name, flood] of Object.entries(FLOODS)) rows.push([name, ...(await weather(flood))]);
  printTable(rows);
}
