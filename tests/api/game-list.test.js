// GET /api/games, what the client makes of it, and drop-ins in link previews.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { boardName, playHref, variantName } from "../../web-client/src/account/boards.js";
import { gameColor, loadGames } from "../../web-client/src/games/registry.js";
import { nightsOf } from "../../web-client/src/screens/event/nights.js";
import { setLanguage } from "../../web-client/src/ui/i18n.js";
import { connectPlayer } from "../support/client.js";
import { get } from "../support/http.js";
import { manyGames, writeGame } from "../support/many-games.js";
import { decode, logoFile, previewTitled, tagsOf } from "../support/previews.js";
import { ROOT, startServer } from "../support/server.js";

const LONG_ID = "an-id-of-twenty-four-abc";

let server;
let games;
before(async () => {
  const folder = manyGames(null, 16);
  const square = logoFile(null, 50, 50, '<rect width="50" height="50" fill="#123456"/>');
  writeGame(folder, LONG_ID, { files: { "preview.png": readFileSync(square) } });
  writeGame(folder, "torn", { files: { "preview.png": "not a picture" } });
  server = await startServer(null, { games: folder });
  games = (await get(server, "api/games")).json.games;
});
after(() => server.stop());

const gameOf = (id) => games.find((game) => game.id === id);

test("the list has built-in and drop-in games alike, with their leaderboards", async () => {
  const ids = games.map(({ id }) => id);
  assert.deepEqual(ids.slice(0, 4), ["minesweeper", "auction", "snake", "pingpong"]);
  assert.equal(new Set(ids).size, 30);
  const { boards } = (await get(server, "api/leaderboards")).json;
  assert.deepEqual(
    games.flatMap((game) => game.boards),
    boards,
  );
  const brief = (id) => {
    const { title, korean_title: korean, min_seats: least, max_seats: most, bots } = gameOf(id);
    return [title, korean, least, most, bots];
  };
  assert.deepEqual(brief("auction"), ["Minus Auction", "마이너스 경매", 2, 6, true]);
  assert.deepEqual(brief("omok"), ["Omok", "오목", 2, 2, true]);
  assert.deepEqual(brief("bare"), ["bare", "bare", 2, 2, false]);
  assert.deepEqual(gameOf("dark-room").files, ["icon.svg", "view.js"]);
  const packed = await get(server, "api/games", { headers: { "accept-encoding": "gzip" } });
  assert.deepEqual(JSON.parse(gunzipSync(packed.bytes)), { games });
});

test("a built-in game's card is whole, and names the modules that its folder has", () => {
  for (const game of games.filter(({ edition }) => !edition)) {
    for (const key of ["pitch", "korean_pitch", "color", "icon", "rounds"])
      assert.ok(game[key], `${game.id} ${key}`);
    const has = (name) => existsSync(join(ROOT, `web-client/src/games/${game.id}/${name}.js`));
    assert.deepEqual([...game.modules].sort(), ["account", "ahead", "toy"].filter(has));
  }
});

test("the client names leaderboards, colours games and fills nights from the list", async (t) => {
  const { fetch } = globalThis;
  t.mock.method(globalThis, "fetch", (path, options) => fetch(server.url + path, options));
  await loadGames();
  setLanguage("en");
  const board = (id) => games.flatMap(({ boards }) => boards).find((any) => any.id === id);
  const said = (id) => [boardName(board(id)), playHref(board(id))];
  assert.deepEqual(said("minesweeper-expert-noguess"), [
    "Minesweeper · Expert, no guessing",
    "?play=minesweeper&level=expert&no_guess=1",
  ]);
  assert.deepEqual(said("minesweeper-duel"), [
    "Minesweeper · Duel",
    "?quick=minesweeper&mode=duel",
  ]);
  assert.deepEqual(said("solitaire-highest"), ["Solitaire · Solo", "?play=solitaire"]);
  assert.deepEqual(said("dark-room"), ["Dark Room", "?quick=dark-room"]);
  assert.equal(variantName({ id: "minesweeper-huge", game: "minesweeper", title: "Huge" }), "Huge");
  assert.deepEqual(["minesweeper", "solitaire"].map(gameColor), ["#ffd35c", "#00aaff"]);
  assert.match(gameColor("dark-room"), /^#([89].)\1ff$/);
  for (const { rounds } of nightsOf(games)) assert.ok(rounds.length >= 4 && rounds.length <= 6);
});

test("a drop-in's links have its title as text, and its picture or else the site's", async () => {
  const host = await connectPlayer(server, "Mina");
  const code = await host.create("logo", {}, { title: "Ours" });
  const room = await previewTitled(server, `?room=${code}`, "Ours");
  assert.equal(room["og:description"], "<b>{site}</b> & co · Open the link to join.");
  assert.match(room["og:image"], /\/pictures\/site\.png/);
  assert.equal((await tagsOf(server, "?quick=dark-room"))["og:title"], "Dark Room");

  const pictureOf = async (query) =>
    (await get(server, (await tagsOf(server, query))["og:image"])).bytes;
  const [own, torn, site] = await Promise.all(
    [`?play=${LONG_ID}`, "?play=torn", ""].map(pictureOf),
  );
  const { width, height, at } = decode(own);
  assert.deepEqual(
    [width, height, at(600, 590), at(880, 300)],
    [1200, 600, "123456ff", "123456ff"],
  );
  assert.notEqual(at(1000, 300), "123456ff");
  assert.ok(torn.equals(site));
  await server.waitForLog(/torn\/preview\.png is not a PNG/);
});

test("under members-only, strangers learn of no drop-in", async (t) => {
  const closed = await startServer(t, { "members-only": "on", games: server.settings.games });
  assert.equal((await get(closed, "api/games")).status, 401);
  assert.equal((await get(closed, `pictures/games/${LONG_ID}.png`)).status, 404);
  assert.doesNotMatch((await tagsOf(closed, "?play=dark-room")).html, /dark.room/i);
});
