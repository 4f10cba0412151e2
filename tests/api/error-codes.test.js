// The refusals that no test of a feature meets. scripts/run-tests.js sees to it that none is left out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { DEAREST, deals, recordLongReplay } from "../neighbours/excesses.js";
import { admin, assertRefused } from "../support/api.js";
import { connect, connectPlayer, seatPlayers } from "../support/client.js";
import { get, guest, PASSWORD, signup } from "../support/http.js";
import { startGame } from "../support/minesweeper.js";
import { head, openRaw } from "../support/raw.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

const ONE_CLICK = { width: 3, height: 3, layout: [[0, 0]] };
const click = (x, y) => ({ type: "click", x, y });

let server;
before(async () => {
  server = await startServer(null);
});
after(() => server.stop());

async function finishedMatch() {
  const player = await connectPlayer(server, "Mina");
  await startGame(player, ONE_CLICK);
  await player.ok(click(2, 2));
  return player.over.match;
}

test("a room refuses what its game has no place for", async () => {
  const [host, friend] = await seatPlayers(server, ["Mina", "Joon"], "minesweeper", {
    mode: "duel",
  });
  await host.refused({ type: "add_bot" }, "room_full");
  await host.start();
  await host.refused({ type: "ready" }, "match_in_play");
  const waiting = [host, friend][1 - host.state.to_move];
  await waiting.refused(click(0, 0), "not_your_turn");
  await waiting.refused({ type: "hint" }, "wrong_mode");

  await host.create("pingpong");
  await host.refused({ type: "add_bot" }, "no_bots");
  await host.create("minesweeper", { daily: true });
  await host.refused({ type: "invite" }, "solo_only");
  await friend.refused({ type: "join", room: host.room.code }, "no_spectators");
});

test("Minesweeper refuses options that cannot be, and a move in a pause", async () => {
  const player = await connectPlayer(server, "Mina");
  const create = (options) => ({ type: "create", game: "minesweeper", options });
  await player.refused(create({ ...ONE_CLICK, layout: [[3, 0]] }), "bad_layout");
  await player.refused(create({ mode: "solo", lives: 2 }), "conflicting_options");
  await startGame(player, ONE_CLICK);
  await player.ok(click(1, 1));
  await player.ok({ type: "pause" });
  await player.refused(click(2, 2), "paused");
});

test("clocks bring a frozen racer, a finished one, and a stand-in host", async () => {
  const race = { mode: "race", ...ONE_CLICK };
  const [owner, ...racers] = await seatPlayers(
    server,
    ["Mina", "Joon", "Ari"],
    "minesweeper",
    race,
  );
  const [standIn, quick] = racers;
  await owner.start();
  await owner.drop();
  await standIn.until(({ room }) => room.host === standIn.player.id);
  await standIn.refused({ type: "kick", player: owner.player.id }, "not_owner");
  await standIn.until(({ state }) => state.status === "playing");
  await Promise.all([standIn.ok(click(0, 0)), standIn.refused(click(2, 2), "frozen")]);
  await quick.ok(click(2, 2));
  await quick.refused(click(1, 1), "finished");
});

test("a socket is refused an account's name, and a banned player's token", async () => {
  const account = await signup(server, "Theo");
  const socket = await connect(server);
  await socket.refused({ type: "hello", name: "Theo" }, "name_taken");
  await admin(server, "ban", "Theo");
  await socket.refused({ type: "hello", token: account.token }, "banned");
});

test("with guests off, a socket takes neither a new guest nor an old one", async (t) => {
  const closed = await startServer(t);
  const { token } = await guest(closed, "Mina");
  await closed.restart({ guests: "off" });
  const socket = await connect(closed);
  await socket.refused({ type: "hello", name: "Joon" }, "guests_closed");
  await socket.refused({ type: "hello", token }, "guests_closed");
});

test("the API refuses what is not there, or not the caller's", async () => {
  const [visitor, boss] = [await guest(server, "Visitor"), await signup(server, "Boss")];
  await admin(server, "promote", "Boss");
  const match = await finishedMatch();
  const body = { password: PASSWORD };
  for (const [route, options, expected] of [
    ["GET rooms?game=chess", {}, "400 unknown_game game"],
    ["POST me/recovery-code", { who: visitor, body }, "403 account_needed"],
    ["GET leaderboards/snake?around=Boss", {}, "404 not_ranked around"],
    ["POST admin/rooms/222222/close", { who: boss }, "404 no_such_room"],
    [`POST admin/matches/${match}/approve`, { who: boss }, "409 not_held"],
    [`POST admin/matches/${match}/strike`, { who: boss }, "409 not_counted"],
  ]) {
    await assertRefused(server, route, options, expected);
  }
});

test("a game with no coach has no review", async () => {
  const [player, rival] = await seatPlayers(server, ["Mina", "Joon"], "snake");
  await player.start();
  await rival.ok({ type: "leave" });
  const { match } = await player.waitFor("over");
  await assertRefused(server, `GET matches/${match}/review`, {}, "404 no_review");
});

test("the transport names what is wrong with a request", async (t) => {
  for (const [bytes, status, code] of [
    ["GET /\r\n\r\n", 400, "bad_request"],
    [head("GET /ws", "Connection: Upgrade", "Upgrade: gopher"), 400, "bad_upgrade"],
    [head("GET /ws"), 426, "upgrade_required"],
    [head(`GET /${"a".repeat(1024)}`), 414, "too_long"],
    [head("GET /", `Cookie: ${"a".repeat(33_000)}`), 431, "headers_too_large"],
  ]) {
    const raw = await openRaw(t, server);
    assert.deepEqual(await raw.write(bytes).waitForStatuses(1), [status]);
    await until(() => raw.text.includes(`"code":"${code}"`), code);
  }
});

test("a replay of over 16 MB is refused", async () => {
  const match = await recordLongReplay(server, 900);
  await assertRefused(server, `GET matches/${match}/replay`, {}, "400 replay_too_long");
});

test("a damaged replay is refused, and the server goes on", async () => {
  const [nonsense, garbled] = [await finishedMatch(), await finishedMatch()];
  await server.stop();
  const damage = (match, bytes) =>
    `UPDATE replays SET length = 5, journal = x'${bytes.toString("hex")}' WHERE match = '${match}';`;
  execFileSync("sqlite3", [
    join(server.data, "nolpan.db"),
    damage(nonsense, deflateSync("what\n")) + damage(garbled, Buffer.from("not zlib")),
  ]);
  await server.start();
  await assertRefused(server, `GET matches/${nonsense}/replay`, {}, "500 damaged_replay");
  await assertRefused(server, `GET matches/${garbled}/replay`, {}, "500 internal");
  assert.equal((await get(server, "/healthz")).status, 200);
});

// Last, since it leaves the workers with a long queue.
test("more deals than their queue holds are refused", async () => {
  const clickAll = await deals(server, DEAREST, 590);
  const isBusy = async (answer) => assert.equal((await answer).code, "busy");
  await Promise.any(clickAll().map(isBusy));
});
