import assert from "node:assert/strict";
import test from "node:test";
import client from "../../web-client/src/games/minesweeper/index.js";
import { mostMines } from "../../web-client/src/games/minesweeper/options.js";
import { importBoard } from "../../web-client/src/games/minesweeper/share/import.js";
import {
  BoardFault,
  readBoardCode,
  writeBoardCode,
} from "../../web-client/src/games/minesweeper/share/layout.js";
import { readMbf, writeMbf } from "../../web-client/src/games/minesweeper/share/mbf.js";
import { setLanguage } from "../../web-client/src/ui/i18n.js";
import { seededRandom } from "../support/random.js";
import { assertPlayable, MUTATIONS, mutate } from "./minesweeper/mutations.js";

setLanguage("en");

const BOARD = {
  width: 4,
  height: 3,
  layout: [
    [1, 0],
    [3, 2],
  ],
};
const BYTES = [4, 3, 0, 2, 1, 0, 3, 2];
const fileOf = (content) => new Blob([Array.isArray(content) ? Uint8Array.from(content) : content]);
const fromUrl = (query) => client.optionsFromUrl(new URLSearchParams(query));

test("MBF is width, height, a big-endian count, then x and y", () => {
  assert.deepEqual([...writeMbf(BOARD)], BYTES);
  assert.deepEqual(readMbf(Uint8Array.from(BYTES)), BOARD);
});

test("boards of every shape survive a file and a link", () => {
  for (const [width, height, every] of [
    [2, 1, 2],
    [9, 9, 8],
    [32, 16, 5],
    [100, 100, 3],
    [100, 100, 1],
  ]) {
    const cells = Array.from({ length: width * height }, (_, i) => [
      i % width,
      Math.floor(i / width),
    ]);
    const board = { width, height, layout: cells.slice(1).filter((_, i) => i % every === 0) };
    assert.deepEqual(readMbf(writeMbf(board)), board);
    assert.deepEqual(readBoardCode(writeBoardCode(board)), board);
    assert.match(writeBoardCode(board), /^[\w-]{1,1700}[a-z]$/);
  }
});

test("an MBF saved as hexadecimal text reads like the bytes", async () => {
  const hex = "04 03 00 02\r\n01 00 03 02\r\n";
  const utf16 = Buffer.from(`\ufeff${hex}`, "utf16le");
  for (const text of [
    hex,
    `\ufeff${hex}`,
    "0403000201000302",
    "0x04, 0X03,00,02,01,00,03,02",
    utf16,
  ]) {
    assert.deepEqual(await importBoard(fileOf(text)), BOARD);
  }
});

const FAULTS = [
  [[], /This file is empty/],
  [[4, 3, 0], /has 3 bytes, too few to hold a board/],
  [[0, 3, 0, 0], /0×3; each side must be from 1 to 100/],
  [[101, 3, 0, 0], /101×3; each side/],
  [[2, 2, 0, 4], /count of 4, a 2×2 board has no safe cell/],
  [BYTES.slice(0, 7), /cut short: a mine count of 2 takes 8 bytes, and it has 7/],
  [[...BYTES, 0], /too long.* takes 8 bytes, and it has 9/],
  [[4, 3, 0, 2, 1, 0, 1, 3], /Mine 2 is at \(1, 3\), outside the 4×3 board/],
  [[4, 3, 0, 2, 1, 0, 1, 0], /Mine 2 is at \(1, 0\), where there already is one/],
  ["<!doctype html>\n<p>지뢰</p>", /holds text/],
  [new Uint8Array(1_000_000), /far too large/],
];

test("a bad file is told its fault", async () => {
  for (const [content, message] of FAULTS)
    assert.match(await importBoard(fileOf(content)), message);
});

test("options survive the URL", () => {
  for (const options of [
    { level: "expert", no_guess: true },
    { mode: "race", level: "beginner", no_guess: false },
    { mode: "coop", level: "custom", width: 50, height: 9, mines: 20, lives: 5, flags_win: true },
    { daily: true },
    BOARD,
  ]) {
    assert.deepEqual(fromUrl(client.optionsToUrl(options)), options);
  }
});

test("a typed URL is read kindly, and what is unreadable is left for the server to name", () => {
  assert.deepEqual(fromUrl("level=Expert+&no_guess&utm=x"), { level: "expert", no_guess: true });
  assert.deepEqual(fromUrl("width=ten&daily=maybe"), { width: "ten", daily: "maybe" });
  assert.equal(fromUrl(`board=${writeBoardCode(BOARD).slice(0, -1)}`).layout, "damaged");
});

test("the form's limit on mines leaves room for the safe start", () => {
  assert.deepEqual([mostMines(5, 5), mostMines(3, 3), mostMines(100, 100)], [8, 0, 3333]);
});

test("a mutated file is a playable board that writes back the same, or a named fault", () => {
  const random = seededRandom(1);
  const hex = Buffer.from(BYTES).toString("hex").replace(/../g, "$& ");
  const wide = { width: 100, height: 9, layout: [...Array(300)].map((_, i) => [i % 100, i % 9]) };
  const seeds = [BYTES, writeMbf(wide), Buffer.from(hex), Buffer.from(`\ufeff${hex}`, "utf16le")];
  const outcomes = new Set();
  for (let run = 0; run < MUTATIONS; run++) {
    const file = mutate(random.pick(seeds), random);
    try {
      const board = readMbf(file);
      assertPlayable(board);
      const written = writeMbf(board);
      if (written.length === file.length) assert.deepEqual(written, file);
      outcomes.add("board");
    } catch (error) {
      if (!(error instanceof BoardFault)) assert.fail(`${file.join()}: ${error.stack}`);
      outcomes.add(error.code);
    }
  }
  const expected = "board full header long outside short size text twice";
  assert.equal([...outcomes].sort().join(" "), expected);
});

test("a mutated link is a playable board, or a fault", () => {
  const random = seededRandom(2);
  const seed = Buffer.from(writeBoardCode(BOARD));
  let boards = 0;
  for (let run = 0; run < MUTATIONS; run++) {
    const link = Buffer.from(mutate(seed, random)).toString("latin1");
    try {
      assertPlayable(readBoardCode(link));
      boards++;
    } catch (error) {
      if (!(error instanceof BoardFault)) assert.fail(`${link}: ${error.stack}`);
    }
  }
  assert.ok(boards > 0 && boards < MUTATIONS);
});
