import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { readBoardFile } from "../../web-client/src/games/minesweeper/share/board-file.js";
import { importBoard } from "../../web-client/src/games/minesweeper/share/import.js";
import { writeMbf } from "../../web-client/src/games/minesweeper/share/mbf.js";
import { hasString, setLanguage } from "../../web-client/src/ui/i18n.js";
import { seededRandom } from "../support/random.js";
import { assertPlayable, MUTATIONS, mutate } from "./minesweeper/mutations.js";
import { avf, evf, rmv } from "./minesweeper/replay-files.js";

setLanguage("en");

/** Mines in reading order, and a safe start. */
function gameOf(width, height, mines, seed = 0) {
  const random = seededRandom(seed);
  const start = [random.below(width), random.below(height)];
  const free = [...Array(width * height).keys()];
  free.splice(start[1] * width + start[0], 1);
  const cells = Array.from({ length: mines }, () => free.splice(random.below(free.length), 1)[0]);
  const layout = cells.sort((a, b) => a - b).map((i) => [i % width, Math.floor(i / width)]);
  return { width, height, layout, start };
}

const withoutStart = ({ start: _, ...board }) => board;
const imported = (...parts) => importBoard(new Blob(parts));
const changed = (bytes, at, ...values) => {
  const copy = bytes.slice();
  copy.set(values, at);
  return copy;
};

const BEGINNER = gameOf(8, 8, 10);
const CUSTOM = gameOf(9, 5, 7);
const WRITERS = [
  ["AVF", avf, { version: 52 }],
  ["AVF", avf, { version: 35 }],
  ["AVF", avf, { version: 0 }],
  ["RMV", rmv, { version: 1, player: ["Mina"] }],
  ["RMV", rmv, { version: 1, mode: 3, flags: [[1, 1]] }],
  ["RMV", rmv, { version: 2, flags: [] }],
  ["RMV", rmv, { version: 2, mode: 13, player: [] }],
  ...[0, 1, 2, 3, 4].map((version) => ["EVF", evf, { version, mode: 4 * version }]),
  ["EVF", evf, { version: 0, device: "0123456789abcdef" }],
  ["EVF", evf, { version: 4, mode: 65535, converted: true }],
];

test("every kind, version and level gives its board and its first click", () => {
  const sizes = [
    [8, 8, 10],
    [16, 16, 40],
    [30, 16, 99],
    [9, 5, 7],
    [5, 9, 0],
    [2, 1, 1],
    [100, 100, 9999],
  ];
  for (const game of sizes.map((size) => gameOf(...size))) {
    for (const [kind, write, options] of WRITERS) {
      const label = `${kind} ${JSON.stringify(options)} ${game.width}×${game.height}`;
      assert.deepEqual(readBoardFile(write(game, options)), { board: game }, label);
    }
  }
});

test("an empty device string in an EVF marked version 0 does not shift the board", () => {
  for (let seed = 0; seed < 50; seed++) {
    const board = gameOf(8, 8, 10, seed);
    for (const device of ["", undefined])
      assert.deepEqual(readBoardFile(evf(board, { version: 0, device })), { board });
  }
});

test("a first click that is on a mine, off the board or after a flag is no start", () => {
  const files = [
    ...WRITERS.flatMap(([, write, options]) =>
      [CUSTOM.layout[0], [9, 0]].map((start) => write({ ...CUSTOM, start }, options)),
    ),
    avf(CUSTOM, { before: [9] }),
    evf(CUSTOM, { version: 3, before: [8] }),
    evf(CUSTOM, { version: 4, before: [4, 5] }),
  ];
  for (const file of files) assert.deepEqual(readBoardFile(file), { board: withoutStart(CUSTOM) });
});

test("a replay cut anywhere says so, until its board is whole", () => {
  for (const [kind, write, options] of WRITERS.filter((writer) => !writer[2].device)) {
    const file = write(BEGINNER, options);
    const outcomes = new Set();
    for (let length = 12; length <= file.length; length++) {
      const read = readBoardFile(file.subarray(0, length));
      if (read.board) assert.deepEqual(read.board.layout, BEGINNER.layout);
      outcomes.add(read.board ? "board" : `${read.kind} ${read.fault.code}`);
    }
    assert.deepEqual([...outcomes], [`${kind} short`, "board"]);
  }
});

test("only the start of a long replay is read", async () => {
  for (const [, write, options] of WRITERS.slice(2, 8)) {
    const board = await imported(write(CUSTOM, options), new Uint8Array(3_000_000));
    assert.deepEqual(board, CUSTOM);
  }
});

const withMine = (mine) => ({ ...CUSTOM, layout: [...CUSTOM.layout, mine] });
const WIDE = gameOf(101, 20, 30);
const FAULTS = [
  [avf(CUSTOM).slice(0, 15), /AVF replay is cut short: it ends after 15 bytes/],
  [rmv(CUSTOM).slice(0, 5), /RMV replay is cut short/],
  [evf(CUSTOM).slice(0, 50), /EVF replay is cut short/],
  [rmv(CUSTOM, { version: 3 }), /RMV replay is of version 3; versions up to 2 are read/],
  [evf(CUSTOM, { version: 5 }), /EVF replay is of version 5; versions up to 4 are read/],
  ...[avf, rmv, evf].map((write) => [write(WIDE), /board is 101×20; each side .* 1 to 100/]),
  [avf(withMine([9, 0])), /AVF replay is damaged: mine 8 is outside the 9×5 board/],
  [avf(withMine([0, -1])), /AVF replay is damaged: mine 8 is outside/],
  [rmv(withMine([0, 5])), /RMV replay is damaged: mine 8 is outside/],
  [rmv(withMine(CUSTOM.layout[0])), /several mines to a cell: it has two at/],
  [evf({ ...CUSTOM, mines: 9 }), /no plain board: its mine count is 9, and its board has 7/],
  [evf({ ...CUSTOM, mines: 45 }), /no safe cell: its mine count is 45, on a 9×5 board/],
  [changed(rmv(CUSTOM), 16, 0, 99), /RMV replay is damaged: its board is not where/],
  [Uint8Array.of(...avf(BEGINNER).slice(0, 26), ...Array(2000).fill(0)), /AVF replay is damaged/],
  [evf(CUSTOM, { player: "x".repeat(600_000) }), /no board in its first 512 KiB/],
];

test("a bad replay is told its fault, in both languages", async (t) => {
  t.after(() => setLanguage("en"));
  for (const [file, message] of FAULTS) {
    setLanguage("en");
    const english = await imported(file);
    assert.match(english, message);
    setLanguage("ko");
    const korean = await imported(file);
    assert.match(korean, /(AVF|RMV|EVF) 리플레이/);
    const figures = (sentence) => sentence.match(/\d+/g)?.sort();
    assert.deepEqual(figures(korean), figures(english));
  }
});

test("any other file is told which kinds are read, and nothing of a board", async () => {
  const random = seededRandom(3);
  const noise = (length) => Uint8Array.from({ length }, () => random.below(256));
  const hex = (digits) => Buffer.from(digits, "hex");
  const others = {
    empty: [],
    png: [hex("89504e470d0a1a0a0000000d49484452"), noise(300)],
    zip: [hex("504b0304140000000800"), noise(300)],
    "empty zip": [hex("504b0506"), new Uint8Array(18)],
    "gzip of the length that its first bytes ask of an MBF": [
      gzipSync("").subarray(0, 4),
      noise(4096),
    ],
    mvf: [hex("114d"), "inesweeper Clone 0.97 beta", noise(2000)],
    "early mvf": [writeMbf(BEGINNER), hex("0000"), noise(400)],
    rawvf: ["RawVF_Version: Rev6\nWidth: 8\nHeight: 8\nBoard:\n*0000000\n"],
    "hexadecimal text": ["d41d8cd98f00b204e9800998ecf8427e\n"],
    "text in EUC-KR": [hex("c1f6b7dac3a3b1e20d0a")],
    zeros: [new Uint8Array(500)],
    huge: [new Uint8Array(5_000_000)],
    ...Array.from({ length: 200 }, (_, i) => [noise(8 + 5 * i)]),
  };
  for (const [name, parts] of Object.entries(others)) {
    const message = await imported(...parts);
    assert.match(message, /AVF, RMV and EVF replays, and MBF boards\.$/, name);
    assert.doesNotMatch(message, /×|mine/i, name);
  }
});

test("an MBF that begins like a replay is an MBF, whole or cut short", async () => {
  for (const width of [1, 2, 3, 4, 35, 42, 52]) {
    for (let seed = 0; seed < 20; seed++) {
      const board = withoutStart(gameOf(width, 16, 12, seed));
      const file = writeMbf(board);
      assert.deepEqual(await imported(file), board);
      assert.match(await imported(file.slice(0, -3)), /^The file is cut short/);
    }
  }
});

test("a mutated replay is a playable board with a safe start, or a named fault", () => {
  const random = seededRandom(4);
  const games = [BEGINNER, CUSTOM, gameOf(2, 1, 1)];
  const seeds = WRITERS.flatMap(([, write, options]) => games.map((game) => write(game, options)));
  const outcomes = new Set();
  for (let run = 0; run < MUTATIONS; run++) {
    const file = mutate(random.pick(seeds), random);
    try {
      const { board, kind, fault } = readBoardFile(file);
      if (board) {
        assertPlayable(board);
        const { width, height, layout, start } = board;
        const [x, y] = start ?? [0, 0];
        assert.ok(x >= 0 && x < width && y >= 0 && y < height);
        assert.ok(!layout.map(String).includes(String(start)));
      } else {
        const group = kind === "MBF" ? "mbf" : kind ? "replay" : "file";
        assert.ok(hasString(`mines.${group}.${fault.code}`), fault.code);
      }
      outcomes.add(board ? "board" : `${kind} ${fault.code}`);
    } catch (error) {
      assert.fail(`${file.join()}: ${error.stack}`);
    }
  }
  const expected = {
    AVF: "full outside short size twice",
    RMV: "damaged full outside short size twice version",
    EVF: "count short size version",
  };
  assert.ok(outcomes.has("board"));
  for (const [kind, codes] of Object.entries(expected))
    for (const code of codes.split(" ")) assert.ok(outcomes.has(`${kind} ${code}`), kind + code);
});
