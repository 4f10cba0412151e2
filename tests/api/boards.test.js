// A whole leaderboard as a file, friends who have no row, and bans by the API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crowdBoard } from "../store/crowd.js";
import { admin, ask, assertRefused, call, RECORD_BOARD, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { guest, signup } from "../support/http.js";
import { startServer } from "../support/server.js";

const BOARD = `GET leaderboards/${RECORD_BOARD}`;
const cellsOf = ({ text }) =>
  text
    .split("\r\n")
    .slice(1, -1)
    .map((line) => line.split(","));

test("a spreadsheet holds the top 10,000 and says where the rest begins", async (t) => {
  const server = await startServer(t);
  const { match } = await winGame(await connectPlayer(server, "민아"));
  const values = ["007", "3/4", "1e5", "TRUE"];
  crowdBoard(server, match, 10_004, [...values, "R2"]);

  const top = await call(server, `${BOARD}?format=spreadsheet`);
  const cursor = top.headers["x-next-cursor"];
  const rest = await call(server, `${BOARD}?format=spreadsheet&cursor=${cursor}`);
  assert.deepEqual([cellsOf(top).length, cellsOf(rest).length], [10_000, 5]);
  assert.equal(rest.headers["x-next-cursor"], undefined);
  const rows = [...cellsOf(top), ...cellsOf(rest)];
  const scores = rows.map((cells) => cells[3]);
  assert.deepEqual(
    rows.map(([rank]) => Number(rank)),
    scores.map((score) => scores.indexOf(score) + 1),
  );
  assert.ok(
    rows.every((cells) => cells[6] > 0),
    "each row has its 3BV",
  );

  const names = async (format) =>
    cellsOf(await call(server, `${BOARD}?format=${format}&players=${values},R2`))
      .map(([, name]) => name)
      .sort();
  assert.deepEqual(await names("spreadsheet"), ["'007", "'1e5", "'3/4", "'TRUE", "R2"]);
  assert.deepEqual(await names("csv"), ["007", "1e5", "3/4", "R2", "TRUE"]);
  assert.equal(cellsOf(await call(server, `${BOARD}?format=csv`)).length, 50);
  for (const [query, refusal] of [
    ["format=csv&limit=101", "400 out_of_range limit"],
    ["format=spreadsheet&limit=10001", "400 out_of_range limit"],
    ["format=spreadsheet&cursor=x", "400 bad_field cursor"],
  ])
    await assertRefused(server, `${BOARD}?${query}`, {}, refusal);

  await signup(server, "Kim, Joon");
  const list = encodeURIComponent(" R3 ,, r2, Kim, Joon");
  const { not_found, not_ranked } = await ask(server, `${BOARD}?players=${list}`);
  assert.deepEqual([not_found, not_ranked], [["R3"], ["Kim, Joon"]]);
});

test("an admin's ban outlasts kill -9, and is lifted whole", async (t) => {
  const server = await startServer(t);
  const [who, visitor] = [await signup(server, "Boss"), await guest(server, "Visitor")];
  await admin(server, "promote", "Boss");
  const pest = await connectPlayer(server, "Pest");
  const { match } = await winGame(pest);
  const route = (action, { player }) => `POST admin/players/${player.id}/${action}`;
  for (const refused of [route("ban", pest), route("unban", pest), "GET admin/players"])
    await assertRefused(server, refused, { who: visitor }, "403 not_admin");
  await assertRefused(server, route("ban", who), { who }, "409 own_account");
  await assertRefused(server, "POST admin/players/Pest/ban", { who }, "404 no_such_player");
  await assertRefused(server, "GET admin/players?show=x", { who }, "400 bad_field show");

  const shown = async () => [
    (await ask(server, BOARD)).total,
    (await ask(server, `GET matches/${match}`)).results[0].player.hidden,
    (await ask(server, "GET admin/players?show=banned", { who })).players.length,
  ];
  await ask(server, route("ban", pest), { who });
  assert.equal((await pest.waitForClose()).reason, "banned");
  await server.restart();
  await assertRefused(server, "GET me", { who: pest }, "403 banned");
  assert.deepEqual(await shown(), [0, true, 1]);
  await ask(server, route("unban", pest), { who });
  assert.deepEqual(await shown(), [1, undefined, 0]);
  await connectPlayer(server, pest);
});
