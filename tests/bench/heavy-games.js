// Drop-ins that are as costly as their limits allow, while a room plays from another address.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { installGame } from "../support/game-folders.js";
import { metric } from "../support/raw.js";
import { temporaryFolder } from "../support/server.js";
import { startBystanders } from "./bystanders.js";
import { startProbed } from "./probed.js";
import { printTable, times } from "./rounds.js";
import { memoryBytes } from "./servers.js";

const SECONDS = 4;
const BURN = "for i = 1, 160000 do state.x = i % 7 end";
const COUNT = "state.n = state.n + 1";

const rules = ({ seats = 1, setup = "", play = COUNT, ticks = false, view = "(state) return {" }) =>
  `local filler = string.rep("x", 31000)
return { seats = ${seats},
  setup = function() local state = { n = 0 } ${setup} ${ticks ? "set_timer(0.05)" : ""} return state end,
  moves = { go = { play = function(state) ${play} end } },
  timeout = function(state) ${play} set_timer(0.05) end,
  view = function${view} n = state.n } end,
  result = function() end }`;

const WIDE = "(state, seat) return { text = state.n .. filler .. (seat or 32),";

/** Those of a room each send `message` again as soon as it is answered, or every 20 ms. */
const CASES = {
  nothing: { rules: rules({}) },
  "32 views of 31 KB a move, 50 spectators": {
    rules: rules({ seats: 32, view: WIDE }),
    seats: 32,
    spectators: 50,
    message: "go",
  },
  "the same 20 times a second": {
    rules: rules({ seats: 32, view: WIDE, ticks: true }),
    seats: 32,
    spectators: 50,
  },
  "100 rooms whose moves use their fuel": {
    rules: rules({ play: BURN }),
    rooms: 100,
    message: "go",
  },
  "100 rooms whose timers do": { rules: rules({ play: BURN, ticks: true }), rooms: 100 },
  "100 rooms whose refusals do": {
    rules: rules({ play: `${BURN} refuse("no")` }),
    rooms: 100,
    message: "go",
  },
  "100 rooms that start an endless loop": {
    rules: rules({ setup: "while true do end" }),
    rooms: 100,
    message: "start",
  },
};

/** Takes what comes with no parsing, or this process would be what is slow. */
function readBlindly({ socket }) {
  socket._socket.removeAllListeners("data").resume();
}

async function seatRoom(server, { seats = 1, spectators = 0 }) {
  const players = await seatPlayers(server, Array(seats).fill("Heavy"), "heavy");
  const watch = async () => {
    const spectator = await connectPlayer(server, "Spectator");
    await spectator.join(players[0].room.code);
    return spectator;
  };
  return [...players, ...(await times(spectators, watch))];
}

const storedBytes = ({ data }) =>
  ["nolpan.db", "nolpan.db-wal"].reduce((sum, file) => sum + statSync(join(data, file)).size, 0);

async function endure(kind) {
  const games = temporaryFolder(null);
  installGame(games, "heavy", kind.rules);
  const { server, reset, longestTurnMs } = await startProbed({ games, "rate-limits": "on" });
  const rooms = await times(kind.rooms ?? 1, () => seatRoom(server, kind));
  const stop = await startBystanders(server);
  const bytesBefore = storedBytes(server);
  for (const client of rooms.flat()) readBlindly(client);
  reset();
  for (const [host] of rooms) host.send({ type: "start" });
  for (const end = Date.now() + SECONDS * 1000; Date.now() < end; await sleep(20))
    for (const [host] of kind.message ? rooms : []) host.send({ type: kind.message });
  const { moves, refused, worstMs } = await stop();
  const steps = (await metric(server, "nolpan_moves_total")) - moves;
  const figures = [
    worstMs,
    longestTurnMs(),
    memoryBytes(server, "VmHWM") / 1e6,
    (storedBytes(server) - bytesBefore) / 1e6,
  ];
  await server.kill();
  return [steps, moves, refused, ...figures.map((figure) => figure.toFixed(1))];
}

export async function heavyGames() {
  const only = new RegExp(process.env.EXCESS ?? "");
  const rows = [
    [
      "a drop-in",
      "its moves",
      "others'",
      "refused",
      "worst move ms",
      "turn ms",
      "peak MB",
      "disk MB",
    ],
  ];
  for (const [name, kind] of Object.entries(CASES))
    if (only.test(name)) rows.push([name, ...(await endure(kind))]);
  printTable(rows);
}
