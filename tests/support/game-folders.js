// Folders of drop-in games, as a host would write, edit and remove them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { get } from "./http.js";

/** Anyone adds to their own score, `factor` times what they say, until `turns` moves are made. */
export const tallyRules = ({
  factor = 1,
  mostTurns = 9,
  mostSeats = 3,
  records = "highest",
} = {}) =>
  `return {
  title = { en = "Tally ${factor}", ko = "셈" },
  seats = { min = 1, max = ${mostSeats} },
  options = { { name = "turns", min = 1, max = ${mostTurns}, default = 2 } },
  records = "${records}",
  setup = function(seats, options)
    local scores = {}
    for seat = 0, seats - 1 do scores[seat] = 0 end
    return { scores = scores, left = options.turns }
  end,
  moves = {
    add = {
      fields = { amount = number(1, 9) },
      play = function(state, seat, move)
        state.scores[seat] = state.scores[seat] + move.amount * ${factor}
        state.left = state.left - 1
      end,
    },
  },
  view = function(state) return { scores = state.scores } end,
  result = function(state) if state.left == 0 then return { scores = state.scores } end end,
}
`;

export const VIEW = "export default ({ state }) => String(state.scores);\n";
export const editionOf = (rules) => createHash("sha256").update(rules).digest("hex");
export const add = (player, amount) => player.ok({ type: "add", amount });

export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

export const removeGame = (games, id) => rmSync(join(games, id), { recursive: true, force: true });

/** Puts a game in place of any with that id, and gives its edition. */
export function installGame(games, id, rules = tallyRules(), files = {}) {
  removeGame(games, id);
  writeFiles(join(games, id), { "rules.lua": rules, "view.js": VIEW, ...files });
  return editionOf(rules);
}

export async function readOk(server, path, options) {
  const response = await get(server, path, options);
  assert.equal(response.status, 200, `${path}: ${response.text}`);
  return response;
}

/** The edition of a stored match of tally, and its scores after each move. */
export async function replayOf(server, match) {
  const { edition, frames } = (await readOk(server, `/api/matches/${match}/replay`)).json;
  return { edition, scores: frames.map(({ scores }) => scores) };
}
