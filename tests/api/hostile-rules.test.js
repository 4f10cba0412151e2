// tests/unit/dropin_hostile_test.c has the many ways in which rules can go wrong.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seatPlayers } from "../support/client.js";
import { VIEW, writeFiles } from "../support/game-folders.js";
import { startServer, temporaryFolder } from "../support/server.js";

const RULES = `return { seats = 2, setup = function() return { count = 0 } end, moves = {
  crash = { play = function(state) state.missing.field = 1 end },
  spin = { play = function() while true do pcall(function() while true do end end) end end },
  hoard = { play = function(state) while true do state.pile = { state.pile } end end },
  count = { play = function(state) state.count = state.count + 1 end } },
  view = function(state) return { count = state.count } end,
  result = function(state) return state.count == 4 and { winner = 0 } end }`;

const FAULTS = {
  crash: /wild\/rules\.lua:2: attempt to index a nil value/,
  spin: /wild\/rules\.lua:3: spin ran too long/,
  hoard: /wild\/rules\.lua:4: the rules use more memory than they may/,
};

test("an error, an endless loop and runaway memory stay in their match", async (t) => {
  const games = temporaryFolder(t);
  writeFiles(games, { "wild/rules.lua": RULES, "wild/view.js": VIEW });
  const server = await startServer(t, { games });
  const [victim, rival] = await seatPlayers(server, ["Ari", "Bom"], "wild");
  const [bystander, friend] = await seatPlayers(server, ["Cho", "Dan"], "wild");
  await bystander.start();

  for (const [type, logged] of Object.entries(FAULTS)) {
    await victim.start();
    const { match } = victim.room;
    await Promise.all([victim.refused({ type }, "game_failed"), bystander.ok({ type: "count" })]);
    await rival.until(() => rival.all("void").some((told) => told.match === match));
    await server.waitForLog(logged);
  }

  await friend.ok({ type: "count" });
  const { results } = await bystander.waitFor("over");
  assert.equal(bystander.state.count, 4);
  assert.equal(results.find(({ won }) => won).seat, 0);
  assert.deepEqual(bystander.all("void"), []);
});
