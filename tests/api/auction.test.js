import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import { get, signup } from "../support/http.js";
import { startServer } from "../support/server.js";

const ALL_ITEMS = Array.from({ length: 33 }, (_, i) => -3 - i);
const PUBLIC_FIELDS = ["turn", "to_move", "item", "pot", "left", "items"];

let server;
before(async () => {
  server = await startServer(null, { "seat-hold": 1 });
});
after(() => server.stop());

const reach = (clients, turn) =>
  Promise.all(clients.map((client) => client.until(() => client.state?.turn >= turn)));

async function startAuction(people, options, on = server) {
  const players = await seatPlayers(on, people, "auction", options);
  await players[0].start();
  await reach(players, 0);
  return players;
}

async function move(players, type) {
  const { turn, to_move: seat } = players[0].state;
  await players[seat].ok({ type, turn });
  await reach(players, turn + 1);
}

const choose = ({ chips, pot, turn }) => (chips === 0 || pot > turn % 4 ? "take" : "pass");

async function playToEnd(players, afterMove = () => {}) {
  while (players[0].state.to_move !== null) {
    await move(players, choose(players[players[0].state.to_move].state));
    await afterMove();
  }
  return players[0].waitFor("over");
}

function numbersIn(value) {
  if (typeof value === "number") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(numbersIn) : [];
}

test("no frame tells of the deck, the hidden item or a rival's chips", async () => {
  const players = await startAuction(["Ara", "Bo", "Cy"]);
  const spectator = await connectPlayer(server, "Di");
  await spectator.join(players[0].room.code, { spectate: true });
  const viewers = [...players, spectator];
  const shown = [];
  const chipsAt = [];
  const record = async () => {
    const { turn, item } = players[0].state;
    await reach(viewers, turn);
    shown[turn] = item;
    chipsAt[turn] = players.map(({ state }) => state.chips);
    const viewer = viewers[turn % viewers.length];
    const folded = viewer.state;
    if (item !== null) assert.deepEqual(await viewer.sync(), folded);
  };
  await record();
  const over = await playToEnd(players, record);

  for (const viewer of viewers) {
    await viewer.until(() => viewer.over);
    const inPlay = viewer.messages.slice(0, viewer.messages.indexOf(viewer.over));
    let turn = 0;
    for (const message of inPlay) {
      const { type, seq, by, chips, ...fields } = message.state ?? message;
      if (message.state || type === "diff") {
        turn = fields.turn;
        for (const name in fields) assert.ok(PUBLIC_FIELDS.includes(name), name);
        if (chips !== undefined) assert.equal(chips, chipsAt[turn][viewer.seat] ?? null);
      } else assert.doesNotMatch(JSON.stringify(message), /chips/);
      assert.doesNotMatch(JSON.stringify(message), /"(seed|deck|hidden)"/);
      const items = numbersIn(message).filter((number) => number < 0);
      for (const item of items) assert.ok(shown.slice(0, turn + 1).includes(item), `${item}`);
    }
    assert.equal(turn, shown.length - 1);
  }

  const unsold = ALL_ITEMS.filter((item) => !shown.includes(item));
  assert.equal(unsold.length, 1);
  assert.deepEqual(over.summary.hidden, unsold);
  for (const { seat, chips, items, score, rank } of over.results) {
    const heads = items.filter((item) => !items.includes(item + 1));
    assert.equal(chips, chipsAt.at(-1)[seat]);
    assert.deepEqual(items, players[0].state.items[seat]);
    assert.equal(
      score - chips,
      heads.reduce((sum, item) => sum + item, 0),
    );
    assert.equal(rank, 1 + over.results.filter((other) => other.score > score).length);
  }
});

test("a double Take takes one item", async () => {
  const players = await startAuction(["Ara", "Bo"]);
  const { turn, item, to_move: seat } = players[0].state;
  const take = () => players[seat].request({ type: "take", turn });
  const [first, second] = await Promise.all([take(), take()]);
  assert.deepEqual([first.type, second.code], ["ok", "stale_turn"]);
  const state = await players[seat].sync();
  assert.deepEqual([state.items[seat], state.left, state.to_move], [[item], 30, seat]);
});

test("a move out of turn, a stale turn and a pass with no chips change nothing", async () => {
  const players = await startAuction(["Ara", "Bo"]);
  for (let i = 0; i < 20; i++) await move(players, "pass");
  const mover = players[players[0].state.to_move];
  const state = mover.state;
  assert.deepEqual([state.chips, state.pot, state.turn], [0, 20, 20]);
  await players[1 - mover.seat].refused({ type: "take", turn: 20 }, "not_your_turn");
  await mover.refused({ type: "take", turn: 19 }, "stale_turn");
  await mover.refused({ type: "take", turn: 21 }, "stale_turn");
  await mover.refused({ type: "take" }, "missing_field");
  await mover.refused({ type: "pass", turn: 20 }, "no_chips");
  assert.deepEqual(await mover.sync(), state);
});

test("only the host starts, never alone, and classic rules need three", async () => {
  const [alone] = await seatPlayers(server, ["Ara"], "auction");
  await alone.refused({ type: "start" }, "too_few_players");
  const [host, other] = await seatPlayers(server, ["Bo", "Cy"], "auction", { rules: "classic" });
  await host.refused({ type: "start" }, "too_few_players");
  await host.ok({ type: "add_bot" });
  await other.refused({ type: "start" }, "not_host");
  await host.start();
  const { state } = host.all("room").at(-1);
  assert.deepEqual([state.chips, state.left, state.items.length], [11, 23, 3]);
});

test("when the timer runs out, the player passes", async () => {
  const [player] = await startAuction(["Ara", "Bo"], { turn_seconds: 1 });
  const { by, pot, turn_left_ms: leftMs } = await player.waitFor("diff");
  assert.deepEqual([by, pot, leftMs], [undefined, 1, 1000]);
});

test("a bot covers a dropped player's seat, and hands it back", async () => {
  const players = await startAuction(["Ara", "Bo"]);
  const absent = players[players[0].state.to_move];
  const present = players[1 - absent.seat];
  const entry = () => present.room.players.find(({ seat }) => seat === absent.seat);
  await absent.drop();
  await present.until(() => entry().bot && present.state.to_move === present.seat);
  assert.equal(present.all("diff")[0].by, absent.seat);

  const back = await connectPlayer(server, absent);
  await back.join(present.room.code);
  await present.until(() => !entry().bot && entry().online);
  assert.equal(back.seat, absent.seat);
  assert.equal(back.state.chips + back.state.pot + present.state.chips, 20);
  players[absent.seat] = back;
  await move(players, "pass");
  await move(players, "take");
});

test("bots of each level play on for a player who left, to the end", async () => {
  const [leaver, stayer] = await seatPlayers(server, ["Ara", "Bo"], "auction");
  for (const level of ["easy", "normal", "hard"]) await leaver.ok({ type: "add_bot", level });
  await leaver.start();
  await leaver.ok({ type: "leave" });
  // Once it has the turn it takes everything, so that the test waits for few of the bots' pauses.
  const movers = () => new Set(stayer.all("diff").map(({ by }) => by));
  for (;;) {
    await stayer.until(() => stayer.over || stayer.state?.to_move === stayer.seat);
    if (stayer.over) break;
    const type = movers().size < 5 && stayer.state.chips > 0 ? "pass" : "take";
    await stayer.ok({ type, turn: stayer.state.turn });
  }
  assert.equal(movers().size, 5);
  assert.equal(stayer.over.results.flatMap(({ items }) => items).length, 32);
});

test("an auction between accounts survives kill -9 and is rated", async (t) => {
  const own = await startServer(t);
  const accounts = [await signup(own, "Ara"), await signup(own, "Bo")];
  const first = await startAuction(accounts, {}, own);
  for (const type of ["pass", "take", "pass"]) await move(first, type);
  await own.restart();
  const players = [];
  for (const old of first) {
    const player = await connectPlayer(own, old);
    await player.join(old.room.code);
    assert.deepEqual(withoutClocks(player.state), withoutClocks(old.state));
    players.push(player);
  }
  const { results } = await playToEnd(players);
  const { rows } = (await get(own, "/api/leaderboards/auction")).json;
  assert.equal(rows.length, 2);
  for (const { player, rank } of results) {
    assert.equal(rows.find((row) => row.player.id === player.id).rank, rank);
  }
});
