// A game owns all that is its own: nothing that serves every game knows one by name.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);
const SHARED = ["web-client/", "server/api/branding/", "scripts/pictures/"];

const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const list = (folder, recursive) => readdirSync(new URL(folder, ROOT), { recursive });

const builtIn = [...read("server/games/built_in.c").matchAll(/&(\w+)_game,/g)].map(([, id]) => id);
const dropIns = list("games/").filter((id) => existsSync(new URL(`games/${id}/rules.lua`, ROOT)));

function namesOf(id) {
  const titles = builtIn.includes(id)
    ? read(`server/games/${id}/${id}.c`).match(/\.title = "(.+)",\s+\.korean_title = "(.+)"/)
    : read(`games/${id}/rules.lua`).match(/title = \{ en = "(.+?)", ko = "(.+?)"/);
  return [id, ...titles.slice(1)];
}

const NAME = new RegExp([...builtIn, ...dropIns].flatMap(namesOf).join("|"), "gi");

/** A comment may give a game as an example. `indices` is no game. */
function namesIn(text) {
  const code = text.replace(/\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/.*/gm, "");
  const isWithinWord = ({ index, 0: name }) => /^[a-z]{2}/.test((code[index - 1] ?? "") + name);
  return [...code.matchAll(NAME)].filter((found) => !isWithinWord(found)).map(([name]) => name);
}

test("a name is found in code, styles and words for people, and not in a comment", () => {
  assert.deepEqual(
    namesIn('[data-game="snake"] isOmok "지뢰찾기는" // dice\n/* auction */ indices'),
    ["snake", "Omok", "지뢰찾기"],
  );
});

test("the client's shell and the link previews name no game", () => {
  const paths = SHARED.flatMap((folder) => list(folder, true).map((path) => folder + path))
    .filter((path) => statSync(new URL(path, ROOT)).isFile())
    .filter((path) => !builtIn.some((id) => path.startsWith(`web-client/src/games/${id}/`)));
  assert.ok(paths.length > 150 && builtIn.length >= 4 && dropIns.length >= 2);
  const found = paths.flatMap((path) => namesIn(read(path)).map((name) => `${path}: ${name}`));
  assert.deepEqual(found, []);
});
