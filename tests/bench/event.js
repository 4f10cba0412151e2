// A night of five games for 500 players behind one address, with the limits as shipped; and the same
// night for about 60, at tables of the same size.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { actOnEvent, createEvent, readEvent } from "../support/events.js";
import { guest } from "../support/http.js";
import { until } from "../support/wait.js";
import { EventGuest } from "./event-guest.js";
import { startProbed } from "./probed.js";
import { printTable, times } from "./rounds.js";

const CROWD = Number(process.env.PLAYERS ?? 500);
const MOVE_MS = 500;
const ROUND_S = 10;
const TARGETS = { startMs: 2000, turnMs: 10 };

/** `few` is the size of the small crowd. */
const GAMES = {
  race: { game: "minesweeper", options: { mode: "race", level: "intermediate" }, few: 63 },
  auction: { game: "auction", options: {}, few: 60 },
  duels: { game: "minesweeper", options: { mode: "duel" }, few: 60 },
  Snake: { game: "snake", options: {}, few: 64 },
  solo: { game: "minesweeper", options: { level: "intermediate", no_guess: true }, few: 60 },
};

const mean = (guests, field) => guests.reduce((sum, one) => sum + one[field], 0) / guests.length;

/** Each moves twice a second, at a moment of their own. Gives a function that stops them. */
function keepMoving(guests) {
  const STEPS = 50;
  let step = 0;
  const timer = setInterval(() => {
    for (let at = step++ % STEPS; at < guests.length; at += STEPS) guests[at].move();
  }, MOVE_MS / STEPS);
  return () => clearInterval(timer);
}

/** The big screen, which polls once a second. */
function keepWatching(server, code) {
  let watching = true;
  const done = (async () => {
    while (watching) await Promise.all([readEvent(server, code), sleep(1000)]);
  })();
  return () => {
    watching = false;
    return done;
  };
}

async function playRound({ server, reset, longestTurnMs }, organiser, code, round, guests) {
  for (const one of guests) one.reset();
  reset();
  const began = performance.now();
  await actOnEvent(server, organiser, code, "next");
  await until(() => guests.every((one) => one.playingAt), "everyone to play");
  const startMs = Math.max(...guests.map((one) => one.playingAt)) - began;
  const startTurnMs = longestTurnMs();
  const isOver = ({ event }) => event.round === round && event.phase !== "playing";
  await until(() => guests.every(isOver), "the round to end", 60_000);
  const [eventBytes, tableBytes] = [mean(guests, "eventBytes"), mean(guests, "tableBytes")];
  return { startMs, startTurnMs, turnMs: longestTurnMs(), eventBytes, tableBytes };
}

/** `sizes` has the number who play each round; the rest sit it out. */
async function playNight(games, sizes) {
  const probed = await startProbed({ "rate-limits": "on" });
  const { server } = probed;
  const organiser = await guest(server, "Organiser");
  const rounds = games.map(({ game, options }) => ({ game, options, limit_s: ROUND_S }));
  const { code } = await createEvent(server, organiser, { rounds });
  const stopWatching = keepWatching(server, code);
  const guests = await times(Math.max(...sizes), (at) => new EventGuest(server, `Guest ${at}`));

  probed.reset();
  const began = performance.now();
  await Promise.all(guests.map((one) => one.arrive(code)));
  await until(() => guests.every((one) => one.event?.you), "everyone to arrive");
  const arrival = { ms: performance.now() - began, turnMs: probed.longestTurnMs() };

  const stopMoving = keepMoving(guests);
  const results = [];
  for (const [at, size] of sizes.entries()) {
    const actAll = (action) => Promise.all(guests.slice(size).map((one) => one.act(code, action)));
    await actAll("leave");
    results.push(await playRound(probed, organiser, code, at + 1, guests.slice(0, size)));
    if (at + 1 < sizes.length) await actAll("join");
  }
  stopMoving();
  await stopWatching();
  assert.deepEqual(guests.flatMap((one) => one.refusals).slice(0, 5), []);
  for (const one of guests) one.goHome();
  await server.kill();
  return { arrival, results };
}

export async function event() {
  const names = Object.keys(GAMES).filter((name) => new RegExp(process.env.ONLY ?? "").test(name));
  const games = names.map((name) => GAMES[name]);
  const many = await playNight(games, Array(games.length).fill(CROWD));
  const few = await playNight(
    games,
    games.map((game) => game.few),
  );

  const { ms, turnMs } = many.arrival;
  console.log(
    `${CROWD} arrive at once in ${ms.toFixed(0)} ms; turn ${turnMs.toFixed(1)} ms of CPU`,
  );
  const kb = (at, field) =>
    [many, few].map(({ results }) => (results[at][field] / 1000).toFixed(1)).join(" / ");
  printTable([
    ["round", "all playing, ms", "turn until then, ms", "turn, ms", "event KB", "table KB"],
    ...many.results.map((result, at) => [
      names[at],
      result.startMs.toFixed(0),
      result.startTurnMs.toFixed(1),
      result.turnMs.toFixed(1),
      kb(at, "eventBytes"),
      kb(at, "tableBytes"),
    ]),
  ]);
  console.log(`KB are what a player is sent in a round: among ${CROWD} / among about 60`);
  const misses = names.filter((_, at) =>
    Object.entries(TARGETS).some(([field, most]) => many.results[at][field] > most),
  );
  if (turnMs > TARGETS.turnMs) misses.unshift("arrival");
  console.log(`over 2 s to start, or with a turn over 10 ms: ${misses.join("; ") || "none"}`);
}
