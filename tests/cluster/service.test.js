// Three nodes on a three-server JetStream, behind HAProxy, are one service.
import assert from "node:assert/strict";
import { test } from "node:test";
import { comeBack, connect, connectPlayer, seatPlayers } from "../support/client.js";
import { startBalancer, startNats, startNodes } from "../support/cluster.js";
import { get, guest, PASSWORD, post, signup } from "../support/http.js";
import { runNolpan } from "../support/server.js";
import { until } from "../support/wait.js";
import { flag, insist, keepBallUp, playAcross, SMALL_COOP } from "./table.js";

async function assertSameEverywhere(nodes, path) {
  const answers = await Promise.all(nodes.map((node) => get(node, path)));
  for (const { status, json } of answers) assert.deepEqual([status, json], [200, answers[0].json]);
  return answers[0].json;
}

async function assertEndedForAll(nodes, players) {
  const ends = await Promise.all(players.map((player) => player.waitFor("over")));
  for (const end of ends) assert.deepEqual(end.results, ends[0].results);
  await assertSameEverywhere(nodes, `/api/matches/${ends[0].match}`);
  const replay = await assertSameEverywhere(nodes, `/api/matches/${ends[0].match}/replay`);
  assert.ok(replay.frames.length > 0);
  return ends[0];
}

const SHARED = {
  async "players on different nodes finish Minesweeper"({ nodes, balancer }) {
    const players = await playAcross([balancer, balancer, ...nodes], "minesweeper", SMALL_COOP);
    await players[3].ok(flag(0, 0));
    await players[4].ok({ type: "click", x: 2, y: 2 });
    assert.ok((await assertEndedForAll(nodes, players)).results[0].won);
  },

  async "a rated auction across nodes shows nobody a rival's chips"({ nodes }) {
    const accounts = await Promise.all(nodes.map((node, i) => signup(node, `Bidder ${i}`)));
    const players = await playAcross(nodes, "auction", {}, accounts);
    const taker = players[players[0].state.to_move];
    while (!taker.over) await taker.ok({ type: "take", turn: taker.state.turn });
    await assertEndedForAll(nodes, players);
    const others = players.filter((player) => player !== taker);
    assert.ok(others.every((other) => other.all("diff").every((diff) => !("chips" in diff))));
    assert.equal((await assertSameEverywhere(nodes, "/api/leaderboards/auction")).rows.length, 3);
  },

  async "players on different nodes finish a Snake arena"({ nodes }) {
    const players = await playAcross(nodes, "snake", { width: 12, height: 12, tick_ms: 50 });
    await players[1].ok({ type: "steer", dir: "up" });
    await assertEndedForAll(nodes, players);
  },

  async "a ball of ping-pong is played and watched through other nodes"({ nodes }) {
    const [opener] = await seatPlayers(nodes[0], ["Mina"], "pingpong", {});
    const player = await comeBack(nodes[1], opener);
    assert.equal((await opener.waitForClose()).code, 4001);
    const watcher = await connectPlayer(nodes[2], "Jun");
    await watcher.join(player.room.code);
    await player.start();
    await player.ok({ type: "serve" });
    await keepBallUp(player, 1);
    const { board, match, results } = await assertEndedForAll(nodes, [player, watcher]);
    assert.deepEqual([board, results[0].score], ["pingpong", 1]);
    const { rows } = await assertSameEverywhere(nodes, "/api/leaderboards/pingpong");
    assert.equal(rows[0].match, match);
  },

  async "two sign-ups of one name on two nodes have one winner"({ nodes }) {
    for (const name of ["Twin", "Double", "Clone"]) {
      const answers = await Promise.all(
        nodes.map((node) => post(node, "/api/signup", { name, password: PASSWORD })),
      );
      assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 409, 409]);
    }
  },

  async "a token works everywhere at once, and a log-out ends it everywhere"({ nodes }) {
    for (let round = 0; round < 10; round++) {
      const { token } = await guest(nodes[round % 3], "Quick");
      assert.equal((await get(nodes[(round + 1) % 3], "/api/me", { token })).status, 200);
    }
    const account = await guest(nodes[0], "Leaver");
    const socket = await connectPlayer(nodes[1], account);
    await post(nodes[2], "/api/logout", undefined, account);
    assert.equal((await get(nodes[0], "/api/me", account)).status, 401);
    assert.equal((await socket.waitForClose()).code, 4002);
  },

  async "the lobby, quick play and the daily are the same from every node"({ nodes }) {
    const seekers = await Promise.all(nodes.map((node) => connectPlayer(node, "Seeker")));
    const wish = { type: "quick_play", game: "minesweeper", options: { mode: "coop" } };
    await Promise.all(seekers.map((seeker) => seeker.ok(wish)));
    const { code } = seekers[0].room;
    for (const [i, node] of nodes.entries()) {
      assert.equal(seekers[i].room.code, code);
      await until(async () =>
        (await get(node, "/api/rooms")).json.rooms.some((r) => r.code === code && r.players === 3),
      );
    }
    const boards = [];
    for (const node of nodes) {
      boards.push((await playAcross([node], "minesweeper", { daily: true }))[0]);
      assert.deepEqual(boards.at(-1).state.board, boards[0].state.board);
    }
    const again = await connectPlayer(nodes[1], boards[0]);
    await again.create("minesweeper", { daily: true });
    await again.refused({ type: "start" }, "already_played");
  },

  async "one socket moves between nodes' rooms, and its answers keep their order"({ nodes }) {
    const hosts = await Promise.all(nodes.map((node) => connectPlayer(node, "Host")));
    const codes = await Promise.all(hosts.map((host) => host.create("minesweeper", SMALL_COOP)));
    const walker = await connect(nodes[0]);
    const messages = [
      { type: "hello", name: "Walker" },
      { type: "join", room: codes[1] },
      { type: "chat", text: "one" },
      { type: "join", room: "222222" },
      { type: "join", room: codes[2].toLowerCase() },
      { type: "chat", text: "two" },
      { type: "create", game: "snake" },
      { type: "join", room: codes[1] },
      { type: "leave" },
      { type: "sync" },
    ];
    await Promise.all(messages.map((message) => walker.request(message)));
    assert.equal(
      walker.messages.map(({ type, id }) => type + (id ?? "")).join(" "),
      "welcome ok1 room ok2 chat ok3 error4 room ok5 chat ok6 room ok7 room ok8 ok9 error10",
    );
    assert.equal((await hosts[2].waitFor("chat")).text, "two");
    for (const host of hosts) await host.until(({ room }) => room.players.length === 1);
  },

  async "an admin's changes reach every node"({ nodes, nats }) {
    const [admin, pest] = [await signup(nodes[0], "Warden"), await signup(nodes[0], "Pest")];
    const flags = ["--data", nodes[0].data, "--cluster", nats.url];
    assert.equal((await runNolpan(["admin", "promote", "Warden", ...flags])).code, 0);
    assert.match(
      (await runNolpan(["admin", "ban", "Pest", ...flags.slice(0, 2)])).stderr,
      /cluster/,
    );
    const socket = await connectPlayer(nodes[1], pest);
    const code = await socket.create("snake");
    const close = () => post(nodes[2], `/api/admin/rooms/${code}/close`, undefined, admin);
    await until(async () => (await close()).status === 204);
    assert.equal((await socket.waitFor("left")).reason, "closed");
    await runNolpan(["admin", "ban", "Pest", ...flags]);
    assert.equal((await socket.waitForClose()).code, 4002);

    const judge = async (action) => {
      const path = `/api/admin/players/${pest.player.id}/${action}`;
      assert.equal((await post(nodes[2], path, undefined, admin)).status, 204);
    };
    await judge("unban");
    await until(async () => (await get(nodes[1], "/api/me", pest)).status === 200);
    const again = await connectPlayer(nodes[1], pest);
    await judge("ban");
    assert.equal((await again.waitForClose()).reason, "banned");
  },
};

const FAILURES = {
  async "after kill -9 of the owner, play goes on with nothing seen lost"({ nodes, balancer }) {
    const options = { mode: "coop", width: 30, height: 30, mines: 9 };
    const [owner, second, third] = await playAcross(nodes, "minesweeper", options);
    for (let cell = 0; cell < 300; cell++) await second.ok(flag(cell % 30, Math.floor(cell / 30)));
    for (let x = 0; x < 30; x++) third.send(flag(x, 10));
    await nodes[0].kill();
    await owner.waitForClose();
    await insist(second, flag(0, 29));
    await third.until(({ state }) => state.board[29][0] === "F");
    const back = await comeBack(balancer, owner);
    assert.deepEqual([back.seat, second.seat, third.seat], [0, 1, 2]);
    const stored = back.state.board.join("");
    assert.ok([...owner.state.board.join("")].every((c, i) => c !== "F" || stored[i] === "F"));
    assert.ok(stored.startsWith("F".repeat(300)));
    await nodes[0].start();
  },

  async "two nodes that take a room over at once agree on one owner"({ nodes }) {
    const tables = [];
    for (let i = 0; i < 20; i++) tables.push(await playAcross(nodes, "minesweeper", SMALL_COOP));
    await nodes[0].stop();
    await Promise.all(tables.flatMap((table) => [1, 2].map((x) => insist(table[x], flag(x, 0)))));
    for (const [, player] of tables) await player.until(({ state }) => state.board[0] === ".FF");
    await nodes[0].start();
  },

  async "an owner that is frozen and then woken confirms nothing"({ nodes }) {
    const [stale, survivor] = await playAcross(nodes.slice(0, 2), "minesweeper", SMALL_COOP);
    process.kill(nodes[0].pid, "SIGSTOP");
    await insist(survivor, flag(1, 0));
    const heard = stale.messages.length;
    stale.send({ type: "click", x: 2, y: 2, id: 900 });
    stale.send({ type: "chat", text: "anyone?", id: 901 });
    process.kill(nodes[0].pid, "SIGCONT");
    await stale.waitForClose();
    const told = stale.messages.slice(heard).map(({ type }) => type);
    assert.deepEqual(
      told.filter((type) => type !== "error" && type !== "notice"),
      [],
    );
    assert.equal((await get(nodes[1], `/api/matches/${stale.room.match}`)).status, 404);
    await until(async () => (await get(nodes[0], "/healthz")).status === 200);
    assert.deepEqual((await comeBack(nodes[0], stale)).state.board, [".F.", "...", "..."]);
  },

  async "SIGTERM hands the rooms over"({ nodes }) {
    const [, survivor] = await playAcross(nodes.slice(0, 2), "minesweeper", SMALL_COOP);
    await survivor.ok(flag(0, 0));
    const verdicts = () => nodes.map(({ log }) => log.split("fallen silent").length);
    const before = verdicts();
    await nodes[0].stop();
    await insist(survivor, { type: "click", x: 2, y: 2 });
    assert.deepEqual([survivor.state.board[0], verdicts()], ["F10", before]);
    await nodes[0].start();
  },

  async "a join that meets a stopping owner is answered"({ nodes }) {
    const [, player] = await playAcross(nodes.slice(0, 2), "minesweeper", SMALL_COOP);
    const moved = player.next("room");
    const joins = Array.from({ length: 60 }, () =>
      player.refused({ type: "join", room: "?" }, "no_such_room"),
    );
    await Promise.all([nodes[0].stop(), moved, ...joins]);
    await nodes[0].start();
  },

  async "a kick, and the seat of a spectator who sat down, move with the room"({ nodes }) {
    const [host, pest] = [
      await connectPlayer(nodes[0], "Host"),
      await connectPlayer(nodes[2], "X"),
    ];
    const code = await host.create("auction");
    await pest.join(code);
    await host.ok({ type: "kick", player: pest.player.id });
    const player = await connectPlayer(nodes[1], "Shy");
    await player.join(code, { spectate: true });
    await player.join(code);
    await player.refused({ type: "join", room: "222222", spectate: true });
    const [{ seat }] = await Promise.all([player.next("room"), nodes[0].stop()]);
    assert.equal(seat, 1);
    await pest.refused({ type: "join", room: code }, "kicked");
    await nodes[0].start();
  },

  async "losing one NATS server loses nothing"({ nodes, nats }) {
    const players = await playAcross(nodes, "minesweeper", SMALL_COOP);
    await players[1].ok(flag(0, 0));
    const { leader } = (await nats.streams()).NOLPAN_ROOMS.cluster;
    const lost = nats.servers[Number(leader.at(-1))];
    await lost.kill();
    await insist(players[2], flag(1, 0));
    for (const player of players) await player.until(({ state }) => state.board[0] === "FF.");
    await lost.start();
  },

  async "losing all of them is told plainly, and play goes on after"({ nodes, nats }) {
    // The elections after the last loss may still bring refusals, and notices of their own.
    const players = await until(() => playAcross(nodes, "minesweeper", SMALL_COOP).catch(() => {}));
    await insist(players[1], flag(0, 0));
    const notices = players.map((player) =>
      player.next("notice", ({ code }) => code === "storage_failing"),
    );
    await Promise.all(nats.servers.map((server) => server.kill()));
    for (const [i, player] of players.entries()) {
      await notices[i];
      await player.refused(flag(2, 2), "storage_failing");
      assert.equal((await get(nodes[i], "/healthz")).status, 503);
      assert.equal((await post(nodes[i], "/api/guest", { name: "N" })).status, 503);
      assert.equal((await get(nodes[i], "/api/leaderboards/auction")).status, 200);
    }
    await Promise.all(nats.servers.map((server) => server.start()));
    await insist(players[2], { type: "click", x: 2, y: 2 });
    await assertEndedForAll(nodes, players);
    assert.equal(players[0].state.board[0], "F10");
  },
};

test("a cluster", async (t) => {
  const nats = await startNats(t, 3);
  const nodes = await startNodes(t, nats, 3);
  const cluster = { nats, nodes, balancer: await startBalancer(t, nodes) };
  for (const [name, check] of Object.entries({ ...SHARED, ...FAILURES })) {
    await t.test(name, () =>
      check(cluster).catch((error) => {
        console.error(nodes.map(({ log }) => log.slice(-1500)).join("\n"));
        throw error;
      }),
    );
  }
});
