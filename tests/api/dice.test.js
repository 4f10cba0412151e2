import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { seededRandom } from "../support/random.js";
import { startServer } from "../support/server.js";

const ENVELOPE = ["type", "seq", "by"];
const PUBLIC = ["turn", "to_move", "left_ms", "round", "dice", "wild", "counts", "out", "bids"];

let server, idler;
before(async () => {
  server = await startServer(null);
  // Its seconds pass while other tests run.
  [idler] = await startDice(["Ara", "Bo"], { turn_seconds: 1 });
});
after(() => server.stop());

const reach = (clients, turn) =>
  Promise.all(clients.map((client) => client.until(() => client.state?.turn >= turn)));

async function startDice(people, options) {
  const players = await seatPlayers(server, people, "dice", options);
  await players[0].start();
  await reach(players, 0);
  return players;
}

/** The move of whoever has the turn, once all of `viewers` have seen it. */
async function move(viewers, fields) {
  const { turn, to_move } = viewers[0].state;
  await viewers[to_move].ok({ turn, ...fields });
  await reach(viewers, turn + 1);
}

async function rollAgain(viewers) {
  const { turn, to_move } = viewers[0].state;
  for (const seat of to_move) await viewers[seat].ok({ type: "roll", turn });
  await reach(viewers, turn + 1);
}

/** Whatever a client was sent of the match holds its own dice, or those of a round that is over. */
function assertNothingHidden(viewer, dealt) {
  let round;
  for (const message of viewer.messages) {
    const fields = message.type === "diff" ? message : message.state;
    if (!fields) continue;
    round = fields.round ?? round;
    const { hand, reveal, ...rest } = fields;
    for (const name of Object.keys(rest)) assert.ok([...ENVELOPE, ...PUBLIC].includes(name), name);
    if (hand) assert.deepEqual(hand, dealt[round].hands[viewer.seat]);
    if (reveal)
      assert.deepEqual([fields.turn, reveal.hands], [dealt[round].endsAt, dealt[round].hands]);
  }
}

for (const [seats, wild] of [
  [2, false],
  [6, true],
]) {
  test(`${seats} play to the end ${wild ? "with" : "without"} wild ones, and see no hidden die`, async () => {
    const random = seededRandom(seats);
    const players = await startDice(["Ara", "Bo", "Cy", "Di", "Ed", "Fi"].slice(0, seats), {
      dice: 2,
      wild,
    });
    const spectator = await connectPlayer(server, "Gil");
    await spectator.join(players[0].room.code, { spectate: true });
    const viewers = [...players, spectator];
    const counts = Array(seats).fill(2);
    const nextIn = (seat) => (counts[seat % seats] > 0 ? seat % seats : nextIn(seat + 1));
    const [out, dealt] = [[], []];
    while (out.length < seats - 1) {
      for (const viewer of viewers) await viewer.sync();
      const { round, to_move: bidder, turn } = spectator.state;
      const hands = players.map(({ state }) => state.hand);
      dealt[round] = { hands, endsAt: turn + 2 };
      assert.deepEqual(
        hands.map(({ length }) => length),
        counts,
      );
      const face = 2 + random.below(5);
      const found = hands.flat().filter((die) => die === face || (wild && die === 1)).length;
      const count = Math.min(Math.max(1, found + random.below(2)), hands.flat().length);
      await move(viewers, { type: "bid", count, face });
      const challenger = nextIn(bidder + 1);
      await move(viewers, { type: "challenge" });

      const loser = found >= count ? challenger : bidder;
      if (--counts[loser] === 0) out.push(loser);
      assert.deepEqual(spectator.state.reveal, { hands, found, challenger, loser });
      assert.deepEqual([spectator.state.counts, spectator.state.out], [counts, out]);
      if (out.length === seats - 1) break;
      await rollAgain(viewers);
      const { to_move, bids, reveal } = spectator.state;
      assert.deepEqual([to_move, bids, reveal], [nextIn(loser), [], null]);
    }
    const { results } = await spectator.waitFor("over");
    assert.deepEqual(
      results.map(({ rank }) => rank),
      counts.map((left, seat) => (left > 0 ? 1 : seats - out.indexOf(seat))),
    );
    for (const viewer of viewers) assertNothingHidden(viewer, dealt);
  });
}

test("a bid must be higher, and a move that is late, early or repeated is refused", async () => {
  const players = await startDice(["Ara", "Bo"]);
  const { to_move, left_ms } = players[0].state;
  assert.ok(left_ms > 0 && left_ms <= 45_000, "the timer is on by default");
  const [first, second] = [players[to_move], players[1 - to_move]];
  const bid = (turn, count, face) => ({ type: "bid", turn, count, face });
  await second.refused(bid(0, 1, 2), "not_your_turn");
  await first.refused({ type: "challenge", turn: 0 }, "no_bid");
  await first.refused({ type: "roll", turn: 0 }, "wrong_phase");
  await first.refused(bid(0, 1, 1), "wild_face");
  await first.refused(bid(0, 11, 2), "too_many_dice");
  await first.ok(bid(0, 3, 4));
  await second.refused(bid(1, 3, 4), "low_bid");
  await second.refused(bid(1, 3, 3), "low_bid");
  await second.refused(bid(1, 2, 6), "low_bid");
  await second.ok(bid(1, 3, 5));
  await first.refused({ type: "challenge", turn: 0 }, "stale_turn");
  await first.ok(bid(2, 4, 2));
  await second.ok({ type: "challenge", turn: 3 });
  await second.refused({ type: "challenge", turn: 3 }, "stale_turn");
  await second.refused(bid(4, 9, 6), "wrong_phase");
  await second.ok({ type: "roll", turn: 4 });
  await second.refused({ type: "roll", turn: 4 }, "not_your_turn");
  assert.deepEqual(second.state.to_move, [first.seat]);
  assert.equal(second.state.reveal.hands.flat().length, 10, "the cups stay up for the other");
});

test("a leaver is out, and the last who has dice and stays wins at once", async () => {
  const players = await startDice(["Ara", "Bo", "Cy", "Di", "Ed"], { dice: 1 });
  const [ara, bo, cy, di, ed] = players;
  await ara.ok({ type: "bid", turn: 0, count: 1, face: 2 });
  await ara.ok({ type: "leave" });
  const { round, bids, to_move, leaver, counts } = await bo.sync();
  assert.deepEqual([round, bids, to_move, leaver, counts], [2, [], 1, 0, [0, 1, 1, 1, 1]]);

  await bo.ok({ type: "bid", turn: 2, count: 4, face: 6 });
  await cy.ok({ type: "challenge", turn: 3 });
  const { reveal } = await bo.sync();
  assert.deepEqual([bo.state.to_move, bo.state.leaver], [[1, 2, 3, 4], null]);
  for (const player of [bo, cy, di]) await player.ok({ type: "roll", turn: 4 });
  await ed.ok({ type: "leave" });
  assert.equal((await bo.sync()).round, 3, "nobody waits for a leaver");

  await di.ok({ type: "leave" });
  const { results } = await bo.waitFor("over");
  assert.deepEqual(
    results.map(({ rank }) => rank),
    reveal.loser === 1 ? [5, 4, 1, 2, 3] : [5, 1, 4, 2, 3],
  );
  assert.deepEqual([bo.state.leaver, bo.state.to_move], [3, null]);
});

test("the timer opens with the lowest bid, and then challenges", async () => {
  const { reveal, left_ms } = await idler.until(() =>
    idler.all("diff").find((diff) => diff.reveal),
  );
  assert.deepEqual(idler.all("diff")[0].bids, [{ seat: 0, count: 1, face: 2 }]);
  assert.equal(reveal.challenger, 1);
  assert.ok(left_ms > 1000, "a reveal lasts longer than so short a turn");
});
