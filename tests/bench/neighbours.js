// Each kind of excess from one address, with the limits as shipped, while a room plays from another.
import { setTimeout as sleep } from "node:timers/promises";
import * as excess from "../neighbours/excesses.js";
import { copyRecord, sql } from "../store/past.js";
import { RECORD_BOARD, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { get, post, signup } from "../support/http.js";
import { frame, metric, OPCODE } from "../support/raw.js";
import { until } from "../support/wait.js";
import { startBystanders } from "./bystanders.js";
import { startProbed } from "./probed.js";
import { printTable, times } from "./rounds.js";
import { memoryBytes } from "./servers.js";

const LONGEST_TURN_MS = 10;
const LIMITED = { "rate-limits": "on" };

const followedByPause = (act, ms) => async () => {
  await act();
  await sleep(ms);
};

const frames = (count, opcode, payload) => ({
  async prepare(server) {
    const bytes = Buffer.concat(Array(count).fill(frame(opcode, payload)));
    return followedByPause(await excess.frameFlood(null, server, bytes), 3000);
  },
});

async function veteran(server) {
  const player = await connectPlayer(server, "Veteran");
  const { match } = await winGame(player);
  await server.stop();
  copyRecord(server, match, 20_000);
  return player;
}

/** `past` runs with the limits off. `prepare` is given what that gave, and gives the excess. */
const EXCESSES = {
  nothing: { prepare: () => () => sleep(2000) },
  "reconnects, each with a burst": {
    prepare: async (server) => (await excess.reconnects(server)).bind(null, 20),
  },
  "12 hopeless deals, then 100 of the dearest": {
    async prepare(server) {
      const hopeless = await excess.deals(server, excess.HOPELESS, 12);
      const dearest = await excess.deals(server, excess.DEAREST, 100);
      return () => Promise.all([...hopeless(), ...dearest()]);
    },
  },
  "a hint that takes seconds": { prepare: excess.hardHint },
  "28 large races of bots": {
    prepare: async (server) => followedByPause(await excess.racesOfBots(server), 5000),
  },
  "the same with one mine": {
    prepare: async (server) => followedByPause(await excess.racesOfBots(server, 1), 2000),
  },
  "40 syncs from each of 480 sockets": {
    prepare: async (server) => (await excess.syncFlood(server)).bind(null, { read: true }),
  },
  "the same, never read": {
    async prepare(server) {
      const flood = await excess.syncFlood(server);
      return followedByPause(() => flood({ read: false }), 3000);
    },
  },
  "passing through 120 rooms": { prepare: excess.passingThrough },
  "a layout of 8,000 mines": { prepare: excess.heavyLayout },
  "waking a room of 3,000 pauses": {
    async past(server) {
      await server.restart({ "room-linger": 0 });
      const room = await excess.pauseOften(server, 3000);
      await until(async () => (await metric(server, "nolpan_rooms")) === 0);
      return room.code;
    },
    async prepare(server, room) {
      const guesser = await connectPlayer(server, "Guesser");
      return () => guesser.refused({ type: "join", room, password: "wrong" }, "wrong_password");
    },
  },
  "100 × a replay of 15 MB": {
    past: (server) => excess.recordLongReplay(server, 650),
    prepare: (server, match) => async () => {
      const sockets = await excess.askForReplay(null, server, match);
      for (const { socket } of sockets) socket.removeAllListeners("data").resume();
      await until(() => sockets.every((raw) => raw.ended), "every replay", 60_000);
    },
  },
  "the same 100, never read": {
    past: (server) => excess.recordLongReplay(server, 650),
    prepare: (server, match) =>
      followedByPause(() => excess.askForReplay(null, server, match), 3000),
  },
  "200 × /times and 5 exports, of 20,000 matches": {
    past: veteran,
    prepare:
      (server, { player, token }) =>
      () =>
        Promise.all([
          times(200, () => get(server, `/api/players/${player.id}/times?board=${RECORD_BOARD}`)),
          times(5, () => get(server, "/api/me/export", { token })),
        ]),
  },
  "deleting a player of 20,000 matches": {
    past: veteran,
    prepare:
      (server, { token }) =>
      async () => {
        await post(server, "/api/me/delete", {}, { token });
        await until(() => sql(server, "SELECT count(*) FROM matches") === "0");
      },
  },
  "30 × 16 KB of combining marks": {
    prepare: (server) => () => times(10, () => excess.sendMarks(server)),
  },
  "guesses at a password": {
    past: (server) => signup(server, "Owner", {}, excess.ELSEWHERE),
    prepare: (server) => () => excess.guessPasswords(server, "Owner"),
  },
  "590 messages from each of 500 sockets": frames(590, OPCODE.text, "{}"),
  "10,000 pings from each of 500 sockets": frames(10_000, OPCODE.ping, "x"),
  "100 messages of 64 KB": { prepare: excess.largeMessages },
  "20 snapshots for each of 250 spectators": {
    prepare: async (server) => followedByPause(await excess.broadcasts(server), 1000),
  },
  "the longest chat lines in 200 rooms": { prepare: excess.chatFlood },
  "250 people who stand, sit, leave and return": { prepare: excess.restlessCrowd },
  "500 large files and bodies": { prepare: excess.httpFlood },
  "480 sockets that drop at once": {
    async prepare(server) {
      const sockets = await excess.openSockets(server, 480);
      return followedByPause(() => Promise.all(sockets.map((socket) => socket.drop())), 500);
    },
  },
};

async function endure({ past, prepare }) {
  const { server, reset, longestTurnMs } = await startProbed();
  const history = await past?.(server);
  await server.restart({ ...LIMITED, "room-linger": 120 });
  const act = await prepare(server, history);
  const stop = await startBystanders(server);
  reset();
  await act();
  const report = await stop();
  const result = { ...report, turnMs: longestTurnMs(), peakMb: memoryBytes(server, "VmHWM") / 1e6 };
  await server.kill();
  return result;
}

export async function neighbours() {
  const only = new RegExp(process.env.EXCESS ?? "");
  const rows = [
    ["one address", "moves", "refused", "worst move ms", "worst hello ms", "turn ms", "peak MB"],
  ];
  const misses = [];
  for (const [name, kind] of Object.entries(EXCESSES).filter(([label]) => only.test(label))) {
    const { moves, refused, worstMs, worstHelloMs, turnMs, peakMb } = await endure(kind);
    const figures = [worstMs, worstHelloMs, turnMs, peakMb].map((figure) => figure.toFixed(1));
    rows.push([name, moves, refused, ...figures]);
    if (refused > 0 || turnMs > LONGEST_TURN_MS) misses.push(name);
  }
  printTable(rows);
  console.log(
    `with a refusal, or a turn over ${LONGEST_TURN_MS} ms: ${misses.join("; ") || "none"}`,
  );
}
