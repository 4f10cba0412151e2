import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { area, traceOutlines } from "../../web-client/src/screens/home/outline.js";
import { readRoomCode } from "../../web-client/src/screens/lobby/code.js";
import { seatColor } from "../../web-client/src/ui/colors.js";
import "../../web-client/src/ui/errors.js";
import * as i18n from "../../web-client/src/ui/i18n.js";

const ROOT = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

function scripts(folder) {
  return readdirSync(new URL(folder, ROOT), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? scripts(`${folder}${entry.name}/`) : [folder + entry.name],
  );
}

test("the language is the first of the browser's that we have", () => {
  assert.equal(i18n.pickLanguage(["ja", "KO-kr", "en"]), "ko");
  assert.equal(i18n.pickLanguage(["en-GB", "ko"]), "en");
  assert.equal(i18n.pickLanguage(["kok-IN"]), "en");
});

test("parameters stay text, and words agree with numbers", () => {
  i18n.setLanguage("en");
  i18n.addStrings({ sample: ["{who}: {n} {n|mine|mines}", "{who}: 지뢰 {n}개"] });
  assert.equal(i18n.t("sample", { who: "$& {n}", n: 1 }), "$& {n}: 1 mine");
  assert.equal(i18n.t("sample", { who: "Mina", n: 0 }), "Mina: 0 mines");
});

test("every refusal of the protocol is translated", () => {
  const table = read("docs/protocol.md").split("## Error codes")[1].split("\n## ")[0];
  const codes = [...table.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
  assert.ok(codes.length > 30);
  i18n.setLanguage("ko");
  for (const code of codes) {
    const text = i18n.errorText({ code, field: "name", limit: 5, message: "English" });
    assert.match(text, /^[^a-z]*[가-힣][^a-z]*$/, code);
  }
  assert.equal(
    i18n.errorText({ code: "too_long", field: "name", limit: 24 }),
    "이름: 너무 길어요 (한도 24).",
  );
  assert.match(i18n.errorText({ code: "from_the_future", message: "why" }), /: why$/);
  for (const message of [
    "Failed to fetch dynamically imported module: http://localhost/menu.js",
    "error loading dynamically imported module",
    "Importing a module script failed.",
  ]) {
    assert.match(i18n.errorText(new TypeError(message)), /새로고침/);
  }
});

test("every string that the screens ask for is registered", () => {
  const files = ["screens/", "ui/"].flatMap((folder) => scripts(`web-client/src/${folder}`));
  const source = [...files, "web-client/src/main.js", "web-client/src/games/registry.js"]
    .map(read)
    .join("\n");
  const asked = [...source.matchAll(/\bt\("([\w.]+)"/g)].map(([, key]) => key);
  assert.ok(asked.length > 100);
  const missing = asked.filter((key) => !new RegExp(`[ "]${key}"?: \\[`).test(source));
  assert.deepEqual(missing, []);
});

test("a room code is read as people type it", () => {
  const typings = [
    " k7qw2m\r\n",
    "K7Q-W2M",
    "\uFEFFk7q w2m",
    "Ｋ７ＱＷ２Ｍ",
    "join us: http://host/games/?room=K7QW2M&watch=1",
    "ㅏ7ㅂㅈ2ㅡ",
  ];
  for (const typed of typings) assert.equal(readRoomCode(typed), "K7QW2M", typed);
  assert.equal(readRoomCode("한글"), "GKSRMF");
  assert.equal(readRoomCode("왉ㅄ"), "DHKFRQT");
});

test("each of 32 seats has a colour of its own", () => {
  const colors = Array.from({ length: 32 }, (_, seat) => seatColor(seat));
  assert.equal(new Set(colors).size, 32);
  for (const color of colors) assert.match(color, /^#[0-9a-f]{6}$/);
});

test("an outline keeps its hole, and an island inside that is its own shape", () => {
  const rows = [
    ".........",
    ".#######.",
    ".#.....#.",
    ".#.###.#.",
    ".#.#.#.#.",
    ".#.###.#.",
    ".#.....#.",
    ".#######.",
    ".........",
  ];
  const grey = [...rows.join("")].map((pixel) => (pixel === "#" ? 255 : 0));
  const sides = traceOutlines(grey, 9).map(({ outer, holes }) =>
    [outer, ...holes].map((loop) => Math.round(Math.sqrt(Math.abs(area(loop))))),
  );
  assert.deepEqual(sides, [
    [3, 1],
    [7, 5],
  ]);
});
