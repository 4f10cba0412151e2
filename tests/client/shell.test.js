import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { withTwins } from "../../web-client/src/account/replay/twins.js";
import { area, traceOutlines } from "../../web-client/src/screens/home/outline.js";
import { overlap } from "../../web-client/src/screens/room/chat-history.js";
import { readRoomCode } from "../../web-client/src/screens/room-code.js";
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
    "ㅏ7ㅂㅈ2ㅡ.",
    "K7QW2M.",
    "(K7QW2M)",
    "“k7q-w2m”!",
    "K7QW2M으로",
    "코드는 K7QW2M이에요",
    "Thanks! The code is K7QW2M, see you",
    "K7QW2M?utm_source=mail",
    "<https://host/?room=K7QW2M>.",
    "https://host/?utm_source=ABC234&room=K7QW2M%EC%9C%BC%EB%A1%9C&x=%",
    "https://host/?room=%28K7QW2M%29",
  ];
  for (const typed of typings) assert.equal(readRoomCode(typed), "K7QW2M", typed);
  assert.equal(readRoomCode("K7QW2MX"), "K7QW2MX");
  assert.equal(readRoomCode("한글"), "GKSRMF");
  assert.equal(readRoomCode("왉ㅄ"), "DHKFRQT");
});

test("the chat's history is fitted onto the lines already heard", () => {
  const lines = (text) => [...text].map((letter) => ({ player: { id: "a" }, text: letter }));
  const cases = [
    ["", "abc", 0],
    ["abc", "abc", 3],
    ["abcd", "cdef", 2],
    ["aa", "aaa", 2],
    ["abab", "abc", 2],
    ["abc", "xyz", 0],
    ["abc", "", 0],
  ];
  for (const [known, history, count] of cases) {
    assert.equal(overlap(lines(known), lines(history)), count, `${known} ${history}`);
  }
  assert.equal(overlap(lines("a"), [{ player: { id: "b" }, text: "a" }]), 0);
});

test("a replay numbers namesakes by seat", () => {
  const seats = [
    [3, "Ari"],
    [0, "Ari"],
    [1, "Ari (2)"],
    [2, "Ari"],
  ];
  const results = withTwins(seats.map(([seat, name]) => ({ seat, player: { name } })));
  assert.deepEqual(
    results.map(({ player }) => player.twin),
    [3, undefined, undefined, 2],
  );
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
