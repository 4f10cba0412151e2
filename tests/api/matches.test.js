import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sql } from "../store/past.js";
import { ask, assertRefused, winGame } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";

const idsOf = ({ matches }) => matches.map(({ match }) => match);

test("a program follows finished matches by cursor, from a release's and across kill -9", async (t) => {
  const data = temporaryFolder(t);
  copyFileSync(join(ROOT, "tests/cases/releases/0.1.0/nolpan.db"), join(data, "nolpan.db"));
  const storedWhere = (condition) =>
    sql({ data }, `SELECT id FROM matches WHERE ${condition} ORDER BY ended_at, id`).split("\n");
  const [stored, auctions] = [storedWhere("true"), storedWhere("game = 'auction'")];
  const server = await startServer(t, { data, "keep-replay-days": 36500 });

  const seen = [];
  let next = "";
  for (let page; page?.matches.length !== 0; next = page.next) {
    page = await ask(server, `GET matches?limit=2&after=${next}`);
    seen.push(...idsOf(page));
  }
  assert.deepEqual(seen, stored);
  assert.deepEqual(idsOf(await ask(server, "GET matches?game=Auction")), auctions);
  assert.deepEqual(await ask(server, `GET matches?after=${next}`), { matches: [], next });

  const mina = await connectPlayer(server, "Newcomer");
  const over = await winGame(mina);
  await server.restart();
  const { matches } = await ask(server, `GET matches?after=${next}&game=minesweeper`);
  const { match, results } = matches.at(-1);
  assert.equal(match, over.match);
  assert.deepEqual(results, [{ ...over.results[0], status: over.board ? "ranked" : "unranked" }]);
  await ask(server, "POST me/delete", { who: mina });
  assert.deepEqual(await ask(server, `GET matches?after=${next}`), { matches: [], next });

  await assertRefused(server, "GET matches?after=soon", {}, "400 bad_field after");
  await assertRefused(server, "GET matches?game=chess", {}, "400 unknown_game game");
  await assertRefused(server, "GET matches?limit=101", {}, "400 out_of_range limit");
});
