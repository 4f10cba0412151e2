// Each way in which a match with others comes to change no rating, and the code that says so.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { admin, ask } from "../support/api.js";
import { atNoon } from "../support/calendar.js";
import { comeBack, seatPlayers } from "../support/client.js";
import { PASSWORD, signup } from "../support/http.js";
import { cellsShowing } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

const DUEL = { mode: "duel" };
let server;
let accounts = 0;
before(async () => {
  server = await startServer(null, {}, atNoon(null));
});
after(() => server.stop());

const account = () => signup(server, `Player ${++accounts}`);

/** A match that both have asked for. */
async function begin(people, options = DUEL) {
  const [host, rival] = await seatPlayers(
    server,
    await Promise.all(people),
    "minesweeper",
    options,
  );
  await rival.ok({ type: "ready", ready: true });
  await host.start();
  return [host, rival];
}

/** Why the match was unrated, and why the host's result was. */
async function reasons(host) {
  const over = await host.until(() => host.over);
  const match = await ask(server, `GET matches/${over.match}`);
  assert.equal(over.why_unrated ?? null, match.why_unrated);
  const { standing } = match.results[0];
  assert.equal(standing.rating_after === null, Boolean(match.why_unrated ?? standing.why_unrated));
  return [match.why_unrated, standing.why_unrated];
}

test("a timer of one's own, a guest, a bot and co-op each have their reason", async () => {
  const [timed, rival] = await begin([account(), account()], { ...DUEL, turn_seconds: 60 });
  await rival.ok({ type: "leave" });
  assert.deepEqual(await reasons(timed), ["custom_options", null]);

  const [host, guest] = await begin([account(), "Guest"]);
  await ask(server, "POST signup", { who: guest, body: { name: "Convert", password: PASSWORD } });
  await guest.ok({ type: "leave" });
  assert.deepEqual(await reasons(host), ["guest", null]);

  const [friend] = await begin([account(), account()], { mode: "coop", lives: 1 });
  while (!friend.over)
    await friend.ok({ type: "click", ...cellsShowing(friend.state.board, ".")[0] });
  assert.deepEqual(await reasons(friend), ["no_ratings", null]);

  const [bidder] = await seatPlayers(server, [await account()], "auction", {});
  await bidder.ok({ type: "add_bot" });
  await bidder.start();
  for (;;) {
    await bidder.until(({ over, state }) => over || state.to_move === 0);
    if (bidder.over) break;
    await bidder.ok({ type: "take", turn: bidder.state.turn });
  }
  assert.deepEqual(await reasons(bidder), ["bot", null]);
});

test("a rival who deletes their account leaves no rating, and one who is banned loses", async () => {
  const [host, leaver] = await begin([account(), account()]);
  await ask(server, "POST me/delete", { who: leaver, body: { password: PASSWORD } });
  assert.deepEqual(await reasons(host), [null, "rival_deleted"]);

  const [honest, cheat] = await begin([account(), account()]);
  await admin(server, "ban", cheat.player.name);
  assert.deepEqual(await reasons(honest), [null, null]);
});

test("only the sixth meeting of a day is too often", async () => {
  const pair = [await account(), await account()];
  for (let meeting = 1; meeting <= 6; meeting++) {
    const [host, rival] = await begin(pair);
    await rival.ok({ type: "leave" });
    assert.deepEqual(await reasons(host), [null, meeting === 6 ? "met_often" : null]);
    await Promise.all([host.close(), rival.close()]);
  }
});

test("a match that the rival never came to has too few", async () => {
  const [host, absent] = await seatPlayers(
    server,
    [await account(), await account()],
    "minesweeper",
    DUEL,
  );
  await absent.drop();
  await host.until(({ room }) => room.players[1].online === false);
  await host.start();
  await (await comeBack(server, absent)).ok({ type: "leave" });
  assert.deepEqual(await reasons(host), ["too_few", null]);
});
