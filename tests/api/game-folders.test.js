// The setting `games`, with folders as people really have them, and the files that are served.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { sql } from "../store/past.js";
import { admin, ask, assertRefused } from "../support/api.js";
import { connectPlayer } from "../support/client.js";
import {
  add,
  editionOf,
  installGame,
  readOk,
  tallyRules,
  VIEW,
  writeFiles,
} from "../support/game-folders.js";
import { get, post, signup } from "../support/http.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";

const RULES = tallyRules();
const EDITION = editionOf(RULES);
const WINDOWS_RULES = `\uFEFF${RULES.replaceAll("\n", "\r\n")}`;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';
const PICTURE = Buffer.from([0x89, 0x50, 0, 0xff, 0x0d, 0x0a]);
const KOREAN_PATH = "그림/흑 돌.PNG";

const many = (count, name, contents) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [name(i), contents]));

/** Each folder's files beside sound rules and a view, and what the log must say of it. */
const BROKEN = {
  typo: [{ "rules.lua": "return {\n  seats = = 2\n}" }, /typo\/rules\.lua:2:/],
  talker: [{ "rules.lua": RULES.replace("add =", "chat =") }, /talker\/rules\.lua:\d+:.*chat/],
  comma: [{ "strings.json": '{\n"a": "b",\n}' }, /comma\/strings\.json:3:/],
  number: [{ "strings.json": '{\n"a": "b",\n"c": 1\n}' }, /number\/strings\.json:3: "c" must be/],
  notepad: [{ "view.js": Buffer.from(VIEW, "utf16le") }, /notepad\/view\.js:1: save .* as UTF-8/],
  twice: [{ "View.js": VIEW }, /twice\/view\.js: two files have this name/],
  heavy: [{ "a.png": Buffer.alloc((8 << 20) + 1) }, /heavy\/a\.png: a file may have 8 MB/],
  crowded: [many(500, (i) => `${i}.svg`, ""), /crowded\/view\.js: a game may have 500 files/],
  deep: [{ [`${"a/".repeat(9)}a.svg`]: SVG }, /deep\/.*nested 8 deep/],
  snake: [{}, /game in \S+snake is left out/],
  오목: [{}, /오목: a folder's name is its game's id/],
  "tally copy": [{}, /tally copy: a folder's name is its game's id/],
};

function writeHostsFolder(t) {
  const [games, elsewhere] = [temporaryFolder(t), temporaryFolder(t)];
  writeFiles(games, { "README.md": "Ours", ".DS_Store": "", ".git/config": "", "a.zip": "" });
  writeFiles(elsewhere, { "private.json": "{}" });
  installGame(games, "tally", RULES, {
    "strings.json": '\uFEFF{"go": ["Go", "가기"], "ok": "OK"}',
    "style.css": "",
    "icon.svg": SVG,
    [KOREAN_PATH.normalize("NFD")]: PICTURE,
    "lib/more.js": VIEW,
    ...Object.fromEntries(
      ["README.md", "rules.lua~", "rules.lua.txt", "old.lua", "view.js.bak", "#view.js#", "a.html"]
        .concat([".secret.json", ".git/a.json", "node_modules/a/index.js"])
        .map((path) => [path, "not for browsers"]),
    ),
  });
  const link = (target, path) => symlinkSync(target, join(games, path));
  link("icon.svg", "tally/same.svg");
  link(join(elsewhere, "private.json"), "tally/outside.json");
  link(elsewhere, "tally/outside");
  link(".", "tally/itself");
  link("someone@host.123", "tally/.#view.js");
  execFileSync("mkfifo", [join(games, "tally/pipe.json")]);

  writeFiles(join(games, "Windows"), { "Rules.LUA": WINDOWS_RULES, "View.js": VIEW });
  installGame(games, "windows");
  installGame(elsewhere, "Some Checkout");
  link(join(elsewhere, "Some Checkout"), "linked");
  link(join(elsewhere, "gone"), "dangling");
  installGame(games, "omok");
  writeFiles(join(games, "blind"), { "rules.lua": RULES });
  mkdirSync(join(games, "empty"));
  for (const [id, [files]] of Object.entries(BROKEN)) installGame(games, id, RULES, files);
  return games;
}

describe("folders of games", { concurrency: true }, () => {
  test("a host's folder of games", async (t) => {
    const games = writeHostsFolder(t);
    const server = await startServer(t, { games, "base-path": "/play" });
    const entryOf = async (id) => (await readOk(server, `/api/games/${id}`)).json;
    const fileAt = (path, options) => get(server, `/games/tally/${EDITION}/${path}`, options);

    await t.test("sound games are offered, and one takes the place of a shipped one", async () => {
      const offered = (await readOk(server, "/api/games")).json.games.filter(
        (game) => game.edition,
      );
      const ids = offered.map(({ id }) => id).sort();
      assert.deepEqual(ids, ["dice", "linked", "omok", "tally", "windows"]);
      assert.equal((await entryOf("OMOK")).edition, EDITION);
      const { edition, files } = await entryOf("windows");
      assert.deepEqual([edition, files], [editionOf(WINDOWS_RULES), ["view.js"]]);
      assert.deepEqual(
        await entryOf("tally"),
        offered.find(({ id }) => id === "tally"),
      );
      assert.equal((await entryOf("snake")).edition, undefined);
    });

    await t.test("the log names the file and line of each that is left out", () => {
      for (const [, message] of Object.values(BROKEN)) assert.match(server.log, message);
      assert.match(server.log, /blind\/view\.js is missing/);
      assert.match(server.log, /empty\/rules\.lua is missing/);
      assert.match(server.log, /dangling cannot be read/);
      assert.match(server.log, /windows is left out: the folder Windows has the same id/);
      assert.match(server.log, /tally\/outside\.json is left out: it is a link/);
      assert.doesNotMatch(server.log, /README|\.git|DS_Store|a\.zip/);
    });

    await t.test("a browser gets the view and its pictures, with their types", async () => {
      const types = {
        "icon.svg": "image/svg+xml",
        "lib/more.js": "text/javascript; charset=utf-8",
        "same.svg": "image/svg+xml",
        "strings.json": "application/json",
        "style.css": "text/css; charset=utf-8",
        "view.js": "text/javascript; charset=utf-8",
        [KOREAN_PATH]: "image/png",
      };
      assert.deepEqual((await entryOf("tally")).files, Object.keys(types));
      for (const [path, type] of Object.entries(types)) {
        const { status, headers } = await fetch(`${server.url}games/tally/${EDITION}/${path}`);
        assert.deepEqual([status, headers.get("content-type")], [200, type], path);
        const policy = headers.get("content-security-policy");
        assert.match(policy, /default-src 'self'/);
        assert.equal(/\bsandbox$/.test(policy), path.endsWith(".svg"), path);
      }
      assert.deepEqual((await fileAt(KOREAN_PATH.normalize("NFD"))).bytes, PICTURE);
      const { text, headers } = await fileAt("view.js");
      assert.deepEqual([text, headers["cache-control"]], [VIEW, "private, no-cache"]);
      const again = { headers: { "if-none-match": headers.etag } };
      assert.equal((await fileAt("view.js", again)).status, 304);
      assert.equal((await fileAt("icon.svg", again)).status, 200);
    });

    await t.test("and nothing else", async () => {
      const paths = [
        "rules.lua",
        "Rules.lua",
        "rules.lua.txt",
        "README.md",
        ".secret.json",
        "a.html",
      ];
      paths.push(
        "outside.json",
        "outside/private.json",
        "node_modules/a/index.js",
        "lib",
        "",
        "%FF",
      );
      for (const path of paths) assert.equal((await fileAt(path)).status, 404, path);
      for (const path of [
        "",
        "tally/view.js",
        `tally/${"0".repeat(64)}/view.js`,
        `a/${EDITION}/a.js`,
      ])
        assert.equal((await get(server, `/games/${path}`)).status, 404, path);
      assert.equal((await post(server, `/games/tally/${EDITION}/view.js`, {})).status, 405);
      for (const route of ["chess", "tally?edition=1", `snake?edition=${EDITION}`])
        await assertRefused(server, `GET games/${route}`, {}, "404 not_found");
    });

    await t.test("the store has nothing of a drop-in until a room chooses it", async () => {
      const stored = () => sql(server, "SELECT group_concat(game) FROM editions");
      const player = await connectPlayer(server, "Mina");
      await player.create("snake");
      assert.equal(stored() + sql(server, "SELECT count(*) FROM game_file_parts"), "0");
      await player.create("windows");
      assert.equal(stored(), "windows");
      await player.start();
      await add(player, 4);
      assert.deepEqual(player.state.scores, [4]);
    });
  });

  test("`games` may name one game, whose files are for members where the site is", async (t) => {
    const games = temporaryFolder(t);
    installGame(games, "tally");
    const server = await startServer(t, { games: `${games}/tally/`, "members-only": "on" });
    const view = `/games/tally/${EDITION}/view.js`;
    for (const path of [view, "/api/games/tally"])
      assert.equal((await get(server, path)).status, 401);
    const who = await signup(server, "Mina", { invite: await admin(server, "invite") });
    assert.equal(
      (await ask(server, `GET games/tally?edition=${EDITION}`, { who })).title,
      "Tally 1",
    );
    const headers = { cookie: `nolpan_token=${who.token}` };
    assert.equal((await readOk(server, view, { headers })).text, VIEW);
  });

  test("a `games` that is no folder stops the start", async (t) => {
    const folder = temporaryFolder(t);
    installGame(folder, "tally");
    for (const games of [join(folder, "gmaes"), join(folder, "tally/rules.lua")]) {
      const where = ["--host", "127.0.0.1", "--port", "0", "--data", join(folder, "data")];
      const { code, stderr } = await runNolpan(["serve", ...where, "--games", games]);
      assert.equal(code, 2);
      assert.ok(stderr.includes(`the folder of games ${games} cannot be read`), stderr);
    }
  });
});
