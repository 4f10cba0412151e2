// A match that is legal and costly, on the real server. tests/unit/costly_games_test.c has more.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { comeBack, seatPlayers } from "../support/client.js";
import { installGame, readOk } from "../support/game-folders.js";
import { ROOT, runNolpan, startServer, temporaryFolder } from "../support/server.js";

const games = join(ROOT, "tests/cases/costly");

test("a costly match is rebuilt after the start, and has its replay", async (t) => {
  const server = await startServer(t, { games });
  const [player] = await seatPlayers(server, ["Mina"], "costly", { steps: 700 });
  await player.start();
  for (let step = 1; step < 699; step++) player.send({ type: "go" });
  await player.ok({ type: "go" });
  const from = server.log.length;
  await server.restart();
  const back = await comeBack(server, player);
  assert.match(server.log.slice(from), /with 0 rooms restored/);
  await back.ok({ type: "go" });
  const { frames } = (await readOk(server, `/api/matches/${back.over.match}/replay`)).json;
  assert.equal(frames.at(-1).steps, 700);
});

test("`game check` warns of a match that nears its fuel, or has no replay", async (t) => {
  const folder = temporaryFolder(t);
  installGame(
    folder,
    "long",
    `local text, replacement, filler = ("a"):rep(300), ("%"):rep(200), ("x"):rep(8000)
return { seats = 1,
  setup = function() return { steps = 0 } end,
  moves = { go = { play = function(state)
    for _ = 1, 4 do text:gsub("b", replacement) end
    state.steps = state.steps + 1
  end } },
  view = function(state) return { text = filler .. state.steps } end,
  result = function(state) return state.steps == 600 and {} end }`,
  );
  const { code, stdout } = await runNolpan(["game", "check", `${folder}/long`, "--matches", "1"]);
  assert.equal(code, 0);
  assert.match(stdout, /rules.lua:9: warning: a match took [23]\d% of the work/);
  assert.match(stdout, /rules.lua:8: warning: .* 4 MB, and one with over 16 has no replay/);
});
