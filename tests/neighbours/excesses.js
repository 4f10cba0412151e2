// What a nuisance at 127.0.0.1 can do within the shipped limits. Each prepares, and gives the
// function that does it. The tests and the benchmark `neighbours` share them.
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "../bench/rounds.js";
import { connect, connectPlayer, seatPlayers } from "../support/client.js";
import { get, PASSWORD, post } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { head, openRaw, openRawWebSocket } from "../support/raw.js";
import { until } from "../support/wait.js";

export const ELSEWHERE = { localAddress: "127.0.0.2" };

async function inTurn(count, task) {
  const results = [];
  for (let at = 0; at < count; at++) results.push(await task(at));
  return results;
}

const FLAG = { type: "flag", x: 0, y: 0 };
const LARGE = { width: 100, height: 100 };
/** The first 20 rows are clear. */
export const HEAVY_LAYOUT = {
  ...LARGE,
  layout: Array.from({ length: 8000 }, (_, at) => [at % 100, 20 + Math.floor(at / 100)]),
};
const FATAL_CLICK = { type: "click", x: 0, y: 99 };

/** A room from another address. `play` fails unless a move is accepted and reaches the friend. */
export async function seatBystanders(server) {
  const options = { mode: "coop" };
  const [mina, jo] = await seatPlayers(server, ["Mina", "Jo"], "minesweeper", options, ELSEWHERE);
  await mina.start();
  return { mina, jo, play: () => Promise.all([jo.next("diff"), mina.ok(FLAG)]) };
}

/** Reads no more than it takes to count answers, so that it keeps up with a flood. */
function countAnswers(client) {
  const tally = { answers: 0 };
  client.socket.removeAllListeners("message").on("message", (data) => {
    tally.answers += /^{"type":"(ok|error)"/.test(data.toString("latin1", 0, 16));
  });
  return tally;
}

/** Each socket sends a whole burst behind its `hello`. Gives how many moves were accepted. */
export async function reconnects(server) {
  const [player] = await seatPlayers(server, ["Nuisance"], "minesweeper");
  await player.start();
  return async (sockets) => {
    let accepted = 0;
    for (let round = 0; round < sockets; round++) {
      const client = await connect(server);
      client.send({ type: "hello", token: player.token });
      client.send({ type: "join", room: player.room.code });
      // Two sockets fit one burst: one closed for flooding may have none of its moves answered.
      for (let move = 0; move < 290; move++) client.send(FLAG);
      await client.request(FLAG).catch(() => {});
      accepted += client.all("diff").length;
      await client.drop();
    }
    return accepted;
  };
}

export const HOPELESS = { width: 100, height: 2, mines: 65, no_guess: true };
export const DEAREST = { ...LARGE, mines: 3333, no_guess: true };

/** Gives a promise of each one's answer. */
export async function deals(server, options, count) {
  const players = await times(count, (at) => connectPlayer(server, `Nuisance ${at}`));
  await Promise.all(players.map((player) => startGame(player, options)));
  return () => players.map((player) => player.request({ type: "click", x: 50, y: 1 }));
}

/** A board with hundreds of lone numbers, whose hint takes a second to prove. Gives its answer. */
export async function hardHint(server, side = 99) {
  const lattice = (from, step) =>
    Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)]).filter(
      (cell) => cell.every((place) => place % step === from),
    );
  const player = await connectPlayer(server, "Nuisance");
  await startGame(player, { width: side, height: side, layout: lattice(0, 2) });
  for (const [at, [x, y]] of lattice(1, 4).entries()) {
    await player.ok({ type: "click", x, y });
    if (at > 400) await sleep(10); // The documented pace.
  }
  return async () => {
    await player.ok({ type: "hint" });
    return player.state.hint;
  };
}

export async function racesOfBots(server, mines = 3333) {
  const hosts = await times(28, async (at) => {
    const host = await connectPlayer(server, `Nuisance ${at}`);
    await host.create("minesweeper", { mode: "race", ...LARGE, mines, no_guess: false });
    await times(31, () => host.ok({ type: "add_bot", level: "hard" }));
    return host;
  });
  return async () => {
    await Promise.all(hosts.map((host) => host.start()));
    await Promise.all(
      hosts.map((host) =>
        host.waitFor("diff", (diff) => diff.by !== undefined || diff.status === "over"),
      ),
    );
    hosts.forEach(countAnswers);
  };
}

/** 30 guests, each in 16 finished rooms. With `read`, the flood ends when all is answered. */
export async function syncFlood(server) {
  const guests = await times(30, (at) => connectPlayer(server, `Nuisance ${at}`));
  await Promise.all(guests.map((guest) => guest.close()));
  const rooms = await inTurn(16, async () => {
    const [host, ...others] = await times(30, (at) => connectPlayer(server, guests[at]));
    await startGame(host, HEAVY_LAYOUT);
    await Promise.all(others.map((other) => other.join(host.room.code)));
    const tallies = others.map(countAnswers);
    await host.ok(FATAL_CLICK);
    return [host, ...others].map((client, at) => ({
      client,
      tally: at ? tallies[at - 1] : countAnswers(host),
    }));
  });
  const sockets = rooms.flat();
  return async ({ read }) => {
    for (const { client } of sockets) {
      if (!read) client.socket.pause();
      for (let id = 0; id < 40; id++) client.send({ type: "sync", id });
    }
    const ended = ({ client, tally }) => client.closed || tally.answers === 40;
    if (read) await until(() => sockets.every(ended), "every answer", 300_000);
    return sockets.map(({ client }) => client);
  };
}

/** Opens 120 rooms over three sockets, and then passes through each. Gives their codes. */
export async function passingThrough(server) {
  const first = await connectPlayer(server, "Nuisance");
  const tabs = [first, ...(await times(5, () => connectPlayer(server, first)))];
  const codes = await inTurn(120, (at) => tabs[at % 3].create("snake"));
  return async () => {
    await inTurn(120, (at) => tabs[3 + (at % 3)].join(codes[at]));
    return codes;
  };
}

export async function heavyLayout(server) {
  const player = await connectPlayer(server, "Nuisance");
  return async () => {
    await player.create("minesweeper", HEAVY_LAYOUT);
    await inTurn(10, async () => {
      await player.start();
      await player.ok(FATAL_CLICK);
      await player.ok({ type: "lock" });
      await get(server, `/api/matches/${player.over.match}`);
    });
  };
}

/** Leaves a 100×100 match in play that was paused so many times. Run it with the limits off. */
export async function pauseOften(server, pauses) {
  const player = await connectPlayer(server, "Nuisance");
  await player.create(
    "minesweeper",
    {
      ...LARGE,
      layout: [
        [0, 99],
        [2, 99],
        [1, 98],
      ],
    },
    { password: "secret" },
  );
  await player.start();
  await player.ok({ type: "click", x: 50, y: 0 });
  const tally = countAnswers(player);
  for (let id = 0; id < 2 * pauses; id++) {
    player.send({ type: id % 2 ? "resume" : "pause", id });
    if (id % 100 === 99) await until(() => tally.answers > id);
  }
  await until(() => tally.answers === 2 * pauses);
  await player.close();
  return { token: player.token, code: player.room.code, match: player.room.match };
}

/** Finishes such a match, and gives its id. Its replay has 23 KB for each pause. */
export async function recordLongReplay(server, pauses) {
  const room = await pauseOften(server, pauses);
  const player = await connectPlayer(server, room);
  await player.join(room.code);
  await player.ok({ type: "click", x: 0, y: 99 });
  await player.close();
  return room.match;
}

/** Asks 100 times, and reads nothing. */
export function askForReplay(t, server, match) {
  return times(100, async () => {
    const raw = await openRaw(t, server);
    raw.socket.pause();
    return raw.write(head(`GET /api/matches/${match}/replay`, "Connection: close"));
  });
}

/** Marks of two classes by turns, which are the slowest to put in order. */
export const MARKS = `a${"\u0301\u0316".repeat(4000)}`;

export const sendMarks = (server) =>
  Promise.all([
    post(server, "/api/signup", { name: "Marks", password: MARKS }),
    post(server, "/api/login", { login: "Marks", password: MARKS }),
    post(server, "/api/recover", { login: "Marks", recovery_code: "x", password: MARKS }),
  ]);

export const guessPasswords = (server, login, options) =>
  times(11, () => post(server, "/api/login", { login, password: `not ${PASSWORD}` }, options));

export const openSockets = (server, count) => times(count, () => connect(server));

/** Writes the same bytes to each of 500 WebSockets. */
export async function frameFlood(t, server, bytes) {
  const sockets = await inTurn(500, () => openRawWebSocket(t, server));
  return () => {
    for (const { socket } of sockets) socket.removeAllListeners("data").resume().write(bytes);
  };
}

/** The dearest text to parse, from 100 sockets at once. */
export async function largeMessages(server) {
  const clients = await openSockets(server, 100);
  const junk = Array(21_000).fill({});
  return () => Promise.all(clients.map((client) => client.request({ type: "ping", junk })));
}

/** Changes a finished room, whose every one of 250 spectators is then sent all of it. */
export async function broadcasts(server) {
  const host = await connectPlayer(server, "Nuisance");
  await startGame(host, HEAVY_LAYOUT);
  const crowd = await inTurn(250, async (at) => {
    const spectator = await connectPlayer(server, `Crowd ${at}`);
    await spectator.join(host.room.code);
    countAnswers(spectator);
    return spectator;
  });
  await host.ok(FATAL_CLICK);
  return async () => {
    await times(20, () => host.ok({ type: "lock" }));
    return crowd;
  };
}

/** The largest file and the dearest body, on 500 connections at once. */
export async function httpFlood(server) {
  const body = JSON.stringify({ junk: Array(5000).fill({}) });
  const requests = [
    head("GET /vendor/three.core.js", "Connection: close"),
    head("POST /api/guest", "Connection: close", `Content-Length: ${body.length}`) + body,
  ];
  const sockets = await inTurn(500, () => openRaw(null, server));
  return async () => {
    for (const [at, raw] of sockets.entries()) {
      raw.socket.removeAllListeners("data").resume();
      raw.write(requests[at % 2]);
    }
    await Promise.all(sockets.map((raw) => raw.waitForEnd()));
  };
}

const LONGEST_LINE = { type: "chat", text: "😀".repeat(500) };

/** Each line has its room stored again, with the 49 before it. */
export async function chatFlood(server) {
  const hosts = await inTurn(
    200,
    async (at) => (await seatPlayers(server, [`Nuisance ${at}`], "snake"))[0],
  );
  return async () => {
    hosts.forEach(countAnswers);
    for (let line = 0; line < 40; line++) {
      for (const host of hosts) host.send(LONGEST_LINE);
      if (line >= 14) await sleep(700); // The documented pace.
    }
  };
}

/** 250 people in one room stand, sit, get ready, leave and return, all at once. */
export async function restlessCrowd(server) {
  const crowd = await seatPlayers(
    server,
    Array.from({ length: 250 }, () => "Twin"),
    "auction",
  );
  const { code } = crowd[0].room;
  await crowd[0].ok({ type: "edit_room", password: "secret" });
  const tallies = crowd.map(countAnswers);
  const messages = ["stand", "sit", "ready", "leave", "join"].map((type) => ({
    type,
    room: code,
    id: 1,
  }));
  return async () => {
    for (const person of crowd) for (let at = 0; at < 20; at++) person.send(messages[at % 5]);
    await until(() => tallies.every(({ answers }) => answers === 20), "every answer", 120_000);
  };
}
